// The page's longest task while it opens and plays a clip: node tests/measure.js CLIP.webm, after the tests.
// It reads each task of the page's thread from Chromium's own trace.
import fs from "node:fs";
import path from "node:path";
import {chromium} from "@playwright/test";
import config from "./playwright.config.js";
import setUp, {inSite} from "./site.js";

const SECONDS = 8;

async function play({way, seconds}) {
  const {Engine, Renderer, makeContext, sleep} = await import("/page.js");
  console.timeStamp("measured");
  const engine = await Engine.create();
  const startMs = performance.now();
  const clip = await engine.open("measured.webm");
  const openMs = Math.round(performance.now() - startMs);
  const player = await clip.createPlayer(way === "canvas" ? {canvas: document.querySelector("canvas")} : {});
  let pictures = 0;
  player.addEventListener("picture", () => pictures++);
  if (way === "webgl2") {
    const gl = makeContext(way, {width: 960, height: 540});
    const renderer = new Renderer(gl);
    document.querySelector("canvas").replaceWith(gl.canvas);
    requestAnimationFrame(function draw() {
      gl.clear(gl.COLOR_BUFFER_BIT);
      renderer.draw([{player, x: clip.info.pivotX, y: clip.info.pivotY}], clip.info);
      requestAnimationFrame(draw);
    });
  }
  player.play(null, {loops: Infinity});
  await sleep(seconds * 500);
  player.seek(Math.floor(clip.info.frameCount * 0.7));
  await sleep(seconds * 500);
  return {openMs, picturesASecond: pictures / seconds};
}

function longestTask(trace) {
  const {traceEvents} = JSON.parse(trace);
  // The trace has the browser's own pages too.
  const page = traceEvents.find(({args}) => args?.data?.message === "measured");
  const tasks = traceEvents.filter(({name, tid}) => name === "RunTask" && tid === page.tid);
  const longest = (key) => tasks.reduce((most, task) => Math.max(most, task[key] ?? 0), 0) / 1000;
  return {tasks: tasks.length, longestMs: longest("dur"), longestCpuMs: longest("tdur")};
}

const tearDown = await setUp();
const browser = await chromium.launch(config.use.launchOptions);
try {
  fs.symlinkSync(path.resolve(process.argv[2]), inSite("measured.webm"));
  for (const way of ["no drawing", "canvas", "webgl2"]) {
    const page = await browser.newPage({viewport: {width: 960, height: 540}});
    await page.goto(`${process.env.VSPRITE_ADDRESS}blank.html`);
    await page.setContent('<body style="margin: 0"><canvas style="width: 100%"></canvas>');
    await browser.startTracing(page, {categories: ["devtools.timeline", "disabled-by-default-devtools.timeline"]});
    const facts = await page.evaluate(play, {way, seconds: SECONDS});
    console.log(JSON.stringify({way, ...facts, ...longestTask(await browser.stopTracing())}));
    await page.close();
  }
} finally {
  await browser.close();
  tearDown();
}
