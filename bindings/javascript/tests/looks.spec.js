// Masks and slots, on each way to the screen.
import {expect, test} from "./fixtures.js";
import {addCards} from "./hosting.js";
import {serve} from "./site.js";

test.beforeAll(addCards);

/** Runs a function with page.js's and hosts/tools.js's exports, a player, and `read` for what that shows. */
function onPath(run, kind, file, work, value) {
  const code = `async (tools, [kind, options, file, value]) => {
    const loaded = await tools.load(file);
    const gl = kind && tools.makeContext(kind, loaded.clip.info);
    const renderer = kind && new tools.Renderer(gl, options);
    renderer?.attach(loaded.engine);
    const read = (more) => {
      if (!gl) {
        return loaded.player.picture.pixels.slice();
      }
      gl.clear(gl.COLOR_BUFFER_BIT);
      renderer.draw([{player: loaded.player, x: 8, y: 40, ...more}]);
      return tools.readContext(gl);
    };
    const readMask = (mask, player = loaded.player) =>
      Uint8Array.from({length: 64 * 48}, (_, i) => player.maskAt(mask, i % 64, i >> 6));
    return (${work})({...tools, ...(await import("/hosts/tools.js")), ...loaded, gl, renderer, read, readMask}, value);
  }`;
  return run(code, [...PATHS[kind], file, value]);
}

const PATHS = {
  "no WebGL": [null, null],
  webgl: ["webgl", {}],
  webgl2: ["webgl2", {}],
  "webgl with mipmaps": ["webgl", {mipmaps: true}],
  "webgl2 with ownBatch": ["webgl2", {ownBatch: true}],
};

function expectWithin(misses, levels) {
  expect(Object.entries(misses).filter(([, miss]) => !(miss <= levels))).toEqual([]);
}

for (const kind of Object.keys(PATHS)) {
  for (const file of ["card.webm", "coarse-card.webm"]) {
    test(`${kind}: ${file} has vsprite export's masks and slots, also cached and after a lost context`, async ({
      run,
    }) => {
      const misses = await onPath(
        run,
        kind,
        file,
        async (tools, file) => {
          const {clip, player, gl, renderer, read, readMask, readTexture, difference, exported, show} = tools;
          const {loadFace, loseAndRestore, PORTRAIT, recolored} = tools;
          const [plain, filled, team, cover] = await Promise.all(
            [{}, PORTRAIT, {raw: "mask:team"}, {raw: "mask:cover"}].map((options) => exported(file, 2, options)),
          );
          const misses = {};
          const measure = (when) => {
            misses[`${when} filled`] = difference(read(), filled);
            misses[`${when} team`] = difference(readMask("team"), team);
            misses[`${when} cover`] = difference(readMask("cover"), cover);
            if (gl) {
              const copy = readTexture(gl, renderer.masks(player), 64, 48);
              const shown = (value, i) => (plain[4 * i + 3] > 8 ? value : 0);
              misses[`${when} texture`] = Math.max(
                ...[team, cover].map((mask, at) =>
                  difference(
                    mask.map((_, i) => shown(copy[4 * i + at], i)),
                    mask.map(shown),
                  ),
                ),
              );
            }
          };
          await show({player}, 2);
          misses.empty = difference(read(), plain);
          await player.recolor("team", [0.2, 0.4, 1, 0.8]);
          misses.blue = difference(read(), recolored(plain, team, [0.2, 0.4, 1, 0.8]));
          player.recolor("team", null);
          await player.fillSlot("portrait", await loadFace());
          measure("streamed");
          await clip.preload();
          await show({player}, 1);
          await show({player}, 2);
          measure("cached");
          if (gl) {
            await loseAndRestore(gl);
            await tools.until(async () => (await player.ready(), read().some(Boolean)));
            measure("restored");
          }
          await player.fillSlot("portrait", null);
          misses.emptied = difference(read(), plain);
          return misses;
        },
        file,
      );
      // A GPU stretches the chroma of a frame with masks in one step, and the CPU in two.
      const isStretchedOnGpu = file.startsWith("coarse") && PATHS[kind][0];
      expectWithin(misses, isStretchedOnGpu ? Math.min(misses.empty + 2, 12) : 3);
      expectWithin(Object.fromEntries(Object.entries(misses).filter(([name]) => /team|cover|texture/.test(name))), 3);
    });
  }

  test(`${kind}: a cross-fade mixes colours, masks and slots`, async ({run}) => {
    const misses = await onPath(run, kind, "card.webm", async (tools) => {
      const {engine, player, read, readMask, difference, exported, load, loadFace, recolored} = tools;
      const onCpu = await load("card.webm");
      for (const each of [{engine, player}, onCpu]) {
        each.player.recolor("team", "#00ff00");
        each.player.play("idle");
        each.player.speed = 0.001;
        each.player.seek(3);
        await each.player.ready();
        each.player.play("strike", {fade: 0.2});
        await each.engine.update(0.05);
      }
      const {frame} = player.picture;
      const [from, to] = await Promise.all(
        [3, frame].map((at) =>
          Promise.all([{}, {raw: "mask:team"}].map((options) => exported("card.webm", at, options))),
        ),
      );
      const [before, after] = [from, to].map(([pixels, mask]) => recolored(pixels, mask, [0, 1, 0]));
      const mixed = before.map((value, i) => Math.round(0.75 * value + 0.25 * after[i]));
      const shown = (value, i) => (mixed[4 * i + 3] > 60 ? value : 0);
      const team = from[1].map((value, i) => {
        const [old, now] = [0.75 * before[4 * i + 3], 0.25 * after[4 * i + 3]];
        return Math.round((value * old + to[1][i] * now) / (old + now));
      });
      const misses = {
        colours: difference(read(), mixed),
        mask: difference(readMask("team").map(shown), team.map(shown)),
      };
      const face = await loadFace();
      await Promise.all([player, onCpu.player].map((each) => each.fillSlot("portrait", face)));
      return {...misses, slot: difference(read(), onCpu.player.picture.pixels)};
    });
    expectWithin(misses, 4);
  });
}

