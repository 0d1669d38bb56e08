// Clicks through each panel, on the game in tests/examples/inspected.rs.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, test } from "node:test";
import { eventually, launch, lists, pause, sees, start, visit } from "./harness.js";

const MARKUP = "<img src=x onerror=alert(1)>";

const browser = await launch();
after(() => browser.close());

const onPage = (name, look, agents = "3") => test(name, () => visit(browser, "inspected", [agents], look));
const texts = (page, selector) => page.locator(selector).allTextContents();

onPage("an agent's goal, plan, step and facts are shown", async (page) => {
  await sees(page, "#plan h3", "Plan for stock_up");
  const steps = ["walk(Shop)", "buy_axe", "walk(Forest)", "chop", "chop", "chop", "walk(Home)"];
  await lists(page, "#plan li code", steps);
  await sees(page, "#plan .current", "acting");
  await sees(page, "#facts .fact", "gold8");
  await sees(page, "#goals .standing", "already satisfied");
  await page.click(".agent:has-text('Cutter 2')");
  await sees(page, "#facts .fact", "has_axetrue");
});

onPage("names from the game stay text", async (page) => {
  for (const place of ["#title", "#counters dt", "#counters dd", ".agent b", "#agent-name"]) {
    await sees(page, place, MARKUP);
  }
  await page.click("#what-if-tab");
  await sees(page, "#what-if p", MARKUP);
  assert.equal(await page.locator("img").count(), 0);
});

onPage(
  "the filter and the list work with 10,000 agents",
  async (page) => {
    await sees(page, "#agent-count", "10,000");
    assert.ok((await page.locator(".agent").count()) <= 100);
    await page.locator("#agent-scroll").evaluate((list) => list.scrollTo(0, list.scrollHeight));
    await page.click(".agent:has-text('Cutter 9999')");
    await sees(page, "#facts .fact", "sensed99");
    await page.fill("#filter", "hunger == 40");
    await page.click(".agent:has-text('Cutter 140')");
    await sees(page, "#goals .standing", "waits for hunger > 60");
    await page.fill("#filter", "Hunger >= 98");
    await sees(page, "#agent-count", /^200 of 10,000/);
    await page.fill("#filter", "hungr > 1");
    await sees(page, "#filter-error", "there is no fact hungr");
    await page.click("#census button:has-text('fed')");
    await sees(page, "#agent-count", /^3,900 of/);
  },
  "10000",
);

onPage("the graph colours conditions, lights the plan, zooms and exports", async (page) => {
  const lit = ["buy_axe", "chop", "stock_up", "walk(Forest)", "walk(Home)", "walk(Shop)"];
  await eventually(async () => assert.deepEqual((await texts(page, ".card.lit .name")).sort(), lit));
  const chop = page.locator(".card", { has: page.locator(".name", { hasText: "chop" }) });
  await eventually(async () =>
    assert.deepEqual(await chop.locator(".fails text").allTextContents(), ["at == Forest", "has_axe"]),
  );
  await eventually(async () =>
    assert.deepEqual(await chop.locator(".holds text").allTextContents(), ["!wolf_near", "wood <= 8"]),
  );
  await chop.click();
  await page.locator(".link.picked").first().waitFor({ state: "attached" });

  const transform = () => page.getAttribute("#drawing", "transform");
  const fitted = await transform();
  await page.mouse.wheel(0, -300);
  await page.locator(`#drawing:not([transform="${fitted}"])`).waitFor();
  await page.click("#graph-fit");
  assert.equal(await transform(), fitted);

  await page.selectOption("#scope", { label: "fed" });
  await chop.waitFor({ state: "detached" });
  await sees(page, ".card .name", "eat");
  for (const [format, opening] of Object.entries({ dot: 'digraph "camp"', mermaid: "flowchart" })) {
    const [download] = await Promise.all([page.waitForEvent("download"), page.click(`[data-export=${format}]`)]);
    assert.ok((await readFile(await download.path(), "utf8")).startsWith(opening));
  }
});

onPage("the timeline gives decisions with reasons, and the game pauses and steps", async (page) => {
  await page.click(".agent:has-text('Cutter 2')");
  await sees(page, "#events li", "planned for stock_up: the goal is new");
  await sees(page, "#events li", "goal stock_up met");
  await sees(page, "#lanes .actions span", "chop");
  await page.check("#all-events");
  await sees(page, "#events li", "buy_axe done");

  const tick = await pause(page);
  await page.click("#step");
  await sees(page, "#tick", new RegExp(`^${(tick + 1).toLocaleString("en")}$`));
  await page.keyboard.press(".");
  await sees(page, "#tick", new RegExp(`^${(tick + 2).toLocaleString("en")}$`));
  await page.selectOption("#speed", "4");
  await page.click("#pause");
  await page.waitForResponse(async (response) => {
    const view = await response.json().catch(() => ({}));
    return view.tick > tick + 5 && view.clock.speed === 4;
  });
});

onPage("what-if plans with other facts and costs, and leaves the game alone", async (page) => {
  await sees(page, "#goals .standing", "being pursued");
  await page.click("#what-if-tab");
  await sees(page, "#answer h3", "cost 17");
  await sees(page, ".action:has-text('buy_axe') .flips", "+12");
  await page.click(".action button:has-text('gather')");
  await sees(page, "#alternative", "the best plan with gather costs 4 more");

  await page.getByLabel("Cost of gather").fill("1");
  await sees(page, "#answer h3", "cost 10");
  await sees(page, ".card.lit .name", "gather");
  await page.getByLabel("wood", { exact: true }).fill("11");
  await sees(page, "#answer .error", "wood takes an integer in 0..=10, not 11");
  await page.getByLabel("wood", { exact: true }).fill("0");
  await page.getByLabel("gold", { exact: true }).fill("4");
  await page.getByLabel("Allow gather").uncheck();
  await sees(page, ".findings li", "no action gives gold >= 5");
  await sees(page, ".findings li", "gather is not among the allowed actions");

  await page.click("[data-reset]");
  await sees(page, "#answer h3", "cost 17");
  await page.click("#agent-tab");
  await sees(page, "#facts .fact", "gold8");
  await sees(page, "#plan h3", "cost 17");
});

onPage("a stuck agent is found on the map, and says why it is stuck", async (page) => {
  await page.click("[data-enlarge=map]");
  await page.locator("#map[aria-label='Map of 3 agents and 2 targets']").click();
  await sees(page, "#agent-name", "Cutter 1");
  await page.click("[data-enlarge=map]");
  await sees(page, "#detail .activity", "stuck");
  await page.click("#events button:has-text('Why?')");
  await sees(page, ".findings li", "no action gives !wolf_near; wolf_near is sensed");
  await page.click("#agent-tab");
  await page.click(".standing.failed");
  await sees(page, "#what-if:not([hidden]) #answer h3", "No plan");
});

onPage("the page says when the game has gone, and picks it up again", async (page, game) => {
  await game.stop();
  await sees(page, "#status", "The game is not answering");
  const again = await start("inspected", ["5", new URL(game.url).port]);
  await sees(page, "#agent-count", "5").finally(again.stop);
});
