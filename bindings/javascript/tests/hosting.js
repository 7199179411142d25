// Adds to the site what the adapters' tests need: the engines, and some clips.
import fs from "node:fs";
import path from "node:path";
import {execute, ffmpeg, inSite, PROJECT, ROOT} from "./site.js";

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
