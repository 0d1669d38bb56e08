#nullable enable
using System;
using System.Collections.Generic;

namespace Goap
{
    /// <summary>What to reach, and how.</summary>
    public sealed class Query
    {
        internal readonly GoalId[] Goals = Array.Empty<GoalId>();
        internal readonly Condition[] Conditions = Array.Empty<Condition>();

        /// <summary>Asks for the cheapest plan that reaches any of the goals.</summary>
        public Query(params GoalId[] goals) => Goals = goals ?? throw new ArgumentNullException(nameof(goals));

        /// <summary>Asks for a plan after which all of the conditions hold.</summary>
        public Query(params Condition[] conditions) =>
            Conditions = conditions ?? throw new ArgumentNullException(nameof(conditions));

        /// <summary>The actions that the plan may take, or null for all.</summary>
        public ActionId[]? Actions { get; set; }
        /// <summary>The game's costs and candidates.</summary>
        public IHooks? Hooks { get; set; }
        /// <summary>Settles for the best plan found in about so many expansions. With 0 it is a cheapest one.</summary>
        public uint Effort { get; set; }
        /// <summary>Ends the search after about so many expansions. With 0 there is no limit.</summary>
        public uint Limit { get; set; }
    }

    /// <summary>The planner's answer.</summary>
    public sealed class Plan
    {
        internal Plan(PlanStep[] steps, GoapPlanInfo info) =>
            (Steps, Goal, Cost, LowerBound) = (steps, GoalId.OrNull(info.goal), info.cost, info.lower_bound);

        /// <summary>The steps in order. There are none if the goal holds already.</summary>
        public IReadOnlyList<PlanStep> Steps { get; }
        /// <summary>The goal that it reaches, or null if it is for conditions.</summary>
        public GoalId? Goal { get; }
        /// <summary>What it costs, with all that the hooks added.</summary>
        public uint Cost { get; }
        /// <summary>No plan costs less. It equals the cost once that is proved to be the least.</summary>
        public uint LowerBound { get; }
    }
}
