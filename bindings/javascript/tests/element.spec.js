// <vsprite-player>, as someone who knows <video> would use it.
import {expect, test} from "./fixtures.js";
import {addCards} from "./hosting.js";
import {HOSTILE_NAME} from "./site.js";

test.beforeAll(addCards);

/** Runs a function with page.js's and hosts/tools.js's exports, and the elements that some HTML makes. */
function withElements(run, html, work) {
  const code = `async (tools, html) => {
    document.body.innerHTML = html;
    await import("/node_modules/vsprite/dist/adapters/element.js");
    const all = [...document.querySelectorAll("vsprite-player")];
    const read = (element) => tools.readCanvas(element.shadowRoot.querySelector("canvas"));
    const more = await import("/hosts/tools.js");
    const loaded = () => more.until(() => all.every(({readyState, error}) => readyState === 4 || error));
    return (${work})({...tools, ...more, all, read, loaded});
  }`;
  return run(code, html);
}

test("the element plays, ends, seeks and changes its source with a video's events", async ({run}) => {
  const seen = await withElements(run, "<vsprite-player></vsprite-player>", async (tools) => {
    const {
      all: [video],
      difference,
      exported,
      once,
      read,
      until,
    } = tools;
    const events = [];
    for (const type of "emptied loadstart loadedmetadata canplay play playing pause ended seeking seeked error".split(
      " ",
    )) {
      video.addEventListener(type, () => events.push(type));
    }
    const seen = {before: [video.paused, video.readyState, String(video.duration)]};
    Object.assign(video, {src: "marked.webm", autoplay: true, playbackRate: 4});
    await once(video, "ended");
    seen.ended = [video.paused, video.ended, video.currentTime, video.duration, video.videoWidth];
    video.currentTime = 0.55;
    seen.seeking = [video.seeking, video.ended, video.currentTime];
    await once(video, "seeked");
    await until(() => video.player.picture?.frame === 5);
    seen.worst = difference(read(video), await exported("marked.webm", 5));

    Object.assign(video, {segment: "jump", loop: true});
    seen.restarted = video.currentTime;
    await video.play();
    await until(() => video.player.status.loopsDone > 1);
    seen.segment = [video.player.status.segment, video.duration.toFixed(3)];
    video.loop = false;
    await once(video, "ended");
    seen.events = events.splice(0).join(" ");
    video.play();
    await once(video, "ended");
    video.segment = "walk";
    await once(video, "ended");
    seen.again = events
      .splice(0)
      .filter((type) => !type.startsWith("seek"))
      .join(" ");

    video.src = "missing.webm";
    seen.refusal = await video.play().catch((error) => error === video.error && error.message);
    await until(() => events.includes("error"));
    return {...seen, last: events.join(" ")};
  });
  expect(seen.worst).toBeLessThanOrEqual(2);
  expect(seen).toMatchObject({
    before: [true, 0, "NaN"],
    ended: [true, true, 1.2, 1.2, 64],
    seeking: [true, false, 0.55],
    segment: ["jump", "0.400"],
    refusal: expect.stringMatching(/missing.webm could not be downloaded.*404/),
    events:
      "loadstart loadedmetadata canplay play playing pause ended seeking seeked seeking play playing seeked pause ended",
    restarted: 0,
    again: "play playing pause ended play playing pause ended",
    last: "emptied play loadstart error",
  });
});

test("the element is laid out as a video is, and takes <source>, controls and sound", async ({run}) => {
  const tags = [
    "",
    'width="128"',
    'height="24"',
    'style="width: 32px"',
    'width="90" height="90"',
    'style="max-width: 16px"',
    "hidden",
  ];
  const html =
    tags.map((tag) => `<vsprite-player src="marked.webm" ${tag}></vsprite-player>`).join("") +
    `<div style="width: 400px"><vsprite-player src="marked.webm" width="50%"></vsprite-player></div>
    <vsprite-player src="wide.webm"></vsprite-player>
    <vsprite-player controls width="300"><source src="a.mp4" type="video/mp4"><source src="talk.webm">Text</vsprite-player>`;
  const seen = await withElements(run, html, async ({all, loaded, until}) => {
    await loaded();
    const talk = all.at(-1);
    const [play, mute] = talk.shadowRoot.querySelectorAll("button");
    play.click();
    mute.click();
    await until(() => talk.currentTime > 0);
    const sizes = all.map(({offsetWidth, offsetHeight}) => `${offsetWidth}x${offsetHeight}`);
    return {sizes, talk: [talk.currentSrc.split("/").at(-1), talk.muted, play.textContent]};
  });
  expect(seen).toEqual({
    sizes: ["64x48", "128x96", "32x24", "32x24", "90x90", "16x12", "0x0", "200x150", "64x20", "300x300"],
    talk: ["talk.webm", true, "Pause"],
  });
});

