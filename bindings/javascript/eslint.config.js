// For all of the project's JavaScript and TypeScript. tools/lint runs it from the top folder.
import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default [
  js.configs.recommended,
  {languageOptions: {globals: globals.browser}, rules: {curly: "error", eqeqeq: "error", "prefer-const": "error"}},
  {files: ["samples/web/*.js", "tests/targets/*.js"], languageOptions: {sourceType: "script"}},
  {
    files: ["bindings/javascript/tests/*.js", "bindings/javascript/race/race.js"],
    languageOptions: {globals: globals.node},
  },
  ...typescript.configs.recommended.map((config) => ({...config, files: ["**/*.ts"]})),
];
