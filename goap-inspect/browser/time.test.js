// The timeline, and games that pause, stop and start again.

import assert from "node:assert/strict";
import { choose, pageTests, pause, reach, sees, settle, start, texts, tickOf } from "./harness.js";

const onPage = await pageTests();

onPage("a decision shows the change behind it, whatever events came between", "refuge --inspect", async (page) => {
  await choose(page, "survivor 2");
  await page.selectOption("#speed", "16");
  await reach(page, 1000);
  await pause(page);
  for (const showsAll of [false, true]) {
    await page.setChecked("#all-events", showsAll);
    const rows = (await texts(page, "#events li")).filter((row) => row.includes("safety: the goal is new"));
    assert.ok(rows.length > 0);
    for (const row of rows) assert.match(row, /raid false → true/);
  }
});

onPage("the timeline stands still under the pointer", "inspected", async (page) => {
  await choose(page, "Cutter 2");
  await sees(page, "#events li", "goal stock_up met");
  await page.hover("#events");
  await sees(page, "#timeline-note", "held");
  const before = await page.innerHTML("#timeline-body");
  await reach(page, (await tickOf(page)) + 20);
  assert.equal(await page.innerHTML("#timeline-body"), before);
  const row = page.locator("#events li.planned").first();
  const tick = await row.locator("time").textContent();
  await row.getByRole("button").click();
  await sees(page, "#what-if > p", `at tick ${tick}.`);
});

onPage("a game that asks should_tick is paused and stepped, by keys too", "foundry", async (page) => {
  assert.ok(await page.isHidden("#speed"));
  const tick = await pause(page);
  await settle(page);
  await sees(page, "#counters dd", new RegExp(`^${tick}$`));
  for (const [steps, control] of [
    [1, "#all-events"],
    [2, "#scope"],
  ]) {
    await page.press(control, ".");
    await sees(page, "#counters dd", new RegExp(`^${tick + steps}$`));
    await settle(page);
    assert.equal(await tickOf(page), tick + steps);
  }
  await page.press("#scope", "p");
  await sees(page, "#status", "Live");
  await page.press("#filter", "p");
  assert.equal(await page.inputValue("#filter"), "p");
});

onPage(
  "a stopped process is noticed, and its pause and the page's edits outlast it",
  "inspected",
  async (page, game) => {
    const tick = await pause(page);
    await page.click("#what-if-tab");
    await page.getByLabel("Cost of gather").fill("1");
    await sees(page, "#answer h3", "cost 10");
    game.signal("SIGSTOP");
    await sees(page, "#status", "not answering");
    // Longer than a pause lasts without a page.
    await page.waitForTimeout(6000);
    game.signal("SIGCONT");
    await sees(page, "#status", "Paused");
    await settle(page);
    assert.equal(await tickOf(page), tick);
    await sees(page, "#answer h3", "cost 10");
  },
);

onPage("a game that has ended is named as such, and the next one starts afresh", "inspected", async (page, game) => {
  await sees(page, "#legend", "well");
  await page.click("#what-if-tab");
  await sees(page, "#answer h3", "cost");
  await game.stop();
  await page.getByLabel("Cost of gather").fill("1");
  await sees(page, "#answer .error", "The game is not answering");
  const next = await start("foundry", [new URL(game.url).port]);
  try {
    await sees(page, "#legend", /^furnace$/);
    // The furnace is in the corner of this game's map, and of no larger one.
    const { width, height } = await page.locator("#map").boundingBox();
    const reach = Math.min(width, height) / 2 - 30;
    await page.hover("#map", { position: { x: width / 2 + reach, y: height / 2 + reach } });
    await sees(page, "#map-tip", "furnace");
  } finally {
    await next.stop();
  }
});

onPage("a game whose loop stands still is not called live", "inspected", async (page, game) => {
  // A tick now takes five seconds.
  await page.request.post(`${game.url}/api`, { data: { pace: { speed: 0.01 } } });
  await sees(page, "#status", /No tick for \d s/);
  await page.selectOption("#speed", "1");
  await sees(page, "#status", "Live");
});
