// Runs code in the system's Firefox and WebKit, which Playwright cannot drive. The browser is only pointed at a page,
// which asks its server what to do, does that, and loads anew.
import {spawn} from "node:child_process";
import {once} from "node:events";
import fs from "node:fs";
import path from "node:path";
import {json} from "node:stream/consumers";
import {inSite, serve} from "./site.js";

const FIREFOX_SETTINGS = {
  "webgl.force-enabled": true,
  "media.autoplay.default": 0,
  "browser.aboutwelcome.enabled": false,
  "datareporting.policy.dataSubmissionEnabled": false,
  "termsofuse.bypassNotification": true,
};

/** Its own traffic goes to the test's server as a proxy, and so nowhere. */
function firefox(home, {port}) {
  const proxy = {type: 1, http: "127.0.0.1", http_port: Number(port), ssl: "127.0.0.1", ssl_port: Number(port)};
  const settings = [
    ...Object.entries({...FIREFOX_SETTINGS, "network.dns.disabled": true, "network.proxy.failover_direct": false}),
    ...Object.entries(proxy).map(([name, value]) => [`network.proxy.${name}`, value]),
  ];
  const lines = settings.map((setting) => `user_pref(${JSON.stringify(setting).slice(1, -1)});\n`);
  fs.writeFileSync(path.join(home, "user.js"), lines.join(""));
  return ["firefox-esr", "--no-remote", "--profile", home, "--width", "480", "--height", "360"];
}

function webkit() {
  const program = fs
    .readdirSync("/usr/lib")
    .flatMap((folder) => ["4.1", "4.0"].map((version) => `/usr/lib/${folder}/webkit2gtk-${version}/MiniBrowser`))
    .find(fs.existsSync);
  return [program ?? "MiniBrowser", "--autoplay-policy=allow", "--geometry=480x360"];
}

const PAGE = `<!doctype html><link rel="icon" href="data:,"><body><script type="module">
  const faults = [];
  addEventListener("error", ({message}) => faults.push(message));
  addEventListener("unhandledrejection", ({reason}) => faults.push(String(reason)));
  const code = await (await fetch("/order", {method: "POST"})).text();
  const outcome = await (0, eval)(code).then((value) => ({value}), (error) => ({error: error + "\\n" + error?.stack}));
  await fetch("/outcome", {method: "POST", body: JSON.stringify({...outcome, faults})});
  location.reload();
</script>`;

/** Gives `evaluate`, whose code must come to a promise of what JSON can hold, and `close`. */
export async function launch(name) {
  const home = fs.mkdtempSync(inSite(`${name}-`));
  const events = new EventTarget();
  const tell = (type, detail) => events.dispatchEvent(new CustomEvent(type, {detail}));
  const next = async (type) => (await Promise.race([once(events, type), ended]))[0].detail;
  const server = await serve(
    {},
    {
      "/orders.html": (_, response) => response.setHeader("Content-Type", "text/html").end(PAGE),
      "/order": (_, response) => tell("order", response),
      "/outcome": async (request, response) => tell("outcome", {...(await json(request)), response}),
    },
  );
  const words = {firefox, webkit}[name](home, new URL(server.url));
  // Both need a display for WebGL. The whole group of processes is ended together.
  const child = spawn("xvfb-run", ["--auto-servernum", ...words, `${server.url}orders.html`], {
    detached: true,
    stdio: ["ignore", "ignore", "pipe"],
    env: {PATH: process.env.PATH, HOME: home, TMPDIR: home, LIBGL_ALWAYS_SOFTWARE: "1"},
  });
  let complaints = "";
  child.stderr.on("data", (text) => (complaints += text));
  const ended = once(child, "exit").then(() => Promise.reject(new Error(`${name} has ended:\n${complaints}`)));
  ended.catch(() => {});
  let asking = next("order");
  return {
    async evaluate(code) {
      (await asking).end(code);
      const {response, ...outcome} = await next("outcome");
      asking = next("order");
      asking.catch(() => {});
      response.end();
      return outcome;
    },
    async close() {
      if (child.exitCode === null) {
        process.kill(-child.pid, "SIGTERM");
      }
      await ended.catch(() => {});
      server.close();
    },
  };
}
