// The viewer and the PixiJS page, as a visitor meets them. Screenshots go to build-javascript/results.
import path from "node:path";
import {expect, test} from "./fixtures.js";
import {addCards} from "./hosting.js";
import {execute, ffmpeg, HOSTILE_NAME, inSite, ROOT} from "./site.js";

const PHONE = {width: 360, height: 640};
const shoot = (page, name) => page.screenshot({path: test.info().outputPath(`${name}.png`)});

test.beforeAll(addCards);

async function drop(page, clip, name = clip) {
  const dataTransfer = await page.evaluateHandle(
    async ([clip, name]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([await (await fetch(clip)).blob()], name));
      return transfer;
    },
    [clip, name],
  );
  await page.dispatchEvent("main", "drop", {dataTransfer});
}

/** How far the viewer's canvas is from a frame over a grey. */
function measureViewer(page, ...values) {
  return page.evaluate(async ([clip, frame, grey]) => {
    const {difference, exported, readContext} = await import("/page.js");
    const {over} = await import("/hosts/tools.js");
    return difference(
      readContext(document.querySelector("canvas").getContext("webgl2")),
      over(await exported(clip, frame), grey),
    );
  }, values);
}

test("the viewer plays segments and scrubs on a phone, where its controls are large and stay put", async ({page}) => {
  await page.setViewportSize(PHONE);
  await page.goto("viewer.html");
  const measureControls = () =>
    page
      .locator(".button, #pause, #scrub, select, #colour")
      .evaluateAll((all) => all.map((each) => each.getBoundingClientRect().toJSON()));
  const controls = await measureControls();
  expect(controls.filter(({width, height, right}) => width < 44 || height < 44 || right > PHONE.width)).toEqual([]);
  await shoot(page, "empty");
  await drop(page, "creature.webm", "a dragon with a very long name, as exported by the artist (final, 2).webm");
  await expect(page.locator("#segments button")).toHaveText(["Whole clip", "attack", "hit", "idle"]);
  await page.evaluate(() => {
    const event = document.getElementById("event");
    new MutationObserver(() => (globalThis.said += event.textContent)).observe(event, {childList: true});
  });
  await page.getByRole("button", {name: "attack"}).click();
  await expect.poll(() => page.evaluate(() => globalThis.said)).toContain("strike");
  await expect(page.locator("#pause")).toHaveText("Play"); // The clip says that it strikes once.
  expect(await measureControls()).toEqual(controls);
  await shoot(page, "playing");

  // The reply to the click is still on its way when the slider moves.
  await page.getByLabel("Frame").evaluate((slider) => {
    document.querySelector("[aria-pressed=true]").click();
    slider.value = 5;
    slider.dispatchEvent(new Event("input"));
  });
  await expect(page.locator("#pause")).toHaveText("Play");
  await expect(page.getByLabel("Frame")).toHaveValue("5");
  await expect(page.locator("#position")).toHaveText("frame 5");
  await expect(page.locator("#event")).toBeEmpty();
  await page.getByLabel("Background colour").fill("#404040");
  expect(await measureViewer(page, "creature.webm", 5, 64)).toBeLessThanOrEqual(2);
  await page.locator("#pause").click();
  await expect(page.locator("#position")).not.toHaveText("frame 5");
  await drop(page, "text.webm");
  await expect(page.getByRole("alert")).toBeVisible();
  expect(await measureControls()).toEqual(controls);
  await shoot(page, "bad");
});

test("the viewer adds a glow's light to its background, which matches the menu after Back", async ({page}) => {
  ffmpeg("-f", "lavfi", "-i", "color=0xc06020:s=32x32,format=rgb24", "-frames:v", 1, "-c:v", "png", "light.mov");
  execute(path.join(ROOT, "build/bin/vsprite-encode"), "light.mov", "-o", "glow.webm", "--additive");
  await page.goto("viewer.html");
  await drop(page, "glow.webm");
  await expect(page.locator("#position")).toHaveText("frame 0");
  await page.getByLabel("Background colour").fill("#808080");
  expect(await measureViewer(page, "glow.webm", 0, 128)).toBeLessThanOrEqual(2);
  await page.locator("#background").selectOption("White");
  expect(await measureViewer(page, "glow.webm", 0, 255)).toBe(0);
  await page.goto("blank.html");
  await page.goBack();
  const isWhite = await page.locator("main").evaluate((stage) => stage.style.background !== "");
  await expect(page.locator("#background")).toHaveValue(isWhite ? "#ffffff" : "");
});

test("the viewer slows down, leaves no frame out and says so, when it cannot keep up", async ({page}) => {
  await page.addInitScript(() => {
    const request = requestAnimationFrame;
    globalThis.requestAnimationFrame = (callback) => setTimeout(() => request(callback), 250);
  });
  await page.goto("viewer.html");
  await drop(page, "marked.webm");
  await expect(page.locator("#position")).not.toBeEmpty();
  const frames = await page.locator("#position").evaluate(async (position) => {
    const seen = new Set();
    new MutationObserver(() => seen.add(Number(position.textContent.slice(6)))).observe(position, {childList: true});
    await (await import("/hosts/tools.js")).until(() => seen.size >= 4);
    return [...seen];
  });
  expect(frames).toEqual(frames.map((_, at) => (frames[0] + at) % 12));
  await expect(page.locator("#slow")).toHaveText(/^Slowed to \d+%/);
  await page.locator("#pause").dispatchEvent("click");
  await expect(page.locator("#slow")).toBeEmpty();
});

