// Plans that were found with an effort, their graph and their route. A recording of the colony holds them still.

import assert from "node:assert/strict";
import { choose, eventually, goTo, isWithin, pageTests, recorded, sees, settle, texts } from "./harness.js";

const onPage = await pageTests();

const COLONY = recorded("colony --agents 12 --effort 8 --ticks 600");

async function answer(page) {
  await page.locator("#what-if[aria-busy=false] #answer h3").waitFor();
  return String(await texts(page, "#answer li code"));
}

/** Chooses the first agent whose plan is not proved cheapest. */
async function chooseUnproved(page) {
  await page.fill("#filter", "is:unproved");
  await sees(page, "#agent-count", /^[1-9]\d* of/);
  await choose(page, await page.textContent(".agent b"));
}

/** Moves an action's cost by its margin in the chosen agent's question, and returns the margin if there is one. */
async function flipPlan(page, action) {
  await page.click("#what-if-tab");
  await answer(page);
  // The game stops working out margins after a second, so on a slow machine only the first rows get one.
  await page.getByLabel("Find an action", { exact: true }).fill(action);
  const [before, cost] = [await answer(page), page.getByLabel(`Cost of ${action}`)];
  const [margin] = (await page.locator(".action", { has: cost }).textContent()).match(/[−+]\d+/) ?? [];
  if (!margin) return undefined;
  await cost.fill(String(Number(await cost.inputValue()) + Number(margin.replace("−", "-"))));
  assert.notEqual(await answer(page), before, margin);
  await page.click("[data-undo]");
  return margin;
}

onPage("a cost that is moved by its margin flips the plan", COLONY, async (page) => {
  const margins = [];
  for (const tick of [200, 240]) {
    await goTo(page, tick);
    for (const name of (await texts(page, ".agent b")).slice(0, 3)) {
      await choose(page, name);
      margins.push(await flipPlan(page, "gather(Rock)"));
    }
  }
  assert.match(String(margins), /\+/);
  assert.match(String(margins), /−/);
});

onPage("a plan with another action is the best only when that is proved", COLONY, async (page) => {
  await goTo(page, 20);
  await chooseUnproved(page);
  await page.click("#what-if-tab");
  await answer(page);
  const verdicts = [];
  for (const action of ["gather(Rock)", "gather(Vein)", "craft(SawBatch)", "craft(Bake)"]) {
    await page.getByRole("button", { name: action, exact: true }).first().click();
    await answer(page);
    verdicts.push(await page.textContent("#alternative p"));
  }
  assert.ok(
    verdicts.some((verdict) => verdict.includes("there may be a cheaper one")),
    String(verdicts),
  );
  assert.ok(!verdicts.some((verdict) => /the best plan.*none costs less than/.test(verdict)));
  assert.ok(!verdicts.some((verdict) => verdict.includes("#")), "a site has the name that it has in the plan");
});

onPage("the bound is for what is left of the plan", COLONY, async (page) => {
  await goTo(page, 20);
  await chooseUnproved(page);
  const figures = async () => (await page.textContent("#plan .unproved")).match(/\d+/g).map(Number);
  await sees(page, "#remainder", "At tick 20");
  const [[bound, whole, , left], steps] = [await figures(), await page.locator("#plan li").count()];
  let tick = 20;
  while ((await page.locator("#plan li").count()) === steps) {
    tick += 10;
    await goTo(page, tick);
  }
  await sees(page, "#remainder", `At tick ${tick}`);
  const [sameBound, sameWhole, , less, boundOfRest = less] = await figures();
  assert.deepEqual([sameBound, sameWhole], [bound, whole]);
  assert.ok(less < left && boundOfRest <= less && boundOfRest < bound);
});

onPage("the current plan's graph has its steps, each linked to its card", COLONY, async (page) => {
  await page.selectOption("#scope", "plan");
  for (const tick of [20, 250, 500]) {
    await goTo(page, tick);
    await sees(page, "#plan-steps [aria-current=step]", /^1 /);
    await settle(page);
    const steps = (await texts(page, "#plan-steps button")).map((step) => step.replace(/^\d+ /, ""));
    assert.deepEqual(
      steps,
      (await texts(page, "#plan li code")).map((step) => step.split(" at ")[0]),
    );
    await eventually(async () => assert.ok((await page.locator(".card").count()) < 20));
    await eventually(async () => assert.ok(await isWithin(page, ".card.current .head", "#graph")));
    await page.locator("#plan-steps button").last().click();
    await eventually(async () => assert.equal(await page.textContent(".card.picked .name"), steps.at(-1)));
    await eventually(async () => assert.ok(await isWithin(page, ".card.picked .head", "#graph")));
  }
});

onPage("the route's numbers lie over the agents, and its sites have the plan's names", COLONY, async (page) => {
  await goTo(page, 20);
  await page.click("[data-enlarge=map]");
  const strokes = await page.locator("#map").evaluate(
    (canvas) =>
      new Promise((resolve) => {
        const [pen, strokes] = [canvas.getContext("2d"), []];
        pen.fillText = (text) => strokes.push(text);
        pen.arc = () => strokes.push("dot") && queueMicrotask(() => resolve(strokes));
      }),
  );
  const numbers = strokes.filter((stroke) => /^\d/.test(stroke));
  assert.ok(numbers.length > 1 && strokes.indexOf(numbers[0]) > strokes.lastIndexOf("dot"), String(strokes));
  const site = (await page.textContent("#plan .current .place")).replace(" at ", "");
  await sees(page, "#plan .current small", `approaching ${site} ·`);
});
