// How many agents are on each goal. A click filters the list for exactly those that were counted.

import { toggleFilter } from "./agents.js";
import { byId, classes, delegate, figure, html, patch } from "./dom.js";
import { docOf, goalColour, orderOf, state } from "./state.js";

/** In a domain with more goals, only those that an agent has been on are listed. */
const MOST_GOALS = 30;

const census = byId("census", HTMLElement);

/** The goals and orders that an agent has been on. A domain without orders gets no line for them. */
const pursued = new Set();

delegate(census, "click", "filter", toggleFilter);

/**
 * @param {number} domain
 * @param {number | null} goal
 */
function filterFor(domain, goal) {
  const { name, goals } = state.catalogs[domain];
  const term = goal === null ? "is:goalless" : `goal:${goals[goal]}`;
  const others = state.catalogs.filter((_, other) => other !== domain);
  const isShared = others.some((other) => goal === null || other.goals.includes(goals[goal]));
  if (!isShared) return term;
  return `domain:${others.some((other) => other.name === name) ? domain + 1 : name} ${term}`;
}

/**
 * A goal keeps its place even with no agents, so that it can be clicked.
 * @param {View} view
 * @param {number} domain
 * @param {number | null} goal
 */
function tally(view, domain, goal) {
  const count = view.census.find((entry) => entry[0] === domain && entry[1] === goal)?.[2] ?? 0;
  const name = goal === null ? "no goal" : state.catalogs[domain].goals[goal];
  const filter = filterFor(domain, goal);
  return html(
    "button",
    {
      type: "button",
      class: classes({ selected: state.filter === filter, empty: count === 0 }),
      style: `--goal: ${goalColour(domain, goal)}; --share: ${(100 * count) / Math.max(1, view.total)}%`,
      title: docOf(state.catalogs[domain], "goal", name),
      "data-filter": filter,
    },
    html("span", {}, name),
    html("b", {}, figure(count)),
  );
}

/** @type {(catalog: Catalog, goal: number) => boolean} */
const isAlwaysListed = (catalog, goal) => goal !== orderOf(catalog) && orderOf(catalog) <= MOST_GOALS;

export function drawCensus() {
  const { view, catalogs } = state;
  if (!view) return;
  for (const [domain, goal] of view.census) pursued.add(`${domain} ${goal}`);
  const peopled = view.census.map(([domain]) => domain);
  /** @type {(catalog: Catalog, domain: number) => boolean} */
  const isAnotherLoad = ({ name }, domain) =>
    !peopled.includes(domain) && peopled.some((other) => catalogs[other].name === name);
  /** @type {(catalog: Catalog, domain: number) => (Element | false)[]} */
  const group = (catalog, domain) => [
    catalogs.length > 1 && html("p", { title: docOf(catalog, "domain", catalog.name) }, catalog.name),
    ...[...catalog.goals.keys(), null]
      .filter((goal) => goal === null || pursued.has(`${domain} ${goal}`) || isAlwaysListed(catalog, goal))
      .map((goal) => tally(view, domain, goal)),
  ];
  const lines = catalogs.flatMap((catalog, domain) => (isAnotherLoad(catalog, domain) ? [] : group(catalog, domain)));
  patch(census, lines);
}
