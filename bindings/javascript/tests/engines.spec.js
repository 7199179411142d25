// vsprite/pixi, vsprite/phaser and vsprite/three, each in its real engine.
import {expect, test} from "./fixtures.js";
import {addCards} from "./hosting.js";

test.beforeAll(addCards);

/** Runs a function with page.js's and hosts/tools.js's exports, and a host on white that has opened a clip. */
function inHost(run, name, file, size, work, value) {
  const code = `async (tools, [name, file, size, value]) => {
    const {start} = await import("/hosts/" + name + ".js");
    const host = await start({background: "#ffffff", ...size}, {exact: true});
    const clip = await host.engine.open(file);
    const read = () => (host.draw(), tools.readContext(host.gl));
    return (${work})({...tools, ...(await import("/hosts/tools.js")), host, clip, read}, value);
  }`;
  return run(code, [name, file, size, value]);
}

const MARKED = ["marked.webm", {width: 64, height: 48}];
/** Straight colour in linear light is rounded twice more. */
const TOLERANCE = {pixi: 2, phaser: 2, three: 3};

for (const name of ["pixi", "phaser", "three"]) {
  test(`${name}: sprites have vsprite export's pixels, streamed or cached, and after a lost context`, async ({run}) => {
    const worst = await inHost(run, name, "creature.webm", {width: 660, height: 420}, async (tools) => {
      const {host, clip, read, difference, exported, loseAndRestore, over, show, until} = tools;
      const sprite = host.add(clip, clip.info.pivotX, clip.info.pivotY);
      const compare = async (frame) => {
        await show(sprite, frame);
        return difference(read(), over(await exported("creature.webm", frame), 255));
      };
      const streamed = await compare(1);
      await clip.preload("hit");
      sprite.player.play("hit", {loops: Infinity});
      const frame = clip.info.segments.find(({name}) => name === "hit").firstFrame + 2;
      const cached = await compare(frame);

      await loseAndRestore(host.gl);
      await until(() => read().some((value) => value < 255));
      return [streamed, cached, await compare(frame)];
    });
    expect(Math.max(...worst), String(worst)).toBeLessThanOrEqual(TOLERANCE[name]);
  });

  test(`${name}: sprites flip, take pointers by alpha and filters, batch, keep the scene's time, and end`, async ({
    run,
  }) => {
    const seen = await inHost(run, name, ...MARKED, async (tools) => {
      const {host, clip, read, difference, exported, failure, load, over, show, spy} = tools;
      const seen = {};
      const wanted = await exported("marked.webm", 2);
      const flipped = host.add(clip, 56, 40, -1, 1);
      await show(flipped, 2);
      const mirrored = wanted.map((_, i) => wanted[i + 4 * (63 - 2 * ((i >> 2) % 64))]);
      seen.flipped = difference(read(), over(mirrored, 255));
      seen.hits = [host.hits(50, 12), host.hits(12, 12), host.hits(50, 4)];
      host.remove(flipped);

      const coarse = host.add(await host.engine.open("coarse.webm"), 8, 40);
      await show(coarse, 2);
      const stretched = over(await exported("coarse.webm", 2), 255);
      const misses = read().map((value, i) => Math.abs(value - stretched[i]));
      seen.coarse = {worst: Math.max(...misses), mean: misses.reduce((sum, miss) => sum + miss, 0) / misses.length};
      host.remove(coarse);

      const filtered = host.add(clip, 8, 40);
      await show(filtered, 2);
      host.dropRed(filtered);
      seen.filtered = difference(
        read(),
        over(
          wanted.map((value, i) => (i % 4 === 0 ? 0 : value)),
          255,
        ),
      );
      host.remove(filtered);
      seen.isClear = read().every((value) => value === 255);

      await clip.preload("walk");
      const crowd = Array.from({length: 20}, (_, at) => host.add(clip, at, 40));
      crowd.forEach(({player}) => player.play("walk", {loops: Infinity}));
      await Promise.all(crowd.map((sprite, at) => show(sprite, at % 4)));
      const counts = spy();
      host.draw();
      seen.draws = counts.draws;

      const {player} = crowd[0];
      const after = async (change) => {
        change();
        host.step(0.08);
        await player.ready();
        return Math.round(1000 * player.status.time);
      };
      seen.times = [await after(() => {}), await after(() => host.setPaused(true))];
      seen.times.push(await after(() => (host.setPaused(false), host.setTimeScale(0.5))));
      seen.times.push(await after(() => player.pause()));

      seen.foreign = await failure(async () => host.add((await load("marked.webm")).clip, 0, 0));
      host.end();
      seen.ended = [flipped.player.disposed, player.disposed, host.engine.disposed];
      return seen;
    });
    const {flipped, coarse, filtered, ...rest} = seen;
    expect(Math.max(flipped, filtered), `${flipped}, ${filtered}`).toBeLessThanOrEqual(TOLERANCE[name]);
    // three.js stretches any texture in linear light, which differs at sharp edges, so the mean counts there.
    expect(name === "three" ? coarse.mean : coarse.worst).toBeLessThanOrEqual(name === "three" ? 1 : 2);
    expect(rest).toEqual({
      hits: [true, false, false],
      isClear: true,
      draws: 1,
      times: [80, 80, 120, 120],
      foreign: `argument: open the clip with an engine from createEngine of "vsprite/${name}"`,
      ended: [true, true, true],
    });
  });

  test(`${name}: two teams share a draw, slots fill, and shaders and pointers read masks`, async ({run}) => {
    const work = async (tools, mixesLight) => {
      const {host, clip, read, difference, exported, loadFace, loseAndRestore, over, PORTRAIT, recolored} = tools;
      const {show, spy, until} = tools;
      const [plain, team] = [await exported("card.webm", 2), await exported("card.webm", 2, {raw: "mask:team"})];
      const measure = (wanted, isUnmixed) => {
        const keep = (value, i) => (!mixesLight || isUnmixed(i >> 2) ? value : 0);
        return difference(read().map(keep), over(wanted, 255).map(keep));
      };
      const flipped = host.add(clip, 56, 40, -1, 1);
      await show(flipped, 2);
      const misses = {hit: Math.abs(host.maskAt(flipped, "team", 50.5, 14.5) - team[14 * 64 + 13])};
      host.remove(flipped);

      await clip.preload("idle");
      const army = Array.from({length: 12}, (_, at) => host.add(clip, at, 40));
      army.forEach(({player}, at) => (player.recolor("team", at % 2 ? "red" : "blue"), player.play("idle")));
      await Promise.all(army.map((each, at) => show(each, at % 3)));
      const spied = spy();
      await Promise.all(army.map((each, at) => show(each, (at + 1) % 3)));
      host.draw();
      const counts = {...spied};
      army.forEach(host.remove);

      const sprite = host.add(clip, 8, 40);
      await show(sprite, 2);
      await sprite.player.recolor("team", 0xff0000);
      misses.red = measure(recolored(plain, team, [1, 0, 0]), (at) => team[at] % 255 === 0);
      sprite.player.recolor("team", null);
      await sprite.player.fillSlot("portrait", await loadFace());
      const filled = await exported("card.webm", 2, PORTRAIT);
      const measureAll = (when) => {
        misses[`slot ${when}`] = measure(filled, (at) => plain[4 * at + 3] === 0);
        // The host's own shader or material draws the first mask as red.
        const reds = host.drawMasks(sprite, read).filter((_, i) => i % 4 === 0);
        const solid = (value, i) => (plain[4 * i + 3] === 255 ? value : 0);
        misses[`masks ${when}`] = difference(reds.map(solid), team.map(solid));
      };
      measureAll("at first");
      await loseAndRestore(host.gl);
      await until(() => read().some((value) => value < 255));
      measureAll("restored");
      return {misses, counts, isMasked: team[14 * 64 + 13] > 50};
    };
    // three.js mixes colours in linear light, so it is compared where none are mixed.
    const {misses, ...rest} = await inHost(run, name, "card.webm", MARKED[1], work, name === "three");
    expect(Math.max(...Object.values(misses)), JSON.stringify(misses)).toBeLessThanOrEqual(TOLERANCE[name] + 1);
    expect(rest).toEqual({counts: {draws: 1, uploads: 0}, isMasked: true});
  });
}

