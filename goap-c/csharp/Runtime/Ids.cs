#nullable enable
using System;

namespace Goap
{
    /// <summary>A fact, or one element of an array of facts, in one load of a domain.</summary>
    public readonly struct FactId : IEquatable<FactId>
    {
        internal readonly GoapFact Raw;

        internal FactId(GoapFact raw) => Raw = raw;

        internal static FactId? OrNull(GoapFact raw) => raw.domain == 0 ? default(FactId?) : new FactId(raw);

        /// <summary>Its place in the domain's list, from 0.</summary>
        public int Index => (int)Raw.index;

        /// <inheritdoc/>
        public bool Equals(FactId other) => Raw.domain == other.Raw.domain && Raw.index == other.Raw.index;
        /// <inheritdoc/>
        public override bool Equals(object? other) => other is FactId id && Equals(id);
        /// <inheritdoc/>
        public override int GetHashCode() => Index;
        /// <summary>Whether they are the same, and of the same load.</summary>
        public static bool operator ==(FactId left, FactId right) => left.Equals(right);
        /// <summary>Whether they differ.</summary>
        public static bool operator !=(FactId left, FactId right) => !left.Equals(right);
    }

    /// <summary>An action with its parameters, in one load of a domain.</summary>
    public readonly struct ActionId : IEquatable<ActionId>
    {
        internal readonly GoapAction Raw;

        internal ActionId(GoapAction raw) => Raw = raw;

        internal static ActionId? OrNull(GoapAction raw) => raw.domain == 0 ? default(ActionId?) : new ActionId(raw);

        /// <summary>Its place in the domain's list, from 0.</summary>
        public int Index => (int)Raw.index;

        /// <inheritdoc/>
        public bool Equals(ActionId other) => Raw.domain == other.Raw.domain && Raw.index == other.Raw.index;
        /// <inheritdoc/>
        public override bool Equals(object? other) => other is ActionId id && Equals(id);
        /// <inheritdoc/>
        public override int GetHashCode() => Index;
        /// <summary>Whether they are the same, and of the same load.</summary>
        public static bool operator ==(ActionId left, ActionId right) => left.Equals(right);
        /// <summary>Whether they differ.</summary>
        public static bool operator !=(ActionId left, ActionId right) => !left.Equals(right);
    }

    /// <summary>A goal with its parameters, in one load of a domain.</summary>
    public readonly struct GoalId : IEquatable<GoalId>
    {
        internal readonly GoapGoal Raw;

        internal GoalId(GoapGoal raw) => Raw = raw;

        internal static GoalId? OrNull(GoapGoal raw) => raw.domain == 0 ? default(GoalId?) : new GoalId(raw);

        /// <summary>Its place in the domain's list, from 0.</summary>
        public int Index => (int)Raw.index;

        /// <inheritdoc/>
        public bool Equals(GoalId other) => Raw.domain == other.Raw.domain && Raw.index == other.Raw.index;
        /// <inheritdoc/>
        public override bool Equals(object? other) => other is GoalId id && Equals(id);
        /// <inheritdoc/>
        public override int GetHashCode() => Index;
        /// <summary>Whether they are the same, and of the same load.</summary>
        public static bool operator ==(GoalId left, GoalId right) => left.Equals(right);
        /// <summary>Whether they differ.</summary>
        public static bool operator !=(GoalId left, GoalId right) => !left.Equals(right);
    }

    /// <summary>A kind of place or thing at which actions happen, in one load of a domain.</summary>
    public readonly struct TargetId : IEquatable<TargetId>
    {
        internal readonly GoapTarget Raw;

        internal TargetId(GoapTarget raw) => Raw = raw;

        internal static TargetId? OrNull(GoapTarget raw) => raw.domain == 0 ? default(TargetId?) : new TargetId(raw);

        /// <summary>Its place in the domain's list, from 0.</summary>
        public int Index => (int)Raw.index;

        /// <inheritdoc/>
        public bool Equals(TargetId other) => Raw.domain == other.Raw.domain && Raw.index == other.Raw.index;
        /// <inheritdoc/>
        public override bool Equals(object? other) => other is TargetId id && Equals(id);
        /// <inheritdoc/>
        public override int GetHashCode() => Index;
        /// <summary>Whether they are the same, and of the same load.</summary>
        public static bool operator ==(TargetId left, TargetId right) => left.Equals(right);
        /// <summary>Whether they differ.</summary>
        public static bool operator !=(TargetId left, TargetId right) => !left.Equals(right);
    }
}
