// The top bar: pause, step, speed and the game's counters. It also enlarges panels.

import { ask } from "./api.js";
import { byId, delegate, html, patch } from "./dom.js";
import { redraw, refresh, state } from "./state.js";

const pause = byId("pause", HTMLButtonElement);
const step = byId("step", HTMLButtonElement);
const speed = byId("speed", HTMLSelectElement);
const status = byId("status", HTMLElement);

/** @param {"pause" | "resume" | "step" | { speed: number }} pace */
const command = (pace) => ask({ pace }).then(refresh, (error) => showTrouble(String(error)));

pause.addEventListener("click", () => command(state.view?.clock.paused ? "resume" : "pause"));
step.addEventListener("click", () => command("step"));
speed.addEventListener("change", () => command({ speed: Number(speed.value) }));

document.addEventListener("keydown", (event) => {
  const isTyping = event.target instanceof HTMLInputElement || event.target instanceof HTMLSelectElement;
  if (isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key.toLowerCase() === "p") pause.click();
  if (event.key === ".") step.click();
});

delegate(document.body, "click", "enlarge", (panel, button) => {
  const isLarge = document.body.dataset.large !== panel;
  document.body.dataset.large = isLarge ? panel : "";
  button.textContent = isLarge ? "Restore" : "Enlarge";
  redraw();
});

/** @param {string} message */
export function showTrouble(message) {
  status.textContent = message;
  status.className = "bad";
  pause.disabled = step.disabled = true;
}

export function drawHeader() {
  if (!state.view) return;
  const { title, tick, clock, counters } = state.view;
  document.title = `${title} · goap! inspector`;
  patch(byId("title", HTMLElement), [title]);
  patch(byId("tick", HTMLElement), [tick.toLocaleString("en")]);
  patch(pause, [clock.paused ? "Resume" : "Pause"]);
  pause.disabled = step.disabled = !clock.canPause;
  speed.hidden = clock.speed === null;
  if (speed !== document.activeElement) speed.value = String(clock.speed);
  patch(status, [clock.paused ? "Paused" : "Live"]);
  status.className = clock.paused ? "mixed" : "good";
  patch(
    byId("counters", HTMLElement),
    counters.map(([name, value]) => html("div", {}, html("dt", {}, name), html("dd", {}, value))),
  );
}