test("three: a clip's normals light a stock material from the side that they face", async ({run}) => {
  const seen = await inHost(run, "three", "lit.webm", MARKED[1], async ({host, clip, read, show}) => {
    const {mesh, light} = host.addLit(clip, 8, 40);
    await show(mesh, 2);
    // The normals point up above row 16, and down below it.
    const brightness = (y) => Math.max(...read().subarray(4 * (64 * y + 14), 4 * (64 * y + 14) + 3));
    return [1, -1].map((up) => (light.position.set(0, up, 0.5), [brightness(11) > 60, brightness(20) > 60]));
  });
  expect(seen).toEqual([
    [true, false],
    [false, true],
  ]);
});

test("three: stock materials show true colours, upright, and with no grey rim", async ({run}) => {
  const seen = await inHost(run, "three", ...MARKED, async ({host, clip, read, difference, exported, over, show}) => {
    const disc = await host.engine.open("disc.webm");
    const seen = {};
    for (const way of ["addAlone", "addTextured"]) {
      const sprite = host[way](clip, 8, 40);
      await show(sprite, 1);
      await show(sprite, 5);
      seen[way] = difference(read(), over(await exported("marked.webm", 5), 255));
      host.remove(sprite);
      // White on white, and enlarged, so that the filter mixes its edge with what is clear.
      const enlarged = host[way](disc, 0.3, 0.3, 2.7);
      await show(enlarged, 0);
      seen[`${way}'s rim`] = 255 - Math.min(...read());
      host.remove(enlarged);
    }
    return seen;
  });
  expect(Math.max(...Object.values(seen)), JSON.stringify(seen)).toBeLessThanOrEqual(TOLERANCE.three);
});

