#nullable enable
using System;
using System.Runtime.InteropServices;
using static Goap.GoapException;

namespace Goap
{
    /// <summary>
    /// One character's facts, goal, plan and running step. Set its facts, tick it, do what the step says and report how
    /// that went: none of which makes garbage. Any thread may use it, but only one at a time.
    /// </summary>
    public sealed unsafe partial class Agent : Handle
    {
        /// <summary>How many agents go to the library in one call.</summary>
        private const int BatchSize = 128;

        private IHooks? hooks;
        /// <summary>Weak, since the hooks are often what owns the agent.</summary>
        private GCHandle weakSelf;

        /// <summary>An agent with the domain's default facts.</summary>
        public Agent(Domain domain)
        {
            using var of = new Lease(domain, nameof(domain));
            GoapAgent* made;
            Own(Native.goap_agent_new(of, &made), made);
        }

        private Agent(Status status, GoapAgent** made) => Own(status, *made);

        /// <summary>Its costs and candidates.</summary>
        public IHooks? Hooks
        {
            get => hooks;
            set
            {
                using var self = new Lease(this);
                if (!weakSelf.IsAllocated) weakSelf = GCHandle.Alloc(this, GCHandleType.Weak);
                GoapHooks callbacks = Callbacks.For(value, weakSelf);
                ThrowIfFailed(Native.goap_agent_set_hooks(self, &callbacks));
                hooks = value;
            }
        }

        /// <summary>A fact's value. A boolean is 0 or 1, and a variant is its place in its enum.</summary>
        public int this[FactId fact]
        {
            get
            {
                using var self = new Lease(this);
                int value;
                ThrowIfFailed(Native.goap_agent_get(self, fact.Raw, &value));
                return value;
            }
            set
            {
                using var self = new Lease(this);
                ThrowIfFailed(Native.goap_agent_set(self, fact.Raw, value));
            }
        }

        /// <summary>Sets a boolean.</summary>
        public void Set(FactId fact, bool value) => this[fact] = value ? 1 : 0;

        /// <summary>Sets all its facts and tunables.</summary>
        public void SetState(State state)
        {
            using Lease self = new Lease(this), given = new Lease(state, nameof(state));
            ThrowIfFailed(Native.goap_agent_set_state(self, given));
        }

        /// <summary>
        /// Lets time pass. It chooses a goal, plans if it has to, and starts its next step if none is running.
        /// </summary>
        public Step Tick(Planner planner, double seconds)
        {
            using Lease self = new Lease(this), with = new Lease(planner, nameof(planner));
            GoapStep step;
            Callbacks.Conclude(Native.goap_agent_tick(self, with, Nanoseconds(seconds), &step));
            return new Step(step);
        }

        /// <summary>Ticks agents in order with few native calls, and writes a step for each.</summary>
        public static void TickAll(ReadOnlySpan<Agent> agents, Planner planner, double seconds, Span<Step> steps)
        {
            if (steps.Length < agents.Length)
                throw new ArgumentException("give it a step for each agent", nameof(steps));
            using var with = new Lease(planner, nameof(planner));
            ulong nanoseconds = Nanoseconds(seconds);
            Status status = Status.Ok;
            try
            {
                for (int first = 0; first < agents.Length && status == Status.Ok; first += BatchSize)
                {
                    ReadOnlySpan<Agent> batch = agents.Slice(first, Math.Min(BatchSize, agents.Length - first));
                    fixed (Step* written = &steps[first])
                        status = TickBatch(batch, with, nanoseconds, (GoapStep*)written);
                }
            }
            finally
            {
                Callbacks.Conclude(status);
            }
        }

        /// <summary>Says how the running step went. It takes effect at once, and has events of its own.</summary>
        public Step Report(Report report)
        {
            using var self = new Lease(this);
            GoapStep step;
            Callbacks.Conclude(Native.goap_agent_report(self, (uint)report, &step));
            return new Step(step);
        }

