// Installs the packed package in a folder outside the checkout, with the examples and some clips, and serves that
// with no special headers.
import {execFileSync} from "node:child_process";
import fs from "node:fs";
import http from "node:http";
import os from "node:os";
import path from "node:path";
import {fileURLToPath} from "node:url";

export const ROOT = fileURLToPath(new URL("../../..", import.meta.url));
export const PROJECT = path.join(ROOT, "bindings/javascript");
export const HOSTILE_NAME = "<img src=x onerror=alert(1)>é竜";
const OUTPUT = path.join(ROOT, "build-javascript");
const TYPES = {
  ".html": "text/html",
  ".css": "text/css",
  ".js": "text/javascript",
  ".mjs": "text/javascript",
  ".png": "image/png",
  ".wasm": "application/wasm",
};

export const inSite = (...names) => path.join(process.env.VSPRITE_SITE, ...names);

export function execute(program, ...words) {
  return execFileSync(program, words.map(String), {cwd: inSite(), maxBuffer: 1 << 28, stdio: "pipe"});
}

export const vsprite = (...words) => execute(path.join(ROOT, "build/bin/vsprite"), ...words);
export const ffmpeg = (...words) => execute("ffmpeg", "-v", "error", "-y", ...words);

/** A 64x48 clip of 12 frames: a half-clear block that moves right by four pixels a frame. */
function makeMarkedClip() {
  fs.mkdirSync(inSite("frames"));
  ffmpeg(
    "-f",
    "lavfi",
    "-i",
    "testsrc2=s=64x48,format=rgba,geq=r='r(X,Y)':g='g(X,Y)':b='b(X,Y)':" +
      "a='between(X,4*N,4*N+15)*between(Y,8,39)*if(lt(Y,24),255,128)'",
    "-frames:v",
    12,
    "frames/%02d.png",
  );
  execute(
    path.join(ROOT, "build/bin/vsprite-encode"),
    "frames",
    "-o",
    "marked.webm",
    "--lossless",
    "--fps",
    10,
    "--pivot",
    "8,40",
    "--segment",
    "walk=0-3",
    "--segment",
    "jump=4-7",
    "--segment",
    `${HOSTILE_NAME}=8-11`,
    "--event",
    "step=2",
    "--event",
    `${HOSTILE_NAME}=9`,
    "--point",
    "hand@0=10,20,0",
    "--point",
    "hand@4=30,10,90",
    "--box",
    "hurt@0=2,8,12,30",
    "--box",
    "hurt@6=none",
  );
}

function makeClips() {
  makeMarkedClip();
  ffmpeg("-f", "lavfi", "-i", "testsrc2=s=32x20,setsar=2", "-frames:v", 3, "-c:v", "libvpx", "wide.webm");
  // Large frames that are quick to make.
  for (const [name, codec] of Object.entries({"heavy.webm": "libvpx-vp9", "heavy8.webm": "libvpx"})) {
    const options = `-vf scale=640:480 -frames:v 8 -pix_fmt yuva420p -auto-alt-ref 0 -deadline realtime -cpu-used 8`;
    ffmpeg("-framerate", 10, "-i", "frames/%02d.png", "-c:v", codec, ...options.split(" "), name);
  }
  ffmpeg("-stream_loop", 24, "-i", "creature.webm", "-c", "copy", "large.webm");
  // Four seconds, with a rising tone in English and a steady one in Japanese.
  const tones = ["0.5*sin(2*PI*(200+100*t)*t)|0.2*sin(2*PI*300*t)", "0.1*sin(2*PI*1000*t)|0"];
  ffmpeg(
    ...["testsrc2=s=32x32:r=25", ...tones.map((tone) => `aevalsrc=${tone}:s=48000`)].flatMap((source) => [
      "-f",
      "lavfi",
      "-i",
      source,
    ]),
    ...`-map 0 -map 1 -map 2 -t 4 -c:v libvpx -c:a:0 libopus -c:a:1 libvorbis -metadata:s:a:0 language=eng -metadata:s:a:1 language=jpn`.split(
      " ",
    ),
    "-metadata:s:a:1",
    `title=${HOSTILE_NAME}`,
    "talk.webm",
  );
  fs.writeFileSync(inSite("text.webm"), "This is no video.\n");
  fs.writeFileSync(inSite("cut.webm"), fs.readFileSync(inSite("creature.webm")).subarray(0, 400_000));
}

function respond(request, response) {
  const url = new URL(request.url, "http://127.0.0.1");
  try {
    if (url.pathname === "/export") {
      const {clip, frame, raw = "rgba", slot} = Object.fromEntries(url.searchParams);
      const filling = slot ? ["--slot", slot] : [];
      response.end(
        vsprite("export", "--raw", raw, "--frames", frame, ...filling, "-o", "-", "--", path.basename(clip)),
      );
    } else if (url.pathname === "/audio") {
      response.end(vsprite("export", "--raw", "audio", "-o", "-", "talk.webm"));
    } else {
      const bytes = fs.readFileSync(inSite(url.pathname));
      response.writeHead(200, {"Content-Type": TYPES[path.extname(url.pathname)] ?? "application/octet-stream"});
      response.end(bytes);
    }
  } catch {
    response.writeHead(404).end();
  }
}

/** Each call serves the site from an origin of its own, and some paths by functions of the caller's. */
export async function serve(headers = {}, routes = {}) {
  const server = http.createServer((request, response) => {
    Object.entries(headers).forEach((header) => response.setHeader(...header));
    (routes[request.url] ?? respond)(request, response);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  return {url: `http://127.0.0.1:${server.address().port}/`, close: () => server.close().closeAllConnections()};
}

export default async function setUp() {
  process.env.VSPRITE_SITE = fs.mkdtempSync(path.join(os.tmpdir(), "vsprite-"));
  const examples = path.join(OUTPUT, "examples");
  fs.cpSync(examples, inSite(), {recursive: true, filter: (name) => name !== path.join(examples, "node_modules")});
  fs.writeFileSync(inSite("package.json"), '{"type": "module"}');
  const archive = fs.readdirSync(OUTPUT).find((name) => name.endsWith(".tgz"));
  execute("npm", "install", "--offline", "--no-audit", "--no-fund", path.join(OUTPUT, archive));
  fs.copyFileSync(path.join(PROJECT, "tests/page.js"), inSite("page.js"));
  fs.writeFileSync(inSite("blank.html"), '<!doctype html><link rel="icon" href="data:,"><body>');
  makeClips();

  const server = await serve();
  process.env.VSPRITE_ADDRESS = server.url;
  return () => {
    server.close();
    fs.rmSync(inSite(), {recursive: true, maxRetries: 5});
  };
}
