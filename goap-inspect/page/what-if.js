// The what-if panel: fields for facts and costs, around the planner's answer.

import { factName } from "./detail.js";
import { byId, classes, delegate, figure, html, patch, prose } from "./dom.js";
import { amend, beginExperiment, faultOf, isEdited, undoEdits } from "./experiment.js";
import { factList } from "./facts.js";
import { NUMBER_FIELD, stepWithArrows, wholeNumber } from "./number-field.js";
import { catalog, docOf, orderOf, state } from "./state.js";
import { outcome } from "./what-if-answer.js";

const LARGEST_COST = 2 ** 31 - 1;

const panel = byId("what-if", HTMLElement);

/** @typedef {HTMLInputElement | HTMLSelectElement} Field */

/**
 * @param {string} name
 * @param {(experiment: Experiment, index: number, field: Field) => void} change
 */
function onInput(name, change) {
  delegate(panel, "input", name, (index, field) => {
    const isField = field instanceof HTMLInputElement || field instanceof HTMLSelectElement;
    if (isField) amend((_, experiment) => change(experiment, Number(index), field));
  });
}

/** @param {Field} field */
const isTicked = (field) => field instanceof HTMLInputElement && field.checked;

delegate(panel, "click", "undo", undoEdits);
delegate(panel, "click", "reset", () => beginExperiment({ goal: state.experiment?.question.goal }));
delegate(panel, "click", "why-not", (action) =>
  amend((question) => {
    question.whyNot = question.whyNot === Number(action) ? null : Number(action);
    state.awaited = "alternative";
  }),
);
delegate(panel, "click", "supply", () =>
  amend(({ facts }, { answer }) => {
    for (const { fact, value } of answer?.missing?.lacks ?? []) facts[fact] = value;
  }),
);
onInput("goal", ({ question }, _, field) => Object.assign(question, { goal: Number(field.value) }));
onInput("search", ({ question }, _, field) => Object.assign(question, { search: field.value }));
onInput("usable", ({ question }, action, field) => Object.assign(question.usable, { [action]: isTicked(field) }));
// The game knows what each fact takes, so it gets whatever was typed.
onInput("fact", ({ question }, fact, field) => {
  question.facts[fact] = field.type === "checkbox" ? isTicked(field) : (wholeNumber(field.value) ?? field.value);
});
onInput("cost", ({ question, badCosts }, action, { value: text, dataset }) => {
  const cost = wholeNumber(text);
  if (cost === null || cost < 0 || cost > LARGEST_COST) {
    const message = `the cost of \`${catalog()?.actions[action]}\` takes an integer in 0..=${LARGEST_COST}, not "${text}"`;
    badCosts[action] = { text, message };
  } else {
    delete badCosts[action];
    question.costs[action] = cost - Number(dataset.base);
  }
});
stepWithArrows(panel, "input");

/**
 * @param {Fact} fact
 * @param {number} index
 * @param {Experiment} experiment
 */
function factField(fact, index, { question, original }) {
  const [value, common] = [question.facts[index], { "data-fact": index, "aria-label": fact.name }];
  const options = fact.variants?.map((name) => html("option", { selected: name === value }, name));
  const isInvalid = fact.range && (typeof value !== "number" || value < fact.range[0] || value > fact.range[1]);
  const kind = fact.range
    ? { ...NUMBER_FIELD, value, title: fact.range.join("..="), "aria-invalid": String(isInvalid) }
    : { type: "checkbox", checked: value };
  const field = options ? html("select", common, ...options) : html("input", { ...common, ...kind });
  return html("label", { class: classes({ fact: true, changed: value !== original[index] }) }, factName(fact), field);
}

/** @param {ActionRow["margin"]} margin */
function flips(margin) {
  if (!margin) return html("span", { class: "flips" });
  /** @type {(flip: Flip, sign: string) => string | false} */
  const show = (flip, sign) => flip !== "never" && sign + (flip === "unknown" ? "?" : flip);
  const text = [show(margin.cut, "−"), show(margin.rise, "+")].filter(Boolean).join(" ");
  return html(
    "span",
    { class: classes({ flips: true, dim: !text }), title: margin.text.replaceAll("`", "") },
    text || "never",
  );
}

/**
 * @param {ActionRow} row
 * @param {Catalog} domain
 * @param {Experiment} experiment
 */
