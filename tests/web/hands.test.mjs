import assert from "node:assert/strict";
import { after, test } from "node:test";
import { downloaded, exported, launch, open, settle } from "./support.mjs";

const browser = await launch();
after(() => browser.close());

async function choose(page, entry) {
  await page.click(`[id="hand-${entry}"]`);
  await settle(page);
}

test("a flick by the keys is kept in the link, moved on the time line and undone", async () => {
  const page = await open(browser, exported("pendulum"));
  await page.locator("#time").fill("80");
  await settle(page);
  await page.press("#figure", "Alt+ArrowRight");
  await settle(page);
  const link = await page.inputValue("#link");
  assert.match(decodeURIComponent(link), /pushed=.*blow.*time\+=\+4\b/);
  const other = await open(browser, link);
  assert.equal(await downloaded(other), await downloaded(page));

  await page.locator(".blow").scrollIntoViewIfNeeded();
  const { x, y } = await page.locator(".blow").boundingBox();
  await page.mouse.move(x + 14, y + 12);
  await page.mouse.down();
  await page.mouse.move(x + 114, y + 12, { steps: 4 });
  await page.mouse.up();
  await settle(page);
  assert.notEqual(await page.inputValue("#link"), link);
  await page.keyboard.press("Control+z");
  await settle(page);
  assert.equal(await page.inputValue("#link"), link);
  assert.deepEqual(page.faults, []);
});

test("a formula is plotted, and cursors and marks read it", async () => {
  const page = await open(browser, exported("pendulum"));
  await page.click("#hands > summary");
  await page.fill("#formula", "bob_q");
  await page.press("#formula", "Enter");
  await settle(page);
  assert.match(await page.textContent("#problem"), /no column/);
  await page.fill("#formula", "2*bob_x");
  await page.press("#formula", "Enter");
  await settle(page);
  await choose(page, "mark_period_2*bob_x");
  assert.match(await page.textContent("#results"), /period of 2\*bob.*1\.56\d s/);
  await choose(page, "cursors");
  await choose(page, "velocity");
  assert.match(await page.textContent("#panel"), /Δt = 5\.000 s/);
  await page.hover(".chart");
  assert.match(await page.textContent(".values"), /t = /);
  assert.deepEqual(page.faults, []);
});
