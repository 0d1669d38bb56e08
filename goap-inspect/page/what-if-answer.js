// What the planner makes of a what-if question, and what the answer must not be taken for.

import { stepName, unproved } from "./detail.js";
import { figure, html, prose } from "./dom.js";
import { faultOf } from "./experiment.js";
import { route, state } from "./state.js";

/**
 * The game's costs are known only for the tick at which the agent was copied or, in a recording, for some ticks.
 * @param {Experiment} experiment
 */
function anachronism({ question, entry, firstCopy, answer }) {
  if (!answer) return null;
  const factsTick = entry?.tick ?? question.since;
  const opening = `The facts are from tick ${figure(factsTick)}, but costs, travel and vetoes are`;
  if (state.view?.recording) {
    return answer.pricedAt === factsTick ? null : `${opening} from tick ${figure(answer.pricedAt)}.`;
  }
  const isRecopied = firstCopy !== null && answer.copiedAt !== firstCopy;
  if (factsTick === question.since && !isRecopied) return null;
  const costsTick = isRecopied ? answer.copiedAt : question.since;
  return `${opening} today's (tick ${figure(costsTick)}). The agent may have had other choices then.`;
}

/**
 * How the plan of the timeline's row fares here, unless it is the answer and costs the same.
 * @param {Experiment} experiment
 * @param {Catalog} domain
 */
function recollection({ entry, answer }, domain) {
  if (!entry?.plan || !answer?.recalled) return null;
  const [{ steps, cost }, here] = [entry.plan, answer.recalled];
  if (String(steps) === String(answer.plan?.steps) && cost === here.cost) return null;
  const fate = here.fault === null ? `Here that costs ${here.cost}.` : `Here ${here.fault}.`;
  return `It planned \`${route(steps, domain)}\` at cost ${cost}. ${fate}`;
}

/** @param {NonNullable<Answer["summit"]>} summit */
const reach = ({ condition, isProved }) =>
  isProved
    ? `No plan gets further than \`${condition}\`.`
    : `This gets to \`${condition}\`. The search could not tell whether a plan gets further.`;

/** @param {Answer["search"]} search */
const provenance = ({ route, expansions }) => `Found by ${route}. Expansions: ${expansions}.`;

/** @param {NonNullable<Answer["missing"]>} missing */
const shortfall = ({ lacks, isLeast }) =>
  html(
    "div",
    { id: "missing", class: "warning" },
    html("b", {}, "What is missing"),
    html("ul", {}, ...lacks.map(({ text }) => html("li", {}, ...prose(text)))),
    html("button", { type: "button", "data-supply": true }, "Add these"),
    html("p", { class: "dim" }, `With these there is a plan${isLeast ? "" : ", and less may do"}.`),
  );

/**
 * @param {Answer} answer
 * @param {Catalog} domain
 */
function verdict({ plan, search, lowerBound, summit, tie, isImpossible, diagnosis, missing }, domain) {
  const steps = plan?.items.map(({ cost, travel, place }, index) =>
    html(
      "li",
      {},
      stepName(domain.actions[plan.steps[index]], place),
      html("span", {}, travel ? `${cost - travel} + ${travel} travel` : cost),
    ),
  );
  const findings = diagnosis?.map(({ depth, text }) => html("li", { style: `--depth: ${depth}` }, ...prose(text)));
  const failure = isImpossible ? "No plan" : "No plan was found, but there may be one";
  const title = plan ? (plan.steps.length ? "The planner's answer" : "The goal holds already") : failure;
  return [
    html(
      "h3",
      { class: plan ? "good" : "bad" },
      html("span", {}, title),
      plan && html("span", {}, `cost ${plan.cost}`),
    ),
    plan && unproved(plan.cost, lowerBound),
    missing && shortfall(missing),
    html("ol", { class: plan ? "steps" : "findings" }, ...(steps ?? findings ?? [])),
    plan?.steps.length ? html("p", { id: "search", class: "hint" }, provenance(search)) : null,
    plan && summit && html("p", { id: "summit" }, ...prose(reach(summit))),
    tie && html("p", { id: "tie", class: "warning" }, ...prose(`A tie: \`${route(tie, domain)}\` costs the same.`)),
  ];
}

/**
 * @param {Experiment} experiment
 * @param {Catalog} domain
 */
export function outcome(experiment, domain) {
  const fault = faultOf(experiment);
  if (fault) return [html("p", { class: "error" }, ...prose(fault))];
  if (!experiment.answer) return [];
  const warning = [anachronism(experiment), recollection(experiment, domain)].filter(Boolean).join(" ");
  return [
    warning ? html("p", { id: "past", class: "warning" }, ...prose(warning)) : null,
    ...verdict(experiment.answer, domain),
  ];
}
