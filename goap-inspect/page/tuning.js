// The tunables: their values, fields to change them where the game allows it, and the lines that keep the changes.

import { ask, messageOf } from "./api.js";
import { byId, classes, delegate, html, patch, prose } from "./dom.js";
import { NUMBER_FIELD, stepWithArrows, wholeNumber } from "./number-field.js";
import { chosen, docOf, domainOf, redraw, refresh, state } from "./state.js";

/** A longer list gets a search field. */
const MOST_UNSEARCHED = 12;

/**
 * What the panel can show. Only the game's tunings have a `number`; the chosen agent's own is just to be read.
 * @typedef {{ label: string, domain: Catalog, values: number[], number: number | null, open?: OpenTuning }} Subject
 */

const panel = byId("tuning", HTMLElement);

/** The label of the subject that the user has picked. */
let picked = /** @type {string | null} */ (null);
let search = "";
/** What has been typed for a tunable, and was refused. */
let refused = /** @type {{ tunable: number | null, text: string, message: string } | null} */ (null);
/** The values in the fields that the game has yet to hear of, so that the lines to copy never lag behind. */
const typed = /** @type {Map<number, number>} */ (new Map());
/** Edits reach the game in the order in which they were made. */
let sending = Promise.resolve();

/** @returns {Subject[]} */
function subjects() {
  const agent = chosen();
  const ownDomain = agent && domainOf(agent.summary.key);
  const open = (state.view?.tunings ?? []).map((open, number) => {
    const domain = state.catalogs[open.domain];
    return { label: `${open.name} (${domain?.name})`, domain, values: open.values, number, open };
  });
  const own = agent && {
    label: "The chosen agent's own",
    domain: state.catalogs[domainOf(agent.summary.key)],
    values: agent.tuning,
    number: null,
  };
  const isNear = (/** @type {{ open: OpenTuning }} */ each) => each.open.domain === ownDomain;
  const all = [...open.filter(isNear), ...(own ? [own] : []), ...open.filter((each) => !isNear(each))];
  return all.filter(({ domain, values }) => domain && values.length > 0);
}

/** @param {Subject[]} all */
const shownOf = (all) => all.find(({ label }) => label === picked) ?? all.at(0);

/**
 * @param {"undo" | "undoAll" | { set: { tunable: number, value: number } }} edit
 * @param {{ tunable: number | null, text: string }} entry
 */
function send(edit, entry = { tunable: null, text: "" }) {
  const shown = shownOf(subjects());
  picked = shown?.label ?? null;
  refused = null;
  /** @param {unknown} error */
  const refuse = (error) => {
    refused = { ...entry, message: messageOf(error) };
    redraw();
  };
  const accept = () => {
    const values = state.view?.tunings?.[shown?.number ?? -1]?.values;
    if (typeof edit === "object" && values) {
      const { tunable, value } = edit.set;
      values[tunable] = value;
      if (typed.get(tunable) === value) typed.delete(tunable);
    }
    refresh();
  };
  sending = sending.then(() => ask({ tune: { tuning: shown?.number, edit } }).then(accept, refuse));
}

delegate(panel, "input", "tunable", (number, field) => {
  const [shown, tunable] = [shownOf(subjects()), Number(number)];
  if (!shown || !(field instanceof HTMLInputElement)) return;
  const [value, [low, high]] = [wholeNumber(field.value), shown.domain.tunables[tunable].range];
  if (value === null || value < low || value > high || value === shown.values[tunable]) typed.delete(tunable);
  else typed.set(tunable, value);
  drawTuning();
});
delegate(panel, "change", "tunable", (number, field) => {
  if (!(field instanceof HTMLInputElement)) return;
  const [tunable, text, value] = [Number(number), field.value, wholeNumber(field.value)];
  if (value !== null) return send({ set: { tunable, value } }, { tunable, text });
  const { name, range } = shownOf(subjects())?.domain.tunables[tunable] ?? {};
  refused = { tunable, text, message: `\`${name}\` takes an integer in ${range?.join("..=")}, not "${text}"` };
  redraw();
});
delegate(panel, "click", "undo", (all) => send(all === "all" ? "undoAll" : "undo"));
delegate(panel, "change", "subject", (_, menu) => {
  [picked, refused] = [menu instanceof HTMLSelectElement ? menu.value : null, null];
  typed.clear();
  redraw();
});
delegate(panel, "input", "search", (_, field) => {
  search = field instanceof HTMLInputElement ? field.value : "";
  redraw();
});
delegate(panel, "click", "copy", (id) => {
  getSelection()?.selectAllChildren(byId(id, HTMLElement));
  // If the browser refuses, the text is at least selected.
  navigator.clipboard?.writeText(byId(id, HTMLElement).textContent ?? "").catch(() => {});
});
stepWithArrows(panel, "change");

