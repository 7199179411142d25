// Runs the library, off the page's thread. Each message of calls gets one reply, which also carries the news.
import load, {type Bridge} from "./bridge.js";
import type {Calls, Failure, Outcome, Reply} from "./protocol.js";
import {compile} from "./wasm.js";

declare const FileReaderSync: new () => {readAsArrayBuffer(blob: Blob): ArrayBuffer};

// A timer would wait 4 ms between jobs, and a message does not.
const jobs = new MessageChannel();
const warnings: string[] = [];
/** The buffers of the reply that is being made. */
let outgoing: ArrayBuffer[] = [];
/** Buffers that the page has given back. Fresh pages of memory cost more than the copy into them. */
let spare: WeakRef<ArrayBuffer>[] = [];

function fill(buffer: ArrayBuffer, bytes: Uint8Array): ArrayBuffer {
  new Uint8Array(buffer).set(bytes);
  outgoing.push(buffer);
  return buffer;
}

function lend(bytes: Uint8Array): ArrayBuffer {
  const buffer = spare.pop()?.deref();
  // The next list is seldom of just the same size.
  const fits = buffer && buffer.byteLength >= bytes.length && buffer.byteLength <= 4 * bytes.length;
  return fill(fits ? buffer : new ArrayBuffer(4 * Math.ceil(0.3 * bytes.length)), bytes);
}

function fail(error: unknown): void {
  postMessage({failure: error instanceof Error ? error.message : String(error)} satisfies Failure);
}

const loading = compile().then((module) =>
  load({
    locateFile: () => "",
    instantiateWasm: (imports, receive) => WebAssembly.instantiate(module, imports).then(receive, fail),
    requestJob: () => jobs.port2.postMessage(null),
    warn: (message) => warnings.push(message),
    send: (bytes) => fill(new ArrayBuffer(bytes.length), bytes),
    lend,
  }),
);

function use(work: (bridge: Bridge) => void): void {
  loading.then(work).catch(fail);
}

function open(bridge: Bridge, values: object): Outcome {
  const {blob} = values as {blob: Blob};
  const read = (offset: number, into: Uint8Array): number => {
    try {
      const bytes = new FileReaderSync().readAsArrayBuffer(blob.slice(offset, offset + into.length));
      into.set(new Uint8Array(bytes));
      return bytes.byteLength;
    } catch {
      return -1;
    }
  };
  warnings.length = 0;
  const {result, error} = bridge.open({...values, source: {size: blob.size, read}});
  return error ? {error} : {result: {...(result as object), warnings: [...warnings]}};
}

jobs.port1.onmessage = () => use((bridge) => bridge.decode());

onmessage = ({data: {calls, lists}}: MessageEvent<Calls>) =>
  use((bridge) => {
    if (lists.length > 0) {
      spare = lists.reverse().map((buffer) => new WeakRef(buffer));
    }
    const outcomes = calls.map(({method, values}) =>
      method === "open" ? open(bridge, values) : bridge[method](values),
    );
    const news = bridge.gatherNews();
    postMessage({outcomes, news} satisfies Reply, {transfer: outgoing});
    outgoing = [];
  });