test("the viewer tells of loading, names each cause and each track, and names stay text", async ({page}) => {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.context().route("**/worker.js", (route) => released.then(() => route.continue()));
  await page.goto("viewer.html");
  await drop(page, "text.webm", HOSTILE_NAME);
  await expect(page.locator("#loading")).toHaveText(`Opening ${HOSTILE_NAME}`);
  await expect(page.locator("#loading")).toBeVisible();
  release();
  await expect(page.getByRole("alert")).toContainText(`${HOSTILE_NAME}: `);
  await expect(page.getByRole("alert")).toContainText("not a WebM");
  await expect(page.locator("#loading")).toBeHidden();
  await page.getByRole("button", {name: "Close"}).click();
  await expect(page.getByRole("alert")).toBeHidden();

  const devTools = await page.context().newCDPSession(page);
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    const data = {items: [], files: [inSite("frames")], dragOperationsMask: 1};
    await devTools.send("Input.dispatchDragEvent", {type, x: 200, y: 300, data});
  }
  await expect(page.getByRole("alert")).toContainText("frames is a folder");
  await page.locator("#file").setInputFiles(inSite("cut.webm"));
  await expect(page.getByRole("alert")).toContainText("cut short");

  ffmpeg(..."-i talk.webm -map 0 -map 0:a:0 -c copy -metadata:s:a:2 language=und talks.webm".split(" "));
  await drop(page, "talks.webm");
  await expect(page.locator("#track option")).toHaveText(["Off", "English", `${HOSTILE_NAME} (Japanese)`, "Track 3"]);
  await page.locator("#track").selectOption({index: 2});
  await drop(page, "marked.webm", HOSTILE_NAME);
  await expect(page.locator("#name")).toHaveText(HOSTILE_NAME);
  await expect(page.getByRole("alert")).toBeHidden();
  await page.getByRole("button", {name: HOSTILE_NAME}).click();
  await expect(page.locator("#event")).toContainText(HOSTILE_NAME);
  await page.locator("#pause").click();
  await expect(page.locator("#event")).toBeEmpty();
  await expect(page.locator("img")).toHaveCount(0);
});

test("the viewer shows subtitles, and tries a name, a picture and a colour on a reveal", async ({page}) => {
  const seek = (frame) => page.getByLabel("Frame").fill(String(frame));
  const readCanvas = () => page.locator("#canvas").evaluate((canvas) => canvas.toDataURL());
  await page.goto("viewer.html");
  await drop(page, "reveal.webm");
  await expect(page.locator("#position")).not.toBeEmpty();
  await seek(34);
  await expect(page.locator("#position")).toHaveText("frame 34");
  await expect(page.locator("#subtitle")).not.toBeEmpty();
  for (const change of [
    () => page.getByLabel("Text for name").fill("Åsa <b>&"),
    () => page.getByLabel("Picture for portrait").setInputFiles(inSite("face.png")),
    () => page.getByLabel("Colour for cover").fill("#40ff80"),
  ]) {
    const before = await readCanvas();
    await change();
    await expect.poll(readCanvas).not.toBe(before);
  }
  await shoot(page, "reveal");
  await page.setViewportSize(PHONE);
  await shoot(page, "phone");
  await page.getByLabel("Picture for portrait").setInputFiles(inSite("text.webm"));
  await expect(page.getByRole("alert")).toContainText("text.webm is no picture");

  await drop(page, "card.webm");
  await expect(page.locator("#name")).toHaveText("card.webm");
  await seek(5);
  await expect(page.locator("#subtitle")).toHaveText(`${HOSTILE_NAME} and more`);
  await page.getByLabel("Subtitles", {exact: true}).selectOption("Japanese");
  await expect(page.locator("#subtitle")).toHaveText("竜");
  await drop(page, "marked.webm");
  await expect(page.locator("#looks")).toBeHidden();
  await expect(page.locator("#subtitle")).toBeEmpty();
  await expect(page.locator("img")).toHaveCount(0);
});

test("the PixiJS page fits any window, takes taps, clears its caption, and shows an error", async ({page}) => {
  await page.setViewportSize({width: 1100, height: 300});
  await page.goto("pixi.html");
  await expect(page.locator("#caption")).toHaveText("Click or tap a dragon");
  const scene = await page.evaluateHandle(() => import("/pixi-scene.js").then((scene) => ({...scene})));
  const fits = () =>
    scene.evaluate(
      ({app: {screen}, dragons}) =>
        screen.width === innerWidth &&
        screen.height === innerHeight &&
        dragons.every((dragon) => screen.containsRect(dragon.getBounds().rectangle)),
    );
  await expect.poll(fits).toBe(true);
  await shoot(page, "wide");
  await page.setViewportSize(PHONE);
  await expect.poll(fits).toBe(true);

  const {x, y} = await scene.evaluate(async ({dragons: [dragon]}) => {
    dragon.player.pause();
    await dragon.player.ready();
    const heights = Array.from({length: 40}, (_, at) => -10 * at);
    const y = heights.find((y) =>
      [-10, 0, 10].every((by) => [-10, 10].every((x) => dragon.containsPoint({x, y: y + by}))),
    );
    return {...dragon.toGlobal({x: 0, y})};
  });
  await page.evaluate(() => {
    const caption = document.getElementById("caption");
    globalThis.said = [];
    new MutationObserver(() => globalThis.said.push(caption.textContent)).observe(caption, {childList: true});
  });
  await page.mouse.click(x, y);
  await expect.poll(() => page.evaluate(() => globalThis.said)).toEqual(["A hit!", "Click or tap a dragon"]);
  await shoot(page, "phone");

  await page.route("**/creature.webm", (route) => route.fulfill({status: 404}));
  await page.reload();
  await expect(page.getByRole("alert")).toHaveText("creature.webm could not be downloaded: the server answered 404");
  await shoot(page, "error");
});
