// Saves the domain's graph for Graphviz or Mermaid.

import { ask, messageOf } from "./api.js";
import { byId, delegate, figure } from "./dom.js";
import { catalog, domainOf, state } from "./state.js";

/** Mermaid's own settings, as they are by default. */
const MERMAID_LIMITS = { maxEdges: 500, maxTextSize: 50000 };

const notice = byId("notice", HTMLElement);

notice.addEventListener("click", () => notice.replaceChildren());
delegate(document.body, "click", "export", async (format) => {
  notice.textContent = await save(format).catch((error) => `Nothing was saved. ${messageOf(error)}.`);
});

/**
 * Returns what the user has to know about the file, if anything.
 * @param {string} format
 */
async function save(format) {
  if (state.selected === null) return "Choose an agent first: the file is of its domain.";
  /** @type {string} */
  const text = await ask({ export: { domain: domainOf(state.selected), format } });
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  link.download = `${catalog()?.name}.${format === "dot" ? "dot" : "mmd"}`;
  link.click();
  URL.revokeObjectURL(link.href);
  return format === "mermaid" ? mermaidWarning(text) : "";
}

/** @param {string} text */
function mermaidWarning(text) {
  const edges = text.split("->|").length - 1;
  if (edges <= MERMAID_LIMITS.maxEdges && text.length <= MERMAID_LIMITS.maxTextSize) return "";
  return (
    `Saved, but Mermaid refuses a graph this large unless you raise its maxEdges to ${figure(edges)} ` +
    `and its maxTextSize to ${figure(text.length)}. DOT has no such limit.`
  );
}
