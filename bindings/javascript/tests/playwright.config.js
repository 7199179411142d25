import {execFileSync} from "node:child_process";

const chromium = process.env.VSPRITE_CHROMIUM ?? "chromium";

export default {
  globalSetup: "./site.js",
  outputDir: "../../../build-javascript/results",
  reporter: [["list"], ["./summary.js"]],
  timeout: 180_000,
  expect: {timeout: 60_000},
  workers: 1,
  // A test with @once in its title needs Chromium's garbage collector or its stand-in for a sound device, or no browser.
  projects: [{name: "chromium"}, ...["firefox", "webkit"].map((name) => ({name, grepInvert: /@once/}))],
  use: {
    viewport: {width: 960, height: 640},
    launchOptions: {
      executablePath: execFileSync("sh", ["-c", 'command -v "$0"', chromium], {encoding: "utf8"}).trim(),
      args: [
        "--use-angle=swiftshader",
        "--enable-unsafe-swiftshader",
        "--disable-quic",
        "--no-proxy-server",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        "--js-flags=--expose-gc",
        "--autoplay-policy=no-user-gesture-required",
      ],
    },
  },
};
