// Runs the library, off the page's thread. Each call gets one reply, which also carries the players' news.
import load, {type Bridge} from "./bridge.js";
import type {Call, Failure, Outcome, Reply} from "./protocol.js";

declare const FileReaderSync: new () => {readAsArrayBuffer(blob: Blob): ArrayBuffer};

// A timer would wait 4 ms between jobs, and a message does not.
const jobs = new MessageChannel();
const warnings: string[] = [];
const loading = load({
  locateFile: () => new URL("./bridge.wasm", import.meta.url).href,
  requestJob: () => jobs.port2.postMessage(null),
  warn: (message) => warnings.push(message),
});

function use(work: (bridge: Bridge) => void): void {
  loading.then(work).catch((error: unknown) => postMessage({failure: String(error)} satisfies Failure));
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
  return error ? {error} : {result: {...(result as object), warnings}};
}

jobs.port1.onmessage = () => use((bridge) => bridge.decode());

// A message with no call only brings a buffer to free.
onmessage = ({data}: MessageEvent<Call | null>) =>
  data &&
  use((bridge) => {
    const {method, serial, values} = data;
    const outcome = method === "open" ? open(bridge, values) : bridge[method](values);
    const reports = bridge.report();
    const transfer = reports.flatMap(({picture}) => (picture ? [picture.pixels.buffer] : []));
    postMessage({...outcome, serial, reports} satisfies Reply, {transfer});
  });
