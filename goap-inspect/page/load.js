// The planner's load: its searches by outcome, the waits, and who uses the budget.

import { byId, delegate, figure, html, patch, prose } from "./dom.js";
import { goalColour, select, state } from "./state.js";

const OUTCOMES = ["found a plan", "no plan", "an action rests", "out of nodes", "reached the limit", "other failures"];
const [WAITS, EXPANSIONS] = [OUTCOMES.length, OUTCOMES.length + 1];

const panel = byId("load", HTMLElement);

delegate(panel, "click", "key", (key) => {
  state.reveals = true;
  select(key);
});

/** @param {Amounts} amounts */
const searches = (amounts) => amounts.slice(0, WAITS).reduce((sum, count) => sum + count);

/**
 * @param {number} domain
 * @param {number | null} goal
 */
const goalName = (domain, goal) => (goal === null ? "no goal" : state.catalogs[domain].goals[goal]);

/**
 * What a stalled game most needs to hear.
 * @param {Load} load
 * @param {number} agents
 */
function verdict({ ticks, all, goals }, agents) {
  const waiting = all[WAITS] / Math.max(1, ticks);
  const parts = [`On average ${waiting.toFixed(1)} of ${figure(agents)} agents wait for the planner.`];
  const [first] = goals;
  if (first?.[2][EXPANSIONS]) {
    const [domain, goal, amounts] = first;
    const share = Math.round((100 * amounts[EXPANSIONS]) / all[EXPANSIONS]);
    const failed = `${figure(searches(amounts) - amounts[0])} of its ${figure(searches(amounts))} searches fail`;
    parts.push(`\`${goalName(domain, goal)}\` takes ${share}% of the work, and ${failed}.`);
  } else {
    parts.push("To see who takes the expansions, have the game call `Inspector::charge`.");
  }
  return html("p", { id: "load-verdict" }, ...prose(parts.join(" ")));
}

/**
 * @param {string} id
 * @param {string} heading
 * @param {[name: Element, amounts: Amounts][]} rows
 */
function table(id, heading, rows) {
  const heads = [heading, "tried", "failed", "waits", "work"].map((text) => html("th", {}, text));
  const lines = rows.map(([name, amounts]) => {
    const figures = [searches(amounts), searches(amounts) - amounts[0], amounts[WAITS], amounts[EXPANSIONS]];
    return html("tr", {}, html("td", {}, name), ...figures.map((each) => html("td", {}, figure(each))));
  });
  const title = "Searches that ended, those without a plan, ticks spent waiting, and expansions";
  return html("table", { id }, html("tr", { title }, ...heads), ...lines);
}

export function drawLoad() {
  const load = state.view?.load;
  if (!state.showsLoad || !state.view || !load) return;
  const { ticks, all, goals, agents } = load;
  /** @type {(name: string, amount: number) => Element} */
  const line = (name, amount) =>
    html("div", { class: "fact" }, html("span", { class: "name" }, name), html("b", {}, figure(amount)));
  /** @type {(row: Load["goals"][number]) => [Element, Amounts]} */
  const ofGoal = ([domain, goal, amounts]) => [
    html("code", { style: `color: ${goalColour(domain, goal)}` }, goalName(domain, goal)),
    amounts,
  ];
  /** @type {(row: Load["agents"][number]) => [Element, Amounts]} */
  const ofAgent = ([key, name, amounts]) => [html("button", { type: "button", "data-key": key }, name), amounts];
  patch(panel, [
    html("h2", {}, `The last ${figure(ticks)} ticks`),
    verdict(load, state.view.total),
    html("h3", {}, html("span", {}, "Searches"), html("span", {}, figure(searches(all)))),
    html(
      "div",
      { id: "outcomes" },
      ...OUTCOMES.map((name, item) => line(name, all[item])),
      line("ticks spent waiting", all[WAITS]),
      all[EXPANSIONS] > 0 && line("expansions a tick", Math.round(all[EXPANSIONS] / Math.max(1, ticks))),
    ),
    table("load-goals", "Goal", goals.map(ofGoal)),
    table("load-agents", "Agent", agents.map(ofAgent)),
  ]);
}