for (const kind of ["webgl", "webgl2", "webgl with mipmaps"]) {
  test(`${kind}: red and blue armies share one cached loop, and its draws`, async ({run}) => {
    const {misses, counts} = await onPath(run, kind, "card.webm", async (tools) => {
      const {engine, clip, player, renderer, read, difference, exported, loadFace, recolored, show, spy} = tools;
      const [plain, team, cover] = await Promise.all(
        [{}, {raw: "mask:team"}, {raw: "mask:cover"}].map((options) => exported("card.webm", 2, options)),
      );
      await clip.preload("idle");
      player.play("idle");
      await show({player}, 2);
      const misses = {
        team: difference(read({recolor: {team: "rgb(255 0 0)", unknown: "blue"}}), recolored(plain, team, [1, 0, 0])),
        cover: difference(read({recolor: {cover: 0x0000ff, team: null}}), recolored(plain, cover, [0, 0, 1])),
      };
      const army = await Promise.all(Array.from({length: 8}, () => clip.createPlayer()));
      army.forEach((each) => each.play("idle"));
      await army[0].fillSlot("portrait", await loadFace());
      await Promise.all(army.map((each, at) => show({player: each}, at % 4)));
      const counts = spy();
      await engine.update(0.1);
      renderer.draw(army.map((each, at) => ({player: each, x: at, y: 40, recolor: {team: at % 2 ? "red" : "blue"}})));
      return {misses, counts};
    });
    expectWithin(misses, 3);
    // With mipmaps each picture has a texture of its own.
    expect(counts).toEqual({uploads: 0, draws: kind.includes("mipmaps") ? expect.any(Number) : 1});
  });
}

