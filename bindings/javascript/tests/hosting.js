// Adds to the site what the adapters' tests need: the engines, and some clips.
import fs from "node:fs";
import path from "node:path";
import {execute, ffmpeg, HOSTILE_NAME, inSite, PROJECT, ROOT} from "./site.js";

/** The page of `run` has no import map, so the copies that it loads have addresses for names. */
const ADDRESSES = {
  "pixi.js": "/pixi.min.mjs",
  phaser: "/node_modules/phaser/dist/phaser.esm.min.js",
  three: "/node_modules/three/build/three.module.js",
  ...Object.fromEntries(
    ["pixi", "phaser", "three"].map((name) => [`vsprite/${name}`, `/node_modules/vsprite/dist/hosted/${name}.js`]),
  ),
};

function copyWithAddresses(from, to) {
  fs.mkdirSync(to);
  for (const name of fs.readdirSync(from)) {
    const code = fs.readFileSync(path.join(from, name), "utf8");
    fs.writeFileSync(
      path.join(to, name),
      code.replace(/from "(.*)"/g, (_, name) => `from "${ADDRESSES[name] ?? name}"`),
    );
  }
}

const encode = (...words) => execute(path.join(ROOT, "build/bin/vsprite-encode"), ...words);

function draw(name, frames, graph) {
  fs.mkdirSync(inSite(name));
  ffmpeg("-f", "lavfi", "-i", graph, "-frames:v", frames, `${name}/%02d.png`);
}

function makeClips() {
  const disc = "lt(hypot(X-16,Y-16),10)*255";
  draw("disc", 2, `color=s=32x32,format=rgba,geq=r='${disc}':g='${disc}':b='${disc}':a='${disc}'`);
  encode("disc", "-o", "disc.webm", "--lossless", "--pivot", "0,0");
  encode("frames", "-o", "coarse.webm", "--density", "0.5", "--pivot", "8,40");
  const small = [
    "-vf",
    "trim=start_frame=30:end_frame=54,setpts=N/24/TB,scale=66:48",
    "-r",
    24,
    "-pix_fmt",
    "yuva420p",
  ];
  ffmpeg(
    "-c:v",
    "libvpx-vp9",
    "-i",
    "creature.webm",
    ...small,
    "-c:v",
    "libvpx-vp9",
    "-deadline",
    "realtime",
    "critter.webm",
  );
}

export function addHosts() {
  if (fs.existsSync(inSite("hosts"))) {
    return;
  }
  for (const name of ["pixi.js", "phaser", "three", "react", "react-dom"]) {
    fs.symlinkSync(path.join(PROJECT, "node_modules", name), inSite("node_modules", name));
  }
  copyWithAddresses(inSite("node_modules/vsprite/dist/adapters"), inSite("node_modules/vsprite/dist/hosted"));
  copyWithAddresses(path.join(PROJECT, "tests/hosts"), inSite("hosts"));
  makeClips();
}

/** Clips with masks, a slot, subtitles and loops, which are marked.webm's frames; and face.png for the slot. */
export function addCards() {
  addHosts();
  if (fs.existsSync(inSite("card.webm"))) {
    return;
  }
  draw("team", 12, "color=s=64x48,format=gray,geq=lum='clip(24*(Y-10)-8*N+2*X,0,255)*lt(Y,34)'");
  draw("cover", 12, "color=s=64x48,format=gray,geq=lum='255*between(X,4*N+4,4*N+9)'");
  draw("normals", 12, "color=s=64x48,format=rgb24,geq=r=128:g='if(lt(Y,16),218,38)':b=218");
  const face = "testsrc2=s=32x24,format=rgba,geq=r='r(X,Y)':g='g(X,Y)':b='b(X,Y)':a='if(lt(X,24),255,128)'";
  ffmpeg("-f", "lavfi", "-i", face, "-frames:v", 1, "face.png");
  const escaped = HOSTILE_NAME.replace("<", "&lt;");
  const cues = (...texts) => texts.map((text, at) => `00:00.${4 * at}00 --> 00:00.${4 * at + 3}00\n${text}\n\n`);
  fs.writeFileSync(inSite("en.vtt"), `WEBVTT\n\n${cues("Hello", `${escaped}\nand more`).join("")}`);
  fs.writeFileSync(inSite("ja.vtt"), `WEBVTT\n\n${cues("こんにちは", "竜").join("")}`);
  const words = (text) => text.trim().split(/\s+/);
  const card = words(`--fps 10 --pivot 8,40 --mask team=team --mask cover=cover --cover portrait=cover
    --slot portrait@0=14,6,44,10,42,34,12,42,0.9 --slot portrait@8=none`);
  const told = words(`--segment idle=0-3 --segment strike=4-7 --loops idle=forever --loops strike=2
    --subtitles en=en.vtt --subtitles ja=ja.vtt`);
  encode("frames", ...card, ...told, "-o", "card.webm", "--lossless");
  // With no sharp changes of hue, which a GPU stretches otherwise than the CPU.
  const block = "between(X,4*N,4*N+15)*between(Y,8,39)*if(lt(Y,24),255,128)";
  draw("pale", 12, `color=s=64x48,format=rgba,geq=r='250-3*Y':g='240-3*Y':b='220-3*Y+X/2':a='${block}'`);
  encode("pale", ...card, "-o", "coarse-card.webm", "--density", "0.5");
  encode(...words("frames --pivot 8,40 --normals normals --lossless -o lit.webm"));
}

/** Three of its decoders are load enough for helpers. */
export function addHeavyCard() {
  addCards();
  for (const name of ["frames", "team"]) {
    fs.mkdirSync(inSite(`heavy-${name}`), {recursive: true});
    ffmpeg("-i", `${name}/%02d.png`, "-vf", "scale=640:480", "-frames:v", 8, `heavy-${name}/%02d.png`);
  }
  const options = "--fps 10 --preset fast --mask team=heavy-team --slot portrait@0=0,0,640,480 --cover portrait=team";
  encode("heavy-frames", ...options.split(" "), "-o", "heavy-card.webm");
}
