// Requests to the game.

export const NOT_ANSWERING = "The game is not answering";

/**
 * @template T
 * @param {object} request
 * @param {AbortSignal} [signal]
 * @returns {Promise<T>}
 */
export async function ask(request, signal) {
  const lost = () => Promise.reject(new Error(NOT_ANSWERING));
  const response = await fetch("api", { method: "POST", body: JSON.stringify(request), signal }).catch(lost);
  const text = await response.text().catch(lost);
  if (!response.ok) throw new Error(text);
  return JSON.parse(text);
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

const MOST_GRAPHS = 256;

/** @type {Map<string, Promise<Graph>>} */
const graphs = new Map();

/**
 * @param {number} domain
 * @param {Focus} focus
 */
export function graphOf(domain, focus) {
  const key = JSON.stringify([domain, focus]);
  const graph = graphs.get(key) ?? ask({ graph: { domain, ...focus } });
  if (graphs.size > MOST_GRAPHS) graphs.clear();
  graphs.set(key, graph);
  graph.catch(() => graphs.delete(key));
  return graph;
}
