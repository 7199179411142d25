// Refuses what the compiler would have refused, for pages that use none. Nothing else guards the bridge.
import {VspriteError} from "./error.js";

export type Rule = readonly [wanted: string, accepts: (value: unknown) => boolean];
export type Rules<Options> = {readonly [Name in keyof Options]-?: Rule};

function numeric(wanted: string, accepts: (value: number) => boolean): Rule {
  return [wanted, (value) => typeof value === "number" && accepts(value)];
}

export const FLAG: Rule = ["true or false", (value) => typeof value === "boolean"];
export const NAME: Rule = ["a string with no NUL", (value) => typeof value === "string" && !value.includes("\0")];
export const LIST: Rule = ["an array", Array.isArray];
export const NUMBER = numeric("a finite number", Number.isFinite);
export const AMOUNT = numeric("a finite number, 0 or more", (value) => Number.isFinite(value) && value >= 0);
export const WHOLE = numeric("a whole number", Number.isInteger);
export const CLOCK = numeric("a whole number from 0 to 31", (value) => value === (value & 31));
export const LOOPS = numeric(
  "a whole number from 1, or Infinity",
  (value) => value >= 1 && Math.floor(value) === value,
);

export const LANGUAGES: Rule = [
  "a language, an array of them, or null",
  (value) => value === null || [value].flat().every(NAME[1]),
];

export function check(name: string, value: unknown, [wanted, accepts]: Rule): void {
  if (!accepts(value)) {
    const shown = typeof value === "string" ? JSON.stringify(value) : String(value);
    throw new VspriteError("argument", `${name} must be ${wanted}, not ${shown}`);
  }
}

export function checkOptions<Options extends object>(
  options: Options,
  rules: Rules<Options>,
  required: readonly (keyof Options)[] = [],
): void {
  check("the options", options, ["an object", (value) => typeof value === "object" && value !== null]);
  const names = Object.keys(rules) as (keyof Options & string)[];
  const unknown = Object.keys(options).find((name) => !Object.hasOwn(rules, name));
  if (unknown !== undefined) {
    throw new VspriteError("argument", `there is no option "${unknown}"; there are: ${names.join(", ")}`);
  }
  for (const name of names) {
    if (required.includes(name) || options[name] !== undefined) {
      check(name, options[name], rules[name]);
    }
  }
}
