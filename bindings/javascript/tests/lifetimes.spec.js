import {expect, test} from "./fixtures.js";

const NAMES = ["engine", "clip", "player", "renderer"];
const orders = (names) =>
  names.length
    ? names.flatMap((name) => orders(names.filter((other) => other !== name)).map((rest) => [name, ...rest]))
    : [[]];

test("objects may be disposed of in any order, twice, and in the middle of calls", async ({run, page}) => {
  const outcomes = await run(async ({Renderer, load, failure, makeContext}, orders) => {
    const gl = makeContext("webgl2", {width: 8, height: 8});
    const outcomes = new Set();
    for (const order of orders) {
      const all = {...(await load("marked.webm")), renderer: new Renderer(gl)};
      const {engine, clip, player, renderer} = all;
      const uses = [
        () => player.play("jump"),
        () => player.ready(),
        () => engine.update(0.1),
        () => clip.createPlayer(),
        () => engine.open("marked.webm"),
        () => (player.speed = 2),
        () => renderer.draw([{player}]),
      ];
      const results = uses.map(failure);
      for (const name of order) {
        all[name].dispose();
        all[name][Symbol.dispose]();
        results.push(...uses.map(failure));
        await engine.stats().catch(() => {});
      }
      (await Promise.all(results)).forEach((outcome) => outcomes.add(outcome));
    }
    return [...outcomes].sort();
  }, orders(NAMES));
  expect(outcomes).toEqual([...NAMES.map((name) => `disposed: the ${name} was disposed of`), "no failure"].sort());
  await expect.poll(() => page.workers().length).toBe(0);
});

test("finalisers may run in any order", async ({page}) => {
  await page.goto("blank.html");
  const counts = await page.evaluate(
    async (orders) => {
      const entries = [];
      globalThis.FinalizationRegistry = class {
        constructor(finalise) {
          this.register = (target, held) => entries.push(() => finalise(held));
        }
      };
      const {Engine} = await import("/page.js");
      const counts = [];
      for (const order of orders) {
        const engine = await Engine.create();
        await (await (await engine.open("creature.webm")).createPlayer()).play();
        const finalisers = entries.splice(0);
        let failures = 0;
        engine.addEventListener("error", () => failures++);
        for (const place of order) {
          finalisers[place]();
          await engine.stats().catch(() => {});
        }
        counts.push([finalisers.length, failures, engine.disposed]);
      }
      return counts;
    },
    orders([0, 1, 2]),
  );
  expect(counts).toEqual(Array(6).fill([3, 0, true]));
  await expect.poll(() => page.workers().length).toBe(0);
});

test("a player outlives its clip, and one that is disposed of is silent", async ({run}) => {
  const found = await run(async ({load}) => {
    const {engine, clip, player} = await load("marked.webm");
    clip.dispose();
    player.play("jump");
    await engine.update(0.15);
    const {frame} = player.picture;
    const events = [];
    player.addEventListener("frame", () => events.push("frame") && player.dispose());
    player.addEventListener("finished", () => events.push("finished"));
    player.play("walk");
    await engine.update(1);
    await engine.update(0);
    return {
      frame,
      events,
      left: [player.picture, player.alphaAt(1, 10), player.point("hand")],
      ...(await engine.stats()),
    };
  });
  expect(found).toMatchObject({frame: 5, events: ["frame"], left: [null, 0, null], players: 0, clipBytes: 0});
});

test("dropped players and clips are freed, and then the dropped engine's worker ends", async ({run, page}) => {
  const before = await run(async ({Engine, Renderer, makeContext, collectUntil}) => {
    const engine = await Engine.create();
    globalThis.renderer = new Renderer(makeContext("webgl", {width: 8, height: 8}));
    const before = await (async () => {
      const clip = await engine.open("marked.webm");
      const players = [await clip.createPlayer(), await clip.createPlayer({canvas: document.createElement("canvas")})];
      await Promise.all(players.flatMap((player) => [player.play(null, {loops: Infinity}), player.ready()]));
      globalThis.renderer.draw(players.map((player) => ({player})));
      return engine.stats();
    })();
    await collectUntil(async () => (await engine.stats()).clipBytes === 0);
    return before;
  });
  expect(before.players).toBe(2);
  await expect.poll(() => page.requestGC().then(() => page.workers().length)).toBe(0);
});

test("a player lives on while its canvas does, or while it plays and is listened to @once", async ({run}) => {
  const counts = await run(async ({Engine, collectUntil}) => {
    const engine = await Engine.create({autoUpdate: false});
    let isFinished = false;
    await (async () => {
      const clip = await engine.open("marked.webm");
      await clip.createPlayer({canvas: document.body.appendChild(document.createElement("canvas"))});
      await clip.createPlayer();
      const heard = await clip.createPlayer();
      heard.addEventListener("finished", () => (isFinished = true));
      await heard.play("walk");
    })();
    const counts = [];
    for (const act of [() => {}, () => engine.update(1), () => document.body.replaceChildren()]) {
      await act();
      await collectUntil(async () => (await engine.stats()).players < (counts.at(-1) ?? 3));
      counts.push((await engine.stats()).players);
    }
    return [...counts, isFinished];
  });
  expect(counts).toEqual([2, 1, 0, true]);
});

test("a dropped renderer is collected with its textures, while its context lives on @once", async ({run}) => {
  const error = await run(async ({Renderer, load, makeContext, collectUntil, once}) => {
    const {player} = await load("marked.webm");
    const gl = makeContext("webgl2", {width: 8, height: 8});
    const texture = (() => new WeakRef(new Renderer(gl).texture(player)))();
    await collectUntil(() => !texture.deref());
    new Renderer(gl).draw([{player}]);
    const error = gl.getError();
    gl.getExtension("WEBGL_lose_context").loseContext();
    await once(gl.canvas, "webglcontextlost");
    return error;
  });
  expect(error).toBe(0);
});

test("a dropped player that loops is freed once nothing that it will fire is listened to @once", async ({run}) => {
  const loops = await run(async ({Engine, collectUntil, once}) => {
    const engine = await Engine.create({autoUpdate: false});
    const ending = new AbortController();
    let loops = 0;
    await (async () => {
      const clip = await engine.open("marked.webm");
      const handler = () => loops++;
      for (const listen of [
        (player) => [player.addEventListener("looped", handler), player.removeEventListener("looped", handler)],
        (player) => once(player, "looped"),
        (player) => player.addEventListener("finished", handler),
        (player) => player.addEventListener("looped", handler, {signal: ending.signal}),
      ]) {
        const player = await clip.createPlayer();
        listen(player);
        await player.play("walk", {loops: Infinity});
      }
    })();
    await engine.update(0.4);
    await collectUntil(async () => (await engine.stats()).players === 1);
    await engine.update(0.4);
    ending.abort();
    await engine.update(0.4);
    await collectUntil(async () => (await engine.stats()).players === 0);
    return loops;
  });
  expect(loops).toBe(2);
});
