// From 1, as vsp_error_code counts.
const LIBRARY_CODES = [
  "argument",
  "memory",
  "system",
  "not-webm",
  "unsupported",
  "damaged",
  "limit",
  "not-found",
  "timeout",
  "gl",
] as const;

export type ErrorCode = (typeof LIBRARY_CODES)[number] | "disposed";

/** Its message is the library's own: a sentence that names the cause and, where there is one, the way out. */
export class VspriteError extends Error {
  override readonly name = "VspriteError";

  constructor(
    readonly code: ErrorCode,
    message: string,
    options?: {cause?: unknown},
  ) {
    super(message, options);
  }
}

/** @internal */
export function libraryError(code: number, message: string): VspriteError {
  return new VspriteError(LIBRARY_CODES[code - 1] ?? "system", message);
}
