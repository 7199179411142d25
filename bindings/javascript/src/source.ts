// Whatever a clip comes from, as a Blob: the browser keeps that off the page's thread, and a worker can read any
// part of it.
import {VspriteError} from "./error.js";

/** An address to fetch, a response, a Blob or File, or the file's bytes. */
export type Source = string | URL | Response | Blob | ArrayBuffer | ArrayBufferView;

/** Bytes are copied this many at a time, with the page running in between. */
const PIECE_BYTES = 4 << 20;

async function download(from: string | URL | Response): Promise<Blob> {
  try {
    const response = from instanceof Response ? from : await fetch(from);
    if (!response.ok) {
      throw new Error(`the server answered ${response.status}`);
    }
    return await response.blob();
  } catch (cause) {
    const reason = cause instanceof Error ? cause.message : String(cause);
    throw new VspriteError("system", `${nameOf(from)} could not be downloaded: ${reason}`, {cause});
  }
}

async function copy(bytes: Uint8Array): Promise<Blob> {
  const pieces: Blob[] = [];
  for (let start = 0; start < bytes.length; start += PIECE_BYTES) {
    if (start > 0) {
      await new Promise((resolve) => setTimeout(resolve));
    }
    pieces.push(new Blob([bytes.slice(start, start + PIECE_BYTES)]));
  }
  return new Blob(pieces);
}

/** @internal */
export function nameOf(source: Source): string {
  const address = source instanceof Response ? source.url : source instanceof URL ? source.href : source;
  const name = address instanceof File ? address.name : address;
  return typeof name === "string" && name && !name.startsWith("data:") ? name : "the clip";
}

/** @internal */
export async function toBlob(source: Source): Promise<Blob> {
  if (source instanceof Blob) {
    return source;
  }
  if (typeof source === "string" || source instanceof URL || source instanceof Response) {
    return download(source);
  }
  if (ArrayBuffer.isView(source)) {
    return copy(new Uint8Array(source.buffer, source.byteOffset, source.byteLength));
  }
  if (source instanceof ArrayBuffer) {
    return copy(new Uint8Array(source));
  }
  throw new VspriteError("argument", `a clip comes from a URL, a Response, a Blob or bytes, not ${String(source)}`);
}
