#nullable enable
using static Goap.GoapException;

namespace Goap
{
    /// <summary>A value for every fact and tunable. Any number of threads may read it, or one may change it.</summary>
    public sealed unsafe class State : Handle
    {
        /// <summary>The domain's defaults.</summary>
        public State(Domain domain)
        {
            using var of = new Lease(domain, nameof(domain));
            GoapState* made;
            Own(Native.goap_state_new(of, &made), made);
        }

        /// <summary>A copy of an agent's facts and tunables.</summary>
        public State(Agent agent)
        {
            using var of = new Lease(agent, nameof(agent));
            GoapState* made;
            Own(Native.goap_agent_copy_state(of, &made), made);
        }

        /// <summary>A fact's value. A boolean is 0 or 1, and a variant is its place in its enum.</summary>
        public int this[FactId fact]
        {
            get
            {
                using var self = new Lease(this);
                int value;
                ThrowIfFailed(Native.goap_state_get(self, fact.Raw, &value));
                return value;
            }
            set
            {
                using var self = new Lease(this);
                ThrowIfFailed(Native.goap_state_set(self, fact.Raw, value));
            }
        }

        /// <summary>Sets a boolean.</summary>
        public void Set(FactId fact, bool value) => this[fact] = value ? 1 : 0;

        /// <summary>Sets a fact or a tunable from text such as <c>at=Shop</c> or <c>CHOP_COST=3</c>.</summary>
        public void Assign(string assignment)
        {
            using var self = new Lease(this);
            fixed (byte* text = Encode(assignment, nameof(assignment)))
                ThrowIfFailed(Native.goap_state_assign(self, text));
        }

        /// <summary>Takes an action, if it is applicable.</summary>
        public bool TryApply(ActionId action)
        {
            using var self = new Lease(this);
            bool isApplicable;
            ThrowIfFailed(Native.goap_state_apply(self, action.Raw, &isApplicable));
            return isApplicable;
        }

        /// <summary>Makes a journey, if the domain's <c>travel</c> block allows it.</summary>
        public bool TryTravel(uint distance)
        {
            using var self = new Lease(this);
            bool isApplicable;
            ThrowIfFailed(Native.goap_state_apply_travel(self, distance, &isApplicable));
            return isApplicable;
        }

        /// <summary>Whether the goal's <c>wants</c> holds.</summary>
        public bool Satisfies(GoalId goal)
        {
            using var self = new Lease(this);
            bool holds;
            ThrowIfFailed(Native.goap_state_satisfies(self, goal.Raw, &holds));
            return holds;
        }

        /// <inheritdoc/>
        protected override bool ReleaseHandle() => Native.goap_state_free((GoapState*)handle) == Status.Ok;
    }
}
