// A what-if question, and the planner's latest answer to it.

import { ask, graphOf } from "./api.js";
import { catalog, chosen, domainOf, focus, redraw, state } from "./state.js";

/**
 * Begins from the chosen agent's facts, or from those it had at an earlier tick.
 * @param {{ goal?: number, facts?: FactValue[], tick?: number }} from
 */
export function beginExperiment(from = {}) {
  const agent = chosen();
  if (!agent || !catalog()?.goals.length) return;
  const since = state.view?.tick ?? 0;
  const { goal = state.lastGoal ?? 0, facts = agent.facts, tick = since } = from;
  const untouched = { costs: {}, usable: {}, whyNot: null, search: "" };
  const question = { agent: agent.summary.key, since, goal, facts: { ...facts }, ...untouched };
  state.experiment = { question, original: facts, tick, answer: null, graph: null, error: null, isPending: false };
  amend(() => {});
}

export function endExperiment() {
  state.experiment = null;
  redraw();
}

/**
 * Changes the question and has it answered. One request runs at a time, however fast the user types.
 * @param {(question: Question) => void} change
 */
export async function amend(change) {
  const { experiment } = state;
  if (!experiment) return;
  change(experiment.question);
  const wasPending = experiment.isPending;
  experiment.isPending = true;
  redraw();
  if (wasPending) return;
  const wording = () => JSON.stringify([experiment.question, focus(experiment.question.goal)]);
  for (let asked = ""; asked !== wording(); ) {
    asked = wording();
    await put(experiment);
  }
  experiment.isPending = false;
  redraw();
}

/** @param {Experiment} experiment */
async function put(experiment) {
  const { question } = experiment;
  const goal = focus(question.goal);
  try {
    const graph = await graphOf(domainOf(question.agent), goal);
    Object.assign(experiment, { graph, error: null, answer: await ask({ whatIf: { ...question, graph: { goal } } }) });
  } catch (error) {
    experiment.error = error instanceof Error ? error.message : String(error);
  }
}