/**
 * @param {Subject} subject
 * @param {number} number
 */
function row({ domain, values, open }, number) {
  const [{ name, range, default: usual }, value] = [domain.tunables[number], typed.get(number) ?? values[number]];
  const doc = docOf(domain, "tunable", name.slice(name.indexOf(".") + 1));
  const title = [doc, `${range.join("..=")}, and ${usual} in the source`].filter(Boolean).join("\n");
  const text = refused?.tunable === number ? refused.text : null;
  const slider = { type: "range", min: range[0], max: range[1], value, tabindex: -1, "aria-hidden": "true" };
  const field = { ...NUMBER_FIELD, value: text ?? value, "aria-label": name, "aria-invalid": String(text !== null) };
  const common = { "data-tunable": number, disabled: !open };
  return html(
    "div",
    { class: classes({ tunable: true, changed: value !== usual }), title, "data-key": name },
    html("code", {}, name),
    html("input", { ...slider, ...common }),
    html("input", { ...field, ...common }),
  );
}

/**
 * The lines that have a value other than the source's, with the present values, by the file that they go into.
 * @param {Subject} subject
 */
function sourceLines({ domain: { tunables, tunableSource }, values }) {
  /** @type {Map<string, string[]>} */
  const homes = new Map();
  for (const template of tunableSource) {
    const [home, line] = template.split(/\n(.*)/s);
    const parts = line.split("\0");
    const numbers = parts.filter((_, at) => at % 2).map(Number);
    if (numbers.every((number) => tunables[number].default === values[number])) continue;
    homes.set(home, [...(homes.get(home) ?? []), parts.map((part, at) => (at % 2 ? values[+part] : part)).join("")]);
  }
  return [...homes];
}

/** @param {Subject} subject */
function snippets(subject) {
  const { domain } = subject;
  const values = subject.values.map((value, at) => typed.get(at) ?? value);
  const changes = domain.tunables.flatMap((each, at) => (each.default === values[at] ? [] : [[each.name, values[at]]]));
  if (changes.length === 0) return [html("p", { class: "dim" }, "Every value is the source's.")];
  /** @type {(id: string, heading: string, text: string) => Element[]} */
  const snippet = (id, heading, text) => [
    html("h3", {}, html("span", {}, heading), html("button", { type: "button", "data-copy": id }, "Copy")),
    html("pre", { id }, text),
  ];
  return [
    ...sourceLines({ ...subject, values }).flatMap(([home, lines], at) =>
      snippet(home ? `tuning-lines-${at}` : "tuning-source", `For ${home || "the source"}`, lines.join("\n")),
    ),
    ...snippet("tuning-file", "For a tuning file", JSON.stringify(Object.fromEntries(changes), null, 1)),
  ];
}

/** @param {Subject} subject */
function note({ open }) {
  if (refused) return html("p", { class: "error", role: "alert" }, ...prose(refused.message));
  const isWaiting = open && Object.keys(open.pending).length > 0;
  const live = isWaiting ? "The game takes the change at its next tick." : "A change applies to the running game.";
  const fixed = "The page can change only a tuning that the game hands to `Inspector::tune`.";
  return html("p", { class: "dim" }, ...prose(open ? live : fixed));
}

/**
 * @param {Subject[]} all
 * @param {Subject} shown
 */
function controls(all, shown) {
  const options = all.map(({ label }) => html("option", { value: label, selected: label === shown.label }, label));
  const undo = { type: "button", disabled: !shown.open?.history.length };
  const finder = { type: "search", value: search, placeholder: "Find a tunable", "aria-label": "Find a tunable" };
  return [
    html("select", { "data-subject": true, "aria-label": "Whose tuning" }, ...options),
    html("button", { ...undo, "data-undo": "last" }, "Undo"),
    html("button", { ...undo, "data-undo": "all" }, "Undo all"),
    html("input", { ...finder, "data-search": true, hidden: shown.values.length <= MOST_UNSEARCHED && !search }),
  ];
}

export function drawTuning() {
  if (!state.isTuning || !state.view?.tunings) return;
  const all = subjects();
  const shown = shownOf(all);
  if (!shown) return patch(panel, [html("p", { class: "hint" }, "Choose an agent whose domain has tunables.")]);
  const wanted = search.trim().toLowerCase();
  const found = shown.domain.tunables.flatMap(({ name }, at) => (name.toLowerCase().includes(wanted) ? [at] : []));
  patch(panel, [
    html("div", { class: "ask" }, ...controls(all, shown), note(shown)),
    html("div", { id: "tunables", class: "scroll" }, ...found.map((number) => row(shown, number))),
    html("div", { id: "snippets" }, ...snippets(shown)),
  ]);
}
