// Plays the clip that a visitor drops. Whatever comes from the file goes into the page as text.
import {Engine} from "vsprite";

/**
 * @template {HTMLElement} Kind
 * @param {string} id
 * @param {new () => Kind} kind
 */
function find(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) {
    throw new Error(`the page has no #${id}`);
  }
  return element;
}

const canvas = find("canvas", HTMLCanvasElement);
const chooser = find("file", HTMLInputElement);
const scrub = find("scrub", HTMLInputElement);
const background = find("background", HTMLSelectElement);
const colour = find("colour", HTMLInputElement);
const track = find("track", HTMLSelectElement);
const segments = find("segments", HTMLElement);

const starting = Engine.create();
/** @type {import("vsprite").Player | undefined} */
let player;
/** @type {File | undefined} */
let newest;
/** @type {GainNode | undefined} */
let volume;
let seeksUnderWay = 0;

/** @param {string} id @param {string} text */
function write(id, text) {
  find(id, HTMLElement).textContent = text;
}

/** @param {unknown} error */
function complain(error) {
  write("message", error instanceof Error ? error.message : String(error));
}

function showStatus() {
  write("pause", player?.status.state === "playing" ? "Pause" : "Play");
  if (player?.picture) {
    write("position", `frame ${player.picture.frame}`);
  }
  if (player && seeksUnderWay === 0 && !scrub.matches(":active")) {
    scrub.valueAsNumber = player.status.frame;
  }
}

/** @param {import("vsprite").Segment} segment One with no name is the whole clip. */
function makeButton({name, firstFrame, frameCount}) {
  const button = document.createElement("button");
  button.textContent = name || "Whole clip";
  button.onclick = () => {
    for (const other of segments.children) {
      other.setAttribute("aria-pressed", String(other === button));
    }
    scrub.min = String(firstFrame);
    scrub.max = String(firstFrame + frameCount - 1);
    player?.play(name, {loops: Infinity}).then(showStatus, complain);
  };
  return button;
}

/** @param {import("vsprite").Clip} clip */
function createPlayer(clip) {
  if (clip.info.audioTracks.length === 0) {
    return clip.createPlayer({canvas});
  }
  if (!volume) {
    volume = new AudioContext().createGain();
    volume.connect(volume.context.destination);
  }
  return clip.createPlayer({canvas, sound: volume, soundLeads: true});
}

function chooseTrack() {
  if (volume) {
    volume.gain.value = track.selectedIndex > 0 ? 1 : 0;
    // A browser lets sound start only after a click, such as the one that chose the track.
    /** @type {AudioContext} */ (volume.context).resume();
  }
  if (track.selectedIndex > 0) {
    player?.setAudioTrack(track.selectedIndex - 1).catch(complain);
  }
}

/** @param {File} file */
async function open(file) {
  newest = file;
  const clip = await (await starting).open(file);
  if (newest !== file) {
    clip.dispose();
    return;
  }
  const {info} = clip;
  const opened = await createPlayer(clip).finally(() => clip.dispose());
  player?.dispose();
  player = opened;
  player.addEventListener("picture", showStatus);
  player.addEventListener("started", () => write("event", ""));
  player.addEventListener("frame", ({name, frame}) => write("event", `Event “${name}” at frame ${frame}`));
  player.addEventListener("error", ({error}) => complain(error));

  write("name", file.name);
  const length = `${info.frameCount} ${info.frameCount === 1 ? "frame" : "frames"}, ${info.duration.toFixed(2)} s`;
  write("facts", `${info.displayWidth}×${info.displayHeight}, ${length}`);
  write("message", info.warnings.join("\n"));
  canvas.style.setProperty("--width", String(info.displayWidth));
  canvas.style.setProperty("--height", String(info.displayHeight));
  canvas.hidden = false;
  find("hint", HTMLElement).hidden = true;
  find("controls", HTMLFieldSetElement).disabled = false;
  const whole = makeButton({name: "", firstFrame: 0, frameCount: info.frameCount});
  segments.replaceChildren(whole);
  info.segments.forEach((segment) => segments.append(makeButton(segment)));
  whole.click();
  const tracks = info.audioTracks.map(({language, name}) => new Option(name ? `${name} (${language})` : language));
  track.replaceChildren(new Option("Off"), ...tracks);
  find("sound", HTMLElement).hidden = tracks.length === 0;
  chooseTrack();
}

/** @param {FileList | null | undefined} files */
function openFirst(files) {
  const file = files?.[0];
  if (file) {
    open(file).catch((error) => newest === file && write("message", `${file.name}: ${error.message}`));
  }
}

function paintBackground() {
  find("stage", HTMLElement).style.background = background.value === "colour" ? colour.value : background.value;
}

starting.then((engine) => engine.addEventListener("error", ({error}) => complain(error)), complain);
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  openFirst(event.dataTransfer?.files);
});
chooser.onchange = () => {
  openFirst(chooser.files);
  chooser.value = ""; // So that the same file can be chosen again.
};
find("pause", HTMLElement).onclick = () =>
  (player?.status.state === "playing" ? player.pause() : player?.resume())?.then(showStatus, complain);
scrub.oninput = async () => {
  seeksUnderWay++;
  await Promise.all([player?.pause(), player?.seek(scrub.valueAsNumber)]).catch(complain);
  seeksUnderWay--;
  showStatus();
};
track.onchange = chooseTrack;
background.onchange = paintBackground;
colour.oninput = () => {
  background.value = "colour";
  paintBackground();
};
