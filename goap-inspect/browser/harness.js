// Starts a game, and opens its page in headless Chromium.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after, test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { chromium } from "playwright-core";
import { roughen } from "./rough.js";

const PATIENCE_MILLISECONDS = 60_000;

const metadata = JSON.parse(execFileSync("cargo", ["metadata", "--no-deps", "--format-version=1"]));

export const which = (program) => execFileSync("which", [program], { encoding: "utf8" }).trim();

export const launch = () => chromium.launch({ executablePath: process.env.CHROMIUM ?? which("chromium") });

/** Returns a function that declares a test, of the page of a command line such as `hospital --inspect`. */
export async function pageTests() {
  const browser = await launch();
  after(() => browser.close());
  return (name, commandLine, look, viewport) => {
    const [example, ...flags] = Array.isArray(commandLine) ? commandLine : commandLine.split(" ");
    test(name, () => visit(browser, example, flags, look, viewport));
  };
}

const built = (name) => `${metadata.target_directory}/debug/${name === "goap" ? name : `examples/${name}`}`;

/** Records a command line such as `colony --ticks 300`, and returns the one that replays it. */
export function recorded(commandLine) {
  const [example, ...flags] = commandLine.split(" ");
  const folder = mkdtempSync(join(tmpdir(), "goap-"));
  after(() => rmSync(folder, { recursive: true }));
  execFileSync(built(example), [...flags, "--quiet", "--record", join(folder, "game.goaprec")]);
  return ["goap", "replay", join(folder, "game.goaprec")];
}

/** Goes to a tick of a recording. */
export async function goTo(page, tick) {
  await page.fill("#go-to", String(tick));
  await page.keyboard.press("Enter");
  await sees(page, "#tick", new RegExp(`^${tick.toLocaleString("en")}$`));
}

/** Runs `goap` or an example that has been built, and waits for the address that it prints. */
export async function start(example, flags) {
  const game = spawn(built(example), flags, {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const closed = once(game, "close");
  const url = await new Promise((resolve, reject) => {
    createInterface(game.stdout).on("line", (line) => line.match(/http:\/\/127\.0\.0\.1:\d+/)?.forEach(resolve));
    closed.then(() => reject(new Error(`${example} ended without an address`)), reject);
  });
  return { url, stop: () => game.kill("SIGKILL") && closed, signal: (name) => game.kill(name) };
}

/** Runs `look` on the page of a fresh game. A script error, a dialog or a request to elsewhere fails it. */
export async function visit(browser, example, flags, look, viewport = { width: 1366, height: 768 }) {
  const game = await start(example, flags);
  const page = await browser.newPage({ viewport });
  const faults = [];
  page.on("pageerror", (error) => faults.push(error));
  page.on("dialog", (dialog) => faults.push(dialog.message()));
  page.on(
    "console",
    (message) => /Content Security|Error:|status of 404/.test(message.text()) && faults.push(message.text()),
  );
  page.on("request", (request) => request.url().includes(game.url) || faults.push(request.url()));
  page.setDefaultTimeout(PATIENCE_MILLISECONDS);
  if (process.env.ROUGH) await roughen(page);
  try {
    await page.goto(game.url);
    await page.locator("#graph .card").first().waitFor();
    await look(page, game);
    assert.deepEqual(faults, []);
  } finally {
    await page.close();
    await game.stop();
  }
}

/** Waits until something that `selector` finds has `text` in it. */
export async function sees(page, selector, text) {
  await page
    .locator(selector, { hasText: text })
    .first()
    .waitFor()
    .catch(async () => assert.fail(`${selector} lacks ${text}: ${await page.locator(selector).allTextContents()}`));
}

/** Repeats `check` until it passes, since the page draws in its own time. */
export async function eventually(check) {
  for (const deadline = Date.now() + PATIENCE_MILLISECONDS; Date.now() < deadline; await setTimeout(50)) {
    try {
      return await check();
    } catch {}
  }
  return check();
}

/** Waits until what `selector` finds has just these texts. */
export const lists = (page, selector, expected) =>
  eventually(async () => assert.deepEqual(await texts(page, selector), expected));

/** The next view that the page gets. Its other requests, and those that it gives up, do not count. */
export async function nextView(page) {
  const read = (response) => response.json().catch(() => null);
  return read(await page.waitForResponse(async (response) => (await read(response))?.clock !== undefined));
}

/** Pauses the game, and returns the tick at which it has come to rest. */
export async function pause(page) {
  await page.click("#pause");
  await sees(page, "#status", "Paused");
  for (let last; ; ) {
    const { tick } = await nextView(page);
    if (tick === last) return tick;
    last = tick;
  }
}

export const texts = (page, selector) => page.locator(selector).allTextContents();

export const tickOf = async (page) => Number((await page.textContent("#tick")).replaceAll(",", ""));

/** Waits until the page shows `tick` or a later one. */
export async function reach(page, tick) {
  while ((await tickOf(page)) < tick) await page.waitForTimeout(50);
}

/** Waits until the page has drawn a view that it asked for after this call. */
export async function settle(page) {
  for (let views = 0; views < 3; views++) await nextView(page);
}

/** Whether all of what `selector` finds is within the box of `frame`. */
export async function isWithin(page, selector, frame) {
  const [inner, outer] = [await page.locator(selector).first().boundingBox(), await page.locator(frame).boundingBox()];
  const fits = (start, size) =>
    inner[start] >= outer[start] - 1 && inner[start] + inner[size] <= outer[start] + outer[size] + 1;
  return fits("x", "width") && fits("y", "height");
}

/** Chooses an agent by its whole name. */
export async function choose(page, name) {
  await page.locator(".agent b").getByText(name, { exact: true }).click();
  await sees(page, "#agent-name", new RegExp(`^${name}$`));
}
