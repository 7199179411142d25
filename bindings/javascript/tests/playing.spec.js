import {expect, test} from "./fixtures.js";
import {HOSTILE_NAME, vsprite} from "./site.js";

test("a clip's info is that of vsprite info", async ({run}) => {
  const info = await run(async ({load}) => (await load("marked.webm")).clip.info);
  const {width, height, frames} = JSON.parse(vsprite("info", "--json", "marked.webm"));
  expect(info).toMatchObject({
    width,
    height,
    frameCount: frames,
    frameRate: 10,
    duration: 1.2,
    pivotX: 8,
    pivotY: 40,
    hasAlpha: true,
    streamed: false,
    warnings: [],
    events: [
      {name: "step", frame: 2},
      {name: HOSTILE_NAME, frame: 9},
    ],
  });
  expect(info.segments).toContainEqual({name: HOSTILE_NAME, firstFrame: 8, frameCount: 4});
});

for (const [name, frames] of [
  ["creature.webm", [40, 7, 53]],
  ["wide.webm", [2, 1]],
  ["large.webm", [1300, 60]],
]) {
  test(`seeks in ${name} give the bytes of vsprite export`, async ({run}) => {
    const differences = await run(
      async ({load, exported, difference}, {name, frames}) => {
        const {player} = await load(name);
        const found = [];
        for (const frame of frames) {
          player.seek(frame);
          await player.ready();
          found.push([player.picture.frame, difference(player.picture.pixels, await exported(name, frame))]);
        }
        return found;
      },
      {name, frames},
    );
    expect(differences).toEqual(frames.map((frame) => [frame, 0]));
  });
}

test("a clip opens from each kind of source", async ({run}) => {
  const counts = await run(async ({Engine}) => {
    const engine = await Engine.create();
    const bytes = new Uint8Array(await (await fetch("marked.webm")).arrayBuffer());
    const padded = new Uint8Array([1, 2, 3, ...bytes, 4]);
    const sources = [
      new URL("marked.webm", location),
      await fetch("marked.webm"),
      new File([bytes], "a.webm"),
      bytes.buffer,
      padded.subarray(3, -1),
      await (await fetch("large.webm")).arrayBuffer(),
    ];
    return Promise.all(sources.map(async (source) => (await engine.open(source)).info.frameCount));
  });
  expect(counts).toEqual([12, 12, 12, 12, 12, 25 * 54]);
});

test("a large file is streamed, and the page's thread loads no WebAssembly", async ({run}) => {
  const facts = await run(async ({load}) => {
    const {engine, clip} = await load("large.webm");
    const loaded = performance.getEntriesByType("resource").map(({name}) => name);
    return {...clip.info, ...(await engine.stats()), loaded: loaded.join(), isolated: crossOriginIsolated};
  });
  expect(facts).toMatchObject({streamed: true, isolated: false, loaded: expect.not.stringContaining(".wasm")});
  expect(facts.clipBytes).toBeLessThan(9 << 20);
});

test("the queue plays its segments and loops in order, with their events", async ({run}) => {
  const {frames, events, status} = await run(async ({load}) => {
    const {engine, player} = await load("marked.webm");
    const events = [];
    for (const type of ["started", "frame", "looped", "finished"]) {
      player.addEventListener(type, ({name, segment}) => events.push(`${type} ${name} in ${segment}`));
    }
    player.play("walk", {loops: 2});
    player.queue("jump", {reverse: true});
    const frames = [];
    for (let i = 0; i < 13; i++) {
      await engine.update(i ? 0.1 : 0.05);
      frames.push(player.picture.frame);
    }
    return {frames, events, status: player.status};
  });
  expect(frames).toEqual([0, 1, 2, 3, 0, 1, 2, 3, 7, 6, 5, 4, 4]);
  expect(events).toEqual([
    "started walk in walk",
    "frame step in walk",
    "looped walk in walk",
    "frame step in walk",
    "finished walk in walk",
    "started jump in jump",
    "finished jump in jump",
  ]);
  expect(status).toMatchObject({state: "finished", segment: "jump", frame: 4, queued: 0});
});

