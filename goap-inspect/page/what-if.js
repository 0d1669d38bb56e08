// The what-if panel: fields for facts and costs, and what the planner makes of them.

import { factName } from "./detail.js";
import { byId, classes, delegate, html, patch, prose } from "./dom.js";
import { amend, beginExperiment, endExperiment } from "./experiment.js";
import { catalog, chosen, state } from "./state.js";

const LARGEST_CHANGE = 2 ** 31 - 1;

const panel = byId("what-if", HTMLElement);
const [agentTab, whatIfTab] = [byId("agent-tab", HTMLElement), byId("what-if-tab", HTMLElement)];

/**
 * @param {string} name
 * @param {(question: Question, index: number, field: HTMLInputElement | HTMLSelectElement) => void} change
 */
function onInput(name, change) {
  delegate(panel, "input", name, (index, field) => {
    const isField = field instanceof HTMLInputElement || field instanceof HTMLSelectElement;
    if (isField && (field.type !== "number" || field.value !== "")) amend((it) => change(it, Number(index), field));
  });
}

/** @param {HTMLInputElement | HTMLSelectElement} field */
const isTicked = (field) => field instanceof HTMLInputElement && field.checked;

agentTab.addEventListener("click", endExperiment);
whatIfTab.addEventListener("click", () => state.experiment || beginExperiment());
delegate(panel, "click", "reset", () => beginExperiment({ goal: state.experiment?.question.goal }));
delegate(panel, "click", "why-not", (action) => askWhyNot(Number(action)));
onInput("goal", (question, _, field) => Object.assign(question, { goal: Number(field.value) }));
onInput("search", (question, _, field) => Object.assign(question, { search: field.value }));
onInput("usable", (question, action, field) => Object.assign(question.usable, { [action]: isTicked(field) }));
onInput("fact", (question, fact, field) => {
  const value = field.type === "number" ? Number(field.value) : field.value;
  question.facts[fact] = field.type === "checkbox" ? isTicked(field) : value;
});
onInput("cost", (question, action, field) => {
  const change = Math.max(0, Math.round(Number(field.value))) - Number(field.dataset.base);
  question.costs[action] = Math.max(-LARGEST_CHANGE, Math.min(LARGEST_CHANGE, change));
});

/** @param {number} action */
export const askWhyNot = (action) => amend((it) => Object.assign(it, { whyNot: it.whyNot === action ? null : action }));

/**
 * @param {Answer} answer
 * @param {Catalog} domain
 */
function verdict({ plan, diagnosis, alternative }, { actions }) {
  const steps = plan?.items.map(({ cost, travel }, index) =>
    html(
      "li",
      {},
      html("code", {}, actions[plan.steps[index]]),
      html("span", {}, travel ? `${cost - travel} + ${travel} travel` : cost),
    ),
  );
  const findings = diagnosis?.map(({ depth, text }) => html("li", { style: `--depth: ${depth}` }, ...prose(text)));
  const title = plan ? (plan.steps.length ? "The planner's answer" : "The goal holds already") : "No plan";
  return [
    html(
      "h3",
      { class: plan ? "good" : "bad" },
      html("span", {}, title),
      plan && html("span", {}, `cost ${plan.cost}`),
    ),
    html("ol", { class: plan ? "steps" : "findings" }, ...(steps ?? findings ?? [])),
    alternative && html("div", { id: "alternative" }, ...alternative.map((line) => html("p", {}, ...prose(line)))),
  ];
}

/**
 * @param {Fact} fact
 * @param {number} index
 * @param {Experiment} experiment
 */
function factField(fact, index, { question, original }) {
  const [value, common] = [question.facts[index], { "data-fact": index, "aria-label": fact.name }];
  const options = fact.variants?.map((name) => html("option", { selected: name === value }, name));
  const kind = fact.range
    ? { type: "number", min: fact.range[0], max: fact.range[1], value }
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
 * @param {string} name
 * @param {Question} question
 */
function actionField({ action, cost, obstacle, margin }, name, { costs, usable, whyNot }) {
  const [change, checked] = [costs[action] ?? 0, usable[action] ?? !obstacle];
  const price = { type: "number", min: 0, value: Math.max(0, cost + change), "data-base": cost };
  const title = obstacle ? `${name}: ${obstacle}` : `Show the best plan that uses ${name}`;
  return html(
    "div",
    { class: classes({ action: true, changed: change !== 0, dim: obstacle, selected: whyNot === action }) },
    html("input", { type: "checkbox", checked, "data-usable": action, "aria-label": `Allow ${name}` }),
    html("button", { type: "button", title, "data-why-not": action }, html("code", {}, name)),
    flips(margin),
    html("input", { ...price, "data-cost": action, "aria-label": `Cost of ${name}` }),
  );
}

/**
 * @param {Answer} answer
 * @param {Question} question
 * @param {Catalog} domain
 */
function actionFields({ actions, leftOut }, question, domain) {
  const search = { type: "search", value: question.search, placeholder: "Find an action", "data-search": true };
  return [
    html("h3", {}, html("span", {}, "Actions"), html("span", {}, "plan flips at · cost")),
    html("input", { ...search, hidden: !leftOut && !question.search, "aria-label": "Find an action" }),
    html("div", {}, ...actions.map((row) => actionField(row, domain.actions[row.action], question))),
    html("p", { class: "dim" }, leftOut > 0 && `${leftOut} more. `, "Click an action for the best plan that uses it."),
  ];
}

/** What the panel shows, so that the game's ticks do not disturb its fields. */
let drawn = "";

export function drawWhatIf() {
  const [{ experiment }, domain] = [state, catalog()];
  panel.hidden = !experiment;
  byId("detail", HTMLElement).hidden = !panel.hidden;
  agentTab.ariaSelected = String(panel.hidden);
  whatIfTab.ariaSelected = String(!panel.hidden);
  const content = JSON.stringify({ ...experiment, graph: null });
  if (!experiment || !domain || content === drawn) return;
  drawn = content;
  const { question, answer, error, tick, isPending } = experiment;
  const goals = domain.goals.map((name, goal) =>
    html("option", { value: goal, selected: goal === question.goal }, name),
  );
  const caveat = answer?.hasGameCosts === false ? " Travel and the game's own costs are not counted." : "";
  const past = tick === question.since ? "" : `, with its facts from tick ${tick}`;
  const copy = `A copy of ${chosen()?.summary.name ?? "the agent"} at tick ${question.since}${past}.`;
  const outcome = error ? [html("p", { class: "error" }, ...prose(error))] : answer ? verdict(answer, domain) : [];
  panel.ariaBusy = String(isPending);
  patch(panel, [
    html(
      "div",
      { class: "ask" },
      html("select", { "data-goal": true, "aria-label": "Goal" }, ...goals),
      html(
        "button",
        { type: "button", title: "Start again from the agent's present facts", "data-reset": true },
        "Reset",
      ),
    ),
    html("p", { class: "dim" }, `${copy} The game is not touched.${caveat}`),
    html("div", { id: "answer", "aria-live": "polite" }, ...outcome),
    html("div", {}, html("h3", {}, "Facts"), ...domain.facts.map((fact, index) => factField(fact, index, experiment))),
    html("div", {}, ...(answer ? actionFields(answer, question, domain) : [])),
  ]);
}
