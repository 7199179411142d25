// Each of these files puts one engine behind the same few calls. Units are pixels from the top left corner.
import {Application, ColorMatrixFilter} from "pixi.js";
import {ClipSprite, createEngine} from "vsprite/pixi";

export async function start({width, height, background}, options) {
  const app = new Application();
  await app.init({width, height, background, autoStart: false, preserveDrawingBuffer: true});
  document.body.append(app.canvas);
  app.stage.eventMode = "passive";
  let now = 0;
  app.ticker.update(now);
  app.ticker.lastTime = now;
  return {
    engine: await createEngine(app, options),
    gl: app.renderer.gl,
    add(clip, x, y, scaleX = 1, scaleY = scaleX) {
      const sprite = app.stage.addChild(new ClipSprite(clip));
      Object.assign(sprite, {x, y, eventMode: "static"}).scale.set(scaleX, scaleY);
      return sprite;
    },
    remove: (sprite) => sprite.destroy(true),
    step: (seconds) => app.ticker.update((now += 1000 * seconds)),
    draw: () => app.render(),
    setTimeScale: (scale) => (app.ticker.speed = scale),
    setPaused: (paused) => (app.ticker.speed = Number(!paused)),
    hits(x, y) {
      const {rootBoundary} = app.renderer.events;
      rootBoundary.rootTarget = app.stage;
      return rootBoundary.hitTest(x, y) instanceof ClipSprite;
    },
    dropRed(sprite) {
      const filter = new ColorMatrixFilter();
      filter.matrix = [0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0];
      sprite.filters = [filter];
    },
    end: () => app.destroy(true, {children: true, texture: true, textureSource: true}),
  };
}
