// What a student does.

import assert from "node:assert/strict";
import { after, afterEach, test } from "node:test";
import axe from "axe-core";
import * as support from "./support.mjs";

const { assertSameTable, cli, downloaded, exported, fileWith, laptop, phone, settle, shipped } = support;
const browser = await support.launch();
after(() => browser.close());

const pages = [];
afterEach(async () => {
  for (const page of pages.splice(0)) {
    await page.context().close();
    assert.deepEqual(page.faults, []);
  }
});

async function open(address, device = laptop, own = browser) {
  const page = await support.open(own, address, device);
  pages.push(page);
  return page;
}

async function click(page, ...selectors) {
  for (const selector of selectors) {
    await page.click(selector);
    await settle(page);
  }
}

async function type(page, name, text) {
  await page.fill(`#value-${name}`, text);
  await page.keyboard.press("Enter");
  await settle(page);
}

/** Between shares of the element's width and height, by mouse or by finger. */
async function drag(page, selector, from, to, isTouch = false) {
  await page.locator(selector).evaluate((element) => element.scrollIntoView({ block: "end" }));
  const box = await page.locator(selector).boundingBox();
  const at = (share) => ({
    x: box.x + box.width * (from[0] + share * (to[0] - from[0])),
    y: box.y + box.height * (from[1] + share * (to[1] - from[1])),
  });
  const screen = await page.context().newCDPSession(page);
  const touch = (kind, ...touchPoints) => screen.send("Input.dispatchTouchEvent", { type: kind, touchPoints });
  if (!isTouch) await page.mouse.move(at(0).x, at(0).y);
  await (isTouch ? touch("touchStart", at(0)) : page.mouse.down());
  for (const place of [0.25, 0.5, 0.75, 1].map(at)) {
    await (isTouch ? touch("touchMove", place) : page.mouse.move(place.x, place.y));
    await settle(page);
  }
  await (isTouch ? touch("touchEnd") : page.mouse.up());
  await settle(page);
}

/** How many pixels of the figure on the screen are red, how many blue, and how far down those lie. */
async function colours(page) {
  const png = (await page.locator("#figure").screenshot()).toString("base64");
  return page.evaluate(async (packed) => {
    const image = await createImageBitmap(new Blob([Uint8Array.from(atob(packed), (sign) => sign.charCodeAt(0))]));
    const pen = new OffscreenCanvas(image.width, image.height).getContext("2d");
    pen.drawImage(image, 0, 0);
    const { data } = pen.getImageData(0, 0, image.width, image.height);
    const counts = { red: 0, blue: 0, blueDepth: 0 };
    for (let i = 0; i < data.length; i += 4) {
      if (data[i] > 160 && data[i + 1] < 70 && data[i + 2] < 70) ++counts.red;
      if (data[i] < 70 && data[i + 1] < 120 && data[i + 2] > 160) {
        ++counts.blue;
        counts.blueDepth += (i / data.length - counts.blueDepth) / counts.blue;
      }
    }
    return counts;
  }, png);
}

const spoken = (page) => page.getAttribute("#figure", "aria-label");
const skidding = ["sphere", ...["v0x=2", "v0y=0", "spin=0"].flatMap((setting) => ["--set", setting])];

