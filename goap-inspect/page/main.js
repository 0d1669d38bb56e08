// Keeps asking the game for its latest view, and has the panels draw it.

import { drawAgents } from "./agents.js";
import { ask, graphOf, messageOf, NOT_ANSWERING } from "./api.js";
import { drawCensus } from "./census.js";
import { drawDetail } from "./detail.js";
import { amend, beginAwaitedExperiment } from "./experiment.js";
import "./export.js";
import { agentFocus } from "./focus.js";
import { drawGraph } from "./graph.js";
import { drawFinder } from "./graph-finder.js";
import { drawHeader, showTrouble } from "./header.js";
import { drawLoad } from "./load.js";
import { drawMap } from "./map.js";
import { restorePlace } from "./place.js";
import { drawReplay, wantedTick } from "./replay.js";
import { domainOf, events, redraw, refresh, select, state } from "./state.js";
import { drawTabs } from "./tabs.js";
import { drawTimeline } from "./timeline.js";
import { drawTuning } from "./tuning.js";
import { drawWhatIf } from "./what-if.js";

const RETRY_MILLISECONDS = 1000;
/** A process that a debugger has stopped takes requests and never refuses them, so only its silence tells. */
const PATIENCE_MILLISECONDS = 3000;
/** A large graph takes longer to lay out, and the other panels go on without it. */
const GRAPH_MILLISECONDS = 300;

const MOST_ENTRIES = 256;

const SIDE_PANELS = [drawTabs, drawDetail, drawWhatIf, drawTuning, drawLoad];
const PANELS = [
  drawHeader,
  drawReplay,
  drawCensus,
  drawAgents,
  ...SIDE_PANELS,
  drawFinder,
  drawGraph,
  drawMap,
  drawTimeline,
];

let wanted = new AbortController();
let watchdog = 0;

events.addEventListener("refresh", () => wanted.abort());
events.addEventListener("redraw", () => {
  for (const draw of PANELS) draw();
});

/** @type {(milliseconds: number) => Promise<null>} */
const delay = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds, null));

function expectAnswer() {
  clearTimeout(watchdog);
  watchdog = setTimeout(showTrouble, PATIENCE_MILLISECONDS, NOT_ANSWERING);
}

/**
 * @param {boolean} isUrgent
 * @param {AbortSignal} signal
 */
async function update(isUrgent, signal) {
  const { selected: agent, filter, offset, held, pointed, seen, sight, isTuning, showsLoad } = state;
  const focus = agentFocus();
  const graph =
    agent === null ? null : await Promise.race([graphOf(domainOf(agent), focus), delay(GRAPH_MILLISECONDS)]);
  const after = isUrgent ? null : state.view?.tick;
  const wishes = { filter, offset, held, agent, pointed, seen, sight, isTuning, showsLoad };
  const request = { ...wishes, after, tick: wantedTick(), graph: graph && focus };
  const view = await ask({ view: request }, signal).then(accept);
  signal.throwIfAborted();
  if (view.namesake) return select(view.namesake);
  if (view.agent) remember(view.agent);
  // The graph is out of date already if the agent has taken up another goal or plan, or was not known until now.
  if (JSON.stringify(agentFocus()) !== JSON.stringify(focus) && (!isUrgent || seen === null)) return refresh();
  Object.assign(state, { view: { ...view, asked: { filter, offset } }, graph, trouble: null });
  beginAwaitedExperiment();
  // A recording may be at a tick before the chosen agent came.
  if (!view.agent && !state.experiment && !(view.recording && agent)) select(view.rows[0]?.key ?? null);
  redraw();
}

/**
 * Fetches the domains that are new in a view. Nothing on the page holds for another run of the game.
 * @param {View} view
 */
async function accept(view) {
  expectAnswer();
  state.run ??= view.run;
  if (view.run !== state.run) await new Promise(() => location.reload());
  while (state.catalogs.length < view.domains) {
    state.catalogs.push(await ask({ catalog: { domain: state.catalogs.length } }));
  }
  return view;
}

/** @param {Agent} agent */
function remember(agent) {
  const troubled = agent.goals?.findIndex((goal) => goal.failed) ?? -1;
  state.lastGoal = agent.summary.goal ?? (troubled < 0 ? state.lastGoal : troubled);
  // An order that has ended stays in the graph until the agent takes up something else.
  if (agent.order || agent.summary.goal !== null) state.lastOrder = agent.order;
  if (agent.timeline) {
    const follows = agent.seen - agent.timeline.length === state.seen;
    state.timeline = [...(follows ? state.timeline : []), ...agent.timeline].slice(-MOST_ENTRIES);
  }
  const isRetuned = String(agent.tuning) !== state.lastTuning;
  Object.assign(state, { seen: agent.seen, lastPlan: agent.plan, lastTuning: String(agent.tuning) });
  if (isRetuned) amend(() => {});
}

async function connect() {
  for (;;) {
    try {
      return await ask({ view: {} }).then(accept);
    } catch (error) {
      showTrouble(messageOf(error));
      await delay(RETRY_MILLISECONDS);
    }
  }
}

/** @param {unknown} error */
async function recover(error) {
  showTrouble(messageOf(error));
  await connect();
  // If the game answers and the request itself is at fault, it is not to be repeated at full speed.
  if (messageOf(error) !== NOT_ANSWERING) await delay(RETRY_MILLISECONDS);
  amend(() => {});
}

expectAnswer();
await connect();
restorePlace();
for (;;) {
  const isUrgent = wanted.signal.aborted;
  wanted = new AbortController();
  await update(isUrgent, wanted.signal).catch((error) => (wanted.signal.aborted ? undefined : recover(error)));
}
