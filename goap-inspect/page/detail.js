// The chosen agent: its plan, how each goal stands, and its facts.

import { activityBadge } from "./agents.js";
import { byId, classes, delegate, figure, html, patch, prose } from "./dom.js";
import { beginExperiment } from "./experiment.js";
import { factList } from "./facts.js";
import { catalog, chosen, docOf, domainOf, goalColour, orderOf, state } from "./state.js";

/** That of an order which was given none. */
const TOP_PRIORITY = 2 ** 31 - 1;

const MOST_GOALS = 30;

const panel = byId("detail", HTMLElement);

delegate(panel, "click", "goal", (goal) => beginExperiment({ goal: Number(goal) }));

/**
 * @param {Agent["step"]} step
 * @param {string | null | undefined} place
 */
function progress(step, place) {
  if (!step) return [html("small", {}, "about to start")];
  const { phase, target, elapsed, duration } = step;
  const doing = target === null ? phase : phase.replace("its target", place ?? target);
  const time = `${elapsed.toFixed(1)} s${duration === null ? "" : ` of ${duration} s`}`;
  const share = duration ? Math.min(100, (100 * elapsed) / duration) : 0;
  return [
    html("small", {}, `${doing} · ${time}`),
    html("i", { class: classes({ meter: true, untimed: !duration }), style: `--share: ${share}%` }),
  ];
}

/** @param {string | null} text */
const docLine = (text) => text && html("small", { class: "doc" }, ...prose(text));

/**
 * @param {number} cost
 * @param {number | null} lowerBound
 */
export function unproved(cost, lowerBound) {
  if (lowerBound === null) return null;
  const text = `Not proved cheapest. No plan costs less than ${lowerBound}, so it may be up to ${cost - lowerBound} too dear.`;
  return html("p", { class: "warning unproved" }, text);
}

/**
 * The plan's own bound is from when it was made, and is not passed off as one for the steps that are left.
 * @param {Agent} agent
 */
function doubt({ cost, lowerBound, remainder }) {
  if (lowerBound === null) return null;
  const then = `Not proved cheapest. When it was made, no plan cost less than ${lowerBound}, and it cost ${cost}.`;
  return html(
    "p",
    { class: "warning unproved" },
    then,
    remainder && html("span", { id: "remainder" }, outlook(remainder)),
  );
}

/** @param {NonNullable<Agent["remainder"]>} remainder */
function outlook({ tick, cost, lowerBound, hasGameCosts }) {
  const left = ` At tick ${figure(tick)}, what is left costs ${cost}${hasGameCosts ? "" : " without the game's costs"}`;
  if (lowerBound === null) return `${left}; a short search gave no bound for that.`;
  if (lowerBound >= cost) return `${left}, and no plan from there costs less.`;
  return `${left}, and no plan from there costs less than ${lowerBound}.`;
}

/**
 * @param {string} action
 * @param {string | null | undefined} place The candidate that the plan has chosen for it.
 */
export const stepName = (action, place) =>
  html("code", {}, action, place && html("span", { class: "place dim" }, ` at ${place}`));

