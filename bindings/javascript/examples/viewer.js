// Plays the clip that a visitor drops. Whatever comes from the file goes into the page as text.
import {Engine} from "vsprite";
import {prepareCanvas} from "./viewer-canvas.js";
import {makeLookControls} from "./viewer-looks.js";

const EVENT_SHOWN_MS = 1500;
/** A longer step than this, or than a frame, would leave frames out. */
const LONGEST_STEP = 1 / 25;
/** The speed is judged over this many seconds, and told if it is under this share. */
const [SPEED_SPAN, SLOW] = [1, 0.9];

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

const languages = new Intl.DisplayNames("en", {type: "language", fallback: "code"});

const starting = Engine.create({autoUpdate: false}).then((engine) => {
  engine.addEventListener("error", ({error}) => complain(error));
  draw = prepareCanvas(canvas, engine, paint);
  return engine;
});
/** @type {ReturnType<typeof prepareCanvas> | undefined} */
let draw;
/** @type {import("vsprite").Player | undefined} */
let player;
/** @type {File | undefined} */
let newest;
/** @type {GainNode | undefined} */
let volume;
let seeksUnderWay = 0;
let eventTimer = 0;

/** @param {string} id @param {string} text */
function write(id, text) {
  find(id, HTMLElement).textContent = text;
}

/** @param {unknown} error With "", the banner goes. */
function complain(error) {
  find("banner", HTMLElement).hidden = error === "";
  write("message", error instanceof Error ? error.message : String(error));
}

/** @param {string} text */
function showEvent(text) {
  write("event", text);
  clearTimeout(eventTimer);
  eventTimer = window.setTimeout(() => write("event", ""), EVENT_SHOWN_MS);
}

/** What was said of an earlier moment goes, once the visitor has moved on. */
function clearNews() {
  complain("");
  showEvent("");
}

/** @param {File | undefined} file */
function showLoading(file) {
  find("loading", HTMLElement).hidden = !file;
  find("hint", HTMLElement).hidden = Boolean(file ?? player);
  write("opening", file ? `Opening ${file.name}` : "");
}

function paint() {
  const chosen = background.value === "colour" ? colour.value : background.value;
  find("stage", HTMLElement).style.background = chosen;
  if (player) {
    draw?.(player, chosen);
  }
}

/**
 * Moves time on while this player is the one on show. It shows every frame, and says so if that takes longer.
 * @param {import("vsprite").Player} shown
 */
async function keepTime(shown) {
  const {engine, info} = shown.clip;
  const longest = Math.max(info.duration / info.frameCount, LONGEST_STEP);
  const nextFrame = () => new Promise(requestAnimationFrame).then((ms) => ms / 1000);
  let before = await nextFrame();
  let span = {seconds: 0, given: 0, waited: 0};
  // Nothing is due while the page is hidden.
  let wasHidden = false;
  document.onvisibilitychange = () => (wasHidden = true);
  while (shown === player) {
    const now = await nextFrame();
    const step = Math.min(now - before, longest);
    await engine.update(step);
    span.seconds += now - before;
    span.given += step;
    before = now;
    const isPlaying = shown.status.state === "playing" && !wasHidden;
    if (span.seconds >= SPEED_SPAN || !isPlaying) {
      const speed = Math.max(span.given - (shown.status.waited - span.waited), 0) / span.seconds;
      const isSlow = isPlaying && speed < SLOW && shown === player;
      write("slow", isSlow ? `Slowed to ${Math.round(100 * speed)}%: this device cannot keep up` : "");
      span = {seconds: 0, given: 0, waited: shown.status.waited};
      wasHidden = false;
    }
  }
}

