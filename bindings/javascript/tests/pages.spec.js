// The examples and the manual, as a visitor meets them. Screenshots go to build-javascript/results.
import fs from "node:fs";
import path from "node:path";
import {expect, test} from "./fixtures.js";
import {execute, HOSTILE_NAME, inSite, PROJECT, ROOT, serve, vsprite} from "./site.js";

const tool = (name, ...words) => execute(path.join(PROJECT, "node_modules/.bin", name), ...words);
const shoot = (page, name) => page.screenshot({path: test.info().outputPath(`${name}.png`)});

function listings(language) {
  const manual = fs.readFileSync(path.join(ROOT, "docs/javascript.md"), "utf8");
  return [...manual.matchAll(new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\``, "gms"))].map((match) => match[1]);
}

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

test("the viewer plays a dropped clip's segments, scrubs and changes the background", async ({page}) => {
  await page.goto("viewer.html");
  await shoot(page, "empty");
  await drop(page, "creature.webm");
  await expect(page.locator("#segments button")).toHaveText(["Whole clip", "attack", "hit", "idle"]);
  await page.getByRole("button", {name: "idle"}).click();
  await expectIdleDragon(page);
  await shoot(page, "playing");

  await page.getByRole("button", {name: "attack"}).click();
  await expect(page.locator("#event")).toContainText("strike");
  // The reply to the click is still on its way when the slider moves.
  await page.getByLabel("Frame").evaluate((slider) => {
    document.querySelector("[aria-pressed=true]").click();
    slider.value = 11;
    slider.dispatchEvent(new Event("input"));
  });
  await expect(page.locator("#pause")).toHaveText("Play");
  await expect(page.getByLabel("Frame")).toHaveValue("11");
  await expect(page.locator("#position")).toHaveText("frame 11");
  await expect
    .poll(() =>
      page.evaluate(async () => {
        const {difference, exported, readCanvas} = await import("/page.js");
        return difference(readCanvas(document.querySelector("canvas")), await exported("creature.webm", 11));
      }),
    )
    .toBeLessThanOrEqual(1);

  await page.locator("#background").selectOption("White");
  await expect(page.locator("main")).toHaveCSS("background-color", "rgb(255, 255, 255)");
  await page.getByLabel("Background colour").fill("#204060");
  await expect(page.locator("main")).toHaveCSS("background-color", "rgb(32, 64, 96)");
  await page.setViewportSize({width: 380, height: 640});
  await shoot(page, "narrow");
  await page.locator("#pause").click();
  await expect(page.locator("#position")).not.toHaveText("frame 11");
});

test("the viewer shows the library's message for a bad file, and names stay text", async ({page}) => {
  await page.goto("viewer.html");
  await drop(page, "text.webm", HOSTILE_NAME);
  await expect(page.getByRole("alert")).toContainText(`${HOSTILE_NAME}: `);
  await expect(page.getByRole("alert")).toContainText("not a WebM");
  await page.locator("#file").setInputFiles(inSite("cut.webm"));
  await expect(page.getByRole("alert")).toContainText("cut short");
  await drop(page, "talk.webm");
  await expect(page.locator("#track option")).toHaveText(["Off", "eng", `${HOSTILE_NAME} (jpn)`]);
  await page.locator("#track").selectOption({index: 2});
  await drop(page, "marked.webm", HOSTILE_NAME);
  await expect(page.locator("#name")).toHaveText(HOSTILE_NAME);
  await expect(page.getByRole("alert")).toBeHidden();
  await page.getByRole("button", {name: HOSTILE_NAME}).click();
  await expect(page.locator("#event")).toContainText(HOSTILE_NAME);
  await drop(page, "text.webm");
  await expect(page.getByRole("alert")).toBeVisible();
  await expect(page.locator("img")).toHaveCount(0);
  await shoot(page, "bad");
});

test("the PixiJS example draws the right pixels, and takes clicks by alpha", async ({page}) => {
  await page.goto("pixi.html");
  const {worst, solid, clear} = await page.evaluate(async () => {
    const {difference, exported} = await import("/page.js");
    const {app, dragons, started} = await import("/pixi-scene.js");
    await started;
    const [dragon] = dragons;
    const {ClipSprite} = await import("/pixi-sprite.js");
    const {Container} = await import("pixi.js");
    const {width, pivotX, pivotY} = dragon.player.clip.info;
    const alone = new Container();
    alone.addChild(new ClipSprite(dragon.player)).position.set(pivotX, pivotY);
    let worst = 0;
    for (const frame of [33, 44]) {
      dragon.player.pause();
      dragon.player.seek(frame);
      await dragon.player.ready();
      const drawn = app.renderer.extract.pixels(alone).pixels;
      worst = Math.max(worst, difference(drawn, await exported("creature.webm", frame)));
    }
    alone.destroy({children: true});
    const {pixels} = dragon.player.picture;
    const onPage = (i) => ({...dragon.toGlobal({x: (i % width) - pivotX, y: Math.floor(i / width) - pivotY})});
    const alphas = [...pixels.filter((_, i) => i % 4 === 3)];
    const inside = alphas.findIndex((_, i) => [-4, 4, -4 * width, 4 * width].every((by) => alphas[i + by] === 255));
    return {worst, solid: onPage(inside), clear: onPage(5 * width + 5)};
  });
  expect(worst).toBeLessThanOrEqual(1);
  const scene = await page.evaluateHandle(() => import("/pixi-scene.js").then((scene) => ({...scene})));
  await page.mouse.click(clear.x, clear.y);
  expect(await scene.evaluate(({dragons: [{player}]}) => player.ready().then(() => player.status.state))).toBe(
    "paused",
  );
  await page.mouse.click(solid.x, solid.y);
  await expect.poll(() => scene.evaluate(({caption}) => caption.text)).toBe("A hit!");
  await shoot(page, "pixi");
});
