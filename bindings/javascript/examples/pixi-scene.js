// Two dragons among PixiJS's own objects. A click on one makes it attack, and its blow lands on the other.
import {Application, Graphics, Text} from "pixi.js";
import {Engine} from "vsprite";
import {ClipSprite} from "./pixi-sprite.js";

export const app = new Application();
/** @type {ClipSprite[]} */
export const dragons = [];
export const caption = new Text({text: "Click a dragon", x: 20, y: 16, style: {fill: "white", fontSize: 22}});

/** @param {ClipSprite} dragon @param {string} segment */
function act({player}, segment) {
  player.play(segment, {fade: 0.1});
  player.queue("idle", {loops: Infinity});
}

async function start() {
  await app.init({width: 960, height: 540, background: "#223344"});
  document.body.append(app.canvas);
  app.stage.addChild(new Graphics().rect(0, 440, 960, 100).fill("#3d5a40"), caption);

  const engine = await Engine.create();
  const clip = await engine.open("creature.webm");
  for (const {x, facing, tint} of [
    {x: 230, facing: 1, tint: 0xffffff},
    {x: 730, facing: -1, tint: 0xffc0a0},
  ]) {
    const dragon = app.stage.addChild(new ClipSprite(await clip.createPlayer()));
    Object.assign(dragon, {x, y: 470, tint, eventMode: "static", cursor: "pointer"});
    dragon.scale.set(0.9 * facing, 0.9);
    dragon.on("pointerdown", () => act(dragon, "attack"));
    dragon.player.addEventListener("frame", ({name}) => {
      if (name === "strike") {
        caption.text = "A hit!";
        dragons.filter((other) => other !== dragon).forEach((other) => act(other, "hit"));
      }
    });
    await dragon.player.play("idle", {loops: Infinity});
    dragons.push(dragon);
  }
}

// PixiJS loads parts of itself on demand, which in a bundle would wait for an await at the top level.
export const started = start();
started.catch((error) => document.body.append(String(error)));
