// A what-if question, and the planner's latest answer to it.

import { ask, graphOf, messageOf } from "./api.js";
import { experimentFocus } from "./focus.js";
import { catalog, chosen, domainOf, orderOf, redraw, state } from "./state.js";

/** Edits are kept for this many agents, and an answer is compared with this many earlier ones. */
const MOST_EXPERIMENTS = 16;
const MOST_RIVALS = 16;

/** An answer that was asked for before the latest amendment is out of date, even if only the game's tuning has changed. */
let amendments = 0;

/** The agent that What if was opened for before the game had told of it. */
let awaitedAgent = /** @type {string | null} */ (null);

/** @param {FactValue[]} facts */
const unedited = (facts) => ({ facts: { ...facts }, costs: {}, usable: {} });

/**
 * Begins from the chosen agent's facts, or from those of an entry in its timeline.
 * @param {{ goal?: number, entry?: Entry }} from
 */
export function beginExperiment({ entry, goal: wanted = entry?.subject ?? state.lastGoal ?? 0 } = {}) {
  const [agent, domain] = [chosen(), catalog()];
  if (!agent || !domain) return;
  const order = entry?.order ?? agent.order ?? state.lastOrder;
  if (!order && orderOf(domain) === 0) return;
  const goal = wanted === orderOf(domain) && !order ? 0 : wanted;
  const { key, name } = agent.summary;
  // A recording has the agent as it was at any tick.
  const since = (state.view?.recording ? entry?.tick : null) ?? state.view?.tick ?? 0;
  const original = entry?.facts ?? agent.facts;
  state.awaited = "what-if";
  state.experiment = {
    question: { agent: key, since, goal, order, ...unedited(original), whyNot: null, search: "" },
    name,
    original,
    entry: entry ?? null,
    badCosts: {},
    rivals: [entry?.plan?.steps ?? agent.plan],
    firstCopy: null,
    answer: null,
    graph: null,
    error: null,
    isPending: false,
  };
  state.experiments.delete(key);
  state.experiments.set(key, state.experiment);
  if (state.experiments.size > MOST_EXPERIMENTS) state.experiments.delete([...state.experiments.keys()][0]);
  amend(() => {});
}

/** Goes back to the chosen agent's experiment, if there is anything in it to lose. */
export function resumeExperiment() {
  const earlier = state.experiments.get(state.selected ?? "");
  if (earlier && (earlier.entry || isEdited(earlier))) {
    state.experiment = earlier;
    amend(() => {});
  } else if (chosen()) beginExperiment();
  else awaitedAgent = state.selected;
}

/** Begins the experiment that was waiting for the view which has just come. */
export function beginAwaitedExperiment() {
  if (awaitedAgent === state.selected) beginExperiment();
  awaitedAgent = null;
}

export function leaveExperiment() {
  awaitedAgent = null;
  state.experiment = null;
  redraw();
}

/** @param {Experiment} experiment */
export const isEdited = ({ question: { facts, costs, usable }, original, badCosts }) =>
  original.some((value, fact) => facts[fact] !== value) ||
  Object.values(costs).some((change) => change !== 0) ||
  Object.keys({ ...usable, ...badCosts }).length > 0;

export const undoEdits = () =>
  amend((question, experiment) => {
    Object.assign(question, unedited(experiment.original));
    experiment.badCosts = {};
  });

/**
 * Why the experiment's answer is not to be shown: it would be for other numbers than those in the fields.
 * @param {Experiment} experiment
 */
export const faultOf = ({ badCosts, error }) => Object.values(badCosts)[0]?.message ?? error;

/**
 * Changes the question and has it answered. One request runs at a time, however fast the user types.
 * @param {(question: Question, experiment: Experiment) => void} change
 */
export async function amend(change) {
  const { experiment } = state;
  if (!experiment) return;
  change(experiment.question, experiment);
  amendments++;
  const wasPending = experiment.isPending;
  experiment.isPending = true;
  redraw();
  if (wasPending) return;
  const wording = () => JSON.stringify([amendments, experimentFocus(experiment)]);
  for (let asked = ""; asked !== wording(); ) {
    asked = wording();
    await put(experiment);
  }
  experiment.isPending = false;
  redraw();
}

/** @param {Experiment} experiment */
async function put(experiment) {
  const { question, entry, rivals } = experiment;
  const focus = experimentFocus(experiment);
  const isRecalled = entry?.subject === question.goal && entry.plan?.isCutShort === false;
  try {
    const graph = await graphOf(domainOf(question.agent), focus);
    const recalled = isRecalled ? entry.plan?.steps : null;
    /** @type {Answer} */
    const answer = await ask({ whatIf: { ...question, recalled, rivals, graph: focus } });
    Object.assign(experiment, { graph, answer, error: null });
    if (answer.hasGameCosts) experiment.firstCopy ??= answer.copiedAt;
    if (answer.plan) addRival(experiment, answer.plan.steps);
  } catch (error) {
    experiment.error = messageOf(error);
  }
}

/**
 * @param {Experiment} experiment
 * @param {number[]} steps
 */
function addRival(experiment, steps) {
  const others = experiment.rivals.filter((rival) => String(rival) !== String(steps));
  experiment.rivals = [steps, ...others].slice(0, MOST_RIVALS);
}
