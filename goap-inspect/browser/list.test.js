// The list of agents: its filter, its counts, and rows that stay where they are aimed at.

import assert from "node:assert/strict";
import { eventually, lists, nextView, pageTests, pause, reach, sees, settle, texts, tickOf } from "./harness.js";

const onPage = await pageTests();

onPage("a filter that means nothing says so, and names the choices", "village --inspect", async (page) => {
  for (const [filter, message] of [
    ["is:stuk", /is:stuk is unknown; is: takes stuck/],
    ["goal:liesure", /no goal liesure; the goals are leisure/],
    ["gaol:leisure", /gaol: is unknown; a term may begin with goal:/],
    ["is moving", /is needs a colon: write is:moving/],
    ["goal leisure", /write goal:leisure/],
    ["!name:huntr", /no agent is called huntr; the nearest names are hunter/],
    ["level[Hunger] > 9000", /level\[Hunger\] takes an integer in .*, not 9000/],
    ["!carying[Food]", /carying\[Food\] is in no agent's name.* carrying\[Food\]/],
  ]) {
    await page.fill("#filter", filter);
    await sees(page, "#filter-error", message);
    assert.deepEqual(await texts(page, "#agents > *, #agent-count"), [""]);
  }
  await page.fill("#filter", "is:moving || is:acting");
  await sees(page, "#agent-count", /^[1-9]\d* of/);
});

onPage(
  "a number finds one agent, and not those whose numbers hold it",
  "orchard --inspect --agents 80",
  async (page) => {
    await page.fill("#filter", "picker 7");
    await sees(page, "#agent-count", "1 of 80");
    await lists(page, ".agent b", ["picker 7"]);
  },
);

onPage("each count is the length of the list that it opens", "hospital --inspect", async (page) => {
  await page.selectOption("#speed", "16");
  await sees(page, "#list-note", /and \d+ gone/);
  await pause(page);
  let total = 0;
  for (const button of await page.locator("#census button").all()) {
    const count = Number(await button.locator("b").textContent());
    await button.click();
    await settle(page);
    await eventually(async () => assert.equal(await page.locator(".agent").count(), count, await button.textContent()));
    total += count;
  }
  await sees(page, "#agent-count", new RegExp(`of ${total}$`));
  await page.fill("#filter", "called == maybe");
  await sees(page, "#filter-error", /called takes .*, not maybe/);
});

onPage("two domains that share a goal's name are counted apart", "foundry", async (page) => {
  for (const [domain, names] of Object.entries({ smith: ["smith 2"], guard: ["guard 1", "guard 2"] })) {
    await page.click(`#census [data-filter="domain:${domain} goal:rested"]`);
    await sees(page, "#agent-count", `${names.length} of 8`);
    await lists(page, ".agent b", names);
  }
  await page.fill("#filter", "molten == Metal::Tin");
  await sees(page, "#agent-count", "5 of 8");
});

onPage("a click in a changing list chooses the agent that was aimed at", "orchard --inspect", async (page) => {
  await page.selectOption("#speed", "16");
  await page.fill("#filter", "is:moving");
  await sees(page, "#agent-count", /^[1-9]\d* of/);
  const { x, y } = await page.locator("#agent-scroll").boundingBox();
  for (const row of [0, 1, 2]) {
    await page.mouse.move(x + 60, y + 20 + 42 * row);
    await sees(page, "#list-note", "rows held");
    const name = await page.locator(".agent b").nth(row).textContent();
    await reach(page, (await tickOf(page)) + 100);
    await page.mouse.down();
    await page.mouse.up();
    await sees(page, "#agent-name", new RegExp(`^${name}$`));
  }
  const unfocused = page.locator(".lapsed:not(:focus)");
  await unfocused.first().waitFor();
  await page.mouse.move(0, 0);
  await page.locator("#list-note", { hasText: "held" }).waitFor({ state: "detached" });
  assert.equal(await unfocused.count(), 0);
});

onPage("a row that no longer matches stays for as long as it has the focus", "inspected", async (page) => {
  await page.locator(".agent", { hasText: "Cutter 2" }).focus();
  await page.locator("#filter").evaluate((filter) => {
    filter.value = "wolf_near";
    filter.dispatchEvent(new Event("input"));
  });
  await sees(page, ".lapsed:focus", "Cutter 2");
  await page.focus("#filter");
  await lists(page, ".agent b", ["Cutter 1"]);
});

onPage("Tab and the arrows go down the list one row at a time", "inspected 300", async (page) => {
  const focused = () => page.evaluate(() => document.activeElement.dataset.key);
  await page.locator(".agent").first().focus();
  for (let row = 1; row <= 130; row++) {
    await page.keyboard.press("Tab");
    if (row % 20 === 0) await settle(page);
    assert.equal(await focused(), `0:${row}`);
  }
  await page.keyboard.press("ArrowUp");
  await sees(page, "#agent-name", "Cutter 129");
});

onPage("a step that runs far too long is flagged", "hospital --inspect --agents 0", async (page) => {
  await page.selectOption("#speed", "16");
  await page.click("#overdue");
  await sees(page, ".agent", /overdue.*wait › until called/);
  await page.click(".agent");
  await sees(page, "#delay", /no agent has got past it yet. The plan waits for called/);
});

onPage("a filter's few agents are on the map of more than 20,000", "inspected 21000", async (page) => {
  await sees(page, "#agent-count", "21,000");
  await sees(page, "#map-note", "Zoom in for 1,000 more");
  await pause(page);
  await page.fill("#filter", "hunger == 41");
  await sees(page, "#agent-count", "210 of 21,000");
  const { map } = await nextView(page);
  assert.equal(map.marks.filter(([, , , matches]) => matches).length, 210);
});

onPage(
  "a word in agents' names finds just those, and any other says how it is read",
  "hospital --inspect",
  async (page) => {
    await sees(page, ".agent b", "patient");
    await pause(page);
    await page.fill("#filter", "patient");
    await sees(page, "#agent-count", /^[1-9]\d* of/);
    await eventually(async () =>
      assert.ok((await texts(page, ".agent b")).every((name) => name.startsWith("patient"))),
    );
    await page.fill("#filter", "wait");
    await sees(page, "#filter-note", /wait is read as is:wait or .*action:wait/);
  },
);

onPage("the keyboard stays in a list that changes", "orchard --inspect --agents 300", async (page) => {
  await page.selectOption("#speed", "16");
  await page.fill("#filter", "is:moving");
  await sees(page, "#agent-count", /^[1-9]\d+ of/);
  await page.locator(".agent").first().focus();
  for (const key of ["ArrowDown", "ArrowUp"]) {
    for (let presses = 0; presses < 50; presses++) {
      await page.keyboard.press(key);
      if (presses % 10 === 0) await settle(page);
      assert.ok(await page.evaluate(() => document.activeElement.matches(".agent")), `${key} ${presses}`);
    }
  }
});