/** @param {{language: string, name: string}} track @param {number} index */
function nameTrack({language, name}, index) {
  let spoken;
  try {
    spoken = language === "und" ? undefined : languages.of(language);
  } catch {
    spoken = language; // It is no language tag.
  }
  return name && spoken ? `${name} (${spoken})` : name || spoken || `Track ${index + 1}`;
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

/** @param {import("vsprite").Segment} segment One with no name is the whole clip. It loops unless it says not to. */
function makeButton({name, firstFrame, frameCount, loops = Infinity}) {
  const button = document.createElement("button");
  button.textContent = name || "Whole clip";
  button.onclick = () => {
    for (const other of segments.children) {
      other.setAttribute("aria-pressed", String(other === button));
    }
    clearNews();
    scrub.min = String(firstFrame);
    scrub.max = String(firstFrame + frameCount - 1);
    player?.play(name, {loops}).then(showStatus, complain);
  };
  return button;
}

/** @param {import("vsprite").Clip} clip */
function createPlayer(clip) {
  if (clip.info.audioTracks.length === 0) {
    return clip.createPlayer();
  }
  if (!volume) {
    volume = new AudioContext().createGain();
    volume.connect(volume.context.destination);
  }
  return clip.createPlayer({sound: volume});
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
  const clip = await (await starting).open(file);
  const {info} = clip;
  const opened = await createPlayer(clip).finally(() => clip.dispose());
  if (newest !== file) {
    opened.dispose();
    return;
  }
  player?.dispose();
  player = opened;
  player.waitForFrames = true;
  player.addEventListener("picture", showStatus);
  player.addEventListener("frame", ({name, frame}) => showEvent(`Event “${name}” at frame ${frame}`));
  player.addEventListener("finished", showStatus);
  player.addEventListener("subtitle", ({text}) => write("subtitle", text));
  player.addEventListener("error", ({error}) => complain(error));

  write("name", file.name);
  const length = `${info.frameCount} ${info.frameCount === 1 ? "frame" : "frames"}, ${info.duration.toFixed(2)} s`;
  write("facts", `${info.displayWidth}×${info.displayHeight}, ${length}`);
  write("position", "");
  write("slow", "");
  write("subtitle", "");
  const looks = makeLookControls(player, info.subtitleTracks.map(nameTrack), (work) => {
    work.then(
      () => complain(""),
      (error) => player === opened && complain(error),
    );
  });
  find("looks", HTMLElement).replaceChildren(...looks);
  find("looks", HTMLElement).hidden = looks.length === 0;
  canvas.style.setProperty("--width", String(info.displayWidth));
  canvas.style.setProperty("--height", String(info.displayHeight));
  canvas.hidden = false;
  find("controls", HTMLFieldSetElement).disabled = false;
  const whole = makeButton({name: "", firstFrame: 0, frameCount: info.frameCount});
  segments.replaceChildren(whole);
  info.segments.forEach((segment) => segments.append(makeButton(segment)));
  whole.click();
  complain(info.warnings.join("\n"));
  const tracks = info.audioTracks.map((each, index) => new Option(nameTrack(each, index)));
  track.replaceChildren(new Option(tracks.length > 0 ? "Off" : "None"), ...tracks);
  track.disabled = tracks.length === 0;
  chooseTrack();
  paint();
  keepTime(opened).catch(complain);
  // A damaged frame is the player's own "error".
  await opened.ready().catch(() => {});
}

/** @param {File | undefined} file */
async function choose(file) {
  if (file) {
    newest = file;
    clearNews();
    showLoading(file);
    await open(file).catch((error) => newest === file && complain(`${file.name}: ${error.message}`));
    if (newest === file) {
      showLoading(undefined);
    }
  }
}

starting.catch(complain);
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  const items = [...(event.dataTransfer?.items ?? [])];
  const entry = items.find(({kind}) => kind === "file")?.webkitGetAsEntry();
  if (entry?.isDirectory) {
    complain(`${entry.name} is a folder. Drop a WebM file; vsprite-encode makes one from a folder of images.`);
  } else {
    choose(event.dataTransfer?.files[0]);
  }
});
chooser.onchange = () => {
  choose(chooser.files?.[0]);
  chooser.value = ""; // So that the same file can be chosen again.
};
find("pause", HTMLElement).onclick = () => {
  if (player?.status.state === "finished") {
    /** @type {HTMLElement | null} */ (segments.querySelector("[aria-pressed=true]"))?.click();
  } else {
    (player?.status.state === "playing" ? player.pause() : player?.resume())?.then(showStatus, complain);
  }
};
find("dismiss", HTMLElement).onclick = () => complain("");
scrub.oninput = async () => {
  clearNews();
  seeksUnderWay++;
  await Promise.all([player?.pause(), player?.seek(scrub.valueAsNumber)]).catch(complain);
  seeksUnderWay--;
  showStatus();
};
track.onchange = chooseTrack;
background.onchange = paint;
colour.oninput = () => {
  background.value = "colour";
  paint();
};
