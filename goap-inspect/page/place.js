// Keeps the user's place over a reload: the filter and, while the same game runs, the agent and the what-if edits.

import { setFilter } from "./agents.js";
import { amend } from "./experiment.js";
import { state } from "./state.js";

const SLOT = "goap-inspect";

export function restorePlace() {
  addEventListener("pagehide", savePlace);
  /** @type {ReturnType<typeof place> | null} */
  const saved = JSON.parse(sessionStorage.getItem(SLOT) ?? "null");
  if (!saved) return;
  setFilter(saved.filter);
  if (saved.run !== state.run) return;
  const { selected, scope, lastGoal, isAsking, isTuning, showsLoad, tick } = saved;
  const experiments = new Map(saved.experiments.map((each) => [each.question.agent, each]));
  const experiment = (isAsking && experiments.get(selected ?? "")) || null;
  Object.assign(state, {
    selected,
    scope,
    lastGoal,
    isTuning,
    showsLoad,
    tick,
    experiments,
    experiment,
    reveals: true,
  });
  amend(() => {});
}

function place() {
  const { run, filter, selected, scope, lastGoal, isTuning, showsLoad, tick } = state;
  const experiments = [...state.experiments.values()].map((each) => ({ ...each, graph: null, isPending: false }));
  return {
    run,
    filter,
    selected,
    scope,
    lastGoal,
    isTuning,
    showsLoad,
    tick,
    experiments,
    isAsking: state.experiment !== null,
  };
}

const savePlace = () => sessionStorage.setItem(SLOT, JSON.stringify(place()));
