import {expect, test} from "./fixtures.js";

for (const kind of ["webgl", "webgl2"]) {
  test(`${kind}: whatever state the page left, the pixels are right and the state stays`, async ({run}) => {
    const found = await run(async ({Renderer, load, exported, difference, makeContext, readContext}, kind) => {
      const {clip, player} = await load("creature.webm");
      const gl = makeContext(kind, clip.info);
      const second = kind === "webgl2";
      gl.getExtension("OES_vertex_array_object");
      for (const name of ["CULL_FACE", "DEPTH_TEST", "SAMPLE_COVERAGE", ...(second ? ["RASTERIZER_DISCARD"] : [])]) {
        gl.enable(gl[name]);
      }
      gl.cullFace(gl.FRONT_AND_BACK);
      gl.depthFunc(gl.NEVER);
      gl.colorMask(false, true, false, false);
      gl.blendFuncSeparate(gl.ZERO, gl.DST_COLOR, gl.SRC_ALPHA, gl.ZERO);
      gl.blendEquationSeparate(gl.FUNC_REVERSE_SUBTRACT, gl.FUNC_SUBTRACT);
      gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
      gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
      gl.vertexAttribPointer(0, 3, gl.SHORT, true, 12, 2);
      gl.enableVertexAttribArray(3);
      const stored = ["ALIGNMENT", "FLIP_Y_WEBGL", "PREMULTIPLY_ALPHA_WEBGL"];
      for (const name of second ? [...stored, "ROW_LENGTH", "SKIP_ROWS", "SKIP_PIXELS"] : stored) {
        gl.pixelStorei(gl[`UNPACK_${name}`], 8);
      }
      if (second) {
        gl.bindSampler(0, gl.createSampler());
        gl.bindBuffer(gl.PIXEL_UNPACK_BUFFER, gl.createBuffer());
      }
      gl.activeTexture(gl.TEXTURE3);

      const names = Object.keys(Object.getPrototypeOf(gl))
        .filter((name) =>
          /^(UNPACK_|BLEND_(SRC|DST|EQ))|^(?!VERTEX_ATTRIB|UNIFORM_BLOCK).*_BINDING$|_TEST$|WRITEMASK$/.test(name),
        )
        .concat("BLEND", "CULL_FACE", "DITHER", "SAMPLE_COVERAGE", "CURRENT_PROGRAM", "ACTIVE_TEXTURE", "VIEWPORT");
      const capture = () => {
        const state = Object.fromEntries(names.map((name) => [name, gl.getParameter(gl[name])]));
        state.array = gl.getParameter(0x85b5);
        state.attribute = ["SIZE", "ENABLED"].map((name) => gl.getVertexAttrib(0, gl[`VERTEX_ATTRIB_ARRAY_${name}`]));
        gl.activeTexture(gl.TEXTURE0);
        state.texture = gl.getParameter(gl.TEXTURE_BINDING_2D);
        state.sampler = second && gl.getParameter(gl.SAMPLER_BINDING);
        state.discard = second && gl.isEnabled(gl.RASTERIZER_DISCARD);
        gl.activeTexture(state.ACTIVE_TEXTURE);
        return state;
      };
      const before = capture();
      const renderer = new Renderer(gl);
      renderer.texture(player);
      player.seek(12);
      await player.ready();
      renderer.draw([{player, x: clip.info.pivotX, y: clip.info.pivotY}]);
      renderer.dispose();
      const same = (a, b) => a === b || (a?.length > 0 && String(a) === String(b));
      const changed = Object.entries(capture())
        .filter(([name, value]) => !same(value, before[name]))
        .map(([name]) => name);
      return {changed, error: gl.getError(), worst: difference(readContext(gl), await exported("creature.webm", 12))};
    }, kind);
    expect(found).toMatchObject({changed: [], error: 0});
    // The GPU merges, and may round the other way.
    expect(found.worst).toBeLessThanOrEqual(1);
  });

  test(`${kind}: a paused sprite comes back after a lost context`, async ({run}) => {
    const found = await run(
      async ({Renderer, load, once, sleep, exported, difference, makeContext, readContext}, kind) => {
        const {clip, player} = await load("marked.webm");
        const gl = makeContext(kind, clip.info);
        const renderer = new Renderer(gl);
        const draw = () => renderer.draw([{player, x: 8, y: 40}]);
        const loser = gl.getExtension("WEBGL_lose_context");
        gl.canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
        const found = [];
        // The second time, it is lost in the middle of a call.
        const lateLoss = function* () {
          loser.loseContext();
          yield {player};
        };
        for (const lose of [() => loser.loseContext(), () => renderer.draw(lateLoss())]) {
          draw();
          lose();
          draw();
          await once(gl.canvas, "webglcontextlost");
          await sleep(0);
          const texture = renderer.texture(player);
          loser.restoreContext();
          await once(gl.canvas, "webglcontextrestored");
          draw();
          found.push([texture, difference(readContext(gl), await exported("marked.webm", 0)), gl.getError()]);
        }
        return found;
      },
      kind,
    );
    expect(found).toEqual([
      [null, 0, 0],
      [null, 0, 0],
    ]);
  });
}

