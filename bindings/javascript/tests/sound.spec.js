import {expect, test} from "./fixtures.js";

test("what reaches Web Audio is vsprite export's sound, with no gap", async ({run}) => {
  const found = await run(async ({Engine, once, sleep}) => {
    // The device's clock is the test's own, so that a busy machine cannot starve it.
    const context = new OfflineAudioContext(2, 48000 * 5, 48000);
    let time = 0;
    Object.defineProperties(context, {state: {value: "running"}, currentTime: {get: () => time}});
    const engine = await Engine.create({autoUpdate: false});
    const clip = await engine.open("talk.webm");
    const player = await clip.createPlayer({sound: context.destination, soundLeads: true});
    const finished = once(player, "finished").then(() => true);
    await player.play();
    while (!(await Promise.race([finished, sleep(30)]))) {
      await engine.update(0.03);
      time += 0.03;
    }
    const rendered = await context.startRendering();
    const wanted = new Float32Array(await (await fetch("/audio")).arrayBuffer());
    // Leaves out the ends, where the sound fades.
    const errorAt = (delay, end) => {
      let worst = 0;
      for (const channel of [0, 1]) {
        const heard = rendered.getChannelData(channel);
        for (let i = 24000; i < end; i++) {
          worst = Math.max(worst, Math.abs(heard[i + delay] - wanted[2 * i + channel]));
        }
      }
      return worst;
    };
    const delay = Array.from({length: 24000}).findIndex((_, delay) => errorAt(delay, 24400) < 1e-3);
    return {tracks: clip.info.audioTracks, delay, worst: errorAt(delay, 3.9 * 48000)};
  });
  expect(found.tracks).toMatchObject([
    {codec: "opus", rate: 48000, channels: 2, language: "eng"},
    {codec: "vorbis", language: "jpn"},
  ]);
  expect(found.delay).toBeGreaterThanOrEqual(0);
  expect(found.worst).toBeLessThan(1e-3);
});

test("pictures keep to the sound when the page's clock and the worker's have parted, as after a sleep", async ({
  run,
}) => {
  const [awake, slept] = await run(async ({Engine, sleep}) => {
    const {timeOrigin} = performance;
    const leads = [];
    for (const lostMs of [0, 3_600_000]) {
      Object.defineProperty(performance, "timeOrigin", {value: timeOrigin - lostMs, configurable: true});
      const context = new OfflineAudioContext(2, 48000, 48000);
      let time = 0;
      Object.defineProperties(context, {state: {value: "running"}, currentTime: {get: () => time}});
      const engine = await Engine.create({autoUpdate: false});
      const player = await (
        await engine.open("talk.webm")
      ).createPlayer({sound: context.destination, soundLeads: true});
      await player.play();
      for (; time < 1.5; time += 0.03) {
        await engine.update(0.03);
        await sleep(30);
      }
      leads.push(player.status.time - time);
      engine.dispose();
    }
    return leads;
  });
  expect(Math.abs(slept - awake)).toBeLessThan(0.09);
  expect(slept).toBeLessThan(0.05);
});

test("a running context hears the language, a switch, a pause and the player's end @once", async ({run}) => {
  const failures = await run(async ({Engine, sleep, failure}) => {
    const context = new AudioContext({sampleRate: 44100});
    const sound = new AnalyserNode(context, {smoothingTimeConstant: 0});
    sound.connect(context.destination);
    const levels = new Float32Array(sound.frequencyBinCount);
    const hear = async (isWanted) => {
      let hertz;
      do {
        await sleep(20);
        sound.getFloatFrequencyData(levels);
        const loudest = Math.max(...levels);
        hertz = loudest < -90 ? 0 : (levels.indexOf(loudest) * context.sampleRate) / sound.fftSize;
      } while (!isWanted(hertz));
    };
    const clip = await (await Engine.create()).open("talk.webm");
    const player = await clip.createPlayer({sound, language: "ja"});
    player.play(null, {frameCount: 25, loops: Infinity});
    await hear((hertz) => Math.abs(hertz - 1000) < 25);
    player.setAudioTrack(0);
    await hear((hertz) => hertz > 150 && hertz < 450);
    player.pause();
    await hear((hertz) => hertz === 0);
    player.play(null, {frameOffset: 50, frameCount: 25, loops: Infinity});
    await hear((hertz) => hertz > 550 && hertz < 850);
    const failures = [await failure(() => player.setAudioTrack(2))];
    player.dispose();
    await hear((hertz) => hertz === 0);
    failures.push(await failure(async () => (await clip.createPlayer()).setAudioTrack(0)));
    return [...failures, await failure(() => clip.createPlayer({sound: context}))];
  });
  expect(failures).toEqual([/track/, /is silent/, /AudioNode/].map((pattern) => expect.stringMatching(pattern)));
});

test("a clip plays to its end while its context is suspended", async ({run}) => {
  const frame = await run(async ({Engine, once}) => {
    const context = new AudioContext();
    await context.suspend();
    const clip = await (await Engine.create()).open("talk.webm");
    const player = await clip.createPlayer({sound: context.destination, soundLeads: true});
    player.play(null, {frameCount: 10});
    return (await once(player, "finished")).frame;
  });
  expect(frame).toBe(9);
});
