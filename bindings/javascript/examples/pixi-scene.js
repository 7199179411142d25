// Two dragons among PixiJS's own objects. A tap on one makes it attack, and its blow lands on the other.
import {Application, Container, Graphics} from "pixi.js";
import {ClipSprite, createEngine} from "vsprite/pixi";

/** What must be in the window, round the middle of the ground. */
const SCENE = {width: 1040, above: 470, below: 90};

export const app = new Application();
/** @type {ClipSprite[]} */
export const dragons = [];
let captionTimer = 0;

/** @param {string} [news] It stands for a moment. */
function say(news) {
  /** @type {HTMLElement} */ (document.getElementById("caption")).textContent = news ?? "Click or tap a dragon";
  clearTimeout(captionTimer);
  if (news) {
    captionTimer = window.setTimeout(() => say(), 1200);
  }
}

/** @param {ClipSprite} dragon @param {string} segment */
function act({player}, segment) {
  player.play(segment, {fade: 0.1});
  player.queue("idle", {loops: Infinity});
}

/** @param {Container} world @param {Graphics} ground */
function fit(world, ground) {
  const {width, height} = app.screen;
  const scale = Math.min(width / SCENE.width, height / (SCENE.above + SCENE.below));
  world.scale.set(scale);
  world.position.set(width / 2, (height + (SCENE.above - SCENE.below) * scale) / 2);
  const horizon = world.y - 30 * scale;
  ground
    .clear()
    .rect(0, horizon, width, height - horizon)
    .fill("#3d5a40");
}

export async function start() {
  await app.init({resizeTo: window, resolution: devicePixelRatio, autoDensity: true, background: "#223344"});
  document.body.prepend(app.canvas);
  const ground = app.stage.addChild(new Graphics());
  const world = app.stage.addChild(new Container());
  app.renderer.on("resize", () => fit(world, ground));
  fit(world, ground);

  const engine = await createEngine(app);
  const clip = await engine.open("creature.webm");
  for (const {x, facing, tint} of [
    {x: -250, facing: 1, tint: 0xffffff},
    {x: 250, facing: -1, tint: 0xffc0a0},
  ]) {
    const dragon = world.addChild(new ClipSprite(clip));
    Object.assign(dragon, {x, tint, eventMode: "static", cursor: "pointer"});
    dragon.scale.set(0.9 * facing, 0.9);
    dragon.on("pointerdown", () => act(dragon, "attack"));
    dragon.player.addEventListener("frame", ({name}) => {
      if (name === "strike") {
        say("A hit!");
        dragons.filter((other) => other !== dragon).forEach((other) => act(other, "hit"));
      }
    });
    await dragon.player.play("idle", {loops: Infinity});
    dragons.push(dragon);
  }
  say();
}