test("skipStateRestore draws the same, and asks nothing about blending", async ({run}) => {
  const found = await run(async ({Renderer, load, exported, difference, makeContext, readContext}) => {
    const {clip, player} = await load("marked.webm");
    const gl = makeContext("webgl2", clip.info);
    const [ask, asked] = [gl.getParameter.bind(gl), []];
    gl.colorMask(false, false, false, false);
    gl.getParameter = (name) => (asked.push(name), ask(name));
    new Renderer(gl, {skipStateRestore: true}).draw([{player, x: 8, y: 40}]);
    const slow = [gl.BLEND_SRC_RGB, gl.BLEND_EQUATION_RGB, gl.COLOR_WRITEMASK].filter((name) => asked.includes(name));
    return [slow, difference(readContext(gl), await exported("marked.webm", 0))];
  });
  expect(found).toEqual([[], 0]);
});

test("a sprite is drawn where its hit tests say, under the page's scissor", async ({run}) => {
  const {wrong, solid} = await run(async ({Renderer, load, makeContext, readContext}) => {
    const {player} = await load("marked.webm");
    const gl = makeContext("webgl", {width: 100, height: 100});
    const sprite = {player, x: 30.3, y: 120.1, scaleX: -4, scaleY: 3, rotation: 0.9, nearest: true};
    gl.enable(gl.SCISSOR_TEST);
    gl.scissor(0, 0, 40, 100);
    new Renderer(gl).draw([sprite], {width: 200, height: 200});
    const alphas = readContext(gl).filter((_, i) => i % 4 === 3);
    const wanted = (x, y) => (x < 40 ? player.alphaAt(2 * x + 1, 2 * y + 1, sprite) : 0);
    return {
      wrong: alphas.filter((alpha, i) => alpha !== wanted(i % 100, Math.floor(i / 100))).length,
      solid: alphas.filter(Boolean).length,
    };
  });
  expect(solid).toBeGreaterThan(500);
  expect(wrong).toBeLessThan(10);
});

test("tint, opacity, additive blending, straight alpha and a flipped camera", async ({run}) => {
  const worst = await run(async ({Renderer, load, exported, difference, makeContext, readContext}) => {
    const {clip, player} = await load("marked.webm");
    const straight = await clip.createPlayer({straightAlpha: true});
    await straight.ready();
    const gl = makeContext("webgl2", clip.info);
    const renderer = new Renderer(gl);
    const source = await exported("marked.webm", 0);
    const check = (sprite, camera, factors) => {
      gl.clear(gl.COLOR_BUFFER_BIT);
      renderer.draw([{player, x: 8, y: 40, ...sprite}], camera);
      return difference(
        readContext(gl),
        source.map((value, i) => Math.round(value * factors[i % 4])),
      );
    };
    return Math.max(
      check({tint: [1, 0.5, 0], opacity: 0.5}, {}, [0.5, 0.25, 0, 0.5]),
      check({additive: true}, {}, [1, 1, 1, 0]),
      check({player: straight}, {}, [1, 1, 1, 1]),
      check({y: 8, scaleY: -1}, {flipY: true}, [1, 1, 1, 1]),
    );
  });
  expect(worst).toBeLessThanOrEqual(1);
});

test("a player's texture holds its picture, and goes when the player has", async ({run}) => {
  const worst = await run(async ({Renderer, load, sleep, exported, difference, makeContext}) => {
    const {clip, player} = await load("marked.webm");
    const gl = makeContext("webgl", clip.info);
    const renderer = new Renderer(gl);
    const texture = renderer.texture(player);
    gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
    const pixels = new Uint8Array(64 * 48 * 4);
    gl.readPixels(0, 0, 64, 48, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    player.dispose();
    while (gl.isTexture(texture)) {
      await sleep(100);
      renderer.draw([{player}]);
    }
    return difference(pixels, await exported("marked.webm", 0));
  });
  expect(worst).toBe(0);
});
