// The map: agents in their goals' colours, among the game's targets.

import { byId, patch } from "./dom.js";
import { Painter } from "./map-painter.js";
import { domainOf, goalColour, select, state } from "./state.js";
import { enclose, Viewport } from "./viewport.js";

const MOST_LABELLED_TARGETS = 16;
const PIXELS_PER_NAME = 20000;
const POINTER_REACH = 14;
const HIGHLIGHT = "#ffc857";

const canvas = byId("map", HTMLCanvasElement);
const viewport = new Viewport(canvas, drawMap);

/** It only grows, so that the picture holds still. */
let extent = enclose([]);
/** Each kind keeps the look that it first got. */
const kinds = /** @type {Map<string, number>} */ (new Map());

byId("map-fit", HTMLElement).addEventListener("click", () => {
  extent = enclose([]);
  viewport.reset();
  drawMap();
});
canvas.addEventListener("click", (event) => {
  const mark = nearest(event, state.view?.map.marks ?? [], (each) => each[1]);
  if (mark) select(mark[0]);
});
canvas.addEventListener("pointermove", (event) => {
  const mark = nearest(event, state.view?.map.marks ?? [], (each) => each[1]);
  const target = nearest(event, state.view?.map.targets ?? [], (each) => each.position);
  canvas.title = [mark?.[4], target && caption(target)].filter(Boolean).join("\n");
  canvas.style.cursor = mark ? "pointer" : "";
});

/**
 * @template T
 * @param {MouseEvent} event
 * @param {T[]} things
 * @param {(thing: T) => Point} placeOf
 */
function nearest({ offsetX, offsetY }, things, placeOf) {
  let [best, least] = [/** @type {T | null} */ (null), POINTER_REACH];
  for (const thing of things) {
    const [x, y] = viewport.toScreen(placeOf(thing));
    const distance = Math.hypot(x - offsetX, y - offsetY);
    if (distance < least) [best, least] = [thing, distance];
  }
  return best;
}

/** @param {Target} target */
const caption = ({ kind, note }) => (note === null ? kind : `${kind} · ${note}`);

/** @param {string} name */
function kindOf(name) {
  const kind = kinds.get(name) ?? kinds.size;
  kinds.set(name, kind);
  return kind;
}

/**
 * The radius of each of so many things, such that they do not drown the map.
 * @param {number} count
 * @param {number} largest
 */
const radiusFor = (count, largest) =>
  Math.max(0.8, Math.min(largest, Math.sqrt((canvas.clientWidth * canvas.clientHeight) / count) / 7));

/**
 * @param {Painter} painter
 * @param {Mark[]} marks
 */
function paintAgents(painter, marks) {
  const radius = radiusFor(marks.length, 5.5);
  const own = marks.find(([key]) => key === state.selected);
  for (const [key, at, goal, matches, , to] of own ? [...marks, own] : marks) {
    const colour = goalColour(domainOf(key), goal) + (matches ? "" : "22");
    if (to) painter.route(viewport.toScreen(at), viewport.toScreen(to), key === state.selected ? HIGHLIGHT : colour);
    painter.agent(viewport.toScreen(at), key === state.selected ? Math.max(radius, 4) : radius, colour);
  }
  if (!own) return;
  painter.ring(viewport.toScreen(own[1]), 9, HIGHLIGHT);
  painter.label(viewport.toScreen(own[1]), -17, own[4] ?? "", HIGHLIGHT, true);
}

export function drawMap() {
  const [{ view }, pen] = [state, canvas.getContext("2d")];
  if (!view || !pen) return;
  const { marks, targets, leftOut, extent: now } = view.map;
  const painter = new Painter(canvas, pen);
  if (now) {
    extent = enclose(
      [
        [now.left, now.top],
        [now.right, now.bottom],
      ],
      extent,
    );
  }
  const isEmpty = extent.left > extent.right;
  const note = isEmpty
    ? "The game gives no positions."
    : leftOut > 0 && `Zoom in for ${leftOut.toLocaleString("en")} more`;
  state.sight = viewport.sight();
  patch(byId("map-note", HTMLElement), [note]);
  canvas.ariaLabel = `Map of ${marks.length} agents and ${targets.length} targets`;
  if (isEmpty) return;

  viewport.fit(extent, 30, extent.left === extent.right && extent.top === extent.bottom ? 1 : Infinity);
  painter.grid(viewport.toScreen([0, 0]), viewport.scale);
  const radius = radiusFor(targets.length, 8);
  for (const { position, kind, available } of targets) {
    painter.target(viewport.toScreen(position), radius, kindOf(kind), available);
  }
  for (const target of targets.length > MOST_LABELLED_TARGETS ? [] : targets) {
    painter.label(viewport.toScreen(target.position), radius + 9, caption(target), "#8793a8");
  }
  paintAgents(painter, marks);
  if (targets.length > MOST_LABELLED_TARGETS) painter.legend([...kinds]);
  const hasRoom = marks.length * PIXELS_PER_NAME < canvas.clientWidth * canvas.clientHeight;
  for (const [key, at, , matches, name] of hasRoom ? marks : []) {
    if (name && matches && key !== state.selected) painter.label(viewport.toScreen(at), -14, name, "#c9d2e1");
  }
}
