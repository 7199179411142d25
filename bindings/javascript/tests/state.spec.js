// Layers, saved states, clocks and the cache.
import {expect, test} from "./fixtures.js";

test("layers share a playhead and its events, until one leaves", async ({run}) => {
  const found = await run(async ({load, failure}) => {
    const {engine, clip, player} = await load("marked.webm");
    const [layer, short] = [await clip.createPlayer(), await (await engine.open("wide.webm")).createPlayer()];
    const heard = [];
    Object.entries({player, layer, short}).forEach(([name, each]) =>
      each.addEventListener("frame", () => heard.push(name)),
    );
    const refused = await failure(() => short.join(player));
    layer.join(player);
    layer.speed = 2;
    layer.play();
    await engine.update(0.125);
    const together = [player.picture.frame, layer.picture.frame, player.speed, short.speed];
    layer.leave();
    layer.pause();
    await engine.update(0.1);
    return {refused, heard, together, apart: [player.picture.frame, layer.picture.frame]};
  });
  expect(found).toEqual({
    refused: expect.stringMatching(/^argument: .*frames/),
    heard: ["player", "layer"],
    together: [2, 2, 2, 1],
    apart: [4, 2],
  });
});

test("a saved state plays on in another engine, and other bytes change nothing", async ({run}) => {
  const found = await run(async ({load, failure}) => {
    const first = await load("marked.webm");
    Object.assign(first.player, {speed: 2, clock: 3});
    first.player.play("walk");
    first.player.queue("jump");
    await first.engine.update(0.125);
    const state = await first.player.save();
    const {engine, player} = await load("marked.webm");
    await player.restore(state);
    const refused = await failure(() => player.restore(new Uint8Array(9)));
    await engine.update(0.15);
    return {refused, ...player.status, shown: player.picture.frame, speed: player.speed, clock: player.clock};
  });
  expect(found).toMatchObject({
    refused: expect.stringMatching(/^argument/),
    segment: "jump",
    shown: 5,
    speed: 2,
    clock: 3,
  });
});

test("each clock has its own scale, and advance moves a player whatever its clock", async ({run}) => {
  const found = await run(async ({load, failure}) => {
    const {engine, clip, player} = await load("marked.webm");
    const menu = await clip.createPlayer();
    menu.clock = 31;
    engine.timeScale = 0;
    engine.setClockScale(31, 2);
    [player, menu].forEach((each) => each.play());
    await engine.update(0.225);
    const frames = [player.picture.frame, menu.picture.frame];
    player.advance(0.75);
    await player.ready();
    return [...frames, player.picture.frame, await failure(() => (menu.clock = 32))];
  });
  expect(found).toEqual([0, 4, 7, "argument: clock must be a whole number from 0 to 31, not 32"]);
});

test("what is preloaded plays with no decode until a purge, and the cache policy holds", async ({run}) => {
  const found = await run(async ({Engine, failure}) => {
    const engine = await Engine.create({autoUpdate: false, exact: true});
    const countDecodes = async (clip, loops) => {
      const before = (await engine.stats()).decodes;
      const player = await clip.createPlayer();
      await player.play(null, {loops});
      while (player.status.state === "playing") {
        await engine.update(0.1);
      }
      player.dispose();
      return (await engine.stats()).decodes - before;
    };
    const clip = await engine.open("marked.webm");
    const progress = [];
    await clip.preload(null, (share) => progress.push(share));
    const preloaded = await countDecodes(clip, 1);
    await engine.purge();
    return {
      progress: progress.at(-1),
      preloaded,
      purged: await countDecodes(clip, 1),
      never: await countDecodes(await engine.open("marked.webm", {cache: "never"}), 3),
      always: await countDecodes(await engine.open("marked.webm", {cache: "always"}), 3),
      refused: await failure(() => clip.preload("run")),
    };
  });
  expect(found).toMatchObject({
    progress: 1,
    preloaded: 0,
    purged: 12,
    always: 12,
    refused: expect.stringMatching(/^not-found/),
  });
  expect(found.never).toBeGreaterThanOrEqual(36);
});
