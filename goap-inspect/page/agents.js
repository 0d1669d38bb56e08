// The list of agents. The game filters it, and sends only the rows near those in sight.

import { byId, classes, delegate, html, patch } from "./dom.js";
import { domainOf, goalColour, refresh, select, state } from "./state.js";

const ROW_HEIGHT = 42;
const ROWS_PER_PAGE = 20;

const filter = byId("filter", HTMLInputElement);
const scroll = byId("agent-scroll", HTMLElement);
const list = byId("agents", HTMLElement);
const census = byId("census", HTMLElement);

/** @param {string} text */
function setFilter(text) {
  Object.assign(state, { filter: text, offset: 0 });
  scroll.scrollTop = 0;
  refresh();
}

filter.addEventListener("input", () => setFilter(filter.value));
delegate(list, "click", "key", select);
delegate(census, "click", "filter", (term) => {
  filter.value = filter.value === term ? "" : term;
  setFilter(filter.value);
});
scroll.addEventListener("scroll", () => {
  const offset = Math.max(0, Math.floor(scroll.scrollTop / ROW_HEIGHT / ROWS_PER_PAGE) - 1) * ROWS_PER_PAGE;
  if (offset === state.offset) return;
  state.offset = offset;
  refresh();
});

/**
 * @param {Summary} agent
 * @param {number} position
 */
function row({ key, name, goal, action, activity }, position) {
  const { goals, actions } = state.catalogs[domainOf(key)];
  const doing = goal === null ? "no goal" : goals[goal] + (action === null ? "" : ` › ${actions[action]}`);
  return html(
    "button",
    {
      type: "button",
      class: classes({ agent: true, selected: key === state.selected, gone: activity === "gone" }),
      style: `top: ${position * ROW_HEIGHT}px; --goal: ${goalColour(domainOf(key), goal)}`,
      "data-key": key,
    },
    html("b", {}, name),
    html("span", { class: `activity ${activity}` }, activity),
    html("span", { class: "doing" }, doing),
  );
}

/**
 * How many agents are on each goal. A goal keeps its place even with none, so that it can be clicked.
 * @param {View} view
 */
function tally(view) {
  const counts = new Map(view.census.map(([domain, goal, count]) => [`${domain} ${goal}`, count]));
  return state.catalogs.flatMap(({ goals }, domain) =>
    goals.map((name, goal) => {
      const count = counts.get(`${domain} ${goal}`) ?? 0;
      const style = `--goal: ${goalColour(domain, goal)}; --share: ${(100 * count) / Math.max(1, view.total)}%`;
      const chosen = classes({ selected: state.filter === `goal:${name}`, empty: count === 0 });
      const attributes = { type: "button", class: chosen, style, "data-filter": `goal:${name}` };
      return html("button", attributes, html("span", {}, name), html("b", {}, count.toLocaleString("en")));
    }),
  );
}

export function drawAgents() {
  const { view } = state;
  if (!view) return;
  const [matching, total] = [view.matching, view.total + (state.filter.trim() ? view.gone : 0)].map((count) =>
    count.toLocaleString("en"),
  );
  patch(byId("agent-count", HTMLElement), [state.filter.trim() ? `${matching} of ${total}` : total]);
  patch(byId("filter-error", HTMLElement), [view.filterError?.replaceAll("`", "")]);
  patch(census, tally(view));
  list.style.height = `${view.matching * ROW_HEIGHT}px`;
  const rows = view.rows.map((agent, index) => row(agent, view.offset + index));
  const absence = view.total ? "No agent matches." : "The game has reported no agents.";
  patch(list, rows.length ? rows : [html("p", { class: "hint" }, absence)]);
}
