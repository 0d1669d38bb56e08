// Which facts a panel lists. A recipe book has thousands, so it gets a search field.

import { byId, delegate, figure, html } from "./dom.js";
import { redraw, state } from "./state.js";

const MOST_LISTED = 100;

delegate(byId("side-panel", HTMLElement), "input", "find-fact", (_, field) => {
  state.factSearch = field instanceof HTMLInputElement ? field.value : "";
  redraw();
});

/** @param {Graph | null} graph */
const namesIn = (graph) =>
  new Set(graph?.cards.flatMap(({ lines }) => lines.flatMap(({ text }) => text.match(/[^\s!(),]+/g) ?? [])));

/**
 * Those that the search finds. Where there are too many, the changed ones are kept, then those in the graph, and then
 * those that are not zero.
 * @param {Catalog} domain
 * @param {{ values: Record<number, FactValue>, original: FactValue[], graph: Graph | null }} subject
 * @param {(fact: Fact, index: number) => Element} row
 */
export function factList({ facts }, { values, original, graph }, row) {
  const heading = html("h3", {}, "Facts");
  if (facts.length <= MOST_LISTED) return [heading, ...facts.map(row)];
  const [wanted, drawn] = [state.factSearch.trim().toLowerCase(), namesIn(graph)];
  const found = [...facts.keys()].filter((fact) => facts[fact].name.toLowerCase().includes(wanted));
  /** @param {number} fact */
  const weight = (fact) => (values[fact] !== original[fact] ? 3 : drawn.has(facts[fact].name) ? 2 : +!!original[fact]);
  const listed = found.toSorted((one, other) => weight(other) - weight(one)).slice(0, MOST_LISTED);
  const finder = { type: "search", value: state.factSearch, placeholder: "Find a fact", "aria-label": "Find a fact" };
  const rows = listed.sort((one, other) => one - other).map((fact) => row(facts[fact], fact));
  const leftOut = found.length - listed.length;
  return [
    heading,
    html("input", { ...finder, "data-find-fact": true }),
    html("div", {}, ...rows),
    html("p", { class: "dim" }, leftOut > 0 ? `${figure(leftOut)} more.` : !found.length && "No fact has that name."),
  ];
}
