// The adapters in a Vite project outside the checkout, and their manual. Screenshots go to build-javascript/results.
import fs from "node:fs";
import path from "node:path";
import {createServer} from "vite";
import {expect, test} from "./fixtures.js";
import {addHosts} from "./hosting.js";
import {execute, inSite, PROJECT, ROOT} from "./site.js";

const ENGINES = ["pixi.js", "phaser", "three", "react", "react-dom/client"];
let server;

function listings(language) {
  const manual = fs.readFileSync(path.join(ROOT, "docs/web-engines.md"), "utf8");
  return [...manual.matchAll(new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\``, "gms"))].map((match) => match[1]);
}

/** Listing the engines saves a reload when Vite finds them. */
async function startVite() {
  fs.cpSync(path.join(PROJECT, "tests/crowd"), inSite("crowd"), {recursive: true});
  fs.cpSync(path.join(PROJECT, "tests/hosts"), inSite("crowd/hosts"), {recursive: true});
  ["creature.webm", "critter.webm"].forEach((name) => fs.cpSync(inSite(name), inSite("crowd/public", name)));
  const optimizeDeps = {exclude: ["vsprite"], include: ENGINES, noDiscovery: true};
  const serving = {host: "127.0.0.1", port: 0, watch: null, fs: {allow: [inSite()]}};
  return (await createServer({root: inSite("crowd"), logLevel: "error", optimizeDeps, server: serving})).listen();
}

async function visit(page, address) {
  server ??= await startVite();
  await page.goto(server.resolvedUrls.local[0] + address);
}

test.beforeAll(addHosts);
test.afterAll(async () => (server = await server?.close()));

for (const name of ["pixi", "phaser", "three", "react"]) {
  test(`${name}: 50 creatures and 200 critters play with no upload once their loops are cached`, async ({page}) => {
    const [width, height] = (process.env.VSPRITE_VIEWPORT ?? "390x664").split("x").map(Number);
    await page.setViewportSize({width, height});
    await visit(page, `#${name}`);
    const measured = await page.evaluate(() => globalThis.measured);
    await page.screenshot({path: test.info().outputPath(`${name}.png`)});
    fs.writeFileSync(test.info().outputPath(`${name}.json`), JSON.stringify(measured));
    expect(measured).toMatchObject({players: 250, uploads: 0, uploadedBytes: 0, decodes: 0});
    expect(measured.firstUploads).toBeGreaterThan(0);
  });
}

test("the manual's listings for the engines put the dragon on screen", async ({page}) => {
  expect(listings("js")).toHaveLength(3);
  fs.mkdirSync(inSite("crowd"), {recursive: true});
  await page.setViewportSize({width: 680, height: 500});
  for (const [at, code] of listings("js").entries()) {
    const html = `<!doctype html><link rel="icon" href="data:,"><body><script type="module">${code}</script>`;
    fs.writeFileSync(inSite(`crowd/listing${at}.html`), html);
    await visit(page, `listing${at}.html`);
    await page.locator("canvas").waitFor();
    // A plain picture packs to a few kilobytes.
    const shoot = () => page.screenshot({path: test.info().outputPath(`listing${at}.png`)});
    await expect.poll(async () => (await shoot()).length).toBeGreaterThan(40_000);
  }
});

test("the installed types accept the manual's listings, and a server can import the element @once", () => {
  const mistakes = `
    // @ts-expect-error
    export const unheard = <vsprite-player onEnded={() => {}} />;`;
  // In a project of its own, as the compiler would take these types into every other test.
  fs.cpSync(inSite("node_modules/vsprite"), inSite("typed/node_modules/vsprite"), {recursive: true});
  fs.symlinkSync(path.join(PROJECT, "node_modules/@types"), inSite("typed/node_modules/@types"));
  const files = [...listings("js"), listings("jsx")[0] + mistakes].map((code, at) => {
    const name = `typed/listing${at}.${at < 3 ? "js" : "tsx"}`;
    fs.writeFileSync(inSite(name), code);
    return name;
  });
  const flags =
    "--strict --noEmit --allowJs --checkJs --skipLibCheck --jsx react-jsx --target es2022 --module nodenext";
  execute(path.join(PROJECT, "node_modules/.bin/tsc"), ...flags.split(" "), ...files);
  execute("node", "-e", 'import("vsprite/react")');
});
