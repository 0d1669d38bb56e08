#nullable enable
using System;
using System.Runtime.InteropServices;
using static Goap.GoapException;

namespace Goap
{
    // What a game can tell an agent. The agent acts on it at its next tick.
    // Spans are pinned through `MemoryMarshal`, since Mono's class library does not let them be pinned directly.
    public sealed unsafe partial class Agent
    {
        /// <summary>Gives it a goal made of conditions, in place of any earlier order.</summary>
        public void SetOrder(ReadOnlySpan<Condition> conditions, int priority = Native.GOAP_TOP_PRIORITY)
        {
            using var self = new Lease(this);
            fixed (Condition* first = &MemoryMarshal.GetReference(conditions))
            {
                var count = (nuint)conditions.Length;
                ThrowIfFailed(Native.goap_agent_set_order(self, (GoapCondition*)first, count, priority));
            }
        }

        /// <summary>Takes back its order, if it has one.</summary>
        public void CancelOrder()
        {
            using var self = new Lease(this);
            ThrowIfFailed(Native.goap_agent_cancel_order(self));
        }

        /// <summary>Has it pursue the cheapest of some goals, and then wait for another request.</summary>
        public void Request(ReadOnlySpan<GoalId> goals)
        {
            using var self = new Lease(this);
            fixed (GoalId* first = &MemoryMarshal.GetReference(goals))
                ThrowIfFailed(Native.goap_agent_request(self, (GoapGoal*)first, (nuint)goals.Length));
        }

        /// <summary>Undoes a request.</summary>
        public void ChooseByPriority()
        {
            using var self = new Lease(this);
            ThrowIfFailed(Native.goap_agent_choose_by_priority(self));
        }

        /// <summary>Adds to a goal's priority, in place of any earlier shift.</summary>
        public void SetShift(GoalId goal, short shift)
        {
            using var self = new Lease(this);
            ThrowIfFailed(Native.goap_agent_set_shift(self, goal.Raw, shift));
        }

        /// <summary>A goal displaces the current one only if its priority is higher by more than this.</summary>
        public void SetMargin(ushort margin)
        {
            using var self = new Lease(this);
            ThrowIfFailed(Native.goap_agent_set_margin(self, margin));
        }

        /// <summary>Takes so many percent of what each goal's plan costs off its priority.</summary>
        public void SetCostWeight(ushort percent)
        {
            using var self = new Lease(this);
            ThrowIfFailed(Native.goap_agent_set_cost_weight(self, percent));
        }

        /// <summary>Limits it to some actions, such as those of a capability.</summary>
        public void SetActions(ReadOnlySpan<ActionId> actions)
        {
            using var self = new Lease(this);
            // To C a null list means every action, so an empty one needs an address.
            ActionId none;
            fixed (ActionId* first = &MemoryMarshal.GetReference(actions))
            {
                var listed = (GoapAction*)(actions.IsEmpty ? &none : first);
                ThrowIfFailed(Native.goap_agent_set_actions(self, listed, (nuint)actions.Length));
            }
        }

        /// <summary>Lifts the limit on its actions.</summary>
        public void AllowAllActions()
        {
            using var self = new Lease(this);
            ThrowIfFailed(Native.goap_agent_set_actions(self, null, 0));
        }

        /// <summary>Keeps an action out of its plans for a time. 0 ends a rest.</summary>
        public void Rest(ActionId action, double seconds)
        {
            using var self = new Lease(this);
            ThrowIfFailed(Native.goap_agent_rest(self, action.Raw, Nanoseconds(seconds)));
        }

        /// <summary>Settles for the best plan found in about so many expansions. With 0 it is a cheapest one.</summary>
        public void SetEffort(uint expansions)
        {
            using var self = new Lease(this);
            ThrowIfFailed(Native.goap_agent_set_effort(self, expansions));
        }

        /// <summary>Ends each search after about so many expansions. With 0 there is no limit.</summary>
        public void SetLimit(uint expansions)
        {
            using var self = new Lease(this);
            ThrowIfFailed(Native.goap_agent_set_limit(self, expansions));
        }

        /// <summary>Has it look for a cheaper plan. Call it when its hooks would answer otherwise.</summary>
        public void Reconsider()
        {
            using var self = new Lease(this);
            ThrowIfFailed(Native.goap_agent_reconsider(self));
        }

        /// <summary>Has it reconsider each time that so long has passed. With 0 it never does.</summary>
        public void SetInterval(double seconds)
        {
            using var self = new Lease(this);
            ThrowIfFailed(Native.goap_agent_set_interval(self, Nanoseconds(seconds)));
        }

        /// <summary>While it is paused, a tick does nothing.</summary>
        public void SetPaused(bool isPaused)
        {
            using var self = new Lease(this);
            ThrowIfFailed(Native.goap_agent_set_paused(self, isPaused));
        }
    }
}
