// The chosen agent's past: lanes of goals and steps, and its decisions with their reasons.

import { byId, delegate, html, patch, prose } from "./dom.js";
import { beginExperiment } from "./experiment.js";
import { catalog, domainOf, goalColour, state } from "./state.js";

/** The lanes go back this many steps. */
const STEPS_IN_LANES = 10;

const lanes = byId("lanes", HTMLElement);
const list = byId("events", HTMLElement);
const allEvents = byId("all-events", HTMLInputElement);

/** @type {Entry[] | null} */
let listed = null;

allEvents.addEventListener("change", () => {
  listed = null;
  drawTimeline();
});
delegate(list, "click", "entry", (index) => {
  const { subject, facts, tick } = state.timeline[Number(index)];
  beginExperiment({ goal: subject, facts, tick });
});

/** @typedef {{ subject: number, from: number, to: number, end: Entry | null }} Span */

/**
 * @param {Entry["kind"]} opening
 * @param {Entry["kind"]} closing
 * @param {number} now
 */
function spans(opening, closing, now) {
  /** @type {Span[]} */
  const found = [];
  for (const entry of state.timeline) {
    const { kind, subject, tick } = entry;
    if (kind === opening) found.push({ subject, from: tick, to: now, end: null });
    if (kind !== closing) continue;
    const from = found.pop()?.from ?? state.timeline[0].tick;
    found.push({ subject, from, to: Math.max(tick, from + 1), end: entry });
  }
  return found;
}

/**
 * @param {Catalog} domain
 * @param {number} now
 */
function drawLanes(domain, now) {
  const steps = spans("stepStarted", "stepEnded", now).slice(-STEPS_IN_LANES);
  const first = Math.min(steps[0]?.from ?? state.timeline[0]?.tick ?? now, now - 10);
  /** @type {(span: Span, name: string, style: string) => Element} */
  const bar = ({ from, to, end }, name, style) => {
    const [left, right] = [Math.max(from, first) - first, now - to].map((ticks) => (100 * ticks) / (now - first));
    const title = `${end?.text ?? name} (from tick ${from})`;
    return html(
      "span",
      { class: end?.tone ?? "open", title, style: `left: ${left}%; right: ${right}%; ${style}` },
      name,
    );
  };
  const goals = spans("goalStarted", "goalEnded", now).filter(({ to }) => to > first);
  /** @param {number} goal */
  const colour = (goal) => `--goal: ${goalColour(domainOf(state.selected ?? ""), goal)}`;
  patch(lanes, [
    html(
      "div",
      { class: "goals" },
      ...goals.map((span) => bar(span, domain.goals[span.subject], colour(span.subject))),
    ),
    html("div", { class: "actions" }, ...steps.map((span) => bar(span, domain.actions[span.subject], ""))),
  ]);
}

/**
 * The facts that changed between the agent's previous event and this one.
 * @param {number} index
 * @param {Catalog} domain
 */
function changes(index, domain) {
  const { facts, tick } = state.timeline[index];
  const before = state.timeline.findLast((entry) => entry.tick < tick)?.facts ?? facts;
  const changed = domain.facts.flatMap(({ name }, fact) =>
    before[fact] === facts[fact] ? [] : [`${name} ${before[fact]} → ${facts[fact]}`],
  );
  return changed.length > 0 && html("small", {}, ...changed.map((change) => html("span", {}, change)));
}

/**
 * @param {Entry} entry
 * @param {number} index
 * @param {Catalog} domain
 */
function row({ tick, kind, tone, text, plan }, index, domain) {
  const isSearch = kind === "planned" || kind === "searchFailed";
  const steps = plan?.steps.map((action) => domain.actions[action]).concat(plan.isCutShort ? ["…"] : []);
  const ask = { type: "button", title: "Ask the planner about the facts of that tick", "data-entry": index };
  return html(
    "li",
    { class: `${tone} ${kind}` },
    html("time", {}, tick),
    html(
      "div",
      {},
      isSearch && html("button", ask, plan ? "What if" : "Why?"),
      html("p", {}, ...prose(text)),
      plan && html("code", { class: "route" }, `${steps?.join(" › ")} · cost ${plan.cost}`),
      isSearch && changes(index, domain),
    ),
  );
}

/** @param {Entry} entry */
const isDecision = ({ kind, tone }) =>
  kind === "stepEnded" ? tone !== "good" : ["planned", "searchFailed", "goalEnded"].includes(kind);

export function drawTimeline() {
  const domain = catalog();
  if (domain) drawLanes(domain, (state.view?.tick ?? 0) + 1);
  else patch(lanes, []);
  if (listed === state.timeline) return;
  listed = state.timeline;
  const rows = listed.flatMap((entry, index) =>
    domain && (allEvents.checked || isDecision(entry)) ? [row(entry, index, domain)] : [],
  );
  patch(list, rows.length ? rows.reverse() : [html("li", { class: "hint" }, "No decisions yet.")]);
}
