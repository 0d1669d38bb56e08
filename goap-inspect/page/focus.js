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
 * @param {number[] | undefined} plan The plan for that goal.
 * @returns {Focus}
 */
function focusOn(followed, order, plan) {
  const domain = catalog();
  const wanted = scope() === "all" ? null : Number.isNaN(Number(scope())) ? followed : Number(scope());
  const isOrder = domain !== undefined && wanted === orderOf(domain);
  const goal = isOrder && !order ? null : wanted;
  const actions = scope() === "plan" && plan?.length ? [...new Set(plan)].sort((one, other) => one - other) : null;
  return { goal, order: isOrder || goal === null ? order : null, actions };
}

/** The whole of the latest plan counts, so that the graph holds still while the agent works through it. */
export function agentFocus() {
  const { timeline, lastGoal, lastOrder } = state;
  const search = timeline.findLast((entry) => isSearch(entry) && entry.subject === lastGoal);
  return focusOn(lastGoal, lastOrder, search?.plan?.steps);
}

/** @param {Experiment} experiment */
export const experimentFocus = ({ question, answer }) => focusOn(question.goal, question.order, answer?.plan?.steps);
