// What if never answers a question other than the one on show, and loses no edits.

import assert from "node:assert/strict";
import { choose, eventually, isWithin, lists, pageTests, reach, sees, settle, texts } from "./harness.js";

const onPage = await pageTests();

async function open(page) {
  await sees(page, "#goals .standing", "being pursued");
  await page.click("#what-if-tab");
  await sees(page, "#answer h3", "cost 17");
}

/** The foundry vetoes `nap`, and replaces its order, at tick 20. */
const passCurfew = (page) => reach(page, 25);

const field = (page, label) => page.getByLabel(label, { exact: true });

onPage("a number that is none gets a message and no answer", "inspected", async (page) => {
  await open(page);
  for (const [label, good] of Object.entries({ "Cost of gather": "4", gold: "8" })) {
    for (const text of ["abc", "-5", "2.6", "", "1e1", "99999999999999999999"]) {
      await field(page, label).selectText();
      await page.keyboard.press("Delete");
      await page.keyboard.type(text);
      await sees(page, "[aria-busy=false] #answer .error", new RegExp(`takes an integer in .*, not "?${text}"?$`));
      assert.deepEqual(await texts(page, "#answer h3, .card .places"), []);
      await eventually(async () => assert.equal(await field(page, label).getAttribute("aria-invalid"), "true"));
    }
    await field(page, label).fill(` ${good} `);
    await sees(page, "#answer h3", "cost 17");
  }
});

onPage("one short of a flip, the plans on either side are said to tie", "inspected", async (page) => {
  await open(page);
  const plan = async () => (await texts(page, "#answer li code")).join(" › ");
  const [cost, before] = [field(page, "Cost of buy_axe"), await plan()];
  await sees(page, ".action:has-text('buy_axe') .flips", "+12");
  const flip = Number(await cost.inputValue()) + 12;
  await cost.fill(String(flip));
  await sees(page, "[aria-busy=false] #answer li", "gather");
  const after = await plan();
  assert.equal(await page.locator("#tie").count(), 0);
  await cost.fill(String(flip - 1));
  await page.locator("#what-if[aria-busy=false] #tie").waitFor();
  assert.deepEqual([await plan(), await page.textContent("#tie code")].sort(), [before, after].sort());
});

