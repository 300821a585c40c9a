// Drives one page of Firefox. Each line of input is a step, and each line of output its outcome.
const { readFileSync, readdirSync, statSync } = require("node:fs");
const { join } = require("node:path");
const { createInterface } = require("node:readline");
const { setTimeout: pause } = require("node:timers/promises");
const puppeteer = require("puppeteer-core");

const [executablePath, downloads] = process.argv.slice(2);
const PATIENCE_MILLISECONDS = 60_000;
const extraPrefsFirefox = {
  "browser.download.alwaysOpenPanel": false,
  "browser.download.dir": downloads,
  "browser.download.folderList": 2,
  "pdfjs.disabled": true,
};

/** Until a download is whole, its file is empty, and its bytes go to another that ends in .part. */
async function saved(name) {
  const [file, end] = [join(downloads, name), Date.now() + PATIENCE_MILLISECONDS];
  const isArriving = () => readdirSync(downloads).some((each) => each.endsWith(".part"));
  while (!statSync(file, { throwIfNoEntry: false })?.size || isArriving()) {
    if (Date.now() > end) throw new Error(`the downloads are ${readdirSync(downloads)}`);
    await pause(50);
  }
  return readFileSync(file, "utf-8");
}

async function serve(browser) {
  const page = await browser.newPage();
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  page.setDefaultTimeout(PATIENCE_MILLISECONDS);
  await page.setViewport({ width: 1100, height: 800 });
  const steps = {
    goto: (address) => page.goto(address).then(() => {}),
    reload: () => page.reload().then(() => {}),
    click: (selector) => page.locator(selector).click(),
    fill: (selector, text) => page.locator(selector).fill(text),
    key: (key) => page.keyboard.press(key),
    evaluate: (source, value) => page.evaluate(`(${source})(${JSON.stringify(value)})`),
    wait_for_function: (source) => page.waitForFunction(`(${source})()`).then(() => {}),
    saved,
    errors: async () => errors.splice(0),
  };
  for await (const line of createInterface({ input: process.stdin })) {
    const [step, ...values] = JSON.parse(line);
    const outcome = await steps[step](...values).then(
      (value) => ({ value }),
      (fault) => ({ fault: `${fault}` }),
    );
    console.log(JSON.stringify(outcome));
  }
}

puppeteer
  .launch({ browser: "firefox", executablePath, extraPrefsFirefox })
  .then((browser) => serve(browser).finally(() => browser.close()));
