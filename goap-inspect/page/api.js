// Requests to the game.

/**
 * @template T
 * @param {object} request
 * @param {AbortSignal} [signal]
 * @returns {Promise<T>}
 */
export async function ask(request, signal) {
  const response = await fetch("api", { method: "POST", body: JSON.stringify(request), signal });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

/** @type {Map<string, Graph>} */
const graphs = new Map();

/**
 * The graph of a goal, or with `null` of the whole domain.
 * @param {number} domain
 * @param {number | null} goal
 */
export async function graphOf(domain, goal) {
  const key = `${domain} ${goal}`;
  /** @type {Graph} */
  const graph = graphs.get(key) ?? (await ask({ graph: { domain, goal } }));
  graphs.set(key, graph);
  return graph;
}

/** A game that comes back may have been built from another domain. */
export const forgetGraphs = () => graphs.clear();
