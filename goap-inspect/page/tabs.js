// Which of the side panel's tabs is in front.

import { byId } from "./dom.js";
import { leaveExperiment, resumeExperiment } from "./experiment.js";
import { refresh, state } from "./state.js";

const [agentTab, whatIfTab, tuningTab, loadTab] = ["agent", "what-if", "tuning", "load"].map((name) =>
  byId(`${name}-tab`, HTMLElement),
);

whatIfTab.addEventListener("click", () => state.experiment || resumeExperiment());
for (const tab of [agentTab, tuningTab, loadTab]) {
  tab.addEventListener("click", () => {
    Object.assign(state, { isTuning: tab === tuningTab, showsLoad: tab === loadTab });
    leaveExperiment();
    refresh();
  });
}

export function drawTabs() {
  state.isTuning &&= !state.experiment;
  state.showsLoad &&= !state.experiment;
  const front = state.experiment ? whatIfTab : state.isTuning ? tuningTab : state.showsLoad ? loadTab : agentTab;
  const panels = new Map([
    [agentTab, "detail"],
    [whatIfTab, "what-if"],
    [tuningTab, "tuning"],
    [loadTab, "load"],
  ]);
  for (const [tab, panel] of panels) {
    tab.ariaSelected = String(tab === front);
    byId(panel, HTMLElement).hidden = tab !== front;
  }
  tuningTab.hidden = state.catalogs.every(({ tunables }) => tunables.length === 0);
}
