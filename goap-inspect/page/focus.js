// Which graph is to be shown: the whole domain's, a goal's, or just a plan's.

import { catalog, isSearch, orderOf, state } from "./state.js";

/** With more actions and goals than these, the graph starts as that of one goal, or of one plan. */
const SMALL_DOMAIN = 9;
const MIDDLING_DOMAIN = 40;

export function scope() {
  const domain = catalog();
  const size = domain ? domain.actions.length + orderOf(domain) : 0;
  return state.scope ?? (size <= SMALL_DOMAIN ? "all" : size <= MIDDLING_DOMAIN ? "follow" : "plan");
}

/**
 * @param {number | null} followed The goal that matters now, which may stand for `order`.
 * @param {Order | null} order
 * @param {number[] | undefined} plan The plan for that goal, unless it is known to have none.
 * @returns {Focus}
 */
function focusOn(followed, order, plan) {
  if (state.foundAction !== null) return { goal: null, order: null, actions: null, action: state.foundAction };
  const domain = catalog();
  const wanted = scope() === "all" ? null : Number.isNaN(Number(scope())) ? followed : Number(scope());
  const isOrder = domain !== undefined && wanted === orderOf(domain);
  const goal = isOrder && !order ? null : wanted;
  const actions = scope() === "plan" && plan ? [...new Set(plan)].sort((one, other) => one - other) : null;
  return { goal, order: isOrder || goal === null ? order : null, actions, action: null };
}

/** The whole of the latest plan counts, so that the graph holds still while the agent works through it. */
export function agentFocus() {
  const { timeline, lastGoal, lastOrder, lastPlan } = state;
  const search = timeline.findLast((entry) => isSearch(entry) && entry.subject === lastGoal);
  if (search && !search.plan && !lastPlan.length) return focusOn(lastGoal, lastOrder, undefined);
  // The timeline may not reach back to the plan, and a search that has failed leaves a sound plan standing.
  const whole = search?.plan?.steps ?? [];
  return focusOn(lastGoal, lastOrder, lastPlan.every((action) => whole.includes(action)) ? whole : lastPlan);
}

/** @param {Experiment} experiment */
export const experimentFocus = ({ question, answer }) =>
  focusOn(question.goal, question.order, answer ? answer.plan?.steps : []);
