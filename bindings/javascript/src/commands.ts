// Reads a list as vsp_commands_copy wrote it in the worker, whose pointers have 32 bits.
import {RECORD_FLOATS} from "./device.js";
import type {Box} from "./types.js";

export const CommandType = {CREATE: 1, DESTROY: 2, UPLOAD: 3, DRAW: 4, MIPMAP: 5} as const;

const HEADER_WORDS = 4;
const COMMAND_WORDS = 40;

/** A vsp_command, with what it points to. */
export interface Command {
  type: number;
  texture: number;
  rect: Box;
  format: number;
  hasMipmaps: boolean;
  bytes: Uint8Array;
  pipeline: number;
  straightens: boolean;
  blend: number;
  records: Float32Array;
  textures: number[];
  matrix: Float32Array;
}

export function readCommands(list: ArrayBuffer): Command[] {
  const words = new Uint32Array(list);
  const [commands = 0, records = 0, length = 0] = words;
  const offsetOf = (pointer: number) => pointer && pointer - commands + 4 * HEADER_WORDS;
  return Array.from({length}, (_, index) => {
    const start = HEADER_WORDS + index * COMMAND_WORDS;
    const word = (at: number) => words[start + at] ?? 0;
    return {
      type: word(0),
      texture: word(1),
      rect: {x: word(2) | 0, y: word(3) | 0, width: word(4), height: word(5)},
      format: word(6),
      hasMipmaps: word(7) !== 0,
      bytes: new Uint8Array(list, offsetOf(word(8)), word(9) * word(10)),
      pipeline: word(12),
      straightens: word(13) !== 0,
      blend: word(14),
      records: new Float32Array(list, offsetOf(records) + 4 * RECORD_FLOATS * word(15), RECORD_FLOATS * word(16)),
      textures: Array.from({length: word(17)}, (_, unit) => word(18 + unit)),
      matrix: new Float32Array(list, 4 * (start + 26), 12),
    };
  });
}