test("each control moves the playhead as the library says", async ({run}) => {
  const seen = await run(async ({load}) => {
    const {engine, player} = await load("marked.webm");
    const seen = {};
    const note = async (name, seconds, act) => {
      act();
      await engine.update(seconds);
      seen[name] = `${player.status.state} ${player.status.frame} ${player.picture?.frame} ${player.status.queued}`;
    };
    await note("range", 0.35, () =>
      player.play(null, {frameOffset: 2, frameCount: 3, pingPong: true, loops: Infinity}),
    );
    await note("unlessPlaying", 0, () =>
      player.play(null, {frameOffset: 2, frameCount: 3, pingPong: true, loops: Infinity, unlessPlaying: true}),
    );
    await note("speed", 0.125, () => [player.play(), (player.speed = 2)]);
    await note("timeScale", 0.2, () => (engine.timeScale = 0.5));
    await note("pause", 1, () => [player.pause(), player.queue("walk")]);
    await note("seekTime", 1, () => player.seekTime(0.75));
    await note("step", 1, () => [player.step(-2), player.clearQueue()]);
    await note("hidden", 0.15, () => [player.resume(), (player.hidden = true)]);
    await note("stop", 1, () => [
      player.stop(),
      (player.hidden = false),
      player.keepReady("jump"),
      player.clearReady(),
    ]);
    return seen;
  });
  expect(seen).toEqual({
    range: "playing 3 3 0",
    unlessPlaying: "playing 3 3 0",
    speed: "playing 2 2 0",
    timeScale: "playing 4 4 0",
    pause: "paused 4 4 1",
    seekTime: "paused 7 7 1",
    step: "paused 5 5 0",
    hidden: "playing 6 undefined 0",
    stop: "stopped 0 0 0",
  });
});

test("updates that are not awaited lose no time, and too many events are counted", async ({run}) => {
  const {status, lost} = await run(async ({Engine, once}) => {
    const engine = await Engine.create({autoUpdate: false});
    const player = await (await engine.open("marked.webm")).createPlayer();
    const overflow = once(player, "overflow");
    player.play("jump", {loops: Infinity});
    await Promise.all(Array.from({length: 201}, () => engine.update(0.25)));
    return {status: player.status, lost: (await overflow).lost};
  });
  expect(status).toMatchObject({loopsDone: 125, frame: 6});
  expect(lost).toBe(125 - 64);
});

test("a game may give a player an id of its own", async ({run}) => {
  const frame = await run(async ({load}) => {
    const {player} = await load("marked.webm");
    player.id = "hero";
    player.seek(5);
    await player.ready();
    return player.picture.frame;
  });
  expect(frame).toBe(5);
});

test("the page does not keep an old picture's pixels, and may send them away itself", async ({run}) => {
  const lengths = await run(async ({load}) => {
    const {player} = await load("marked.webm");
    const first = player.picture;
    await Promise.all([player.seek(1), player.ready()]);
    structuredClone(null, {transfer: [player.picture.pixels.buffer]});
    await Promise.all([player.seek(2), player.ready()]);
    return [first.pixels.length, player.picture.pixels.length];
  });
  expect(lengths).toEqual([0, 64 * 48 * 4]);
});

test("a fade mixes two frames", async ({run}) => {
  const worst = await run(async ({load, exported, difference}) => {
    const {engine, player} = await load("marked.webm");
    player.play("walk");
    await engine.update(0);
    player.play("jump", {fade: 0.5});
    await engine.update(0.25);
    const [from, to] = [await exported("marked.webm", 2), await exported("marked.webm", 6)];
    return difference(
      player.picture.pixels,
      from.map((value, i) => (value + to[i]) / 2),
    );
  });
  expect(worst).toBeLessThanOrEqual(1);
});

