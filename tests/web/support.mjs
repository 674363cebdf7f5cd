// A page in real Chromium, and spinlab-cli beside it.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { basename, delimiter, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const phone = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true, deviceScaleFactor: 2 };
export const laptop = { viewport: { width: 1366, height: 768 } };

const program = join(process.env.SPINLAB_PROGRAM_DIR ?? join(root, "build/bin"), "spinlab-cli");
const folder = mkdtempSync(join(tmpdir(), "spinlab-"));
process.on("exit", () => rmSync(folder, { recursive: true }));
let files = 0;

export function runCli(...words) {
  return spawnSync(program, words, { encoding: "utf8", maxBuffer: 1e9 });
}

export function cli(...words) {
  const { status, stdout, stderr } = runCli(...words);
  assert.equal(status, 0, stderr);
  return stdout;
}

export function fileWith(text, ending) {
  const path = join(folder, `${++files}.${ending}`);
  writeFileSync(path, text);
  return path;
}

export function shipped(name) {
  return join(root, "resources/lessons", `${name}.spinlab`);
}

/** Returns the address of the file. */
export function exported(...words) {
  const path = fileWith("", "html");
  cli("page", ...words, "--out", path);
  return pathToFileURL(path).href;
}

/** Serves the files on the loopback address, as a plain web space would, and notes what it is asked for. */
export async function webSpace() {
  const asked = [];
  const server = createServer(({ url }, response) => {
    asked.push(url);
    const path = join(folder, basename(url));
    response.writeHead(existsSync(path) ? 200 : 404, { "Content-Type": "text/html" });
    response.end(existsSync(path) ? readFileSync(path) : "");
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  server.unref();
  return { asked, addressOf: (file) => `http://127.0.0.1:${server.address().port}/${basename(file)}` };
}

export function launch(...flags) {
  const found = process.env.PATH.split(delimiter).map((place) => join(place, "chromium"));
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? found.find(existsSync),
    args: ["--enable-unsafe-swiftshader", "--disable-quic", ...flags],
  });
}

/** Until the player has answered all that it has been told, and that is painted. */
export async function settle(page) {
  const isIdle = async () => {
    const deadline = performance.now() + 60_000;
    for (let frames = 0; frames < 3; ) {
      if (performance.now() > deadline) throw new Error(`no answer. ${document.getElementById("problem").textContent}`);
      await new Promise(requestAnimationFrame);
      frames = document.body.matches(".busy, .starting") ? 0 : frames + 1;
    }
  };
  await page.evaluate(isIdle);
}

/** Errors of its scripts and requests for anything but itself are collected in `page.faults`. */
export async function open(browser, address, device = laptop) {
  const page = await (await browser.newContext(device)).newPage();
  page.setDefaultTimeout(60_000);
  page.faults = [];
  page.on("pageerror", (error) => page.faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && page.faults.push(message.text()));
  page.on("request", (request) => {
    if (!request.isNavigationRequest() && !request.url().startsWith("blob:")) page.faults.push(request.url());
  });
  await page.goto(address);
  await settle(page);
  return page;
}

export function movingScenes() {
  const names = [...cli("list").matchAll(/^\s*([a-z_0-9]+) {2,}/gm)].map(([, name]) => name);
  assert.ok(names.length > 50);
  return names.filter((name) => name !== "grain");
}

export async function downloaded(page, button = "#download") {
  const [file] = await Promise.all([page.waitForEvent("download"), page.click(button)]);
  return readFileSync(await file.path(), "utf8");
}

/** Up to this time, numbers agree to 1e-9, or to that share of the largest in their column if it is above 1. */
export function assertSameTable(actual, expected, until = Number.POSITIVE_INFINITY) {
  const [[head, ...rows], [expectedHead, ...expectedRows]] = [actual, expected].map((text) =>
    text
      .trim()
      .split(/\r?\n/)
      .map((line) => line.split(",")),
  );
  assert.deepEqual(head, expectedHead);
  assert.equal(rows.length, expectedRows.length);
  head.forEach((name, column) => {
    const size = expectedRows.reduce((most, row) => Math.max(most, Math.abs(Number(row[column])) || 0), 1);
    expectedRows.forEach((row, i) => {
      const [cell, wanted] = [rows[i][column], row[column]];
      const agrees = cell === wanted || (cell !== "" && wanted !== "" && Math.abs(cell - wanted) <= 1e-9 * size);
      assert.ok(agrees || Number(row[0]) > until, `${name} at ${row[0]} s is ${cell}, not ${wanted}`);
    });
  });
}