test("phaser: the loader opens clips and tells of bad ones, and pixel art, crops and inactive sprites work", async ({
  run,
}) => {
  const size = {width: 128, height: 96, pixelArt: true};
  const seen = await inHost(run, "phaser", "marked.webm", size, async (tools) => {
    const {host, read, difference, exported, failure, over, show, until} = tools;
    const {scene} = host;
    const failed = [];
    scene.load.on("loaderror", (file, error) => failed.push(`${file.key}: ${error?.code}`));
    scene.load.clip("marked").clip("words", "text.webm").start();
    await until(() => (host.draw(), !scene.load.isLoading()));

    const sprite = scene.add.clip(16, 80, "marked").setScale(2).setCrop(0, 0, 30, 20);
    await show(sprite, 0);
    await show(sprite, 5);
    const frame = await exported("marked.webm", 5);
    const wanted = new Uint8Array(128 * 96 * 4).map((_, i) => {
      const [x, y] = [((i >> 2) % 128) >> 1, i >> 10];
      return x < 30 && y < 20 ? frame[4 * (64 * y + x) + (i % 4)] : 0;
    });
    const worst = difference(read(), over(wanted, 255));
    sprite.setActive(false).player.play();
    host.step(0.1);
    await sprite.player.ready();
    const {time} = sprite.player.status;
    const missing = await failure(() => scene.add.clip(0, 0, "words"));
    scene.cache.custom.clip.remove("marked");
    scene.sys.shutdown();
    return {failed, worst, time, missing, ended: [sprite.player.disposed, sprite.player.clip.disposed]};
  });
  expect(seen.worst).toBeLessThanOrEqual(TOLERANCE.phaser);
  expect(seen).toMatchObject({failed: ["words: not-webm"], time: 0, ended: [true, true]});
  expect(seen.missing).toContain('not-found: no clip has the key "words"');
});
