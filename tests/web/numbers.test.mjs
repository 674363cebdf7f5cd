// The page's engine against the native one.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { assertSameTable, cli, downloaded, exported, launch, movingScenes, open } from "./support.mjs";

const browser = await launch();
after(() => browser.close());

// Rounding grows in these, so they are compared over their first second.
const chaotic = ["double_pendulum"];

for (const scene of movingScenes()) {
  test(`${scene} downloads the table of spinlab-cli`, async () => {
    const page = await open(browser, exported(scene));
    assertSameTable(await downloaded(page), cli("run", scene), chaotic.includes(scene) ? 1 : Number.POSITIVE_INFINITY);
    assert.deepEqual(page.faults, []);
    await page.context().close();
  });
}
