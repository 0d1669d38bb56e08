// Which of the side panel's tabs is in front.

import { byId } from "./dom.js";
import { leaveExperiment, resumeExperiment } from "./experiment.js";
import { refresh, state } from "./state.js";

const [agentTab, whatIfTab, tuningTab] = ["agent", "what-if", "tuning"].map((name) => byId(`${name}-tab`, HTMLElement));

agentTab.addEventListener("click", () => {
  state.isTuning = false;
  leaveExperiment();
});
whatIfTab.addEventListener("click", () => state.experiment || resumeExperiment());
tuningTab.addEventListener("click", () => {
  state.isTuning = true;
  leaveExperiment();
  refresh();
});

export function drawTabs() {
  state.isTuning &&= !state.experiment;
  const front = state.experiment ? whatIfTab : state.isTuning ? tuningTab : agentTab;
  const panels = new Map([
    [agentTab, "detail"],
    [whatIfTab, "what-if"],
    [tuningTab, "tuning"],
  ]);
  for (const [tab, panel] of panels) {
    tab.ariaSelected = String(tab === front);
    byId(panel, HTMLElement).hidden = tab !== front;
  }
  tuningTab.hidden = state.catalogs.every(({ tunables }) => tunables.length === 0);
}
