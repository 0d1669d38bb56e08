// The search for an action, which the graph then shows with all that it needs.

import { byId, html, patch } from "./dom.js";
import { amend } from "./experiment.js";
import { catalog, refresh, state } from "./state.js";

const MOST_SUGGESTIONS = 30;

const field = byId("graph-find", HTMLInputElement);
const suggestions = byId("graph-actions", HTMLElement);

/** @param {string} text */
const fold = (text) => text.toLowerCase().replaceAll(" ", "");

/** @param {number | null} action */
export function showAction(action) {
  if (action === null) Object.assign(field, { value: "", ariaInvalid: null });
  state.foundAction = action;
  refresh();
  amend(() => {});
}

/** @param {boolean} takesFirst Whether part of a name will do. */
function search(takesFirst) {
  const [actions, wanted] = [catalog()?.actions ?? [], fold(field.value)];
  const found = wanted ? actions.filter((name) => fold(name).includes(wanted)) : [];
  const options = found.slice(0, MOST_SUGGESTIONS).map((value) => html("option", { value }));
  patch(suggestions, options);
  field.ariaInvalid = String(wanted !== "" && !found.length);
  const name = found.find((each) => fold(each) === wanted) ?? (takesFirst || found.length === 1 ? found[0] : undefined);
  if (name || !field.value) showAction(name ? actions.indexOf(name) : null);
}

field.addEventListener("input", () => search(false));
field.addEventListener("keydown", ({ key }) => key === "Enter" && search(true));

export function drawFinder() {
  if (state.foundAction === null && field !== document.activeElement)
    Object.assign(field, { value: "", ariaInvalid: null });
}
