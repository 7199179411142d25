// Decoding on several cores. Three decoders of 640x480 are load enough.
import fs from "node:fs";
import {expect, test} from "./fixtures.js";
import {addHeavyCard} from "./hosting.js";
import {inSite} from "./site.js";

/** Gives how far each of three streams is from vsprite export after some updates, a long step and a seek. */
async function playThree({Engine, exported, difference}, workerUrl) {
  const counts = new BroadcastChannel("answers");
  let answers = 0;
  counts.onmessage = () => answers++;
  const engine = await Engine.create({autoUpdate: false, exact: true, workerUrl});
  const players = [];
  for (const name of ["heavy.webm", "heavy8.webm", "heavy.webm"]) {
    const player = await (await engine.open(name, {cache: "never"})).createPlayer();
    player.play(null, {loops: Infinity});
    players.push({name, player});
  }
  const found = [];
  for (const act of [
    async () => {
      for (let step = 0; step < 11; step++) {
        await engine.update(0.101);
      }
    },
    () => engine.update(0.4),
    () => Promise.all(players.flatMap(({player}) => [player.seek(5), player.ready()])),
  ]) {
    await act();
    for (const {name, player} of players) {
      const {frame, pixels} = player.picture;
      found.push([frame, difference(pixels, await exported(name, frame))]);
    }
  }
  return {found, answers};
}

const WANTED = [3, 7, 5].flatMap((frame) => Array(3).fill([frame, 0]));

/** A worker that claims four cores, and whose helpers run some code before each answer. */
function wrapWorker(name, beforeAnswer) {
  fs.writeFileSync(
    inSite(name),
    `import "./node_modules/vsprite/dist/worker.js";
    Object.defineProperty(navigator, "hardwareConcurrency", {value: 4});
    const [post, channel] = [postMessage, new BroadcastChannel("answers")];
    let count = 0;
    globalThis.postMessage = (message, options) => {
      if (message.bytes) {
        channel.postMessage(++count);
        ${beforeAnswer};
      }
      post(message, options);
    };`,
  );
  return name;
}

test("helpers decode the bytes of vsprite export, in VP9 and VP8", async ({run}) => {
  const {found, answers} = await run(playThree, wrapWorker("counting.js", ""));
  expect(found).toEqual(WANTED);
  expect(answers).toBeGreaterThan(15);
});

test("when a helper fails, the engine goes on alone", async ({run}) => {
  const {found, answers} = await run(playThree, wrapWorker("failing.js", 'if (count === 2) throw new Error("gone")'));
  expect(found).toEqual(WANTED);
  expect(answers).toBeGreaterThan(1);
  expect(answers).toBeLessThan(15);
});

test("helpers decode masks, which cover a slot as in vsprite export", async ({run}) => {
  addHeavyCard();
  const play = async ({Engine, Renderer, exported, difference, makeContext, readContext}, workerUrl) => {
    const {loadFace, PORTRAIT} = await import("/hosts/tools.js");
    const counts = new BroadcastChannel("answers");
    let answers = 0;
    counts.onmessage = () => answers++;
    const engine = await Engine.create({autoUpdate: false, exact: true, workerUrl});
    const players = [];
    while (players.length < 3) {
      players.push(await (await engine.open("heavy-card.webm", {cache: "never"})).createPlayer());
      players.at(-1).play(null, {loops: Infinity});
    }
    for (let step = 0; step < 11; step++) {
      await engine.update(0.101);
    }
    const [wanted, team] = await Promise.all(
      [PORTRAIT, {raw: "mask:team"}].map((options) => exported("heavy-card.webm", 3, options)),
    );
    const face = await loadFace();
    await Promise.all(players.map((player) => player.fillSlot("portrait", face)));
    const onCpu = players.map(({picture}) => difference(picture.pixels, wanted));
    const hits = players.map((player) => player.maskAt("team", 200, 150) - team[150 * 640 + 200]);
    const {info} = players[0].clip;
    const gl = makeContext("webgl2", info);
    const renderer = new Renderer(gl);
    renderer.attach(engine);
    await players[0].ready();
    renderer.draw([{player: players[0], x: info.pivotX, y: info.pivotY}]);
    return {answers, misses: [...onCpu, ...hits.map(Math.abs)], onGpu: difference(readContext(gl), wanted)};
  };
  const {answers, misses, onGpu} = await run(play, wrapWorker("counting.js", ""));
  expect(answers).toBeGreaterThan(5);
  expect(Math.max(...misses), String(misses)).toBeLessThanOrEqual(1);
  expect(onGpu).toBeLessThanOrEqual(3);
});
