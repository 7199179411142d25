import {test as base, expect} from "@playwright/test";
import {launch} from "./browsers.js";

export {expect};

const isChromium = ({project}) => project.name === "chromium";

export const test = base.extend({
  baseURL: process.env.VSPRITE_ADDRESS,

  browser: [
    async ({playwright, launchOptions}, use, info) => {
      const browser = await (isChromium(info) ? playwright.chromium.launch(launchOptions) : launch(info.project.name));
      await use(browser);
      await browser.close();
    },
    {scope: "worker"},
  ],

  // Chromium's page. Any uncaught error, unhandled rejection, dialog or WebGL warning fails the test.
  tab: async ({browser}, use, info) => {
    const context = isChromium(info) ? await browser.newContext() : undefined;
    const page = await context?.newPage();
    const faults = [];
    page?.on("pageerror", (error) => faults.push(error.message));
    page?.on("dialog", (dialog) => faults.push(dialog.message()) && dialog.dismiss());
    page?.on("console", (message) => /INVALID_/.test(message.text()) && faults.push(message.text()));
    await use(page);
    await context?.close();
    expect(faults).toEqual([]);
  },

  page: async ({tab}, use, info) => {
    info.skip(!tab, "it needs Playwright's hold on the browser");
    await use(tab);
  },

  // Runs a function in a blank page of any browser. It gets what page.js exports, and one value.
  run: async ({browser, tab}, use) => {
    await tab?.goto("blank.html");
    await use(async (work, value) => {
      const code = `import("/page.js").then((tools) => (${work})(tools, ${JSON.stringify(value)}))`;
      if (tab) {
        return tab.evaluate(code);
      }
      const outcome = await browser.evaluate(code);
      expect([outcome.error, ...outcome.faults]).toEqual([undefined]);
      return outcome.value;
    });
  },
});
