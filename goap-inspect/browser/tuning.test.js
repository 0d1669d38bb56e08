// Tuning the colony while it runs, and the route of a plan on the map.

import assert from "node:assert/strict";
import { eventually, lists, pageTests, pause, sees, settle, texts } from "./harness.js";

const onPage = await pageTests();

const COLONY = "colony --inspect --agents 4";

const field = (page, name) => page.getByLabel(name, { exact: true });

async function type(page, name, text) {
  await field(page, name).fill(text);
  await page.keyboard.press("Enter");
}

/** Waits until the chosen agent itself has `value`, and goes back to the game's tuning. */
async function agentHas(page, name, value) {
  await page.getByLabel("Whose tuning").selectOption("The chosen agent's own");
  await sees(page, "#tuning .ask p", "only a tuning that the game hands");
  while ((await field(page, name).inputValue()) !== value) await settle(page);
  await eventually(async () => assert.ok(await field(page, name).isDisabled()));
  await page.getByLabel("Whose tuning").selectOption("Colonists (colonist)");
}

onPage("a change reaches the agents, is shown as source, and can be undone", COLONY, async (page) => {
  await page.click("#tuning-tab");
  await sees(page, "#snippets", "Every value is the source's.");
  await type(page, "GREED", "77");
  await type(page, "Tree.work", "31");
  await sees(page, "#tuning-source", "Tree { item: Log, amount: 2, work: 31 },");
  await sees(page, "#tuning-source", "#[tunable(0..=100)] const GREED = 77;");
  await eventually(async () =>
    assert.deepEqual(JSON.parse(await page.textContent("#tuning-file")), { "Tree.work": 31, GREED: 77 }),
  );
  await agentHas(page, "GREED", "77");

  await page.getByRole("button", { name: "Undo", exact: true }).click();
  await agentHas(page, "Tree.work", "8");
  await lists(page, ".tunable.changed code", ["GREED"]);
  await page.reload();
  await page.getByRole("button", { name: "Undo all" }).click();
  await sees(page, "#snippets", "Every value is the source's.");
  await agentHas(page, "GREED", "20");
});

onPage("a value that a tunable cannot take gets a message and changes nothing", COLONY, async (page) => {
  await page.click("#tuning-tab");
  for (const text of ["101", "-1", "2.5", "", "<b>"]) {
    await type(page, "GREED", text);
    await sees(page, "#tuning .error", new RegExp(`^GREED takes an integer in 0..=100, not "?${text}"?$`));
    await eventually(async () => assert.equal(await field(page, "GREED").getAttribute("aria-invalid"), "true"));
  }
  await sees(page, "#snippets", "Every value is the source's.");
});

onPage("a paused game takes a change at its next step", COLONY, async (page) => {
  await pause(page);
  await page.click("#tuning-tab");
  await page.getByLabel("Find a tunable").fill("nig");
  await lists(page, ".tunable code", ["NIGHT"]);
  await field(page, "NIGHT").press("ArrowUp");
  await sees(page, "#tuning .ask p", "at its next tick");
  await page.click("#step");
  await sees(page, "#tuning .ask p", "applies to the running game");
  await agentHas(page, "NIGHT", "9");
});

onPage("the map has the chosen agent's route", COLONY, async (page) => {
  await page.locator("#map[aria-label*='with a route of']").waitFor();
  await sees(page, "#plan .place", / at .* \d+/);
});

onPage("a game without tunables has no tab for them", "inspected", async (page) => {
  assert.ok(await page.isHidden("#tuning-tab"));
});

onPage("each tunable has a line to paste, which follows what is typed", COLONY, async (page) => {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.click("#tuning-tab");
  await type(page, "NIGHT", "9");
  await sees(page, "#snippets h3", "For src/colony/needs.goap");
  await sees(page, "#snippets pre", "#[tunable(1..=30)] const NIGHT = 9;");
  await type(page, "SawPlanks.work", "7");
  await field(page, "SawPlanks.work").fill("44");
  await page.locator("#snippets h3", { hasText: "recipes.csv" }).getByRole("button").click();
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), "SawPlanks,Sawmill,44,1,,,,,,,,,,,2,,,,,,,,");

  const names = await texts(page, ".tunable code");
  for (const name of names) await field(page, name).fill("29");
  const lines = (await texts(page, "#snippets pre:not(#tuning-file)")).join("\n").split("\n");
  assert.equal(lines.filter((line) => /\b29\b/.test(line) && !line.startsWith("//")).length, names.length);
});

/** Keeps What if's answers from the page until `window.deliver()`, as a slow search would. */
const withholdAnswers = (page) =>
  page.evaluate(() => {
    const send = window.fetch;
    const delivered = new Promise((deliver) => Object.assign(window, { deliver }));
    window.fetch = async (address, request) => {
      const response = await send(address, request);
      if (!request?.body?.includes('"whatIf"')) return response;
      window.isWithholding = true;
      return delivered.then(() => response);
    };
  });

onPage(
  "what if goes by the game's latest tuning, though it is paused and an older question is under way",
  COLONY,
  async (page) => {
    await pause(page);
    await page.click("#what-if-tab");
    await page.locator("#what-if[aria-busy=false] [aria-label='Cost of gather(Tree)'][value='8']").waitFor();
    await withholdAnswers(page);
    await field(page, "Cost of gather(Rock)").fill("11");
    await eventually(async () => assert.ok(await page.evaluate(() => window.isWithholding)));
    await page.click("#tuning-tab");
    await type(page, "Tree.work", "31");
    await sees(page, "#tuning .ask p", "at its next tick");
    await page.click("#what-if-tab");
    await page.evaluate(() => window.deliver());
    await page.locator("[aria-label='Cost of gather(Tree)'][value='31']").waitFor();
    await eventually(async () => assert.equal(await field(page, "Cost of gather(Rock)").inputValue(), "11"));
  },
);