for (const [name, device] of Object.entries({ laptop, phone })) {
  test(`on a ${name}, more friction turns the track from red to blue, and the table is that run's`, async () => {
    const page = await open(exported(...skidding, "--set", "mu=0.02"), device);
    const before = await colours(page);
    await drag(page, "#slider-mu", [0.07, 0.5], [0.7, 0.5], device.hasTouch);
    const mu = Number(await page.inputValue("#value-mu"));
    assert.ok(mu > 0.25, `μ is ${mu}`);
    const now = await colours(page);
    assert.ok(now.red < before.red && now.blue > before.blue, JSON.stringify([before, now]));
    // A solid ball rolls from 2 v / (7 μ g) on, with five sevenths of its speed.
    assert.match(
      await page.innerText("#results"),
      new RegExp(`${(4 / (7 * mu * 9.81)).toPrecision(3)} s.*1.43 m/s`, "s"),
    );
    assertSameTable(await downloaded(page), cli("run", ...skidding, "--set", `mu=${mu}`));
  });

  test(`on a ${name}, a pad sets the launch, and a drag orbits until the action is framed again`, async () => {
    const page = await open(exported("sphere"), device);
    await drag(page, "#pad-v0x", [0.5, 0.5], [0.75, 0.5], device.hasTouch);
    assert.ok(Number(await page.inputValue("#value-v0x")) > 1);
    assert.equal(await page.inputValue("#value-v0y"), "0");
    const { blueDepth } = await colours(page);
    const shift = async () => Math.abs((await colours(page)).blueDepth - blueDepth);
    await drag(page, "#figure", [0.5, 0.3], [0.8, 0.5], device.hasTouch);
    assert.ok((await shift()) > 0.03);
    await click(page, "#frame");
    assert.ok((await shift()) < 0.01);
  });

  for (const language of ["en", "de"]) {
    test(`on a ${name} in ${language}, every panel fits and passes axe`, async () => {
      const page = await open(exported("sphere", "--language", language), device);
      await page.evaluate(axe.source);
      await click(page, "#more summary");
      for (const panel of ["#plots", "#energy", "#momentum", "#theory"]) {
        await click(page, panel);
        assert.ok((await page.innerText("#panel")).length > 30);
        const { violations } = await page.evaluate(() => window.axe.run());
        assert.deepEqual(
          violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
          [],
        );
        assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= device.viewport.width);
      }
      assert.equal(await page.inputValue("#value-beta"), language === "de" ? "2,5" : "2.5");
      assert.equal(await page.innerText("#forces"), language === "de" ? "Kräfte" : "Forces");
    });
  }
}

test("a step asks, plays and explains, and gives nothing away before", async () => {
  const page = await open(`${exported(shipped("atwood"))}#step-2`);
  assert.match(await page.innerText("#words"), /^The pulley is now a disc[^.]*\. Are[^?]*\?\s*$/);
  await click(page, "#theory");
  assert.doesNotMatch((await page.innerText("main")) + (await spoken(page)), /26\.5|0\.98|1\.11/);
  assert.ok(await page.isDisabled("#download"));
  await click(page, "#theory", "#forward");
  await page.getByText("1.11 s").waitFor();
  assert.doesNotMatch(await page.innerText("#words"), /26\.5/);
  await click(page, "#forward");
  assert.match(await page.innerText("#words"), /T1 = 26\.5 N/);
  // The step opens the plots, with the step before as a ghost.
  assert.match(await page.innerText("#panel"), /M = 0 kg/);
  await type(page, "m1", "4");
  assert.match(await page.innerText("#words"), /other settings/);
  await click(page, "#words button", "#back", "#back");
  assert.match(await page.innerText("#lesson"), /23\.5 N.*1\/4/s);
});

test("a lesson goes from scene to scene", async () => {
  const page = await open(exported(shipped("inertia")));
  assert.equal(await page.locator("#slider-angle").count(), 1);
  await click(page, ...Array(6).fill("#forward"));
  assert.equal(await page.inputValue("#value-pulley_mass"), "10");
  await click(page, "#forward", "#forward");
  assertSameTable(await downloaded(page), cli("run", shipped("inertia"), "--step", "3"));
});

test("a finger that scrolls across a slider leaves it alone, and a tap moves it", async () => {
  const page = await open(exported("atwood"), phone);
  const before = await page.inputValue("#value-m1");
  await page.locator("#slider-m1").scrollIntoViewIfNeeded();
  const { x, y, width, height } = await page.locator("#slider-m1").boundingBox();
  const screen = await page.context().newCDPSession(page);
  for (const [type, rise] of [
    ["touchStart", 0],
    ["touchMove", 20],
    ["touchMove", 40],
    ["touchMove", 60],
    ["touchEnd"],
  ]) {
    const touchPoints = rise === undefined ? [] : [{ x: x + 0.9 * width, y: y + height / 2 - rise }];
    await screen.send("Input.dispatchTouchEvent", { type, touchPoints });
    await settle(page);
  }
  assert.equal(await page.inputValue("#value-m1"), before);
  await page.tap("#slider-m1", { position: { x: 0.9 * width, y: height / 2 } });
  await settle(page);
  assert.ok(Number(await page.inputValue("#value-m1")) > Number(before));
});

