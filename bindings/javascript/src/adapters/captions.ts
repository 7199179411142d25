// The subtitles of a <vsprite-player>, with as much of a video's `textTracks` as showing them needs.
import type {Cue, Player, SubtitleTrack} from "../index.js";

/** As a TextTrack, but a cue's text is plain, and only the track that is showing has an active cue. */
export class ClipTextTrack extends EventTarget {
  readonly kind = "subtitles";
  readonly label: string;
  readonly language: string;
  readonly cues: readonly Cue[];
  activeCues: readonly Cue[] = [];
  readonly #captions: Captions;

  /** @internal */
  constructor(captions: Captions, {name, language, cues}: SubtitleTrack) {
    super();
    this.#captions = captions;
    this.label = name;
    this.language = language;
    this.cues = cues;
  }

  /** Showing one disables the rest. With "hidden", its cues are active and not drawn. */
  get mode(): TextTrackMode {
    return this.#captions.modeOf(this);
  }

  set mode(mode: TextTrackMode) {
    this.#captions.setMode(this, mode);
  }
}

/** @internal */
export class Captions {
  tracks: readonly ClipTextTrack[] = [];
  readonly #host: HTMLElement;
  readonly #onChange: () => void;
  #player: Player | undefined;
  #chosen: ClipTextTrack | undefined;
  #isHidden = false;
  /** Counts the choices, so that the answer to an earlier one does not undo a later. */
  #turn = 0;

  /** `onChange` hears when `text` or a track's mode may have changed. */
  constructor(host: HTMLElement, onChange: () => void) {
    this.#host = host;
    this.#onChange = onChange;
  }

  /** What is to be drawn. */
  get text(): string {
    return this.#chosen && !this.#isHidden ? (this.#player?.subtitle ?? "") : "";
  }

  follow(player: Player | undefined): void {
    this.#player = player;
    this.#chosen = undefined;
    this.tracks = player?.clip.info.subtitleTracks.map((track) => new ClipTextTrack(this, track)) ?? [];
    if (this.tracks.length > 0) {
      player?.addEventListener("subtitle", () => this.#update());
    }
    this.obey();
  }

  /** Shows what the attribute says. No language is called "off". */
  obey(): void {
    const languages = (this.#host.getAttribute("subtitles") ?? "").split(",").map((each) => each.trim());
    this.#isHidden = false;
    this.#ask(languages, (player) => (this.#chosen = this.tracks[player.subtitleTrack]));
  }

  modeOf(track: ClipTextTrack): TextTrackMode {
    return track !== this.#chosen ? "disabled" : this.#isHidden ? "hidden" : "showing";
  }

  setMode(track: ClipTextTrack, mode: TextTrackMode): void {
    // A page hides the rest in a loop, and that must not take the place of the one that it shows.
    const yields = mode === "disabled" || (mode === "hidden" && this.#chosen && !this.#isHidden);
    if (!this.tracks.includes(track) || (yields && track !== this.#chosen)) {
      return;
    }
    this.#chosen = mode === "disabled" ? undefined : track;
    this.#isHidden = mode === "hidden";
    this.#ask(this.#chosen ? `${track.language}:${track.label}` : null);
    this.#onChange();
  }

  #ask(languages: string | string[] | null, then?: (player: Player) => void): void {
    const player = this.#player;
    const turn = ++this.#turn;
    player?.setSubtitles(languages).then(
      () => turn === this.#turn && (then?.(player), this.#update()),
      () => {}, // The player has been disposed of.
    );
  }

  #update(): void {
    const shown = this.#player?._subtitle;
    this.#onChange();
    for (const track of this.tracks) {
      const cue =
        track === this.#chosen && track === this.tracks[shown?.track ?? -1] ? track.cues[shown?.cue ?? -1] : undefined;
      if (cue !== track.activeCues[0]) {
        track.activeCues = cue ? [cue] : [];
        track.dispatchEvent(new Event("cuechange"));
      }
    }
  }
}
