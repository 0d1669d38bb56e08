// The list of agents. The game filters it, and sends only the rows near those in sight.

import { byId, classes, delegate, figure, html, isAimedAt, patch, prose } from "./dom.js";
import { chosen, domainOf, goalColour, redraw, refresh, select, state } from "./state.js";

const ROW_HEIGHT = 42;
const ROWS_PER_PAGE = 20;
const MOST_ROWS = 100;

const filter = byId("filter", HTMLInputElement);
const scroll = byId("agent-scroll", HTMLElement);
const list = byId("agents", HTMLElement);
const overdueButton = byId("overdue", HTMLElement);

/** The rows on show, from the list's row `offset` on, and what was asked to get them. */
let shown = { asked: "", offset: 0, rows: /** @type {Summary[]} */ ([]) };

/** @param {string} text */
export function setFilter(text) {
  if (filter.value !== text) filter.value = text;
  Object.assign(state, { filter: text, offset: 0 });
  scroll.scrollTop = 0;
  refresh();
}

/** @param {string} text */
export const toggleFilter = (text) => setFilter(state.filter === text ? "" : text);

filter.addEventListener("input", () => setFilter(filter.value));
overdueButton.addEventListener("click", () => toggleFilter("is:overdue"));
delegate(list, "click", "key", select);
scroll.addEventListener("pointerleave", redraw);
scroll.addEventListener("scroll", () => {
  const offset = Math.max(0, Math.floor(scroll.scrollTop / ROW_HEIGHT / ROWS_PER_PAGE) - 1) * ROWS_PER_PAGE;
  if (offset === state.offset) return;
  state.offset = offset;
  refresh();
});
list.addEventListener("keydown", (event) => {
  const row = document.activeElement;
  const next = { ArrowDown: row?.nextElementSibling, ArrowUp: row?.previousElementSibling }[event.key];
  if (!(next instanceof HTMLElement)) return;
  event.preventDefault();
  next.focus();
  next.click();
});

/** @param {Summary} agent */
export function activityBadge({ activity, overdue }) {
  const word = overdue ? "overdue" : activity;
  return html("span", { class: `activity ${word}` }, word);
}

/** @param {Summary} agent */
function doing({ key, goal, action, awaited }) {
  const { goals, actions } = state.catalogs[domainOf(key)];
  if (action !== null && awaited.length) return `${actions[action]} › until ${awaited.join(", ")}`;
  return goal === null ? "no goal" : goals[goal] + (action === null ? "" : ` › ${actions[action]}`);
}

/**
 * @param {Summary} agent
 * @param {number} position
 */
function row(agent, position) {
  const { key, name, goal, activity, matches } = agent;
  return html(
    "button",
    {
      type: "button",
      class: classes({ agent: true, selected: key === state.selected, gone: activity === "gone", lapsed: !matches }),
      style: `top: ${position * ROW_HEIGHT}px; --goal: ${goalColour(domainOf(key), goal)}`,
      title: matches ? null : "It no longer matches the filter",
      "data-key": key,
    },
    html("b", {}, name),
    activityBadge(agent),
    html("span", { class: "doing" }, doing(agent)),
  );
}

/**
 * The rows on show, each brought up to date in its place, and then any that are new.
 * @param {View} view
 */
function holdRows(view) {
  const latest = new Map([...view.held, ...view.rows].map((agent) => [agent.key, agent]));
  const kept = shown.rows.map((agent) => latest.get(agent.key) ?? { ...agent, matches: false });
  const newcomers = view.rows.filter(({ key }) => !kept.some((agent) => agent.key === key));
  return [...kept, ...newcomers].slice(0, MOST_ROWS);
}

/** The row that has the focus, and its place in the whole list. */
function focusedRow() {
  const index = [...list.children].indexOf(document.activeElement ?? list);
  return index < 0 ? null : { agent: shown.rows[index], place: shown.offset + index };
}

/**
 * The view's rows. If the agent that has the focus is not among them, it stays as near as it can to where it was.
 * @param {View} view
 * @param {ReturnType<typeof focusedRow>} focus
 */
function withFocused({ rows, held, offset }, focus) {
  if (!focus || rows.some(({ key }) => key === focus.agent.key)) return rows;
  const isNear = focus.place >= offset && focus.place < offset + MOST_ROWS;
  const agent = held.find(({ key }) => key === focus.agent.key) ?? focus.agent;
  return isNear ? rows.toSpliced(focus.place - offset, 0, agent).slice(0, MOST_ROWS) : rows;
}

/** @param {number} place */
function scrollTo(place) {
  const top = place * ROW_HEIGHT;
  const isInSight = top >= scroll.scrollTop && top + ROW_HEIGHT <= scroll.scrollTop + scroll.clientHeight;
  if (!isInSight) scroll.scrollTop = top - (scroll.clientHeight - ROW_HEIGHT) / 2;
}

/**
 * @param {View} view
 * @param {boolean} isHeld
 */
function drawCounts({ asked, total, overdue, matching, matchingGone, filterError, filterNote }, isHeld) {
  const count = asked.filter.trim() ? `${figure(matching - matchingGone)} of ${figure(total)}` : figure(total);
  patch(byId("agent-count", HTMLElement), [!filterError && count]);
  patch(byId("filter-error", HTMLElement), prose(filterError ?? ""));
  patch(byId("filter-note", HTMLElement), prose(filterNote ?? ""));
  const notes = [matchingGone > 0 && `and ${matchingGone} gone`, isHeld && "rows held"];
  patch(byId("list-note", HTMLElement), [notes.filter(Boolean).join(" · ")]);
  overdueButton.hidden = overdue === 0;
  patch(overdueButton, [`${figure(overdue)} overdue`]);
}

export function drawAgents() {
  const { view } = state;
  if (!view) return;
  const asked = JSON.stringify(view.asked);
  const isHeld = isAimedAt(scroll) && asked === shown.asked;
  const focus = focusedRow();
  shown = isHeld ? { ...shown, rows: holdRows(view) } : { asked, offset: view.offset, rows: withFocused(view, focus) };
  state.held = isHeld || focus ? shown.rows.map(({ key }) => key) : [];
  drawCounts(view, isHeld);

  list.style.height = `${Math.max(view.matching, shown.offset + shown.rows.length) * ROW_HEIGHT}px`;
  const rows = shown.rows.map((agent, index) => row(agent, shown.offset + index));
  const absence = view.total ? "No agent matches." : "The game has reported no agents.";
  patch(list, rows.length || view.filterError ? rows : [html("p", { class: "hint" }, absence)]);
  // The list has been scrolled far from that row. The keyboard stays in the list.
  const stand = list.children[Math.max(0, Math.ceil(scroll.scrollTop / ROW_HEIGHT) - shown.offset)];
  if (focus && !focusedRow() && stand instanceof HTMLElement) stand.focus({ preventScroll: true });
  if (state.reveals && chosen()) {
    state.reveals = false;
    if (view.place !== null) scrollTo(view.place);
  }
}
