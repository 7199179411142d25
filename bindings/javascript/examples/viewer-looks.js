// The viewer's controls for a clip's slots, masks and subtitles. Names go into the page as text.

/** Text is drawn at this many times its slot's size, so that it stays sharp as the slot turns. */
const TEXT_DENSITY = 2;

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {object} values
 * @param {(Node | string)[]} children
 */
function make(tag, values, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, values).append(...children);
  return element;
}

/** @param {string} name @param {HTMLElement[]} controls */
const group = (name, ...controls) => make("section", {}, make("span", {}, name), make("div", {}, ...controls));

/** @param {string} text @param {import("vsprite").Slot} slot White, outlined, and shrunk to fit. */
function drawText(text, slot) {
  const [width, height] = [TEXT_DENSITY * slot.width, TEXT_DENSITY * slot.height];
  const context = /** @type {CanvasRenderingContext2D} */ (make("canvas", {width, height}).getContext("2d"));
  context.font = "bold 100px system-ui, sans-serif";
  const size = Math.min(0.7 * height, (90 * width) / context.measureText(text).width);
  context.font = `bold ${size}px system-ui, sans-serif`;
  Object.assign(context, {textAlign: "center", textBaseline: "middle", lineJoin: "round", lineWidth: size / 7});
  context.strokeText(text, width / 2, height / 2);
  context.fillStyle = "white";
  context.fillText(text, width / 2, height / 2);
  return context.canvas;
}

/** @param {File} file @param {import("vsprite").Slot} slot Its middle, in the slot's shape. */
async function crop(file, slot) {
  const whole = await createImageBitmap(file).catch(() => {
    throw new Error(`${file.name} is no picture that this browser can read.`);
  });
  const scale = Math.min(whole.width / slot.width, whole.height / slot.height);
  const [width, height] = [Math.ceil(scale * slot.width), Math.ceil(scale * slot.height)];
  return createImageBitmap(whole, (whole.width - width) / 2, (whole.height - height) / 2, width, height).finally(() =>
    whole.close(),
  );
}

/** @typedef {(work: Promise<unknown>) => void} Watch Tells the visitor how a change went. */

/** @param {import("vsprite").Player} player @param {import("vsprite").Slot} slot @param {Watch} watch */
function slotControls(player, slot, watch) {
  const text = make("input", {type: "text", placeholder: "Text", ariaLabel: `Text for ${slot.name}`});
  const chooser = make("input", {type: "file", accept: "image/*", ariaLabel: `Picture for ${slot.name}`});
  text.oninput = () => watch(player.fillSlot(slot.name, text.value.trim() ? drawText(text.value.trim(), slot) : null));
  chooser.onchange = () => {
    const file = chooser.files?.[0];
    chooser.value = ""; // So that the same file can be chosen again.
    if (file) {
      watch(crop(file, slot).then((picture) => player.fillSlot(slot.name, picture).then(() => (text.value = ""))));
    }
  };
  return group(`Slot ${slot.name}`, text, make("label", {className: "button"}, "Picture", chooser));
}

/** @param {import("vsprite").Player} player @param {string} mask @param {Watch} watch */
function maskControls(player, mask, watch) {
  const isOn = make("input", {type: "checkbox", ariaLabel: `Recolour ${mask}`});
  const colour = make("input", {type: "color", value: "#e03030", ariaLabel: `Colour for ${mask}`});
  const apply = () => watch(player.recolor(mask, isOn.checked ? colour.value : null));
  isOn.onchange = apply;
  colour.oninput = () => ((isOn.checked = true), apply());
  return group(`Mask ${mask}`, make("label", {className: "button"}, isOn), colour);
}

/** @param {import("vsprite").Player} player @param {string[]} names @param {Watch} watch */
function subtitleControls(player, names, watch) {
  const menu = make("select", {ariaLabel: "Subtitles"}, ...["Off", ...names].map((name) => new Option(name)));
  menu.selectedIndex = player.subtitleTrack + 1;
  menu.onchange = () => {
    const track = player.clip.info.subtitleTracks[menu.selectedIndex - 1];
    watch(player.setSubtitles(track ? `${track.language}:${track.name}` : null));
  };
  return group("Subtitles", menu);
}

/** @param {import("vsprite").Player} player @param {string[]} subtitleNames @param {Watch} watch */
export function makeLookControls(player, subtitleNames, watch) {
  const {slots, masks} = player.clip.info;
  return [
    ...slots.map((slot) => slotControls(player, slot, watch)),
    ...masks.filter((mask) => !/^normal_[xy]$/.test(mask)).map((mask) => maskControls(player, mask, watch)),
    ...(subtitleNames.length > 0 ? [subtitleControls(player, subtitleNames, watch)] : []),
  ];
}