test("properties that were set before the element was defined take effect", async ({run}) => {
  const seen = await run(async ({once}) => {
    const video = document.body.appendChild(document.createElement("vsprite-player"));
    Object.assign(video, {currentTime: 0.35, src: "marked.webm", playbackRate: 2, loop: true});
    await import("/node_modules/vsprite/dist/adapters/element.js");
    await once(video, "seeked");
    return [video.player.status.frame, video.player.speed, video.hasAttribute("loop")];
  });
  expect(seen).toEqual([3, 2, true]);
});

test("fifty elements share a clip and show their own frames, and unseen ones decode nothing", async ({run}) => {
  // They lie on one another, so that a window of any size has them all on screen.
  const tag = '<vsprite-player src="marked.webm" autoplay loop style="position: absolute"></vsprite-player>';
  const html = `<div hidden>${tag.repeat(50)}</div>`;
  const seen = await withElements(run, html, async ({all, difference, exported, loaded, read, until}) => {
    await loaded();
    const box = all[0].parentElement;
    const {engine} = all[0].player.clip;
    const seen = {clips: new Set(all.map(({player}) => player.clip)).size};
    await until(() => all[0].currentTime > 0.3);
    seen.decodes = (await engine.stats()).decodes;

    const areAll = (hidden) =>
      until(() => all.every(({player}) => player.hidden === hidden && !player.picture === hidden));
    box.hidden = false;
    for (const style of ["visibility: hidden", "margin-top: 5000px"]) {
      await areAll(false);
      box.style.cssText = style;
      await areAll(true);
      box.style.cssText = "";
    }
    all.forEach((video, at) => (video.pause(), (video.currentTime = 0.05 + 0.1 * (at % 12))));
    await until(() => all.every(({player}, at) => player.picture?.frame === at % 12));
    const frames = await exported("marked.webm", "0-11");
    const frame = (at) => frames.subarray((at * frames.length) / 12, ((at + 1) * frames.length) / 12);
    seen.worst = Math.max(...all.map((video, at) => difference(read(video), frame(at % 12))));

    await Promise.all([all[0].play(), all[1].play()]);
    box.append(all[0]);
    all[1].remove();
    await until(() => all[1].player.hidden);
    return {...seen, paused: [all[0].paused, all[1].paused]};
  });
  expect(seen.worst).toBeLessThanOrEqual(2);
  expect(seen).toMatchObject({clips: 1, decodes: 0, paused: [false, true]});
});

test("the element plays without WebGL", async ({run}) => {
  const worst = await withElements(run, "<vsprite-player></vsprite-player>", async (tools) => {
    const {
      all: [video],
      difference,
      exported,
      read,
      until,
    } = tools;
    const {getContext} = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (kind) {
      return kind === "2d" ? getContext.call(this, kind) : null;
    };
    Object.assign(video, {src: "marked.webm", currentTime: 0.35});
    await until(() => video.player?.picture?.frame === 3);
    return difference(read(video), await exported("marked.webm", 3));
  });
  expect(worst).toBeLessThanOrEqual(2);
});

test("an element that is sought while the context is lost shows its frame afterwards", async ({run}) => {
  const worst = await withElements(run, "<vsprite-player></vsprite-player>", async (tools) => {
    const {
      all: [video],
      difference,
      exported,
      once,
      read,
      sleep,
      until,
    } = tools;
    const {getContext} = HTMLCanvasElement.prototype;
    let gl;
    HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
      const context = getContext.call(this, kind, ...rest);
      gl = kind === "2d" ? gl : context;
      return context;
    };
    video.src = "marked.webm";
    await until(() => video.player?.picture);
    const first = String(read(video));
    const losing = gl.getExtension("WEBGL_lose_context");
    losing.loseContext();
    await once(gl.canvas, "webglcontextlost");
    video.currentTime = 0.75;
    await Promise.all([once(video, "seeked"), sleep(0)]);
    losing.restoreContext();
    await until(() => String(read(video)) !== first && read(video).some(Boolean));
    return difference(read(video), await exported("marked.webm", 7));
  });
  expect(worst).toBeLessThanOrEqual(2);
});

