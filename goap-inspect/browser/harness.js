// Starts a game, and opens its page in headless Chromium.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

const metadata = JSON.parse(execFileSync("cargo", ["metadata", "--no-deps", "--format-version=1"]));

export const launch = () =>
  chromium.launch({
    executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
  });

/** Runs an example that has been built, and waits for the address that it prints. */
export async function start(example, flags) {
  const game = spawn(`${metadata.target_directory}/debug/examples/${example}`, flags, {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const closed = once(game, "close");
  const url = await new Promise((resolve, reject) => {
    createInterface(game.stdout).on("line", (line) => line.match(/http:\/\/127\.0\.0\.1:\d+/)?.forEach(resolve));
    closed.then(() => reject(new Error(`${example} ended without an address`)), reject);
  });
  return { url, stop: () => game.kill() && closed };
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

/** Pauses the game, and returns the tick at which it has come to rest. */
export async function pause(page) {
  await page.click("#pause");
  await sees(page, "#status", "Paused");
  for (let last; ; ) {
    const { tick } = await (await page.waitForResponse("**/api")).json().catch(() => ({}));
    if (tick !== undefined && tick === last) return tick;
    last = tick;
  }
}