        /// <summary>
        /// Ends its step, its goal, its order and its request. It starts afresh if it is ticked again.
        /// </summary>
        public Step Stop()
        {
            using var self = new Lease(this);
            GoapStep step;
            Callbacks.Conclude(Native.goap_agent_stop(self, &step));
            return new Step(step);
        }

        /// <summary>Where it stands, as its latest call returned it.</summary>
        public Step Step
        {
            get
            {
                using var self = new Lease(this);
                GoapStep step;
                ThrowIfFailed(Native.goap_agent_step(self, &step));
                return new Step(step);
            }
        }

        /// <summary>An event of its latest tick, report or stop. The index is below the step's count of them.</summary>
        public AgentEvent GetEvent(int index)
        {
            using var self = new Lease(this);
            GoapEvent raw;
            ThrowIfFailed(Native.goap_agent_event(self, (uint)index, &raw));
            return new AgentEvent(raw);
        }

        /// <summary>That event as a line for a log, with the new plan or the goal that won.</summary>
        public string Describe(int index) =>
            ReadText((self, to, room, length) =>
                Native.goap_agent_describe(self, (uint)index, (byte*)to, room, length));

        /// <summary>Why it is, or is not, pursuing a goal.</summary>
        public string Standing(GoalId goal) =>
            ReadText((self, to, room, length) => Native.goap_agent_standing(self, goal.Raw, (byte*)to, room, length));

        /// <summary>Why it is, or is not, pursuing its order; or an empty string if it has none.</summary>
        public string OrderStanding() =>
            ReadText((self, to, room, length) => Native.goap_agent_order_standing(self, (byte*)to, room, length));

        /// <summary>What is left of its plan, from the running step on.</summary>
        public PlanStep[] GetPlan() =>
            ReadList<PlanStep>((self, to, room, length) =>
                Native.goap_agent_plan(self, (GoapPlanStep*)to, room, length));

        /// <summary>All of it but its hooks, as JSON.</summary>
        public string Save() =>
            ReadText((self, to, room, length) => Native.goap_agent_save(self, (byte*)to, room, length));

        /// <summary>
        /// An agent from a save. What the domain has lost since is left out: see <see cref="Changes"/>.
        /// </summary>
        public static Agent Restore(Domain domain, string save)
        {
            using var of = new Lease(domain, nameof(domain));
            GoapAgent* made;
            fixed (byte* text = Encode(save, nameof(save)))
                return new Agent(Native.goap_agent_restore(of, text, &made), &made);
        }

        /// <summary>Carries it over to another load by name, with its hooks. See <see cref="Changes"/>.</summary>
        public void Migrate(Domain domain)
        {
            using Lease self = new Lease(this), to = new Lease(domain, nameof(domain));
            ThrowIfFailed(Native.goap_agent_migrate(self, to));
        }

        /// <summary>A line for each thing that its latest restore or migration could not keep.</summary>
        public string Changes =>
            ReadText((self, to, room, length) => Native.goap_agent_changes(self, (byte*)to, room, length));

        /// <inheritdoc/>
        protected override bool ReleaseHandle()
        {
            if (weakSelf.IsAllocated) weakSelf.Free();
            return Native.goap_agent_free((GoapAgent*)handle) == Status.Ok;
        }

        private static Status TickBatch(ReadOnlySpan<Agent> batch, GoapPlanner* planner, ulong time, GoapStep* steps)
        {
            IntPtr* raw = stackalloc IntPtr[BatchSize];
            using var held = new AgentLeases(batch, new Span<IntPtr>(raw, BatchSize));
            return Native.goap_agents_tick((GoapAgent**)raw, (nuint)batch.Length, planner, time, steps);
        }

        // Seconds are a double because Mono's `TimeSpan.FromSeconds` rounds to a millisecond.
        // They are rounded up, or thirty frames of a thirtieth would fall short of a second.
        private static ulong Nanoseconds(double seconds)
        {
            if (seconds >= 0 && seconds <= 1e10) return (ulong)Math.Ceiling(seconds * 1e9);
            throw new ArgumentOutOfRangeException(nameof(seconds), seconds, "give a time from 0 to 1e10 seconds");
        }
    }
}
