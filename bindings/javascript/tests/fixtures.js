import {test as base, expect} from "@playwright/test";

export {expect};

export const test = base.extend({
  baseURL: process.env.VSPRITE_ADDRESS,

  // Any uncaught error, unhandled rejection, dialog or WebGL warning fails the test.
  page: async ({page}, use) => {
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("dialog", (dialog) => faults.push(dialog.message()) && dialog.dismiss());
    page.on("console", (message) => /INVALID_/.test(message.text()) && faults.push(message.text()));
    await use(page);
    expect(faults).toEqual([]);
  },

  // Runs a function in a blank page. It gets what page.js exports, and one value.
  run: async ({page}, use) => {
    await page.goto("blank.html");
    await use((work, value) =>
      page.evaluate(`import("/page.js").then((tools) => (${work})(tools, ${JSON.stringify(value)}))`),
    );
  },
});
