// Keeps asking the game for its latest view, and has the panels draw it.

import { drawAgents } from "./agents.js";
import { ask, forgetGraphs, graphOf } from "./api.js";
import { drawDetail } from "./detail.js";
import { drawGraph } from "./graph.js";
import { drawHeader, showTrouble } from "./header.js";
import { drawMap } from "./map.js";
import { domainOf, events, focus, redraw, refresh, select, state } from "./state.js";
import { drawTimeline } from "./timeline.js";
import { drawWhatIf } from "./what-if.js";

const RETRY_MILLISECONDS = 1000;

let wanted = new AbortController();

events.addEventListener("refresh", () => wanted.abort());
events.addEventListener("redraw", () => {
  for (const draw of [drawHeader, drawAgents, drawDetail, drawWhatIf, drawGraph, drawMap, drawTimeline]) draw();
});

/**
 * @param {boolean} isUrgent
 * @param {AbortSignal} signal
 */
async function update(isUrgent, signal) {
  const { selected: agent, filter, offset, seen, sight } = state;
  const goal = focus(state.lastGoal);
  const graph = agent === null ? null : await graphOf(domainOf(agent), goal);
  const after = isUrgent ? null : state.view?.tick;
  /** @type {View} */
  const view = await ask({ view: { after, filter, offset, agent, seen, sight, graph: { goal } } }, signal);
  while (state.catalogs.length < view.domains) {
    state.catalogs.push(await ask({ catalog: { domain: state.catalogs.length } }));
  }
  signal.throwIfAborted();
  if (view.agent) remember(view.agent);
  // The agent has taken up another goal, so the graph is out of date already.
  if (focus(state.lastGoal) !== goal && !isUrgent) return refresh();
  Object.assign(state, { view, graph });
  if (!view.agent && !state.experiment) select(view.rows[0]?.key ?? null);
  redraw();
}

/** @param {Agent} agent */
function remember(agent) {
  const troubled = agent.goals?.findIndex((goal) => goal.failed) ?? -1;
  state.lastGoal = agent.summary.goal ?? (troubled < 0 ? state.lastGoal : troubled);
  state.timeline = agent.timeline ?? state.timeline;
  state.seen = agent.seen;
}

/** @param {unknown} error */
async function recover(error) {
  showTrouble(error instanceof TypeError ? "The game is not answering" : String(error));
  await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
  const isBack = await ask({ view: {} }).then(
    () => true,
    () => false,
  );
  if (!isBack) return recover(error);
  forgetGraphs();
  select(null);
  Object.assign(state, { view: null, catalogs: [] });
}

for (;;) {
  const isUrgent = wanted.signal.aborted;
  wanted = new AbortController();
  await update(isUrgent, wanted.signal).catch((error) => (wanted.signal.aborted ? undefined : recover(error)));
}
