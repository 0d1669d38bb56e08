// The chosen agent's past: its decisions with their reasons, under the lanes. It stands still while it is aimed at.

import { byId, delegate, html, isAimedAt, patch, prose } from "./dom.js";
import { beginExperiment } from "./experiment.js";
import { drawLanes } from "./lanes.js";
import { seek } from "./replay.js";
import { catalog, isSearch, route, state } from "./state.js";

const body = byId("timeline-body", HTMLElement);
const list = byId("events", HTMLElement);
const allEvents = byId("all-events", HTMLInputElement);

/** What is on show. `first` is the number of its first entry among all that the agent has had. */
let shown = { agent: /** @type {string | null} */ (null), entries: /** @type {Entry[]} */ ([]), first: 0, now: 0 };
/** @type {Entry[] | null} */
let listed = null;

allEvents.addEventListener("change", () => {
  listed = null;
  drawTimeline();
});
body.addEventListener("pointerleave", drawTimeline);
delegate(list, "click", "entry", (number) => beginExperiment({ entry: shown.entries[Number(number) - shown.first] }));

delegate(list, "click", "seek", (tick) => seek(Number(tick)));

/** @param {Entry} entry */
const isDecision = (entry) =>
  isSearch(entry) ||
  ["goalEnded", "unproved"].includes(entry.kind) ||
  (entry.kind === "stepEnded" && entry.tone !== "good");

/**
 * The facts that have changed since the decisions of an earlier tick. The entries between may be hidden, so they
 * do not count. A tick's searches tell its changes or, if it has none, its last decision does.
 * @param {Entry} entry
 * @param {Entry[]} decisions
 * @param {Catalog} domain
 */
function changes(entry, decisions, domain) {
  /** @param {number | undefined} tick */
  const tellerAt = (tick) => {
    const ofTick = decisions.filter((each) => each.tick === tick);
    return ofTick.findLast(isSearch) ?? ofTick.at(-1);
  };
  if (!isSearch(entry) && entry !== tellerAt(entry.tick)) return null;
  const before = tellerAt(decisions.findLast(({ tick }) => tick < entry.tick)?.tick) ?? shown.entries[0];
  const changed = domain.facts.flatMap(({ name }, fact) =>
    before.facts[fact] === entry.facts[fact] ? [] : [`${name} ${before.facts[fact]} → ${entry.facts[fact]}`],
  );
  if (before.tick === entry.tick || !changed.length) return null;
  return html("small", { title: `Since tick ${before.tick}` }, ...changed.map((change) => html("span", {}, change)));
}

/**
 * @param {Entry} entry
 * @param {number} number
 * @param {Entry[]} decisions
 * @param {Catalog} domain
 */
function row(entry, number, decisions, domain) {
  const { tick, kind, tone, text, plan, order } = entry;
  const ask = { type: "button", title: "Ask the planner about the facts of that tick", "data-entry": number };
  return html(
    "li",
    { class: `${tone} ${kind}`, "data-key": `${shown.agent} ${number}` },
    html("time", state.view?.recording ? { "data-seek": tick, title: "Go to this tick" } : {}, tick),
    html(
      "div",
      {},
      isSearch(entry) && html("button", ask, plan ? "What if" : "Why?"),
      html("p", {}, ...prose(text)),
      order && html("code", { class: "route" }, `wants ${order.text}`),
      plan &&
        html(
          "code",
          { class: "route" },
          `${route(plan.steps, domain)}${plan.isCutShort ? " › …" : ""} · cost ${plan.cost}`,
        ),
      changes(entry, decisions, domain),
    ),
  );
}

export function drawTimeline() {
  const [{ selected: agent, timeline: entries, seen, view }, domain] = [state, catalog()];
  const isHeld = isAimedAt(body) && agent === shown.agent && shown.entries.length > 0;
  if (!isHeld) shown = { agent, entries, first: (seen ?? 0) - entries.length, now: (view?.tick ?? 0) + 1 };
  patch(byId("timeline-note", HTMLElement), [isHeld && "held"]);
  drawLanes(shown.entries, domain, shown.now);
  if (listed === shown.entries) return;
  listed = shown.entries;
  const decisions = listed.filter(isDecision);
  const rows = listed.flatMap((entry, index) =>
    domain && (allEvents.checked || isDecision(entry)) ? [row(entry, shown.first + index, decisions, domain)] : [],
  );
  patch(list, rows.length ? rows.reverse() : [html("li", { class: "hint" }, "No decisions yet.")]);
}
