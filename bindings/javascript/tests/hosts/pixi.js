// Each of these files puts one engine behind the same few calls. Units are pixels from the top left corner.
import {Application, ColorMatrixFilter, Filter, GlProgram, Matrix} from "pixi.js";
import {ClipSprite, createEngine} from "vsprite/pixi";

const vertex = `in vec2 aPosition;
  out vec2 vMaskCoord;
  uniform vec4 uInputSize, uOutputFrame, uOutputTexture;
  uniform mat3 uToMasks;
  void main() {
    vec2 at = (aPosition * uOutputFrame.zw + uOutputFrame.xy) * 2.0 / uOutputTexture.xy;
    gl_Position = vec4(at.x - 1.0, (at.y - 1.0) * uOutputTexture.z, 0.0, 1.0);
    vMaskCoord = (uToMasks * vec3(aPosition * uOutputFrame.zw * uInputSize.zw, 1.0)).xy;
  }`;
const fragment = `in vec2 vMaskCoord;
  out vec4 finalColor;
  uniform sampler2D uMasks;
  void main() { finalColor = vec4(texture(uMasks, vMaskCoord).rgb, 1.0); }`;

class MasksFilter extends Filter {
  constructor(sprite) {
    const resources = {map: {uToMasks: {value: new Matrix(), type: "mat3x3<f32>"}}, uMasks: sprite.maskTexture.source};
    super({glProgram: GlProgram.from({vertex, fragment}), resources});
    this.sprite = sprite;
  }

  apply(filters, ...rest) {
    filters.calculateSpriteMatrix(this.resources.map.uniforms.uToMasks, this.sprite);
    this.resources.uMasks = this.sprite.maskTexture.source;
    filters.applyFilter(this, ...rest);
  }
}

export async function start({width, height, background}, options) {
  const app = new Application();
  await app.init({width, height, background, autoStart: false, preserveDrawingBuffer: true});
  document.body.append(app.canvas);
  app.stage.eventMode = "passive";
  let masksFilter;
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
    drawMasks(sprite, read) {
      sprite.filters = [(masksFilter ??= new MasksFilter(sprite))];
      const pixels = read();
      sprite.filters = null;
      return pixels;
    },
    maskAt: (sprite, mask, x, y) => sprite.maskAt(mask, sprite.toLocal({x, y})),
    end: () => app.destroy(true, {children: true, texture: true, textureSource: true}),
  };
}
