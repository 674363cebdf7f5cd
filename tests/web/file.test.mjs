// What the exported file holds, and what it must not.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { gunzipSync } from "node:zlib";
import { exported, fileWith, laptop, launch, open, root, runCli, settle, shipped } from "./support.mjs";

const browser = await launch();
after(() => browser.close());

const textOf = (address) => readFileSync(new URL(address), "utf8");

test("it is under 3 MB, with the notices of its libraries, even for an hour's run", () => {
  const html = textOf(exported("top", "--duration", "3600"));
  assert.ok(Buffer.byteLength(html) < 3e6);
  for (const name of ["Eigen", "uPlot", "mimalloc", "Bitstream", "Emscripten"]) assert.ok(html.includes(name), name);
});

test("it has a picture before any script runs", async () => {
  const page = await (await browser.newContext({ ...laptop, javaScriptEnabled: false })).newPage();
  await page.goto(exported("heavy_pulley"));
  assert.ok((await page.locator("#poster path").count()) > 5);
  assert.ok((await page.locator("#poster svg").boundingBox()).height > 300);
});

test("without answers it holds none, not the gallery's either, and no comments", () => {
  const gallery = join(root, "resources/gallery");
  const files = readdirSync(gallery, { recursive: true }).filter((name) => name.endsWith(".spinlab"));
  const secrets = [shipped("atwood"), ...files.map((name) => join(gallery, name))].flatMap((path) =>
    [...readFileSync(path, "utf8").matchAll(/^answer = "(.{20})|^# (.{20})/gm)].map((found) => found[1] ?? found[2]),
  );
  assert.ok(secrets.length > 50);
  const whole = (html) => html + gunzipSync(Buffer.from(html.match(/id="engine"[^>]*>([^<]+)/)[1], "base64"));
  assert.ok(textOf(exported(shipped("atwood"))).includes(secrets[0]));
  const html = whole(textOf(exported(shipped("atwood"), "--without-answers", "--language", "de")));
  assert.deepEqual(
    secrets.filter((secret) => html.includes(secret)),
    [],
  );
});

test("titles, questions and names stay text", async () => {
  const text = `</script></template></title><img src=x onerror="window.hit=1"> &amp; @spinlab:lesson@ <!--`;
  const quoted = JSON.stringify(text);
  const lesson = `format = 2
title = ${quoted}
[sliders]
m = { value = 1, range = [1, 2], label = ${quoted}, help = ${quoted} }
[parts]
ball = { kind = "disc", at = [0, 1], radius = 0.1, mass = "m", symbol = "<b>" }
[[steps]]
question = ${quoted}
answer = ${quoted}
`;
  const page = await open(browser, exported(fileWith(lesson, "spinlab")));
  for (const selector of ["#forward", "#forward", "#forces", "#plots", "#energy", "#momentum", "#theory"]) {
    await page.click(selector);
    await settle(page);
    assert.equal(await page.locator("img").count(), 0);
  }
  assert.equal(await page.title(), text);
  for (const selector of ["#title", "#question", "#answer", "label[for=value-m] .name"])
    assert.equal(await page.innerText(selector), text);
  assert.deepEqual(page.faults, []);
});

test("a step that asks for the map or the grain says so at export", async () => {
  const lesson = `format = 2
scene = "grain"
[[steps]]
question = "How rough?"
[[steps]]
question = "Where does it roll?"
scene = "incline"
panel = "map"
`;
  const out = fileWith("", "html");
  const { status, stderr } = runCli("page", fileWith(lesson, "spinlab"), "--out", out);
  assert.equal(status, 0);
  assert.match(stderr, /Step 1 is left out.*grain.*Step 2 .*Map/s);
  const page = await open(browser, `file://${out}`);
  assert.match(await page.innerText("#lesson"), /Where does it roll.*1\/1/s);
});
