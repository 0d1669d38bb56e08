#nullable enable
using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Goap
{
    /// <summary>The memory for searches, which any number of agents share. Make one for each thread.</summary>
    public sealed unsafe class Planner : Handle
    {
        /// <summary>A planner with room for so many search nodes. It serves reloads of the domain too.</summary>
        public Planner(Domain domain, uint nodes = 4096)
        {
            using var of = new Lease(domain, nameof(domain));
            GoapPlanner* made;
            Own(Native.goap_planner_new(of, nodes, &made), made);
        }

        /// <summary>
        /// Caps the work that agents get from it until the next refill. Call it before each frame, or never.
        /// </summary>
        public void Refill(uint expansions)
        {
            using var self = new Lease(this);
            GoapException.ThrowIfFailed(Native.goap_planner_refill(self, expansions));
        }

        /// <summary>Finds a plan, or null if it is proved that there is none. A search that gives up throws.</summary>
        public Plan? FindPlan(State start, Query query)
        {
            GoapPlanInfo? found = null;
            PlanStep[] steps = Ask<PlanStep>(start, query, (self, asked, to, room, length) =>
            {
                GoapPlanInfo info;
                Status status = Native.goap_planner_plan(self, asked, &info, (GoapPlanStep*)to, room, length);
                if (status == Status.Ok) found = info;
                return status == Status.NoPlan ? Status.Ok : status;
            });
            return found is null ? null : new Plan(steps, found.Value);
        }

        /// <summary>How the plan compares with the cheapest one that takes an action.</summary>
        public string WhyNot(State start, Query query, ActionId action) =>
            Encoding.UTF8.GetString(Ask<byte>(start, query, (self, asked, to, room, length) =>
                Native.goap_planner_why_not(self, asked, action.Raw, (byte*)to, room, length)));

        /// <summary>Why there is no plan, or an empty string if there is one.</summary>
        public string WhyNoPlan(State start, Query query) =>
            Encoding.UTF8.GetString(Ask<byte>(start, query, (self, asked, to, room, length) =>
                Native.goap_planner_why_no_plan(self, asked, (byte*)to, room, length)));

        /// <summary>
        /// The values that facts need at the start, for there to be a plan. There are none if there is a plan already,
        /// or none were found.
        /// </summary>
        public Condition[] WhatIsMissing(State start, Query query) =>
            Ask<Condition>(start, query, (self, asked, to, room, length) =>
                Native.goap_planner_what_is_missing(self, asked, (GoapCondition*)to, room, length));

        /// <inheritdoc/>
        protected override bool ReleaseHandle() => Native.goap_planner_free((GoapPlanner*)handle) == Status.Ok;

        private delegate Status Question(Lease self, GoapQuery* query, void* buffer, nuint capacity, nuint* length);

        private T[] Ask<T>(State start, Query query, Question question) where T : unmanaged
        {
            if (query is null) throw new ArgumentNullException(nameof(query));
            var (hooks, allowed, user) = (query.Hooks, query.Actions, GCHandle.Alloc(query.Hooks));
            try
            {
                return ReadList<T>((self, to, room, length) =>
                {
                    using var from = new Lease(start, nameof(start));
                    GoapHooks callbacks = Callbacks.For(hooks, user);
                    // To C a null list means every action, so an empty one needs an address.
                    ActionId none;
                    fixed (GoalId* goals = query.Goals)
                    fixed (Condition* conditions = query.Conditions)
                    fixed (ActionId* actions = allowed)
                    {
                        var asked = new GoapQuery
                        {
                            start = from,
                            goals = (GoapGoal*)goals,
                            goal_count = (nuint)query.Goals.Length,
                            conditions = (GoapCondition*)conditions,
                            condition_count = (nuint)query.Conditions.Length,
                            actions = (GoapAction*)(allowed?.Length == 0 ? &none : actions),
                            action_count = (nuint)(allowed?.Length ?? 0),
                            hooks = hooks is null ? null : &callbacks,
                            effort = query.Effort,
                            limit = query.Limit,
                        };
                        return question(self, &asked, to, room, length);
                    }
                });
            }
            finally
            {
                user.Free();
            }
        }
    }
}
