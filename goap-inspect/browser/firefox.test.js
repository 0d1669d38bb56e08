// One walk through every panel in Firefox.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { firefox } from "playwright-core";
import { choose, eventually, sees, visit, which } from "./harness.js";

// This channel drives an ordinary Firefox, where the default needs Playwright's own build.
const executablePath = process.env.FIREFOX ?? which("firefox-esr");
const browser = await firefox.launch({ channel: "moz-firefox", executablePath });
after(() => browser.close());

test("the page works in Firefox", () =>
  visit(browser, "inspected", ["300"], async (page) => {
    await page.fill("#filter", "hunger == 40");
    await sees(page, "#agent-count", "3 of 300");
    await choose(page, "Cutter 140");
    await sees(page, "#goals .standing", "being pursued");
    await sees(page, "#events li", "planned for stock_up");
    await sees(page, "#lanes .actions span", "walk(Shop)");
    await sees(page, ".card.lit .name", "buy_axe");
    await eventually(async () =>
      assert.equal(await page.getAttribute("#map", "aria-label"), "Map of 300 agents and 2 targets"),
    );

    const fitted = await page.getAttribute("#drawing", "transform");
    await page.press("#graph", "+");
    assert.notEqual(await page.getAttribute("#drawing", "transform"), fitted);
    await page.press("#graph", "p");
    await sees(page, "#status", "Paused");

    await page.click("#what-if-tab");
    await page.getByLabel("Cost of gather").fill("abc");
    await sees(page, "#answer .error", 'not "abc"');
    await page.getByLabel("Cost of gather").fill("1");
    await sees(page, "#answer h3", "cost 10");
    await page.reload();
    await sees(page, "#what-if:not([hidden]) #answer h3", "cost 10");
  }));
