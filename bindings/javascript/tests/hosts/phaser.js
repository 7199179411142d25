import Phaser from "phaser";
import {createEngine} from "vsprite/phaser";

export async function start({width, height, background, ...config}, options) {
  let game;
  const scene = await new Promise((resolve) => {
    const create = function () {
      resolve(this);
    };
    const render = {preserveDrawingBuffer: true, antialiasGL: false};
    const quiet = {banner: false, audio: {noAudio: true}};
    game = new Phaser.Game({
      type: Phaser.WEBGL,
      width,
      height,
      backgroundColor: background,
      render,
      ...quiet,
      ...config,
      scene: {create},
    });
  });
  game.loop.sleep();
  const step = (seconds) => game.step(performance.now(), 1000 * seconds);
  return {
    scene,
    engine: await createEngine(game, options),
    gl: game.renderer.gl,
    add: (clip, x, y, scaleX = 1, scaleY = scaleX) =>
      scene.add
        .clip(x, y, clip)
        .setScale(Math.abs(scaleX), scaleY)
        .setFlipX(scaleX < 0)
        .setInteractive(),
    remove: (sprite) => sprite.destroy(),
    step,
    draw: () => step(0),
    setTimeScale: (scale) => (scene.time.timeScale = scale),
    setPaused: (paused) => (paused ? scene.sys.pause() : scene.sys.resume()),
    hits: (x, y) => game.input.hitTest({x, y}, scene.children.list, scene.cameras.main).length > 0,
    dropRed: (sprite) =>
      sprite
        .enableFilters()
        .filters.external.addColorMatrix()
        .colorMatrix.set([0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0]),
    drawMasks(sprite, read) {
      const fragmentSource = `precision mediump float;
        uniform sampler2D uMasks;
        varying vec2 outTexCoord;
        void main() { gl_FragColor = vec4(texture2D(uMasks, outTexCoord).rgb, 1.0); }`;
      const config = {name: "masks", fragmentSource, setupUniforms: (set) => set("uMasks", 0)};
      const shader = scene.add.shader(config, 0, 0, sprite.width, sprite.height).setOrigin(0);
      shader.setTextures([sprite.maskTexture]);
      const pixels = read();
      shader.destroy();
      return pixels;
    },
    maskAt(sprite, mask, x, y) {
      const {input} = game.input.hitTest({x, y}, [sprite], scene.cameras.main)[0];
      return sprite.maskAt(mask, input.localX, input.localY);
    },
    end() {
      game.destroy(true);
      step(0);
    },
  };
}
