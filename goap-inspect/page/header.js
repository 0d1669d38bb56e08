// The top bar: pause, step, speed and the game's counters. It also enlarges panels.

import { ask, messageOf } from "./api.js";
import { byId, delegate, figure, html, patch } from "./dom.js";
import { isPlaying, skip, togglePlaying } from "./replay.js";
import { redraw, refresh, state } from "./state.js";

/** A game that is not paused and has not ticked for this long may be at a breakpoint, or hang. */
const STALL_SECONDS = 3;

const pause = byId("pause", HTMLButtonElement);
const step = byId("step", HTMLButtonElement);
const speed = byId("speed", HTMLSelectElement);
const status = byId("status", HTMLElement);

/** The latest tick, and the time from which the next one has been due. */
let progress = { tick: -1, time: 0 };

/** @param {"pause" | "resume" | "step" | { speed: number }} pace */
const command = (pace) => ask({ pace }).then(refresh, (error) => showTrouble(messageOf(error)));

const isReplay = () => Boolean(state.view?.recording);

pause.addEventListener("click", () =>
  isReplay() ? togglePlaying() : command(state.view?.clock.paused ? "resume" : "pause"),
);
step.addEventListener("click", () => (isReplay() ? skip(1) : command("step")));
speed.addEventListener("change", () => isReplay() || command({ speed: Number(speed.value) }));

document.addEventListener("keydown", (event) => {
  const isTyping = event.target instanceof HTMLInputElement && !["checkbox", "range"].includes(event.target.type);
  const button = { p: pause, ".": step, ",": byId("back", HTMLElement) }[event.key.toLowerCase()];
  if (!button || isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
  // A menu would take the letter as the start of an option.
  event.preventDefault();
  button.click();
});

delegate(document.body, "click", "enlarge", (panel, button) => {
  const isLarge = document.body.dataset.large !== panel;
  document.body.dataset.large = isLarge ? panel : "";
  button.textContent = isLarge ? "Restore" : "Enlarge";
  redraw();
});

/** @param {string} message */
export function showTrouble(message) {
  state.trouble = message;
  drawStatus();
}

/**
 * @param {View} view
 * @returns {[text: string, tone: string]}
 */
function pulse({ tick, clock, recording }) {
  if (recording) return ["Replay", "mixed"];
  const now = performance.now() / 1000;
  if (tick !== progress.tick || clock.paused) progress = { tick, time: now };
  const still = Math.floor(now - progress.time);
  if (clock.paused) return ["Paused", "mixed"];
  return still < STALL_SECONDS ? ["Live", "good"] : [`No tick for ${figure(still)} s`, "mixed"];
}

function drawStatus() {
  const { view, trouble } = state;
  const [text, tone] = view && !trouble ? pulse(view) : [trouble, "bad"];
  patch(status, [text]);
  status.className = tone;
  document.body.classList.toggle("stale", trouble !== null);
  pause.disabled = step.disabled = trouble !== null || !(view?.clock.canPause || isReplay());
}

export function drawHeader() {
  if (!state.view) return;
  const { title, tick, clock, counters } = state.view;
  document.title = `${title} · goap! inspector`;
  patch(byId("title", HTMLElement), [title]);
  patch(byId("tick", HTMLElement), [figure(tick)]);
  const start = isReplay() ? !isPlaying() && "Play" : clock.paused && "Resume";
  patch(pause, [start || "Pause"]);
  speed.hidden = clock.speed === null && !isReplay();
  if (speed !== document.activeElement && !isReplay()) speed.value = String(clock.speed);
  drawStatus();
  patch(
    byId("counters", HTMLElement),
    counters.map(([name, value]) => html("div", {}, html("dt", {}, name), html("dd", {}, value))),
  );
}
