// The domain's graph, coloured for the chosen agent or for the what-if question.

import { ask } from "./api.js";
import { byId, delegate, html, patch } from "./dom.js";
import { amend } from "./experiment.js";
import { cardShape, linkShape } from "./graph-shapes.js";
import { showTrouble } from "./header.js";
import { catalog, chosen, domainOf, goalColour, refresh, scope, state } from "./state.js";
import { enclose, Viewport } from "./viewport.js";

const canvas = byId("graph", SVGSVGElement);
const drawing = byId("drawing", SVGGElement);
const picker = byId("scope", HTMLSelectElement);
const viewport = new Viewport(canvas, drawGraph);

/** @type {Graph | null} */
let shown = null;
/** The card whose links are picked out. */
let picked = -1;
let drawn = "";

picker.addEventListener("change", () => {
  state.scope = picker.value;
  refresh();
  amend(() => {});
});
byId("graph-fit", HTMLElement).addEventListener("click", () => {
  viewport.reset();
  drawGraph();
});
canvas.addEventListener("click", ({ target }) => {
  const card = Number((target instanceof Element && target.closest("[data-card]")?.getAttribute("data-card")) || -1);
  picked = card === picked ? -1 : card;
  drawGraph();
});
delegate(document.body, "click", "export", (format) => save(format).catch((error) => showTrouble(String(error))));

/** @param {string} format */
async function save(format) {
  if (state.selected === null) return;
  /** @type {string} */
  const text = await ask({ export: { domain: domainOf(state.selected), format } });
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  link.download = `${catalog()?.name}.${format === "dot" ? "dot" : "mmd"}`;
  link.click();
  URL.revokeObjectURL(link.href);
}

/** @typedef {{ graph: Graph, readings: Reading[], plan: number[], goal: number | null }} Subject */

/** @returns {Subject | null} */
function subject() {
  const [{ experiment, graph }, agent] = [state, chosen()];
  if (experiment?.graph && experiment.answer?.readings) {
    const { readings, plan } = experiment.answer;
    return { graph: experiment.graph, readings, plan: plan?.steps ?? [], goal: experiment.question.goal };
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
      return cardShape(card, readings[number], { number, places: colour ? [] : places[number], flags, colour });
    }),
  ];
}

function drawPicker() {
  const goals = catalog()?.goals.map((name, goal) => [String(goal), name]) ?? [];
  const options = [["all", "Whole domain"], ["follow", "Current goal"], ...goals];
  patch(
    picker,
    options.map(([value, name]) => html("option", { value }, name)),
  );
  if (picker.value !== scope()) picker.value = scope();
}

export function drawGraph() {
  drawPicker();
  const now = subject();
  if (!now) {
    drawn = "";
    return patch(drawing, []);
  }
  if (now.graph !== shown) {
    [shown, picked, drawn] = [now.graph, -1, ""];
    viewport.reset();
  }
  const notes = [state.experiment && "what if", shown.isAbridged && "only the cards nearest to the goals"];
  patch(byId("graph-note", HTMLElement), [notes.filter(Boolean).join(" · ")]);
  const corners = shown.cards.flatMap(({ x, y, width, height }) => [
    /** @type {Point} */ ([x - 6, y - 9]),
    /** @type {Point} */ ([x + width, y + height]),
  ]);
  if (corners.length) viewport.fit(enclose(corners), 12, 1.15);
  drawing.setAttribute("transform", `translate(${viewport.x} ${viewport.y}) scale(${viewport.scale})`);
  const content = JSON.stringify([now.readings, now.plan, now.goal, picked]);
  if (content !== drawn) patch(drawing, shapes(now));
  drawn = content;
}
