#nullable enable

// Each of these structs has the layout of the one that it wraps, so a span of them goes to the library as it is.
namespace Goap
{
    /// <summary>Where a step happens.</summary>
    public readonly struct Waypoint
    {
        internal const ulong NoCandidate = ulong.MaxValue;

        private readonly GoapWaypoint raw;

        internal Waypoint(GoapWaypoint raw) => this.raw = raw;

        internal static Waypoint? OrNull(GoapWaypoint raw) =>
            raw.target.domain == 0 ? default(Waypoint?) : new Waypoint(raw);

        /// <summary>Its kind.</summary>
        public TargetId Target => new TargetId(raw.target);
        /// <summary>The id under which the game offered it, or null if only the kind is named.</summary>
        public ulong? Candidate => raw.candidate == NoCandidate ? default(ulong?) : raw.candidate;
    }

    /// <summary>Where an agent stands after a call.</summary>
    public readonly struct Step
    {
        private readonly GoapStep raw;

        internal Step(GoapStep raw) => this.raw = raw;

        /// <summary>What the game is to do.</summary>
        public Phase Phase => raw.phase;
        /// <summary>The running action, or null while the agent is idle.</summary>
        public ActionId? Action => ActionId.OrNull(raw.action);
        /// <summary>Where that happens, if it has a target.</summary>
        public Waypoint? At => Waypoint.OrNull(raw.at);
        /// <summary>The goal that the agent pursues. There is none while it is on an order.</summary>
        public GoalId? Goal => GoalId.OrNull(raw.goal);
        /// <summary>How many events the call had. See <see cref="Agent.GetEvent"/>.</summary>
        public int EventCount => (int)raw.event_count;
    }

    /// <summary>One thing that an agent did.</summary>
    public readonly struct AgentEvent
    {
        private readonly GoapEvent raw;

        internal AgentEvent(GoapEvent raw) => this.raw = raw;

        /// <summary>What it was.</summary>
        public EventKind Kind => raw.kind;
        /// <summary>Why.</summary>
        public Reason Reason => raw.reason;
        /// <summary>The goal that it is about. It is null for the order, and for a step.</summary>
        public GoalId? Goal => GoalId.OrNull(raw.goal);
        /// <summary>The action that it is about, if any.</summary>
        public ActionId? Action => ActionId.OrNull(raw.action);
    }

    /// <summary>One step of a plan.</summary>
    public readonly struct PlanStep
    {
        private readonly GoapPlanStep raw;

        internal PlanStep(GoapPlanStep raw) => this.raw = raw;

        /// <summary>What to do.</summary>
        public ActionId Action => new ActionId(raw.action);
        /// <summary>Where, if it has a target.</summary>
        public Waypoint? At => Waypoint.OrNull(raw.at);
    }

    /// <summary>A demand on one fact.</summary>
    public readonly struct Condition
    {
        private readonly GoapCondition raw;

        /// <summary>Compares an integer or a variant with a value.</summary>
        public Condition(FactId fact, Relation relation, int value = 0) =>
            raw = new GoapCondition { fact = fact.Raw, relation = (uint)relation, value = value };

        /// <summary>Asks for a boolean to be true or false.</summary>
        public Condition(FactId fact, bool value) : this(fact, Relation.Equals, value ? 1 : 0) { }

        /// <summary>The fact.</summary>
        public FactId Fact => new FactId(raw.fact);
        /// <summary>How it is compared.</summary>
        public Relation Relation => (Relation)raw.relation;
        /// <summary>What it is compared with.</summary>
        public int Value => raw.value;
    }
}