test("the element takes colours and pictures from its markup, and loops as its segment says", async ({run}) => {
  const html = `<vsprite-player src="card.webm"><img slot="portrait" src="face.png"></vsprite-player>
    <vsprite-player src="card.webm" segment="idle" autoplay></vsprite-player>`;
  const misses = await withElements(run, html, async (tools) => {
    const {all, difference, exported, loaded, once, PORTRAIT, read, recolored, until} = tools;
    const [card, idler] = all;
    const [plain, filled, team] = await Promise.all(
      [{}, PORTRAIT, {raw: "mask:team"}].map((options) => exported("card.webm", 0, options)),
    );
    const shows = (wanted) => until(() => read(card).length === wanted.length && difference(read(card), wanted) <= 3);
    await loaded();
    await shows(filled);
    card.firstChild.remove();
    card.recolor = " team : rgb(0 0 255); ";
    const blue = recolored(plain, team, [0, 0, 1]);
    await shows(blue);
    card.load();
    await once(card, "loadedmetadata");
    await shows(blue);
    card.removeAttribute("recolor");
    await shows(plain);
    await until(() => idler.player.status.loopsDone > 0);
    return [filled, blue].map((wanted) => difference(plain, wanted));
  });
  expect(Math.min(...misses)).toBeGreaterThan(100);
});

test("the element shows subtitles as text, by its attribute, its textTracks and its controls", async ({page}) => {
  await page.goto("blank.html");
  await page.evaluate(async () => {
    document.body.innerHTML = '<vsprite-player src="card.webm" controls width="480"></vsprite-player>';
    await import("/node_modules/vsprite/dist/adapters/element.js");
  });
  const [video, cue, menu] = [page.locator("vsprite-player"), page.locator("[part=cue]"), page.getByLabel("Subtitles")];
  const modes = () => video.evaluate(({textTracks}) => textTracks.map(({mode}) => mode));
  await expect(cue).toHaveText("Hello");
  expect(await modes()).toEqual(["showing", "disabled"]);
  await expect(menu.locator("option")).toHaveText(["CC off", "English", "Japanese"]);
  const active = await video.evaluate(async (video) => {
    const [track] = video.textTracks;
    video.currentTime = 0.5;
    await new Promise((resolve) => track.addEventListener("cuechange", resolve));
    return track.activeCues;
  });
  expect(active).toEqual([{startTime: 0.4, endTime: 0.7, text: `${HOSTILE_NAME}\nand more`}]);
  await expect(cue).toHaveText(`${HOSTILE_NAME} and more`);
  await expect(cue.locator("*")).toHaveCount(0);
  await page.screenshot({path: test.info().outputPath("subtitle.png")});

  await video.evaluate((video) => (video.subtitles = "fr, ja"));
  await expect(cue).toHaveText("竜");
  await expect(menu).toHaveValue("Japanese");
  await menu.selectOption("CC off");
  await expect(cue).toBeHidden();
  await video.evaluate(({textTracks}) => textTracks.forEach((track, at) => (track.mode = at ? "hidden" : "showing")));
  await expect(cue).toContainText("and more");
  await video.evaluate(({textTracks}) => (textTracks[0].mode = "hidden"));
  await expect(cue).toBeHidden();
  await video.evaluate((video) => (video.subtitles = "off"));
  await expect.poll(modes).toEqual(["disabled", "disabled"]);
  await video.evaluate((video) => Object.assign(video, {subtitles: "", src: "marked.webm"}));
  await expect.poll(() => video.evaluate(({videoWidth, textTracks}) => [videoWidth, textTracks])).toEqual([64, []]);
  await expect(menu).toBeHidden();
  await expect(cue).toBeHidden();
});
