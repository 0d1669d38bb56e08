// What the panels share.

const PALETTE = ["#5aa9ff", "#4fd1b5", "#c792ff", "#ffa56b", "#f48fd0", "#b5d65c", "#7fdcff", "#d9b98c", "#9aa5ff"];
const ORDER = "#f2f5fa";
const NO_GOAL = "#76829a";

export const state = {
  /** Which run of the game the page is about. */
  run: /** @type {string | null} */ (null),
  /** Why the view may be out of date. */
  trouble: /** @type {string | null} */ (null),
  view: /** @type {View | null} */ (null),
  catalogs: /** @type {Catalog[]} */ ([]),
  /** The graph that the view's readings are of. */
  graph: /** @type {Graph | null} */ (null),
  /** "all", "follow", "plan" or a goal's number; null until the user picks one. */
  scope: /** @type {string | null} */ (null),
  /** The action that the graph shows in place of that. */
  foundAction: /** @type {number | null} */ (null),
  /** Where the page is in a recording. While that plays, it may be between ticks. */
  tick: 0,
  factSearch: "",
  filter: "",
  offset: 0,
  /** The agents whose rows stay in place, and the one under the pointer on the map. */
  held: /** @type {string[]} */ ([]),
  pointed: /** @type {string | null} */ (null),
  /** Whether the list is to scroll to the chosen agent, once it knows where that is. */
  reveals: false,
  sight: /** @type {Box | null} */ (null),
  selected: /** @type {string | null} */ (null),
  lastGoal: /** @type {number | null} */ (null),
  lastOrder: /** @type {Order | null} */ (null),
  lastPlan: /** @type {number[]} */ ([]),
  lastTuning: "",
  timeline: /** @type {Entry[]} */ ([]),
  seen: /** @type {number | null} */ (null),
  /** Whether the tab of the tunables, or that of the load, is in front. */
  isTuning: false,
  showsLoad: false,
  /** The id of what the what-if panel is to bring into view, once it has its answer. */
  awaited: /** @type {string | null} */ (null),
  /** The experiment on show, and the latest of each agent. */
  experiment: /** @type {Experiment | null} */ (null),
  experiments: /** @type {Map<string, Experiment>} */ (new Map()),
};

export const events = new EventTarget();

/** Draws every panel again. */
export const redraw = () => events.dispatchEvent(new Event("redraw"));

/** Asks the game for a view now, since the page wants a different one. */
export const refresh = () => events.dispatchEvent(new Event("refresh"));

/** @param {string} key */
export const domainOf = (key) => Number.parseInt(key, 10);

/** The chosen agent, once the game has told of it. */
export const chosen = () => (state.view?.agent?.summary.key === state.selected ? state.view.agent : null);

/** The catalog of the chosen agent's domain. */
export const catalog = () => (state.selected === null ? undefined : state.catalogs[domainOf(state.selected)]);

/**
 * The doc comment of the declaration behind a name such as `walk(Shop)`.
 * @param {Catalog | undefined} domain
 * @param {"domain" | "fact" | "action" | "goal" | "tunable"} kind
 * @param {string} name
 */
export const docOf = (domain, kind, name) => domain?.docs[`${kind} ${name.split(/[([]/)[0]}`] ?? null;

/**
 * @param {number[]} steps
 * @param {Catalog} domain
 */
export const route = (steps, { actions }) => steps.map((action) => actions[action]).join(" › ");

/** @param {Entry} entry */
export const isSearch = ({ kind }) => kind === "planned" || kind === "searchFailed";

/** @param {string | null} key */
export function select(key) {
  if (key === state.selected) return;
  if (domainOf(key ?? "") !== domainOf(state.selected ?? "")) Object.assign(state, { scope: null, foundAction: null });
  Object.assign(state, {
    selected: key,
    lastGoal: null,
    lastOrder: null,
    lastPlan: [],
    timeline: [],
    seen: null,
    experiment: null,
  });
  refresh();
}

/**
 * The number that an order goes by among the goals.
 * @param {Catalog} domain
 */
export const orderOf = ({ goals }) => goals.length - 1;

/**
 * @param {number} domain
 * @param {number | null} goal
 */
export function goalColour(domain, goal) {
  const before = state.catalogs.slice(0, domain).reduce((sum, each) => sum + orderOf(each), 0);
  if (goal === null) return NO_GOAL;
  return goal === orderOf(state.catalogs[domain]) ? ORDER : PALETTE[(before + goal) % PALETTE.length];
}
