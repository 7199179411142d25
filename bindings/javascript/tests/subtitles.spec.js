// Subtitles, and segments that say how they loop.
import {expect, test} from "./fixtures.js";
import {addCards} from "./hosting.js";
import {HOSTILE_NAME} from "./site.js";

test.beforeAll(addCards);

const SECOND = `${HOSTILE_NAME}\nand more`;

test("the subtitle follows seeks, loops, restores and the language, and each change is an event", async ({run}) => {
  const {tracks, steps, heard, silent, wrong} = await run(async ({load, failure}) => {
    const {engine, clip, player} = await load("card.webm");
    const heard = [];
    player.addEventListener("subtitle", ({text}) => heard.push(text));
    let state;
    const steps = [];
    for (const step of [
      () => player.play(null, {loops: Infinity}),
      () => engine.update(0.35),
      () => player.seekTime(0.5),
      async () => ((state = await player.save()), engine.update(0.75)),
      () => player.restore(state),
      () => ((player.hidden = true), player.setSubtitles(["pt-BR", "jpn", "en"])),
      () => player.setSubtitles("fr"),
      () => player.setSubtitles(""),
      () => player.setSubtitles(null),
    ]) {
      await step();
      steps.push([player.subtitleTrack, player.subtitle]);
    }
    const others = await Promise.all([clip.createPlayer({subtitles: "ja"}), clip.createPlayer({subtitles: null})]);
    const wrong = await failure(() => player.setSubtitles(1));
    return {tracks: clip.info.subtitleTracks, steps, heard, silent: others.map(({subtitle}) => subtitle), wrong};
  });
  expect(tracks).toMatchObject([
    {isDefault: true, cues: [{startTime: 0, endTime: 0.3, text: "Hello"}, {text: SECOND}]},
    {isDefault: false, name: ""},
  ]);
  const texts = ["Hello", "", SECOND, "Hello", SECOND, "竜", "", SECOND, ""];
  expect(steps).toEqual(texts.map((text, at) => [[0, 0, 0, 0, 0, 1, -1, 0, -1][at], text]));
  expect(heard).toEqual(texts);
  expect(silent).toEqual(["こんにちは", ""]);
  expect(wrong).toMatch(/^argument: the language must be/);
});

test("a segment loops as it says, unless play is told", async ({run}) => {
  const {said, ends} = await run(async ({load}) => {
    const {engine, clip} = await load("card.webm");
    const segments = [...clip.info.segments, {name: "mine", firstFrame: 8, frameCount: 4, loops: Infinity}];
    const player = await (await engine.open("marked.webm", {segments})).createPlayer();
    const ends = [];
    for (const [segment, options] of [["idle"], ["strike"], ["mine"], ["walk"], ["idle", {loops: 1}]]) {
      player.play(segment, options);
      let passes = 0;
      while (passes < 4 && (passes === 0 || player.status.state !== "finished")) {
        await engine.update(0.41);
        passes++;
      }
      ends.push(passes);
    }
    return {said: player.clip.info.segments.map(({name, loops}) => `${name} ${loops}`), ends};
  });
  expect(said).toEqual(expect.arrayContaining(["idle Infinity", "strike 2", "mine Infinity", "walk undefined"]));
  expect(ends).toEqual([4, 2, 4, 1, 1]);
});