function actionField({ action, cost, obstacle, margin }, domain, experiment) {
  const { costs, usable, whyNot } = experiment.question;
  const [name, change, bad] = [domain.actions[action], costs[action] ?? 0, experiment.badCosts[action]];
  const price = { value: bad?.text ?? Math.max(0, cost + change), "aria-invalid": String(Boolean(bad)) };
  const title = docOf(domain, "action", name) ?? `Look for a plan that uses ${name}`;
  const look = classes({ action: true, changed: change !== 0, dim: obstacle, selected: whyNot === action });
  const checked = usable[action] ?? !obstacle;
  return html(
    "div",
    { class: look, "data-key": action },
    html("input", { type: "checkbox", checked, "data-usable": action, "aria-label": `Allow ${name}` }),
    html("button", { type: "button", title, "data-why-not": action }, html("code", {}, name)),
    obstacle ? html("span", { class: "flips" }, obstacle) : flips(faultOf(experiment) ? null : margin),
    html("input", {
      ...NUMBER_FIELD,
      ...price,
      "data-base": cost,
      "data-cost": action,
      "aria-label": `Cost of ${name}`,
    }),
  );
}

/**
 * The answer about an action stands right under it.
 * @param {ActionRow} row
 * @param {Experiment} experiment
 */
function comparison({ action }, experiment) {
  const { question, answer, isPending } = experiment;
  if (action !== question.whyNot || faultOf(experiment)) return null;
  const lines = isPending ? ["searching…"] : (answer?.alternative ?? ["there is no plan to compare with"]);
  return html(
    "div",
    { id: "alternative", "data-key": "alternative" },
    ...lines.map((line) => html("p", {}, ...prose(line))),
  );
}

/**
 * @param {Experiment} experiment
 * @param {Catalog} domain
 */
function actionFields(experiment, domain) {
  const { question, answer } = experiment;
  if (!answer) return [];
  const { actions, leftOut } = answer;
  const search = { type: "search", value: question.search, placeholder: "Find an action", "data-search": true };
  const title =
    "The least change that makes another plan cheaper. One unit earlier, the two may tie. A ? is not proved.";
  return [
    html("h3", {}, html("span", {}, "Actions"), html("span", { title }, "plan flips at · cost")),
    html("input", { ...search, hidden: !leftOut && !question.search, "aria-label": "Find an action" }),
    html("div", {}, ...actions.flatMap((row) => [actionField(row, domain, experiment), comparison(row, experiment)])),
    html("p", { class: "dim" }, leftOut > 0 && `${leftOut} more. `, "Click an action to look for a plan that uses it."),
  ];
}

/**
 * @param {Experiment} experiment
 * @param {Catalog} domain
 */
function controls(experiment, domain) {
  const { goal: asked, order } = experiment.question;
  const names = [...domain.goals.slice(0, -1), ...(order ? [`${domain.goals[orderOf(domain)]}: ${order.text}`] : [])];
  const goals = names.map((name, goal) => html("option", { value: goal, selected: goal === asked }, name));
  const undo = { type: "button", title: "Keep this copy of the agent, and drop the changes", "data-undo": true };
  const reset = { type: "button", title: "Start again from a copy of the agent as it is now", "data-reset": true };
  return [
    html("select", { "data-goal": true, "aria-label": "Goal" }, ...goals),
    html("button", { ...undo, disabled: !isEdited(experiment) }, "Undo edits"),
    html("button", reset, "Reset to now"),
  ];
}

/** What the panel shows, so that the game's ticks do not disturb its fields. */
let drawn = "";

export function drawWhatIf() {
  const [{ experiment }, domain] = [state, catalog()];
  const content = JSON.stringify([{ ...experiment, graph: null }, state.factSearch, state.awaited]);
  if (!experiment || !domain || content === drawn) return;
  drawn = content;
  const { question, name, entry, answer, isPending } = experiment;
  const caveat = answer?.hasGameCosts === false ? " Travel and the game's own costs are not counted." : "";
  const copy = `A copy of ${name} at tick ${figure(entry?.tick ?? question.since)}. The game is not touched.`;
  const subject = { values: question.facts, original: experiment.original, graph: experiment.graph };
  panel.ariaBusy = String(isPending);
  patch(panel, [
    html("div", { class: "ask" }, ...controls(experiment, domain)),
    html("p", { class: "dim" }, copy + caveat),
    html("div", { id: "answer", "aria-live": "polite" }, ...outcome(experiment, domain)),
    html("div", {}, ...factList(domain, subject, (fact, index) => factField(fact, index, experiment))),
    html("div", {}, ...actionFields(experiment, domain)),
  ]);
  if (state.awaited === panel.id) panel.scrollTop = 0;
  else if (state.awaited) document.getElementById(state.awaited)?.scrollIntoView({ block: "nearest" });
  if (!isPending || state.awaited === panel.id) state.awaited = null;
}
