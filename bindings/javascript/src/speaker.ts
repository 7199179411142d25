// Plays a player's sound through Web Audio, as short buffers end to end. An audio worklet could not call the
// library either, without shared memory, and it would need a secure page.
import type {Player} from "./player.js";

/** How much is queued: the longest hitch that goes unheard, and how long the sound goes on after a pause. */
const QUEUE_SECONDS = 0.15;
/** An empty queue starts this far ahead, which gives the worker time to reply. */
const LEAD_SECONDS = 0.04;
const FADE_SECONDS = 0.003;
const REFILL_MS = 25;
/** Sound may trail its player, so it is read for this long after the last frame. */
const TAIL_MS = 500;

export class Speaker {
  readonly #destination: AudioNode;
  /** All that is queued goes through it. */
  #queue: {readonly outlet: GainNode; endSample: number} | undefined;
  #jumps = 0;
  #isFeeding = false;

  constructor(destination: AudioNode) {
    this.#destination = destination;
  }

  /** Keeps the queue full for as long as the player plays. */
  async follow(player: Player): Promise<void> {
    if (this.#isFeeding) {
      return;
    }
    this.#isFeeding = true;
    let endMs = 0;
    while (!player.disposed) {
      const {state} = player.status;
      if (state === "playing") {
        endMs = performance.now() + TAIL_MS;
      } else if (state !== "finished" || performance.now() > endMs) {
        break;
      }
      if (this.#destination.context.state === "running") {
        // It fails only when the player or the engine has ended.
        await this.#refill(player).catch(() => {});
      }
      await new Promise((resolve) => setTimeout(resolve, REFILL_MS));
    }
    if (player.status.state === "stopped" || player.disposed) {
      this.#drop();
    }
    this.#isFeeding = false;
  }

  async #refill(player: Player): Promise<void> {
    const {context} = this.#destination;
    const {sampleRate, currentTime, baseLatency = 0, outputLatency = 0} = context as AudioContext;
    if (this.#queue && this.#queue.endSample <= currentTime * sampleRate) {
      this.#drop();
    }
    const start = this.#queue?.endSample ?? Math.ceil((currentTime + LEAD_SECONDS) * sampleRate);
    const latency = start / sampleRate - currentTime + baseLatency + outputLatency;
    const {samples, jumps} = await player._call("readSound", {
      count: Math.max(Math.ceil((currentTime + QUEUE_SECONDS) * sampleRate) - start, 0),
      // A duration, as the page's clock and the worker's part when the device sleeps.
      latency,
      isQueueEmpty: !this.#queue,
      jumps: this.#jumps,
    });
    if (jumps !== this.#jumps) {
      this.#jumps = jumps;
      this.#drop();
      return this.#refill(player);
    }
    if (samples.length > 0) {
      this.#schedule(samples, start);
    }
  }

  #schedule(samples: Float32Array, start: number): void {
    const {context} = this.#destination;
    const length = samples.length / 2;
    const buffer = context.createBuffer(2, length, context.sampleRate);
    for (const channel of [0, 1]) {
      buffer.getChannelData(channel).forEach((_, i, into) => (into[i] = samples[2 * i + channel] ?? 0));
    }
    const outlet = this.#queue?.outlet ?? context.createGain();
    outlet.connect(this.#destination);
    this.#queue = {outlet, endSample: start + length};
    const source = new AudioBufferSourceNode(context, {buffer});
    const when = start / context.sampleRate;
    source.connect(outlet);
    source.start(when, Math.max(context.currentTime - when, 0));
  }

  #drop(): void {
    const outlet = this.#queue?.outlet;
    outlet?.gain.setTargetAtTime(0, outlet.context.currentTime, FADE_SECONDS);
    setTimeout(() => outlet?.disconnect(), QUEUE_SECONDS * 1000);
    this.#queue = undefined;
  }
}
