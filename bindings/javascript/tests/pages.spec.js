// The manual, as a newcomer meets it. Screenshots go to build-javascript/results.
import fs from "node:fs";
import path from "node:path";
import {expect, test} from "./fixtures.js";
import {execute, inSite, PROJECT, ROOT, serve, vsprite} from "./site.js";

const tool = (name, ...words) => execute(path.join(PROJECT, "node_modules/.bin", name), ...words);
const shoot = (page, name) => page.screenshot({path: test.info().outputPath(`${name}.png`)});

function listings(language) {
  const manual = fs.readFileSync(path.join(ROOT, "docs/javascript.md"), "utf8");
  return [...manual.matchAll(new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\``, "gms"))].map((match) => match[1]);
}

/** The canvas comes to show two frames of the sample's segment "idle", as vsprite export has them. */
async function expectIdleDragon(page) {
  await expect(page.locator("canvas")).toHaveAttribute("width", "660");
  const count = await page.evaluate(async () => {
    const {exported, readCanvas, sleep} = await import("/page.js");
    const frames = await exported("creature.webm", "30-53");
    const shown = new Set();
    while (shown.size < 2) {
      await sleep(30);
      const pixels = readCanvas(document.querySelector("canvas"));
      for (let start = 0; start < frames.length; start += pixels.length) {
        if (pixels.every((value, i) => Math.abs(value - frames[start + i]) <= 1)) {
          shown.add(start);
        }
      }
    }
    return shown.size;
  });
  expect(count).toBe(2);
}

test("the manual's first listing puts a clip on screen in ten lines", async ({page}) => {
  const [listing] = listings("html");
  expect(listing.trim().split("\n").length).toBeLessThanOrEqual(10);
  fs.writeFileSync(inSite("first.html"), listing);
  await page.goto("first.html");
  await page.requestGC();
  await expectIdleDragon(page);
  await shoot(page, "first");
});

test("it works when Vite has bundled it", async ({page}) => {
  fs.writeFileSync(inSite("index.html"), listings("html")[0].replace(/^<script type="importmap">.*\n/m, ""));
  tool("vite", "build", "--target", "es2022", "--base", "./", "--outDir", "bundled");
  fs.copyFileSync(inSite("creature.webm"), inSite("bundled/creature.webm"));
  await page.goto("bundled/index.html");
  await expectIdleDragon(page);
});

test("it works from another origin that allows that, as a CDN does", async ({page}) => {
  const server = await serve({"Access-Control-Allow-Origin": "*"});
  const listing = listings("html")[0].replace("./node_modules", `${server.url}node_modules`);
  expect(listing).toContain(server.url);
  fs.writeFileSync(inSite("remote.html"), listing);
  await page.goto("remote.html");
  await expectIdleDragon(page).finally(server.close);
});

test("the worker may be served from elsewhere, under a policy that forbids eval", async ({page, run}) => {
  fs.cpSync(inSite("node_modules/vsprite/dist"), inSite("elsewhere"), {recursive: true});
  await page
    .context()
    .route("**/elsewhere/worker.js", (route) =>
      route.fulfill({
        path: inSite("elsewhere/worker.js"),
        headers: {"Content-Security-Policy": "default-src 'self' 'wasm-unsafe-eval'"},
      }),
    );
  const frames = await run(async ({Engine}) => {
    globalThis.engine = await Engine.create({workerUrl: "/elsewhere/worker.js"});
    return (await globalThis.engine.open("marked.webm")).info.frameCount;
  });
  expect([frames, page.workers()[0].url()]).toEqual([12, expect.stringContaining("/elsewhere/")]);
});

test("the installed types accept the manual's listings, and refuse mistakes @once", () => {
  const declared = `import {type Clip, Engine, type Player, Renderer, VspriteError} from "vsprite";
    declare const engine: Engine, clip: Clip, dragon: Player, gl: WebGL2RenderingContext, canvas: HTMLCanvasElement;
    // @ts-expect-error
    dragon.play("idle", {loop: true});
    // @ts-expect-error
    dragon.addEventListener("finish", () => {});
    // @ts-expect-error
    dragon._connection;\n`;
  expect(listings("js").length).toBeGreaterThan(2);
  fs.writeFileSync(
    inSite("manual.ts"),
    declared +
      listings("js")
        .map((code) => `{\n${code}}\n`)
        .join(""),
  );
  tool("tsc", "--strict", "--noEmit", "--target", "es2022", "--module", "nodenext", "manual.ts");
});

test("the package has the project's version and its notices, and a server's Node can import it @once", () => {
  const {version} = JSON.parse(fs.readFileSync(inSite("node_modules/vsprite/package.json")));
  expect(String(vsprite("--version")).split(/\s/)[1]).toBe(version);
  for (const name of [
    "vsprite/LICENSE",
    "libvpx/PATENTS",
    "libwebm/LICENSE.TXT",
    "libopus",
    "libvorbis",
    "libogg",
    "emscripten",
  ]) {
    expect(fs.existsSync(inSite("node_modules/vsprite/dist/notices", name)), name).toBe(true);
  }
  expect(String(execute("node", "-e", 'import("vsprite").then((all) => console.log(Object.keys(all).join()))'))).toBe(
    "Clip,Engine,Player,PlayerEvent,Renderer,VspriteError\n",
  );
});