test("a slot takes each kind of picture, and the last that was given", async ({run}) => {
  const {misses, info, quad} = await onPath(run, "no WebGL", "card.webm", async (tools) => {
    const {clip, player, read, difference, exported, loadFace, PORTRAIT} = tools;
    const wanted = await exported("card.webm", 0, PORTRAIT);
    const face = await loadFace();
    const painted = (canvas) => (canvas.getContext("2d").drawImage(face, 0, 0), canvas);
    const loading = () => Object.assign(new Image(), {src: `/face.png?${Math.random()}`});
    const canvas = painted(Object.assign(document.createElement("canvas"), {width: 32, height: 24}));
    const sources = {
      loading: null,
      offscreen: painted(new OffscreenCanvas(32, 24)),
      bitmap: await createImageBitmap(face),
      data: canvas.getContext("2d").getImageData(0, 0, 32, 24),
      blob: await (await fetch("face.png")).blob(),
      canvas,
    };
    const misses = {};
    for (const [name, source] of Object.entries(sources)) {
      player.fillSlot("portrait", null);
      const filled = player.fillSlot("portrait", source ?? loading());
      // What is decoded has been copied already.
      source?.close?.();
      source?.data?.fill(0);
      source?.getContext?.("2d").clearRect(0, 0, 32, 24);
      await filled;
      misses[name] = difference(read(), wanted);
    }
    await Promise.all([player.fillSlot("portrait", loading()), player.fillSlot("portrait", null)]);
    misses.overtaken = difference(read(), await exported("card.webm", 0));
    const white = (width, height) => new ImageData(new Uint8ClampedArray(4 * width * height).fill(255), width);
    await player.fillSlot("portrait", white(32, 24));
    const small = read();
    await player.fillSlot("portrait", white(5000, 24));
    misses.large = difference(read(), small);
    const {masks, slots} = clip.info;
    const quad = [player.slot("portrait", {x: 100, y: 100, scaleX: -1}), player.box("portrait")];
    await tools.show({player}, 9);
    return {misses, info: {masks, slots}, quad: [...quad, player.slot("portrait")]};
  });
  expectWithin(misses, 1);
  expect(info).toEqual({masks: ["team", "cover"], slots: [{name: "portrait", width: 31, height: 30}]});
  const corners = [
    [94, 66],
    [64, 70],
    [66, 94],
    [96, 102],
  ].map(([x, y]) => ({x, y}));
  expect(quad).toEqual([{corners, opacity: expect.closeTo(0.9, 2)}, null, null]);
});

test("wrong names, colours and pictures are told, and change nothing", async ({run}) => {
  const elsewhere = await serve();
  const work = async (tools, address) => {
    const {player, read, difference, exported, failure} = tools;
    const image = (src) => Object.assign(new Image(), {src});
    const told = [];
    for (const call of [
      () => player.recolor("teem", "red"),
      () => player.recolor("team", "reddish"),
      () => player.recolor("team", [255, 0, 0]),
      () => read({recolor: {team: "red"}}),
      () => player.fillSlot("face", new ImageData(1, 1)),
      () => player.fillSlot("portrait", "face.png"),
      () => player.fillSlot("portrait", new OffscreenCanvas(0, 5)),
      () => player.fillSlot("portrait", image("text.webm")),
      () => player.fillSlot("portrait", new File(["words"], "notes.txt")),
      () => player.fillSlot("portrait", image(`${address}face.png`)),
    ]) {
      told.push(await failure(call));
    }
    return {told, miss: difference(read(), await exported("card.webm", 0)), unknown: player.maskAt("teem", 8, 20)};
  };
  const seen = await onPath(run, "webgl2 with ownBatch", "card.webm", work, elsewhere.url).finally(elsewhere.close);
  expect(seen.told).toEqual(
    [
      /^not-found: .* no mask "teem"/,
      /^argument: "reddish" is no CSS colour/,
      /^argument: the colour must be .* from 0 to 1, not 255,0,0/,
      /^unsupported: .* call its player's recolor/,
      /^not-found: .* no slot "face"/,
      /^argument: the picture must be an image/,
      /^argument: .* has no size/,
      /^argument: .*text.webm could not be loaded as a picture/,
      /^argument: notes.txt could not be loaded as a picture/,
      /^argument: .* another origin/,
    ].map((pattern) => expect.stringMatching(pattern)),
  );
  expect(seen.miss).toBeLessThanOrEqual(2);
  expect(seen.unknown).toBe(0);
});
