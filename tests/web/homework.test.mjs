import assert from "node:assert/strict";
import { after, test } from "node:test";
import { cli, exported, fileWith, launch, open, settle } from "./support.mjs";

const browser = await launch();
after(() => browser.close());

const lesson = fileWith(
  `format = 2
scene = "atwood"
settings = { m2 = 2, pulley_mass = 0 }
[[steps]]
question = "A mass of {m1} falls. How fast does it gain speed?"
vary = { m1 = "3:9:13" }
asks = "a@0"
[[steps]]
question = "The tensions are"
choices = ["<b>unequal", "equal"]
right = 2`,
  ".spinlab",
);

async function enter(page, field, text) {
  await page.fill(field, text);
  await page.press(field, "Enter");
  await settle(page);
}

async function verdictOf(page) {
  await page.getByText(/That is/).waitFor();
  return page.innerText("#verdict");
}

test("a student gets the variant of the key, and must commit before the run plays", async () => {
  const [, , question, , value] = cli("key", lesson, "--variants", "7").split("\n")[13].split(",");
  const page = await open(browser, exported(lesson));
  await enter(page, "#variant", "7");
  assert.equal(await page.innerText("#question"), question);
  await page.press("#figure", " ");
  await settle(page);
  assert.equal(await page.getAttribute("#forward", "aria-disabled"), "true");
  assert.ok(await page.isHidden("#value-m1"));
  assert.match(await page.innerText("#given"), /m2 = 2 kg/);
  await enter(page, "#guess", String(1.015 * value));
  assert.match(await verdictOf(page), /is right/);

  const again = await open(browser, `${await page.inputValue("#link")}&m1=2`);
  assert.equal(await again.innerText("#question"), question);
  await enter(again, "#guess", String(1.03 * value));
  assert.match(await verdictOf(again), /not right/);
  assert.deepEqual([...page.faults, ...again.faults], []);
});

test("a choice is judged, and its text stays text", async () => {
  const page = await open(browser, `${exported(lesson)}#step-2`);
  await page.click("#choice-1");
  assert.match(await verdictOf(page), /A\) <b>unequal.*not right/);
});
