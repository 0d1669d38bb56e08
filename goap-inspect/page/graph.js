// The domain's graph, coloured for the chosen agent or for the what-if question.

import { byId, delegate, html, patch, prose } from "./dom.js";
import { faultOf } from "./experiment.js";
import { scope } from "./focus.js";
import { showAction } from "./graph-finder.js";
import { cardShape, linkShape } from "./graph-shapes.js";
import { catalog, chosen, docOf, domainOf, goalColour, state } from "./state.js";
import { enclose, Viewport } from "./viewport.js";

/** The least and the greatest scale of a fitted graph, whose text is 12 pixels high at scale 1. */
const SCALES = /** @type {Record<string, Point>} */ ({ small: [0.75, 1.15], large: [1, 1.6], whole: [0, 1.6] });

const canvas = byId("graph", SVGSVGElement);
const drawing = byId("drawing", SVGGElement);
const picker = byId("scope", HTMLSelectElement);
const fitButton = byId("graph-fit", HTMLElement);
const strip = byId("plan-steps", HTMLElement);
const viewport = new Viewport(canvas, drawGraph);

/** @type {Graph | null} */
let shown = null;
/** The card whose links are picked out. */
let picked = -1;
let drawn = "";
/** What stays in sight if the graph has to be cut off, unless the user wants all of it however small. */
let anchor = /** @type {Point} */ ([0, 0]);
let wantsWhole = false;
/** The steps on show, and the domain whose goals the picker lists. */
let stepsShown = "";
let listed = /** @type {Catalog | undefined | null} */ (null);

picker.addEventListener("change", () => {
  state.scope = picker.value;
  showAction(null);
});
delegate(strip, "click", "action", (action) => {
  const card = shown && cardOf(shown, "action", Number(action));
  if (!shown || !card) return showAction(Number(action));
  picked = shown.cards.indexOf(card);
  viewport.reset();
  aimAt(card);
  drawGraph();
});
fitButton.addEventListener("click", () => {
  wantsWhole = viewport.isCropped;
  viewport.reset();
  drawGraph();
});
canvas.addEventListener("click", ({ target }) => {
  const card = Number((target instanceof Element && target.closest("[data-card]")?.getAttribute("data-card")) || -1);
  picked = card === picked ? -1 : card;
  drawGraph();
});

/** @typedef {{ graph: Graph, readings: Reading[], plan: number[], goal: number | null }} Subject */

/** @returns {Subject | null} */
function subject() {
  const [{ experiment, graph }, agent] = [state, chosen()];
  if (experiment?.graph && experiment.answer?.readings) {
    const { readings, plan } = experiment.answer;
    return {
      graph: experiment.graph,
      readings,
      plan: (!faultOf(experiment) && plan?.steps) || [],
      goal: experiment.question.goal,
    };
  }
  return graph && agent?.readings
    ? { graph, readings: agent.readings, plan: agent.plan, goal: agent.summary.goal }
    : null;
}

/** @param {Subject} subject */
function shapes({ graph: { cards, links }, readings, plan, goal }) {
  /** Where each card stands in the plan, from 1. The goal comes last. */
  const places = cards.map(({ kind, index }) => {
    if (kind === "goal") return index === goal ? [Infinity] : [];
    return plan.flatMap((action, place) => (action === index ? [place + 1] : []));
  });
  const paths = links.map((link) => {
    const isOwn = link.from === picked || link.to === picked;
    const lit = places[link.from].length > 0 && places[link.to].some((place) => place > places[link.from][0]);
    return { link, flags: { lit, picked: isOwn, faded: picked >= 0 && !isOwn } };
  });
  const visible = paths.filter(({ link, flags }) => link.route || flags.picked);
  visible.sort((one, other) => Number(one.flags.lit) - Number(other.flags.lit));
  return [
    ...visible.map(({ link, flags }) => linkShape(link, cards, flags)),
    ...cards.map((card, number) => {
      const colour = card.kind === "goal" ? goalColour(domainOf(state.selected ?? ""), card.index) : null;
      const flags = { lit: places[number].length > 0, current: places[number][0] === 1, picked: number === picked };
      const doc = docOf(catalog(), card.kind, card.name);
      return cardShape(card, readings[number], { number, places: colour ? [] : places[number], flags, colour, doc });
    }),
  ];
}

