// Each contender brings the scene's frames into textures, one step after another and as fast as it can.
import {Engine, Renderer} from "../dist/index.js";

const gl = document.createElement("canvas").getContext("webgl2", {antialias: false});
let uploadedBytes = 0;
let step;

const upload = gl.texSubImage2D.bind(gl);
gl.texSubImage2D = (...given) => {
  const [, , , , width, height, layout] = given;
  uploadedBytes += width * height * {[gl.RED]: 1, [gl.RG]: 2, [gl.RGBA]: 4}[layout];
  upload(...given);
};
// With no GPU, shading would be most of both figures. All that leads up to a draw still counts.
gl.drawArraysInstanced = () => {};

async function vsprite(clips, cache) {
  const engine = await Engine.create({autoUpdate: false, exact: true});
  const renderer = new Renderer(gl);
  renderer.attach(engine);
  const sprites = [];
  for (const {file, phases} of clips) {
    const clip = await engine.open(file, {cache});
    for (const phase of phases) {
      const player = await clip.createPlayer();
      player.play(null, {loops: Infinity});
      player.seek(phase);
      sprites.push({player});
    }
  }
  const {duration, frameCount} = sprites[0].player.clip.info;
  const seconds = (1.00001 * duration) / frameCount;
  return async () => {
    await engine.update(seconds);
    renderer.draw(sprites);
  };
}

/** Sprites in the same phase share a stream. It is spared any drawing. */
async function webCodecs(clips) {
  const worker = new Worker("webcodecs.js", {type: "module"});
  const ask = (message, transfer) =>
    new Promise((resolve, reject) => {
      worker.onmessage = ({data}) => (data instanceof Array ? resolve(data) : reject(new Error(data)));
      worker.postMessage(message, transfer);
    });
  await ask({streams: clips.flatMap(({file, phases}) => [...new Set(phases)].map((phase) => ({file, phase})))});
  const textures = [];
  let buffers = [];
  gl.pixelStorei(gl.UNPACK_ALIGNMENT, 1);
  return async () => {
    const pictures = await ask({buffers}, buffers);
    const planes = pictures.flatMap(({buffer, planes}) => planes.map((plane) => ({...plane, buffer})));
    planes.forEach(({buffer, offset, width, height}, at) => {
      const isNew = !textures[at];
      gl.bindTexture(gl.TEXTURE_2D, (textures[at] ??= gl.createTexture()));
      if (isNew) {
        gl.texStorage2D(gl.TEXTURE_2D, 1, gl.R8, width, height);
      }
      gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, width, height, gl.RED, gl.UNSIGNED_BYTE, new Uint8Array(buffer, offset));
    });
    buffers = pictures.map(({buffer}) => buffer);
  };
}

globalThis.enter = async (name, ...scene) => {
  step = await {vsprite, webCodecs}[name](...scene);
};

globalThis.run = async (frames) => {
  uploadedBytes = 0;
  const startMs = performance.now();
  for (let frame = 0; frame < frames; frame++) {
    await step();
    gl.flush();
  }
  // This also waits for the GPU's process.
  const error = gl.getError();
  if (error) {
    throw new Error(`WebGL error ${error}`);
  }
  return {wallMs: performance.now() - startMs, uploadedBytes};
};
