// Runs the library, off the page's thread. Each message of calls gets one reply, which also carries the news.
import load, {type Bridge} from "./bridge.js";
import type {EngineOptions} from "./engine.js";
import {Helper, Helpers, type Letter, type Post, type Summons} from "./helpers.js";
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

function start(module: WebAssembly.Module, post: Post): Promise<Bridge> {
  return load({
    locateFile: () => "",
    instantiateWasm: (imports, receive) => WebAssembly.instantiate(module, imports).then(receive, fail),
    post,
    requestJob: () => jobs.port2.postMessage(null),
    warn: (message) => warnings.push(message),
    send: (bytes) => fill(new ArrayBuffer(bytes.length), bytes),
    lend,
  });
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

async function startEngine(): Promise<(message: Calls) => Promise<void>> {
  const module = await compile();
  const use = (work: (bridge: Bridge) => void) => void loading.then(work).catch(fail);
  const helpers = new Helpers(module, use);
  const loading = start(module, helpers);
  const bridge = await loading;
  jobs.port1.onmessage = () => use((bridge) => bridge.decode());
  let isExact = false;

  async function call({method, values}: Calls["calls"][number]): Promise<Outcome> {
    // An exact update would take the helpers' work back from them.
    while (method === "update" && isExact && (bridge.decode(), bridge.awaitsHelper())) {
      await helpers.answer();
    }
    const outcome = method === "open" ? open(bridge, values) : bridge[method](values);
    if (method === "start" && !outcome.error) {
      const {exact = false, memoryBudgetBytes} = values as EngineOptions;
      isExact = exact;
      // The budget leaves no room for the pictures that they would hold twice.
      bridge.setHelpers(memoryBudgetBytes ? 0 : Helpers.count);
    }
    return outcome;
  }

  return async ({calls, lists}) => {
    if (lists.length > 0) {
      spare = lists.reverse().map((buffer) => new WeakRef(buffer));
    }
    // The page asks again at once, for as long as it waits.
    if (calls.every(({method}) => method === "wait") && bridge.awaitsHelper()) {
      await helpers.answer();
    }
    const outcomes: Outcome[] = [];
    for (const each of calls) {
      outcomes.push(await call(each));
    }
    const news = bridge.gatherNews();
    postMessage({outcomes, news} satisfies Reply, {transfer: outgoing});
    outgoing = [];
  };
}

async function startHelper({module}: Summons): Promise<(letter: Letter) => void> {
  const helper = new Helper();
  const bridge = await start(module, helper);
  return (letter) => helper.serve(bridge, letter);
}

let role: Promise<(message: never) => void | Promise<void>> | undefined;
let turn: Promise<void> = Promise.resolve();

// The first message says what this worker is. Each is dealt with once the one before has been.
onmessage = ({data}: MessageEvent<Calls | Summons | Letter>) => {
  const started = (role ??= "module" in data ? startHelper(data) : startEngine());
  turn = turn
    .then(() => started)
    .then((take) => ("module" in data ? undefined : take(data as never)))
    .catch(fail);
};