/** @param {Summary} agent */
function delay({ overdue, awaited }) {
  if (!overdue) return null;
  const { ticks, usual } = overdue;
  const norm = usual === null ? "no agent has got past it yet" : `${figure(usual)} is usual`;
  const wait = awaited.length ? ` The plan waits for ${awaited.map((fact) => `\`${fact}\``).join(", ")}.` : "";
  const text = `The first step has been at this point for ${figure(ticks)} ticks, and ${norm}.${wait}`;
  return html("p", { id: "delay", class: "warning" }, ...prose(text));
}

/**
 * @param {Agent} agent
 * @param {Catalog} domain
 */
function plan(agent, domain) {
  const { summary, plan, places, cost, step, resting } = agent;
  const { goals, actions } = domain;
  const steps = plan.map((action, index) =>
    html(
      "li",
      { class: classes({ current: !index }), title: docOf(domain, "action", actions[action]) },
      stepName(actions[action], places[index]),
      ...(index ? [] : progress(step, places[0])),
    ),
  );
  const heading = summary.goal === null ? ["Plan"] : ["Plan for ", html("code", {}, goals[summary.goal])];
  const absence = summary.goal === null ? "None: it has no goal." : "No steps are left.";
  return html(
    "div",
    { id: "plan" },
    html(
      "h3",
      {},
      html("span", {}, ...heading),
      summary.goal !== null && html("span", { title: "Of the whole plan, when it was made" }, `cost ${cost}`),
    ),
    doubt(agent),
    steps.length ? html("ol", { class: "steps" }, ...steps) : html("p", { class: "dim" }, absence),
    delay(summary),
    resting.length > 0 && html("p", { class: "mixed" }, `Resting: ${resting.map((each) => actions[each]).join(", ")}`),
  );
}

/**
 * @param {Agent} agent
 * @param {Catalog} domain
 */
function standings({ summary, goals, order }, domain) {
  const all = [...(goals?.entries() ?? [])];
  /** @type {(entry: [number, Standing]) => number} */
  const weight = ([goal, { failed, priority }]) => (goal === summary.goal ? 2 : +failed) * 2 ** 33 + priority;
  const listed = all.toSorted((one, other) => weight(other) - weight(one)).slice(0, MOST_GOALS);
  const rows = listed
    .sort(([one], [other]) => one - other)
    .map(([goal, { priority, reason, failed }]) =>
      html(
        "button",
        {
          type: "button",
          class: classes({ standing: true, selected: goal === summary.goal, failed }),
          style: `--goal: ${goalColour(domainOf(summary.key), goal)}`,
          title: "Ask the planner about this goal",
          "data-goal": goal,
        },
        html("code", {}, domain.goals[goal]),
        html("b", {}, priority === TOP_PRIORITY ? "top" : priority),
        goal === orderOf(domain) && html("small", {}, "wants ", html("code", {}, order?.text)),
        html("small", {}, ...prose(reason), failed && html("u", {}, "Why?")),
        docLine(docOf(domain, "goal", domain.goals[goal])),
      ),
    );
  const absence = summary.activity === "gone" ? "It has left the game." : "These come with the next tick.";
  return html(
    "div",
    { id: "goals" },
    html("h3", {}, html("span", {}, "Goals"), html("span", {}, "priority")),
    ...(goals ? rows : [html("p", { class: "dim" }, absence)]),
    all.length > rows.length &&
      html("p", { class: "dim" }, `${figure(all.length - rows.length)} more, which What if lists.`),
  );
}

/** @param {Fact} fact */
export const factName = ({ name, sensed }) =>
  html(
    "code",
    {
      class: classes({ name: true, documented: docOf(catalog(), "fact", name) }),
      title: docOf(catalog(), "fact", name) ?? name,
    },
    name,
    sensed && html("small", { title: "The world changes it" }, "sensed"),
  );

/**
 * @param {Fact} fact
 * @param {FactValue} value
 */
function reading(fact, value) {
  const share = fact.range && (100 * (Number(value) - fact.range[0])) / Math.max(1, fact.range[1] - fact.range[0]);
  return html(
    "div",
    { class: "fact" },
    factName(fact),
    share !== null && html("i", { class: "meter", style: `--share: ${share}%`, title: fact.range?.join("..=") }),
    html("code", { class: classes({ value: true, good: value === true, dim: value === false }) }, String(value)),
  );
}

export function drawDetail() {
  const [agent, domain] = [chosen(), catalog()];
  const absence =
    domain && state.view?.recording ? "The chosen agent is not in the game at this tick." : "Choose an agent.";
  if (!agent || !domain) return patch(panel, [html("p", { class: "hint" }, absence)]);
  const subject = { values: agent.facts, original: agent.facts, graph: state.graph };
  const facts = factList(domain, subject, (fact, index) => reading(fact, agent.facts[index]));
  patch(panel, [
    html("h2", {}, html("span", { id: "agent-name" }, agent.summary.name), activityBadge(agent.summary)),
    docLine(docOf(domain, "domain", domain.name)),
    plan(agent, domain),
    standings(agent, domain),
    html("div", { id: "facts" }, ...facts),
  ]);
}
