// Opens each of the games with --inspect.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { choose, eventually, launch, pause, sees, visit } from "./harness.js";

const browser = await launch();
after(() => browser.close());

for (const game of ["boat", "refuge", "hospital", "village", "orchard", "colony"]) {
  test(`${game} can be watched, paused and questioned`, () =>
    visit(browser, game, ["--inspect"], async (page) => {
      await sees(page, "#title", game);
      await sees(page, "#events li", /planned for|cannot plan/);
      await eventually(async () =>
        assert.match(await page.getAttribute("#map", "aria-label"), /^Map of [1-9]\d* agents and [1-9]\d* targets/),
      );
      await pause(page);
      await choose(page, await page.locator(".agent:not(.gone) b").last().textContent());
      await page.locator("#goals .standing").first().click();
      await sees(page, "#what-if[aria-busy=false] #answer h3", /answer|No plan|holds already/);
      assert.doesNotMatch(await page.textContent("#what-if"), /not counted/);
    }));
}

test("the hospital shows its queues", () =>
  visit(browser, "hospital", ["--inspect"], async (page) => {
    await sees(page, "#counters div", /waiting.*\d/);
    await sees(page, "#counters div", /beds.*\d/);
  }));
