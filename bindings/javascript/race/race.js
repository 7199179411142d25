// Races the package against the browser's own WebCodecs, in Chromium. docs/javascript.md has the method.
//
//   node race.js DATA [ROUNDS [WORD]]
//
// DATA is the folder in which vsprite-bench has made its scenes battle and crowd. The package must be built.
// With a word, only the scenes that have it in their names are run.
import fs from "node:fs";
import path from "node:path";
import {chromium} from "@playwright/test";
import config from "../tests/playwright.config.js";
import {PROJECT, serve} from "../tests/site.js";

const [data, rounds = 5, word = ""] = process.argv.slice(2);
if (!data || !["battle", "crowd"].every((scene) => fs.existsSync(path.join(data, scene, "0.webm")))) {
  console.error("usage: node race.js DATA [ROUNDS [WORD]], where vsprite-bench --data DATA has run battle and crowd");
  process.exit(2);
}

const creatures = (suffix) =>
  Array.from({length: 8}, (_, at) => {
    const own = `battle/${at % 4}${suffix}`;
    return {file: fs.existsSync(path.join(data, own)) ? own : `battle/0${suffix}`, phases: [0]};
  });
const crowd = (phases) => [{file: "crowd/0.webm", phases: Array.from({length: 200}, (_, at) => at % phases)}];

/** Each contender gets clips to open, each with the first frames of its sprites. A round is so many frames. */
const SCENES = {
  "8 streaming creatures, same files": {ours: creatures(".webm"), cache: "never", frames: 60},
  "8 streaming creatures, equal quality": {
    ours: creatures(".webm"),
    theirs: creatures(".plain.webm"),
    cache: "never",
    frames: 60,
  },
  "200 sprites of one loop, in 30 phases": {ours: crowd(30), cache: "auto", frames: 120},
  "200 sprites of one loop, in step": {ours: crowd(1), cache: "auto", frames: 300},
};

const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

async function race(browser, url, {ours, theirs = ours, cache, frames}) {
  const session = await browser.newBrowserCDPSession();
  const cpuMs = async () =>
    1000 * (await session.send("SystemInfo.getProcessInfo")).processInfo.reduce((sum, each) => sum + each.cpuTime, 0);
  const entrants = [];
  for (const [name, clips] of Object.entries({vsprite: ours, webCodecs: theirs})) {
    const page = await browser.newPage({viewport: {width: 64, height: 64}});
    await page.goto(`${url}race/race.html`);
    await page.evaluate((given) => globalThis.enter(...given), [name, clips, cache]);
    await page.evaluate((count) => globalThis.run(count), frames + 30);
    entrants.push({page, results: []});
  }
  // They take turns, so that a change in the machine's load falls on both.
  for (let round = 0; round < rounds; round++) {
    for (const {page, results} of entrants) {
      const beforeMs = await cpuMs();
      const result = await page.evaluate((count) => globalThis.run(count), frames);
      results.push({...result, cpuMs: (await cpuMs()) - beforeMs});
    }
  }
  await Promise.all(entrants.map(({page}) => page.close()));
  const [us, them] = entrants.map(({results}) => results);
  const both = (key, unit = 1) =>
    [us, them].map((results) => (median(results.map((each) => each[key])) / frames / unit).toFixed(2)).join(" / ");
  const ratio = median(us.map((each, round) => each.cpuMs / them[round].cpuMs));
  return [ratio.toFixed(2), both("cpuMs"), both("wallMs"), both("uploadedBytes", 1e6)];
}

process.env.VSPRITE_SITE = PROJECT;
const files = Object.values(SCENES).flatMap(({ours, theirs = []}) => [...ours, ...theirs].map(({file}) => file));
const sendClip = (file) => [`/race/${file}`, (_, response) => response.end(fs.readFileSync(path.join(data, file)))];
const server = await serve({}, Object.fromEntries(files.map(sendClip)));
const browser = await chromium.launch(config.use.launchOptions);
try {
  console.log(
    "| For a frame of the scene: vsprite / WebCodecs | CPU, as a ratio | CPU, ms | Time, ms | Uploaded, MB |",
  );
  console.log("| --- | --- | --- | --- | --- |");
  for (const [name, scene] of Object.entries(SCENES).filter(([name]) => name.includes(word))) {
    console.log(`| ${[name, ...(await race(browser, server.url, scene))].join(" | ")} |`);
  }
} finally {
  await browser.close();
  server.close();
}