onPage("an old row's question warns that the costs are today's", "foundry", async (page) => {
  await choose(page, "smith 2");
  await passCurfew(page);
  await settle(page);
  await page.locator("#events li", { hasText: "nap · cost 1" }).getByRole("button").click();
  await sees(page, "#past", /facts are from tick 1, but costs, travel and vetoes are today's/);
  await sees(page, "#past", /It planned nap at cost 1. Here nap cannot be used, as .* vetoes it/);
  await lists(page, "#answer li code", ["doze"]);
  await page.getByLabel("Find an action").fill("nap");
  await page.click(".action button:has-text('nap')");
  await sees(page, "#alternative", /nap is ruled out in this copy: .* vetoes it/);
});

onPage("each reason why an action is not allowed has its own words", "foundry", async (page) => {
  await passCurfew(page);
  await choose(page, "smith 4");
  await page.click(".standing.failed");
  await sees(page, ".findings li", /stoke is not among .*: the game has limited this agent/);
  await page.selectOption("#what-if [data-goal]", { label: "rested" });
  await field(page, "tired").check();
  await page.getByLabel("Find an action").fill("doze");
  await field(page, "Allow doze").uncheck();
  await sees(page, ".findings li", /doze is not among .*: you have switched it off/);
  await page.selectOption("#what-if [data-goal]", { label: "lamp" });
  await page.click("[data-undo]");
  await sees(page, ".action:has-text('doze')", "not for this goal");
});

onPage("enum facts can be changed, and a graph of over 80 cards says what it lacks", "foundry", async (page) => {
  await page.locator(".card").nth(4).waitFor({ state: "detached" });
  await eventually(async () =>
    assert.deepEqual((await texts(page, ".card .name")).sort(), ["cast(Gold, Lamp)", "lamp", "melt(Gold)", "stoke"]),
  );
  await page.selectOption("#scope", "follow");
  await sees(page, "#graph-caption", "Only the 80 cards nearest to the goals");
  await sees(page, "#goals .standing", "being pursued");
  await page.click("#what-if-tab");
  await sees(page, "#answer h3", "cost 4");
  await field(page, "molten").selectOption("Gold");
  await sees(page, "#answer h3", "cost 3");
  await lists(page, "#answer li code", ["stoke", "cast(Gold, Lamp)"]);
  await page.click("[data-export=mermaid]");
  await sees(page, "#notice", /Mermaid refuses a graph this large unless you raise its maxEdges to \d+/);
});

onPage("edits outlive another tab, another agent and a reload, until they are undone", "inspected 9", async (page) => {
  await open(page);
  const copy = await page.textContent("#what-if > p");
  await field(page, "Cost of gather").fill("1");
  await page.click("#agent-tab");
  await choose(page, "Cutter 5");
  await page.fill("#filter", "hunger < 7");
  await page.reload();
  await sees(page, "#agent-name", "Cutter 5");
  await sees(page, "#agent-count", "7 of 9");
  await page.click(".agent");
  await sees(page, "#agent-name", "img");
  await page.click("#what-if-tab");
  await sees(page, "#answer h3", "cost 10");
  await page.reload();
  await sees(page, "#what-if:not([hidden]) #answer h3", "cost 10");
  await page.click("[data-undo]");
  await sees(page, "#answer h3", "cost 17");
  assert.equal(await page.textContent("#what-if > p"), copy);
});

onPage("an order is shown and tried like a goal, and so is one that has been replaced", "foundry", async (page) => {
  await passCurfew(page);
  await page.click("#census button:has-text('order')");
  await sees(page, "#agent-count", "1 of 8");
  await choose(page, "smith 5");
  await sees(page, "#plan h3", "Plan for order");
  await sees(page, ".standing.selected", "wants made == Key");
  await sees(page, ".card.goal.lit .fails", "made == Key");
  await sees(page, "#lanes .goals span", "order");
  await page.click(".standing.selected");
  await sees(page, "#answer li", "cast(Tin, Key)");
  await field(page, "fuel").fill("0");
  await sees(page, ".findings li", "it wants made == Key, which can never hold");
  await page.locator("#events li", { hasText: "wants made == Bell" }).getByRole("button").click();
  await sees(page, "#answer li", "cast(Tin, Bell)");
  await sees(page, ".card.goal.lit .fails", "made == Bell");
});

onPage("a plan that is not proved cheapest says by how much it may miss", "foundry", async (page) => {
  await page.fill("#filter", "is:unproved");
  await sees(page, "#agent-count", "1 of 8");
  await choose(page, "lamplighter 1");
  await sees(page, "#events li", "not proved cheapest");
  const [cost] = (await page.textContent("#plan h3")).match(/\d+$/);
  const [bound, then] = (await page.textContent("#plan .unproved")).match(/\d+/g);
  assert.ok(then === cost && Number(bound) < Number(cost));
  await page.click("#what-if-tab");
  await sees(page, "#answer #search", /^Found by .+\. Expansions: \d+\.$/);
  await sees(page, "#answer .unproved", `No plan costs less than ${bound},`);
});

onPage("an order that a need outranks is put off, and not dropped", "foundry", async (page) => {
  await choose(page, "smith 5");
  await sees(page, "#events li", "order put off: a goal has a higher priority");
});

onPage("what is missing is listed, and with it added there is a plan", "foundry", async (page) => {
  await choose(page, "smith 3");
  await page.click(".standing.failed");
  await sees(page, "#missing li", "1 more fuel, which nothing makes");
  await page.getByRole("button", { name: "Add these" }).click();
  await sees(page, "#answer h3", "cost 4");
  await eventually(async () => assert.equal(await field(page, "fuel").inputValue(), "1"));
});

onPage("an answer is in view wherever it was asked for", "foundry", async (page) => {
  await sees(page, "#goals .standing", "being pursued");
  await page.click("#what-if-tab");
  await sees(page, "#answer h3", "cost 4");
  await page.locator("[data-why-not]").last().click();
  await sees(page, "[aria-busy=false] #alternative", "plan");
  await eventually(async () => assert.ok(await isWithin(page, "#alternative", "#what-if")));
  await page.locator("#events button").first().click();
  await page.locator("#what-if[aria-busy=false]").waitFor();
  await eventually(async () => assert.ok(await isWithin(page, "#answer h3", "#what-if")));
});

onPage("What if opens for an agent that was chosen just before", "inspected", async (page) => {
  // Both clicks come before the game can answer.
  await page.locator(".agent", { hasText: "Cutter 2" }).evaluate((row) => {
    row.click();
    document.getElementById("what-if-tab").click();
  });
  await sees(page, "#what-if", "A copy of Cutter 2");
});