function drawPicker() {
  if (listed !== catalog()) listScopes();
  listed = catalog();
  if (picker.value !== scope()) picker.value = scope();
}

function listScopes() {
  const goals =
    catalog()
      ?.goals.slice(0, -1)
      .map((name, goal) => [String(goal), name]) ?? [];
  const options = [["all", "Whole domain"], ["follow", "Current goal"], ["plan", "Current plan"], ...goals];
  patch(
    picker,
    options.map(([value, name]) => html("option", { value }, name)),
  );
}

/**
 * @param {Graph} graph
 * @param {"action" | "goal"} kind
 * @param {number | null | undefined} index
 */
const cardOf = ({ cards }, kind, index) => cards.find((card) => card.kind === kind && card.index === index);

/** @param {Card | undefined} card */
function aimAt(card) {
  if (card) anchor = [card.x + card.width / 2, card.y + card.height / 2];
}

/** @param {Graph} graph */
function begin(graph) {
  const found = cardOf(graph, "action", state.foundAction);
  [shown, picked, drawn, stepsShown] = [graph, found ? graph.cards.indexOf(found) : -1, "", ""];
  viewport.reset();
}

/**
 * Lists the plan's steps. Whenever those change, the first comes into view here and in the graph.
 * @param {Subject} subject
 */
function drawSteps({ graph, plan, goal }) {
  if (stepsShown === JSON.stringify(plan)) return;
  stepsShown = JSON.stringify(plan);
  const first = cardOf(graph, "action", state.foundAction ?? plan[0]);
  aimAt(first ?? cardOf(graph, "goal", goal) ?? graph.cards[0]);
  const steps = plan.map((action, place) => {
    const link = { type: "button", title: "Show its card", "data-action": action, "aria-current": !place && "step" };
    return html("li", {}, html("button", link, `${place + 1} ${catalog()?.actions[action]}`));
  });
  patch(strip, steps);
  strip.scrollLeft = 0;
}

/** @param {Graph} graph */
function place({ cards }) {
  const corners = cards.flatMap(({ x, y, width, height }) => [
    /** @type {Point} */ ([x - 6, y - 9]),
    /** @type {Point} */ ([x + width, y + height]),
  ]);
  const size = document.body.dataset.large === "graph" ? "large" : "small";
  if (corners.length) viewport.fit(enclose(corners), 12, SCALES[wantsWhole ? "whole" : size], anchor);
  drawing.setAttribute("transform", `translate(${viewport.x} ${viewport.y}) scale(${viewport.scale})`);
  patch(fitButton, [viewport.isCropped ? "Show all" : "Fit"]);
}

/** @param {Subject} subject */
function caption({ graph, plan }) {
  const card = graph.cards[picked];
  const doc = card && docOf(catalog(), card.kind, card.name);
  if (doc) return `\`${card.name}\` ${doc}`;
  if (!graph.isAbridged) return "";
  if (state.foundAction !== null) return `Only the ${graph.cards.length} cards nearest to the action.`;
  const missing = plan.filter((action) => !cardOf(graph, "action", action)).length;
  const steps = missing ? ` They leave out ${missing} of the plan's steps.` : "";
  const excuse = scope() === "plan" && !plan.length ? "There is no plan to show. " : "";
  return `${excuse}Only the ${graph.cards.length} cards nearest to the goals.${steps}`;
}

export function drawGraph() {
  drawPicker();
  const now = subject();
  patch(byId("graph-note", HTMLElement), [state.experiment && "what if"]);
  patch(byId("graph-caption", HTMLElement), now ? prose(caption(now)) : [chosen() && "Laying the graph out…"]);
  canvas.classList.toggle("stale", Boolean(state.experiment && faultOf(state.experiment)));
  if (!now) {
    [drawn, stepsShown] = ["", ""];
    patch(strip, []);
    return patch(drawing, []);
  }
  if (now.graph !== shown) begin(now.graph);
  drawSteps(now);
  place(now.graph);
  const content = JSON.stringify([now.readings, now.plan, now.goal, picked]);
  if (content !== drawn) patch(drawing, shapes(now));
  drawn = content;
}
