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

/** @type {Map<string, Promise<Graph>>} */
const graphs = new Map();

/**
 * The graph of a goal, or with `null` of the whole domain.
 * @param {number} domain
 * @param {number | null} goal
 */
export function graphOf(domain, goal) {
  const key = `${domain} ${goal}`;
  const graph = graphs.get(key) ?? ask({ graph: { domain, goal } });
  graphs.set(key, graph);
  graph.catch(() => graphs.delete(key));
  return graph;
}
