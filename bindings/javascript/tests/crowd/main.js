// 50 creatures and 200 critters, each at its own place in its loop, through the adapter that the address's hash names.
import {createElement, StrictMode} from "react";
import {createRoot} from "react-dom/client";
import {spy, until} from "./hosts/tools.js";

const [width, height] = [innerWidth, innerHeight];
const KINDS = [
  {src: "creature.webm", segment: "idle", count: 50, top: 0, span: 0.6},
  {src: "critter.webm", segment: "", count: 200, top: 0.6, span: 0.4},
];
const cells = KINDS.flatMap(({count, top, span, ...kind}) => {
  const columns = Math.ceil(Math.sqrt((count * width) / (height * span)));
  const [across, down] = [width / columns, (height * span) / Math.ceil(count / columns)];
  const place = (at) => ({x: (at % columns) * across, y: top * height + Math.floor(at / columns) * down});
  return Array.from({length: count}, (_, at) => ({...kind, ...place(at), across, down, seconds: (at % 7) / 24}));
});
const HOSTS = {
  pixi: () => import("./hosts/pixi.js"),
  phaser: () => import("./hosts/phaser.js"),
  three: () => import("./hosts/three.js"),
};

async function inEngine(name) {
  const host = await (await HOSTS[name]()).start({width, height, background: "#223344"});
  const clips = {};
  const players = [];
  for (const {src, segment, x, y, across, down, seconds} of cells) {
    const clip = (clips[src] ??= await host.engine.open(src));
    const scale = Math.min(across / clip.info.width, down / clip.info.height);
    const {player} = host.add(clip, x + scale * clip.info.pivotX, y + scale * clip.info.pivotY, scale);
    player.play(segment || null, {loops: Infinity});
    player.seekTime(seconds);
    players.push(player);
  }
  return {players, step: () => host.step(1 / 12)};
}

async function inReact() {
  await import("vsprite/react");
  const element = ({src, segment, x, y, across, down, seconds}, key) =>
    createElement("vsprite-player", {
      key,
      src,
      segment,
      autoPlay: true,
      loop: true,
      width: across,
      height: down,
      style: {position: "absolute", left: x, top: y},
      onloadedmetadata: ({target}) => (target.currentTime = seconds),
    });
  createRoot(document.body).render(createElement(StrictMode, null, cells.map(element)));
  const players = () => [...document.querySelectorAll("vsprite-player")].flatMap(({player}) => player ?? []);
  await until(() => players().length === cells.length);
  return {players: players(), step() {}};
}

/** Plays until all have moved on and looped with no upload, or gives up. */
async function measure(name) {
  const counts = spy();
  const {players, step} = await (name === "react" ? inReact() : inEngine(name));
  const {engine} = players[0].clip;
  for (let round = 0; ; round++) {
    const before = {...counts, ...(await engine.stats()), loops: players.map(({status}) => status.loopsDone)};
    const seen = players.map(() => new Set());
    let frames = 0;
    while (players.some(({status}, at) => status.loopsDone < before.loops[at] + 1 || seen[at].size < 3)) {
      step();
      await new Promise(requestAnimationFrame);
      await engine.stats();
      players.forEach(({picture}, at) => picture && seen[at].add(picture.frame));
      frames++;
    }
    const {uploadedBytes, decodes, totalBytes} = await engine.stats();
    const spent = {
      uploads: counts.uploads - before.uploads,
      uploadedBytes: uploadedBytes - before.uploadedBytes,
      decodes: decodes - before.decodes,
    };
    if ((round > 0 && spent.uploadedBytes === 0) || round === 20) {
      const draws = (counts.draws - before.draws) / frames;
      return {...spent, players: players.length, firstUploads: before.uploads, draws, totalBytes};
    }
  }
}

globalThis.measured = measure(location.hash.slice(1));
