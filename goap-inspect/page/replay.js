// Moving through a recording. The page keeps the place, so each tab can be at a tick of its own.

import { byId, figure, patch } from "./dom.js";
import { wholeNumber } from "./number-field.js";
import { redraw, state } from "./state.js";

/** At a speed of 1. A recording does not know how fast its game ran. */
const TICKS_PER_SECOND = 10;

const bar = byId("replay", HTMLElement);
const slider = byId("scrub", HTMLInputElement);
const field = byId("go-to", HTMLInputElement);
const speed = byId("speed", HTMLSelectElement);

/** The time up to which the recording has been played, while it plays. */
let playedUntil = /** @type {number | null} */ (null);

export const isPlaying = () => playedUntil !== null;

/** @param {number} tick */
export function seek(tick) {
  const span = state.view?.recording;
  if (!span) return;
  [state.tick, playedUntil] = [Math.min(Math.max(tick, span.first), span.last), null];
  redraw();
}

/** @param {number} ticks */
export const skip = (ticks) => seek(wantedTick() + ticks);

export function togglePlaying() {
  playedUntil = isPlaying() ? null : performance.now();
  redraw();
}

/** The tick to ask the next view for. */
export function wantedTick() {
  const [span, now] = [state.view?.recording, performance.now()];
  if (!span) return Math.floor(state.tick);
  const played = ((now - (playedUntil ?? now)) / 1000) * TICKS_PER_SECOND * Number(speed.value);
  state.tick = Math.min(Math.max(state.tick, span.first) + played, span.last);
  playedUntil = isPlaying() && state.tick < span.last ? now : null;
  return Math.floor(state.tick);
}

slider.addEventListener("input", () => seek(slider.valueAsNumber));
byId("back", HTMLElement).addEventListener("click", () => skip(-1));
field.addEventListener("change", () => {
  const tick = wholeNumber(field.value.replaceAll(",", ""));
  field.ariaInvalid = String(tick === null);
  if (tick !== null) seek(tick);
});

export function drawReplay() {
  const span = state.view?.recording;
  bar.hidden = !span;
  if (!span) return;
  Object.assign(slider, { min: span.first, max: span.last });
  slider.valueAsNumber = Math.floor(state.tick);
  const notes = [
    `${figure(span.first)} to ${figure(span.last)}`,
    span.isCutOff && "cut off",
    span.leftOut > 0 && `${figure(span.leftOut)} ticks were not written in time`,
  ];
  patch(byId("replay-note", HTMLElement), [notes.filter(Boolean).join(" · ")]);
}