test("no ghost can be made of a run that is still a question, and a clicker plays it", async () => {
  const page = await open(exported(shipped("atwood")));
  assert.ok(await page.isDisabled("#pin"));
  await page.keyboard.press("PageDown");
  await page.locator("#pin:enabled").waitFor();
});

test("it can be used by keys alone", async () => {
  const page = await open(exported("sphere"));
  const tabTo = async (id) => {
    for (let i = 0; (await page.evaluate(() => document.activeElement.id)) !== id; ++i) {
      assert.ok(i < 60, `Tab never reaches ${id}`);
      await page.keyboard.press("Tab");
    }
  };
  const press = async (id, ...keys) => {
    await tabTo(id);
    for (const key of keys) await page.keyboard.press(key);
    await settle(page);
  };
  await press("time", "End");
  assert.match(await spoken(page), /t = 4\.00 s, rolling/);
  await press("slider-beta", "ArrowLeft", "ArrowLeft", "ArrowLeft");
  assert.ok(Number(await page.getAttribute("#slider-beta", "aria-valuetext")) < 2.48);
  await press("pad-v0x", "ArrowRight");
  assert.ok(Number(await page.inputValue("#value-v0x")) > 0.6);
});

test("a refused number is explained, and the run stays", async () => {
  const page = await open(exported("atwood"));
  await type(page, "m1", "-3");
  assert.match(await page.innerText("#problem-m1"), /must be/);
  assert.equal(await page.inputValue("#value-m1"), "3");
  await type(page, "m1", "7/2 kg");
  assert.equal(await page.inputValue("#value-m1"), "3.5");
  assert.equal(await page.innerText("#problem-m1"), "");
});

test("a link keeps the values, and a wrong one says why", async () => {
  const address = exported("atwood");
  const page = await open(address);
  await type(page, "m1", "4.125");
  await page.waitForURL(/#m1=4\.125$/);
  assert.equal(await (await open(page.url())).inputValue("#value-m1"), "4.125");
  const wrong = await open(`${address}#m7=1`);
  assert.match(await wrong.innerText("#problem"), /link does not fit.*m7/);
  assert.equal(await wrong.inputValue("#value-m1"), "3");
});

test("it plays from a web space and in a sandboxed frame, and asks for nothing else", async () => {
  const { asked, addressOf } = await support.webSpace();
  const address = addressOf(exported("heavy_pulley"));
  const page = await open(address);
  assert.deepEqual(asked, [new URL(address).pathname]);
  const frame = `<iframe src="${address}" sandbox="allow-scripts allow-downloads" width="900" height="600"></iframe>`;
  await page.goto(addressOf(fileWith(`<link rel="icon" href="data:,">${frame}`, "html")));
  const inner = page.frameLocator("iframe");
  await inner.locator("#value-m2").fill("2");
  await inner.locator("#play").click();
  await inner.locator("#figure:not([aria-label*='0.000 s'])").waitFor();
  const [file] = await Promise.all([page.waitForEvent("download"), inner.locator("#download").click()]);
  assert.equal(file.suggestedFilename(), "heavy_pulley.csv");
  assert.match(await inner.locator("#link").inputValue(), /#m2=2$/);
});

test("a long run leaves the page alive, and is given up for the next one", async () => {
  const page = await open(exported("double_pendulum"));
  await click(page, "#forces", "#more summary");
  await page.fill("#value-duration", "3600");
  await page.keyboard.press("Enter");
  await page.locator("#working").waitFor();
  await type(page, "duration", "2");
  assert.equal(await page.getAttribute("#forces", "aria-pressed"), "true");
  assertSameTable(await downloaded(page), cli("run", "double_pendulum", "--duration", "2"), 1);
});

test("without WebGL a flat figure is the same, and a spatial one is an outline that says why", async () => {
  const plain = await support.launch("--disable-3d-apis");
  try {
    const flat = exported("ladder");
    const page = await support.open(plain, flat);
    assert.deepEqual(await colours(page), await colours(await open(flat)));
    assert.equal(await page.innerText("#outline"), "");
    const spatial = await support.open(plain, exported("sphere"));
    assert.match(await spatial.innerText("#outline"), /no WebGL/);
    assert.ok((await colours(spatial)).blue > 1000);
  } finally {
    await plain.close();
  }
});