test("points, boxes and hit tests follow the picture and a placement", async ({run}) => {
  const found = await run(async ({load}) => {
    const {player} = await load("marked.webm");
    const at = {x: 100, y: 200, scaleX: -2, scaleY: 2};
    const first = {
      hand: player.point("hand"),
      hurt: player.box("hurt"),
      none: player.point("hurt"),
      placedHand: player.point("hand", at),
      placedHurt: player.box("hurt", at),
      alphas: [
        [15.9, 8],
        [16, 8],
        [0, 39],
        [-0.5, 10],
        [64, 10],
        [NaN, 10],
      ].map(([x, y]) => player.alphaAt(x, y)),
      placedAlphas: [player.alphaAt(90, 140, at), player.alphaAt(80, 140, at), player.alphaAt(0, 0, {scaleX: 0})],
    };
    player.seek(6);
    await player.ready();
    return {...first, turned: player.point("hand", {rotation: -Math.PI / 2}), gone: player.box("hurt")};
  });
  const near = (x, y, rotation) => ({x: expect.closeTo(x), y: expect.closeTo(y), rotation: expect.closeTo(rotation)});
  expect(found).toEqual({
    hand: near(10, 20, 0),
    hurt: {x: 2, y: 8, width: 12, height: 30},
    none: null,
    placedHand: near(96, 160, Math.PI),
    placedHurt: {x: 88, y: 136, width: 24, height: 60},
    alphas: [255, 0, 128, 0, 0, 0],
    placedAlphas: [255, 0, 0],
    turned: near(-30, -22, 0),
    gone: null,
  });
});

test("a canvas shows what plays by itself, and follows it to another clip", async ({run}) => {
  const found = await run(async ({Engine, once, exported, difference, readCanvas}) => {
    const engine = await Engine.create();
    const canvas = document.body.appendChild(document.createElement("canvas"));
    const clip = await engine.open("creature.webm", {segments: [{name: "mine", firstFrame: 3, frameCount: 4}]});
    const player = await clip.createPlayer({canvas});
    player.play("mine");
    await once(player, "finished");
    while (player.picture?.frame !== 6) {
      await once(player, "picture");
    }
    const worst = difference(readCanvas(canvas), await exported("creature.webm", 6));
    player.play(null, {clip: await engine.open("wide.webm")});
    await player.ready();
    const {width, height} = canvas.getBoundingClientRect();
    const size = [canvas.width, canvas.height];
    player.hidden = true;
    while (player.picture) {
      await once(player, "picture");
    }
    return {worst, size, ratio: width / height, isClear: !readCanvas(canvas).some(Boolean)};
  });
  expect(found.worst).toBeLessThanOrEqual(1);
  expect(found).toMatchObject({size: [32, 20], ratio: expect.closeTo(3.2), isClear: true});
});

test("an engine with nothing to do stops asking for frames, and a seek wakes it", async ({run}) => {
  const frame = await run(async ({Engine, once, sleep}) => {
    const player = await (await (await Engine.create()).open("marked.webm")).createPlayer();
    const ask = requestAnimationFrame;
    let asked;
    globalThis.requestAnimationFrame = (callback) => (asked = ask(callback));
    do {
      asked = 0;
      await sleep(500);
    } while (asked);
    player.seek(9);
    await once(player, "picture");
    return player.picture.frame;
  });
  expect(frame).toBe(9);
});

test("time goes on where there are no animation frames, as in a hidden page", async ({run}) => {
  const frame = await run(async ({Engine, once}) => {
    globalThis.requestAnimationFrame = () => 0;
    const player = await (await (await Engine.create()).open("marked.webm")).createPlayer();
    player.play("jump");
    return (await once(player, "finished")).frame;
  });
  expect(frame).toBe(7);
});

test("a stall before a play does not count toward it", async ({run}) => {
  const aheadSeconds = await run(async ({Engine, once}) => {
    const clip = await (await Engine.create()).open("talk.webm");
    const player = await clip.createPlayer();
    await player.ready();
    await clip.engine.stats();
    const startMs = performance.now() + 700;
    while (performance.now() < startMs) {
      // The page is busy.
    }
    player.play();
    await once(player, "started");
    return player.status.time - (performance.now() - startMs) / 1000;
  });
  expect(aheadSeconds).toBeLessThan(0.1);
});
