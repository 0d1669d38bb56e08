// The map: agents in their goals' colours, among the game's targets.

import { byId, figure, html, patch } from "./dom.js";
import { kindSymbol, Painter } from "./map-painter.js";
import { chosen, domainOf, goalColour, select, state } from "./state.js";
import { enclose, Viewport } from "./viewport.js";

const MOST_LABELLED_TARGETS = 16;
const PIXELS_PER_NAME = 20000;
const POINTER_REACH = 14;
const HIGHLIGHT = "#ffc857";

const canvas = byId("map", HTMLCanvasElement);
const followButton = byId("map-follow", HTMLElement);
const tip = byId("map-tip", HTMLElement);
const viewport = new Viewport(canvas, drawMap);

/** It only grows, so that the picture holds still. */
let extent = enclose([]);
/** Each kind keeps the look that it first got. */
const kinds = /** @type {Map<string, number>} */ (new Map());
/** Where the pointer is, while it is over the map. */
let pointer = /** @type {Point | null} */ (null);

followButton.addEventListener("click", () => {
  viewport.isFollowing = !viewport.isFollowing;
  drawMap();
});
byId("map-fit", HTMLElement).addEventListener("click", () => {
  extent = enclose([]);
  viewport.reset();
  drawMap();
});
canvas.addEventListener("click", ({ offsetX, offsetY }) => {
  const mark = nearest([offsetX, offsetY], state.view?.map.marks ?? [], (each) => each[1]);
  if (!mark) return;
  state.reveals = true;
  select(mark[0]);
});
canvas.addEventListener("pointermove", ({ offsetX, offsetY }) => {
  pointer = [offsetX, offsetY];
  drawTip();
});
canvas.addEventListener("pointerleave", () => {
  pointer = null;
  drawTip();
});

/**
 * @template T
 * @param {Point} pointer
 * @param {T[]} things
 * @param {(thing: T) => Point} placeOf
 */
function nearest([offsetX, offsetY], things, placeOf) {
  let [best, least] = [/** @type {T | null} */ (null), POINTER_REACH];
  for (const thing of things) {
    const [x, y] = viewport.toScreen(placeOf(thing));
    const distance = Math.hypot(x - offsetX, y - offsetY);
    if (distance < least) [best, least] = [thing, distance];
  }
  return best;
}

/** @param {Target} target */
function caption({ kind, note, position }) {
  // On the route, it has the name that the plan gives it.
  const site = halts().find(({ at, site }) => String(at) === String(position) && site.startsWith(kind))?.site ?? kind;
  return note === null ? site : `${site} · ${note}`;
}

/** Names what is under the pointer. In a crowd, the game sends an agent's name once it is told that. */
function drawTip() {
  const mark = pointer && nearest(pointer, state.view?.map.marks ?? [], (each) => each[1]);
  const target = pointer && nearest(pointer, state.view?.map.targets ?? [], (each) => each.position);
  state.pointed = mark?.[0] ?? null;
  canvas.style.cursor = mark ? "pointer" : "";
  patch(tip, [[mark?.[4], target && caption(target)].filter(Boolean).join("\n")]);
  if (!pointer) return;
  tip.style.left = `${Math.max(0, Math.min(pointer[0] + 12, canvas.clientWidth - tip.offsetWidth))}px`;
  tip.style.top = `${Math.max(0, pointer[1] - tip.offsetHeight - 8)}px`;
}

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
 * @param {Mark | undefined} own
 */
function paintAgents(painter, marks, own) {
  const radius = radiusFor(marks.length, 5.5);
  for (const [key, at, goal, matches, , to] of own ? [...marks, own] : marks) {
    const colour = goalColour(domainOf(key), goal) + (matches ? "" : "22");
    if (to) painter.route(viewport.toScreen(at), viewport.toScreen(to), key === state.selected ? HIGHLIGHT : colour);
    painter.agent(viewport.toScreen(at), key === state.selected ? Math.max(radius, 4) : radius, colour);
  }
  if (own) painter.ring(viewport.toScreen(own[1]), 9, HIGHLIGHT);
}

/**
 * The places that the chosen agent's plan leads through, each with its name and the numbers of its steps. There are none
 * if the game has not given one place for each step.
 */
