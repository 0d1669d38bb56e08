// `goap replay`, the planner's load, and a domain of hundreds of actions and facts.

import assert from "node:assert/strict";
import {
  choose,
  eventually,
  goTo,
  lists,
  pageTests,
  pause,
  reach,
  recorded,
  sees,
  settle,
  texts,
  tickOf,
} from "./harness.js";

const onPage = await pageTests();

const HOSPITAL = recorded("hospital --ticks 900");
const TOWN = recorded("town --agents 12 --ticks 150");

onPage("a recording is scrubbed, stepped and played", HOSPITAL, async (page) => {
  await sees(page, "#status", "Replay");
  await sees(page, "#replay-note", /^1 to 900$/);
  await page.locator("#scrub").fill("700");
  await sees(page, "#tick", /^700$/);
  await page.press("#scrub", ",");
  await sees(page, "#tick", /^699$/);
  await page.click("#step");
  await sees(page, "#tick", /^700$/);
  await page.click("#pause");
  await reach(page, 705);
  await page.click("#pause");
  await settle(page);
  const tick = await tickOf(page);
  await page.reload();
  await sees(page, "#tick", new RegExp(`^${tick}$`));
});

onPage("an agent is followed back in time, and questioned there", HOSPITAL, async (page) => {
  await goTo(page, 800);
  const patient = (await texts(page, ".agent:not(.gone) b")).findLast((name) => name.startsWith("patient"));
  await choose(page, patient);
  await goTo(page, 1);
  await sees(page, "#detail", "not in the game at this tick");
  await goTo(page, 800);
  await sees(page, "#agent-name", patient);

  await choose(page, "doctor 1");
  await goTo(page, 400);
  const ticks = (await texts(page, "#events time")).map(Number);
  assert.ok(ticks.length > 0 && ticks.every((tick) => tick <= 400));
  const row = page.locator("#events li.planned").first();
  const [tick, plan] = [await row.locator("time").textContent(), await row.locator(".route").textContent()];
  await row.getByRole("button").click();
  await sees(page, "#what-if > p", `at tick ${tick}.`);
  await sees(page, "#answer h3", "The planner's answer");
  await eventually(async () => assert.equal((await texts(page, "#answer li code")).join(" › "), plan.split(" · ")[0]));
  await row.locator("time").click();
  await sees(page, "#tick", new RegExp(`^${tick}$`));
});

onPage("a starved planner says who uses its budget", "colony --inspect --agents 30 --budget 4", async (page) => {
  await page.click("#load-tab");
  await sees(
    page,
    "#load-verdict",
    /On average [1-9][\d.]* of 30 agents wait for the planner\. .+ takes \d+% of the work/,
  );
  await sees(page, "#outcomes .fact", /found a plan[1-9]/);
  await sees(page, "#load-goals td", /supply|trade|fed/);
  await pause(page);
  const name = await page.locator("#load-agents button").last().textContent();
  await page.getByRole("button", { name, exact: true }).click();
  await sees(page, ".agent.selected b", name);
});

onPage("a large domain is searched for an action and for a fact", TOWN, async (page) => {
  await goTo(page, 100);
  await eventually(async () => assert.equal(await page.locator("#facts .fact").count(), 100));
  await page.locator("#detail").getByLabel("Find a fact").fill("chest[bre");
  await lists(page, "#facts .name", ["chest[Bread]"]);

  await page.fill("#graph-find", "pay_r");
  await sees(page, ".card.picked .name", "pay_rent");
  await page.fill("#graph-find", "no such thing");
  await eventually(async () => assert.equal(await page.getAttribute("#graph-find", "aria-invalid"), "true"));
  await page.selectOption("#scope", { label: "rested" });
  await page.locator(".card").nth(2).waitFor({ state: "detached" });
  await sees(page, ".card .name", "sleep");
  await eventually(async () => assert.equal(await page.inputValue("#graph-find"), ""));
});
