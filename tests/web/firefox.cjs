// Plays a board and steps through a walkthrough in Firefox, and prints what the pages said.
const puppeteer = require("puppeteer-core");

const [executablePath, workbench, puzzle, walkthrough] = process.argv.slice(2);
const textOf = (page, selector) => page.$eval(selector, (element) => element.textContent);

async function visit(browser) {
  const seen = { errors: [] };
  const page = await browser.newPage();
  page.on("pageerror", (error) => seen.errors.push(error.message));
  await page.setViewport({ width: 1100, height: 800 });

  await page.goto(`${workbench}/static/icon.svg`);
  await page.evaluate((puzzle) => localStorage.setItem("cluesmith.in-play", puzzle), puzzle);
  await page.goto(workbench);
  await page.locator('#play [data-spot="r1c2"]').click();
  await page.keyboard.press("2");
  await page.waitForSelector('#play .sheet text[data-name="r1c2"]');
  await page.reload();
  await page.waitForSelector('#play .sheet text[data-name="r1c2"]');
  await page.locator('#play [data-do="hint"]').click();
  for (const label of ["Which rule?", "Show the move", "Write it in"]) {
    await page.locator(`#play .note ::-p-text(${label})`).click();
  }
  await page.waitForSelector('#play .note[data-mood="good"]');
  seen.play = await textOf(page, "#play .note h3");

  await page.goto(walkthrough);
  await page.waitForSelector("[aria-current]");
  await page.keyboard.press("End");
  seen.stop = await textOf(page, "[aria-current] b");
  seen.digits = await page.$$eval("#layers text[data-name]", (all) => all.length);
  return seen;
}

puppeteer.launch({ browser: "firefox", executablePath }).then(async (browser) => {
  try {
    console.log(JSON.stringify(await visit(browser)));
  } finally {
    await browser.close();
  }
});
