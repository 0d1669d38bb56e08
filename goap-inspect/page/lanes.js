// The chosen agent's latest goals and steps, as two lanes. Each step has room for its name, and the rest goes by time.

import { byId, html, patch } from "./dom.js";
import { domainOf, goalColour, state } from "./state.js";

const MOST_STEPS = 10;

/** In pixels, as the style sheet sets the text. */
const LETTER_WIDTH = 6.4;
const PADDING = 9;
/** A step has room for a short goal's name too. A name that would be cut to fewer letters is left out. */
const FEWEST_LETTERS = 7;
/** The share of a lane that names may claim. */
const ROOM_FOR_NAMES = 0.85;

const lanes = byId("lanes", HTMLElement);

/** @typedef {{ subject: number, name: string, from: number, to: number, end: Entry | null }} Span */

/**
 * @param {Entry[]} entries
 * @param {"goal" | "step"} what
 * @param {string[]} names
 * @param {number} now
 */
function spans(entries, what, names, now) {
  /** @type {Span[]} */
  const found = [];
  for (const entry of entries) {
    const { kind, subject, tick } = entry;
    if (kind === `${what}Started`) found.push({ subject, name: names[subject], from: tick, to: now, end: null });
    if (kind !== `${what}Ended`) continue;
    // An order that holds already begins and ends while a goal goes on.
    const open = found.findLastIndex((span) => span.subject === subject && !span.end);
    const from = open < 0 ? entries[0].tick : found.splice(open, 1)[0].from;
    found.push({ subject, name: names[subject], from, to: Math.max(tick, from + 1), end: entry });
  }
  return found;
}

/** @param {number} letters */
const widthFor = (letters) => letters * LETTER_WIDTH + PADDING;

/** @param {Span} step */
const leastWidth = ({ name }) => widthFor(Math.max(name.length, FEWEST_LETTERS));

/** @param {Span[]} steps */
const namesWidth = (steps) => steps.reduce((sum, step) => sum + leastWidth(step), 0);

/**
 * Where each tick is in a lane, in pixels.
 * @param {Span[]} steps
 * @param {number} first
 * @param {number} now
 * @param {number} width
 * @returns {(tick: number) => number}
 */
function axis(steps, first, now, width) {
  const perTick = Math.max(0, width - namesWidth(steps)) / (now - first);
  /** @type {(step: Span, tick: number) => number} */
  const passed = ({ from, to }, tick) => Math.min(1, Math.max(0, (tick - from) / Math.max(1, to - from)));
  return (tick) => steps.reduce((x, step) => x + leastWidth(step) * passed(step, tick), (tick - first) * perTick);
}

/**
 * @param {Entry[]} entries
 * @param {Catalog | undefined} domain
 * @param {number} now
 */
export function drawLanes(entries, domain, now) {
  if (!domain) return patch(lanes, []);
  const width = lanes.clientWidth;
  const steps = spans(entries, "step", domain.actions, now).slice(-MOST_STEPS);
  while (steps.length > 1 && namesWidth(steps) > ROOM_FOR_NAMES * width) steps.shift();
  const first = Math.min(steps[0]?.from ?? entries[0]?.tick ?? now, now - 1);
  const xOf = axis(steps, first, now, width);
  /** @type {(span: Span, style: string) => Element} */
  const bar = ({ name, from, to, end }, style) => {
    const left = xOf(Math.max(from, first));
    const length = Math.min(xOf(to), width) - left;
    const isLegible = length >= widthFor(Math.min(name.length, FEWEST_LETTERS));
    const title = `${end?.text ?? name} (from tick ${from})`;
    const place = `left: ${left}px; width: ${length}px;`;
    return html("span", { class: end?.tone ?? "open", title, style: place + style }, isLegible && name);
  };
  const goals = spans(entries, "goal", domain.goals, now).filter(({ to }) => to > first);
  /** @param {Span} goal */
  const colour = ({ subject }) => `--goal: ${goalColour(domainOf(state.selected ?? ""), subject)}`;
  patch(lanes, [
    html("div", { class: "goals" }, ...goals.map((goal) => bar(goal, colour(goal)))),
    html("div", { class: "actions" }, ...steps.map((step) => bar(step, ""))),
  ]);
}