function halts() {
  const { route = [], stops = [], sites = [] } = chosen() ?? {};
  /** @type {Map<string, { at: Point, site: string, steps: number[] }>} */
  const found = new Map();
  for (const [index, at] of route.length === stops.length ? route.entries() : []) {
    found.set(String(at), { at, site: sites[index], steps: [...(found.get(String(at))?.steps ?? []), stops[index]] });
  }
  return [...found.values()];
}

/**
 * Such as `1–4, 7`.
 * @param {number[]} steps
 */
function runs(steps) {
  const starts = steps.filter((step) => !steps.includes(step - 1));
  const ends = steps.filter((step) => !steps.includes(step + 1));
  return starts.map((start, run) => (start === ends[run] ? start : `${start}–${ends[run]}`)).join(", ");
}

/**
 * Draws where the chosen agent's plan leads, and returns what writes the numbers of its steps.
 * @param {Painter} painter
 * @param {Mark} own
 */
function paintRoute(painter, [, at]) {
  const places = [at, ...(chosen()?.route ?? [])].map((place) => viewport.toScreen(place));
  painter.itinerary(places, HIGHLIGHT);
  return halts().map(({ at, steps }) => painter.plate(viewport.toScreen(at), runs(steps), HIGHLIGHT));
}

/**
 * A label gives way to those before it, so the most wanted come first. Only the chosen agent's may hide an agent.
 * @param {Painter} painter
 * @param {View["map"]} map
 * @param {Mark | undefined} own
 */
function paintWithLabels(painter, { marks, targets }, own) {
  const writeOwn = own && painter.label(viewport.toScreen(own[1]), -17, own[4] ?? "", HIGHLIGHT);
  const numbers = own ? paintRoute(painter, own) : [];
  for (const target of targets.length > MOST_LABELLED_TARGETS ? [] : targets) {
    painter.label(viewport.toScreen(target.position), radiusFor(targets.length, 8) + 9, caption(target), "#8793a8")();
  }
  const hasRoom = marks.length * PIXELS_PER_NAME < canvas.clientWidth * canvas.clientHeight;
  for (const [key, at, , matches, name] of hasRoom ? marks : []) {
    if (name && matches && key !== state.selected) painter.label(viewport.toScreen(at), -14, name, "#c9d2e1")();
  }
  paintAgents(painter, marks, own);
  for (const write of numbers) write();
  writeOwn?.();
}

/** @param {View["map"]} map */
function drawNotes({ marks, targets, leftOut }) {
  for (const { kind } of targets) kindOf(kind);
  const legend = [...kinds].map(([name, kind]) => html("span", {}, kindSymbol(kind), name));
  patch(byId("legend", HTMLElement), legend);
  const isEmpty = extent.left > extent.right;
  const note = isEmpty ? "The game gives no positions." : leftOut > 0 && `Zoom in for ${figure(leftOut)} more`;
  patch(byId("map-note", HTMLElement), [note]);
  const stops = chosen()?.route.length;
  const route = stops ? `, with a route of ${stops} ${stops === 1 ? "stop" : "stops"}` : "";
  canvas.ariaLabel = `Map of ${marks.length} agents and ${targets.length} targets${route}`;
  followButton.ariaPressed = String(viewport.isFollowing);
}

export function drawMap() {
  const [map, pen] = [state.view?.map, canvas.getContext("2d")];
  if (!map || !pen) return;
  if (map.extent) {
    const { left, top, right, bottom } = map.extent;
    extent = enclose([[left, top]], enclose([[right, bottom]], extent));
  }
  drawNotes(map);
  const painter = new Painter(canvas, pen);
  if (extent.left > extent.right) return;

  const own = map.marks.find(([key]) => key === state.selected);
  const isPoint = extent.left === extent.right && extent.top === extent.bottom;
  viewport.fit(extent, 30, [0, isPoint ? 1 : Infinity]);
  if (own) viewport.follow(own[1]);
  state.sight = viewport.sight();
  painter.grid(viewport.toScreen([0, 0]), viewport.scale);
  const radius = radiusFor(map.targets.length, 8);
  for (const { position, kind, available } of map.targets) {
    painter.target(viewport.toScreen(position), radius, kindOf(kind), available);
  }
  paintWithLabels(painter, map, own);
  drawTip();
}
