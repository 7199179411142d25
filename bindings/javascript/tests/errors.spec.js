import fs from "node:fs";
import {expect, test} from "./fixtures.js";
import {ffmpeg, inSite, vsprite} from "./site.js";

function complaintOf(...words) {
  try {
    vsprite(...words);
  } catch (error) {
    return String(error.stderr).trim();
  }
  throw new Error("vsprite did not fail");
}

test("a bad file gets the library's message, and the engine goes on", async ({run}) => {
  fs.writeFileSync(inSite("empty.webm"), "");
  const {failures, warnings} = await run(async ({Engine, failure}) => {
    const engine = await Engine.create();
    const opens = [["text.webm"], ["empty.webm"], ["cut.webm", {strict: true}], ["missing.webm"]];
    const failures = await Promise.all(opens.map((values) => failure(() => engine.open(...values))));
    return {failures, warnings: (await engine.open("cut.webm")).info.warnings};
  });
  expect(failures.map((text) => text.split(":")[0])).toEqual(["not-webm", "not-webm", "damaged", "system"]);
  for (const [i, name] of ["text.webm", "empty.webm", "cut.webm"].entries()) {
    expect(complaintOf("info", "--strict", name)).toContain(failures[i].replace(/^.*?: /, ""));
  }
  expect(failures[3]).toBe("system: missing.webm could not be downloaded: the server answered 404");
  expect(warnings).toContainEqual(expect.stringMatching(/^cut\.webm.*cut short/));
});

test("a damaged frame is an error event, and rejects ready", async ({run}) => {
  const packets = ffmpeg("-i", "wide.webm", "-c", "copy", "-frames:v", 1, "-f", "rawvideo", "-");
  const bytes = fs.readFileSync(inSite("wide.webm"));
  // The second frame's first partition is given a size past its end.
  const second = bytes.indexOf(
    ffmpeg("-i", "wide.webm", "-c", "copy", "-f", "rawvideo", "-").subarray(packets.length).subarray(0, 8),
  );
  fs.writeFileSync(inSite("damaged.webm"), bytes.fill(0xff, second + 1, second + 3));
  const found = await run(async ({load, once, failure}) => {
    const {engine, player} = await load("damaged.webm");
    const failing = once(player, "error");
    player.play();
    await engine.update(0.05);
    const {error, frame} = await failing;
    return {
      event: `${error.code}: ${error.message}`,
      frame,
      shown: player.picture.frame,
      ready: await failure(() => player.ready()),
    };
  });
  const message = expect.stringMatching(/^damaged: .*frame 1/);
  expect(found).toEqual({event: message, frame: 1, shown: 0, ready: message});
});

test("a wrong call says what is wrong, and changes nothing", async ({run}) => {
  const {failures, state} = await run(async ({Engine, Renderer, load, failure, makeContext}) => {
    const {engine, clip, player} = await load("marked.webm");
    const automatic = await Engine.create();
    const foreign = await automatic.open("marked.webm");
    const calls = [
      () => player.play("run"),
      () => player.play("walk", {frameCount: 2 ** 40}),
      () => player.play("walk", {loop: true}),
      () => player.play("walk", {loops: 0}),
      () => player.play({loops: 2}),
      () => player.play("walk\0"),
      () => player.play("walk", {clip: foreign}),
      () => player.seek("3"),
      () => (player.speed = NaN),
      () => engine.update(-1),
      () => automatic.update(1),
      () => engine.open(7),
      () => engine.open("marked.webm", {segments: [{name: "a", firstFrame: 1}]}),
      () => engine.open("marked.webm", {events: [null]}),
      () => clip.createPlayer({canvas: null}),
      () => clip.createPlayer({canvas: makeContext("webgl", clip.info).canvas}),
      () => new Renderer(null),
      () => new Renderer(makeContext("webgl", clip.info)).draw([player]),
      async () => (await (await Engine.create({memoryBudgetBytes: 2e6})).open("creature.webm")).createPlayer(),
      () => Engine.create({workerUrl: "missing.js"}),
    ];
    const failures = [];
    for (const call of calls) {
      failures.push(await failure(call));
    }
    await engine.update(0);
    return {failures, state: player.status.state};
  });
  expect(failures).toEqual(
    [
      /^not-found: .*run.*walk/,
      /^argument: .*frames/,
      /^argument: there is no option "loop"; there are: loops, fade/,
      /^argument: loops must be/,
      /^argument: the segment must be a string/,
      /^argument: .*NUL/,
      /^argument: .*another engine/,
      /^argument: the frame must be a whole number, not "3"/,
      /^argument: speed .* NaN/,
      /^argument: seconds/,
      /^argument: .*autoUpdate/,
      /^argument: a clip comes from/,
      /^argument: frameCount/,
      /^argument: .*not null/,
      /^argument: canvas must be/,
      /^argument: .*use a Renderer/,
      /^argument: .*WebGL context/,
      /^argument: .*a Player/,
      /^limit: .*budget/,
      /^system: .*could not be loaded/,
    ].map((pattern) => expect.stringMatching(pattern)),
  );
  expect(state).toBe("stopped");
});

test("a worker that fails ends its engine, with an event", async ({run, page}) => {
  const failed = run(async ({load, once, failure}) => {
    const {engine, player} = await load("marked.webm");
    const failing = once(engine, "error");
    document.title = "loaded";
    return [(await failing).error.code, player.disposed, await failure(() => player.play())];
  });
  await expect(page).toHaveTitle("loaded");
  await page
    .workers()[0]
    .evaluate(() => globalThis.onmessage({data: {method: "unheard of"}}))
    .catch(() => {});
  expect(await failed).toEqual(["system", true, expect.stringMatching(/^system: vsprite's worker failed/)]);
});

test("WebAssembly that does not arrive is named, with the cause", async ({run}) => {
  const whole = fs.readFileSync(inSite("node_modules/vsprite/dist/bridge.wasm"));
  for (const [folder, bytes] of Object.entries({
    lacking: null,
    paged: "<!doctype html>",
    cut: whole.subarray(0, 999),
  })) {
    const filter = (name) => !name.endsWith(".wasm");
    fs.cpSync(inSite("node_modules/vsprite/dist"), inSite(folder), {recursive: true, filter});
    if (bytes) {
      fs.writeFileSync(inSite(folder, "bridge.wasm"), bytes);
    }
  }
  const failures = await run(({Engine, failure}) =>
    Promise.all(
      ["lacking", "paged", "cut"].map((name) => failure(() => Engine.create({workerUrl: `${name}/worker.js`}))),
    ),
  );
  expect(failures).toEqual(
    [
      /^system: .*lacking.bridge.wasm could not be downloaded: the server answered 404; see Bundlers/,
      /^system: .*other than WebAssembly for .*paged.bridge.wasm; see Bundlers/,
      /^system: .*cut.bridge.wasm could not be compiled. It must arrive whole/,
    ].map((pattern) => expect.stringMatching(pattern)),
  );
});
