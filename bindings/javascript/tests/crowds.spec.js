// What the worker's renderer saves.
import {expect, test} from "./fixtures.js";

for (const kind of ["webgl", "webgl2"]) {
  test(`${kind}: a crowd on a cached loop is one draw, with no upload and no RGBA`, async ({run}) => {
    const found = await run(async ({Engine, Renderer, exported, difference, makeContext, readContext}, kind) => {
      const engine = await Engine.create({autoUpdate: false, exact: true});
      const gl = makeContext(kind, {width: 64, height: 48});
      const renderer = new Renderer(gl);
      renderer.attach(engine);
      const clip = await engine.open("marked.webm");
      const players = await Promise.all(Array.from({length: 200}, () => clip.createPlayer()));
      players.forEach((player, at) => [player.play(null, {loops: Infinity}), player.seek(at % 12)]);
      const sprites = players.map((player, at) => ({player, x: at === 29 ? 8 : 1000, y: 40}));
      const play = async (frames) => {
        for (let frame = 0; frame < frames; frame++) {
          await engine.update(0.1);
          gl.clear(gl.COLOR_BUFFER_BIT);
          renderer.draw(sprites);
        }
      };
      await play(48);
      const calls = {uploads: 0, draws: 0};
      for (const name of ["texImage2D", "texSubImage2D", "drawArrays", "drawArraysInstanced"].filter(
        (name) => gl[name],
      )) {
        const call = gl[name].bind(gl);
        gl[name] = (...given) => (calls[name.startsWith("tex") ? "uploads" : "draws"]++, call(...given));
      }
      const before = await engine.stats();
      await play(12);
      const after = await engine.stats();
      return {
        ...calls,
        decodes: after.decodes - before.decodes,
        rendererBytes: after.rendererBytes,
        worst: difference(readContext(gl), await exported("marked.webm", 29 % 12)),
      };
    }, kind);
    expect(found).toMatchObject({uploads: 0, draws: 12, decodes: 0});
    expect(found.worst).toBeLessThanOrEqual(2);
    expect(found.rendererBytes).toBeGreaterThan(12 * 16 * 32 * 2);
    expect(found.rendererBytes).toBeLessThan(200 * 64 * 48);
  });

  test(`${kind}: hit tests, pixels, a fade and a texture are right when only the GPU has the picture`, async ({
    run,
  }) => {
    const worsts = await run(async ({Renderer, load, exported, difference, makeContext, readTexture}, kind) => {
      const {engine, player} = await load("marked.webm");
      const gl = makeContext(kind, {width: 8, height: 8});
      const renderer = new Renderer(gl);
      renderer.attach(engine);
      player.play("walk", {loops: Infinity});
      for (let frame = 0; frame < 14; frame++) {
        await engine.update(0.1);
      }
      const [second, first, sixth] = await Promise.all([2, 0, 6].map((frame) => exported("marked.webm", frame)));
      const alphas = Uint8Array.from({length: 64 * 48}, (_, at) => player.alphaAt(at % 64, Math.floor(at / 64)));
      const worsts = [
        difference(
          alphas,
          second.filter((_, at) => at % 4 === 3),
        ),
        difference(readTexture(gl, renderer.texture(player), 64, 48), second),
      ];
      player.play("jump", {fade: 0.5});
      await engine.update(0.25);
      const mixed = first.map((value, at) => (value + sixth[at]) / 2);
      worsts.push(difference(readTexture(gl, renderer.texture(player), 64, 48), mixed));
      worsts.push(difference(player.picture.pixels, mixed));
      player.play("jump");
      await engine.update(0.25);
      return [...worsts, difference(player.picture.pixels, sixth), gl.getError()];
    }, kind);
    expect(Math.max(...worsts)).toBeLessThanOrEqual(2);
    expect([worsts[0], ...worsts.slice(-2)]).toEqual([0, 0, 0]);
  });
}

test("a host's batch gets each sprite's page and rectangle, also after a lost context", async ({run}) => {
  const found = await run(async ({Renderer, load, once, sleep, exported, difference, makeContext, readTexture}) => {
    const {engine, player} = await load("marked.webm");
    const gl = makeContext("webgl2", {width: 8, height: 8});
    const renderer = new Renderer(gl, {ownBatch: true});
    const deleted = [];
    renderer.addEventListener("pagedelete", ({page}) => deleted.push(page));
    renderer.attach(engine);
    await Promise.all([player.seek(5), player.ready()]);
    const wanted = await exported("marked.webm", 5);
    const check = ({page, u0, v0, quad}) => {
      const texels = readTexture(gl, page.texture, page.width, page.height);
      const canvas = new Uint8Array(wanted.length);
      for (let row = 0; row < quad.height; row++) {
        const start = 4 * ((Math.round(v0 * page.height) + row) * page.width + Math.round(u0 * page.width));
        canvas.set(texels.subarray(start, start + 4 * quad.width), 4 * ((quad.y + row) * 64 + quad.x));
      }
      return difference(canvas, wanted);
    };
    const first = renderer.sprite(player);
    const worsts = [check(first)];
    await engine.update(0);
    const isSame = renderer.sprite(player) === first;

    const loser = gl.getExtension("WEBGL_lose_context");
    loser.loseContext();
    await new Promise((resolve) =>
      gl.canvas.addEventListener("webglcontextlost", (event) => resolve(event.preventDefault())),
    );
    await sleep(0);
    const lost = renderer.sprite(player);
    loser.restoreContext();
    while (!renderer.sprite(player)) {
      await once(renderer, "change");
    }
    const second = renderer.sprite(player);
    worsts.push(check(second));
    engine.dispose();
    return {
      worst: Math.max(...worsts),
      isSame,
      lost,
      pivot: [first.pivotX, first.pivotY],
      gone: [deleted.includes(first.page), deleted.includes(second.page), gl.isTexture(second.page.texture)],
    };
  });
  expect(found).toMatchObject({isSame: true, lost: null, pivot: [8, 40], gone: [true, true, false]});
  expect(found.worst).toBeLessThanOrEqual(2);
});
