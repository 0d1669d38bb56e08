#nullable enable

namespace Goap
{
    /// <summary>
    /// What only the game knows: any of <see cref="ICosts"/>, <see cref="ITravel"/> and <see cref="ICandidates"/>.
    /// A hook reaches the library only through its arguments. An exception in one vetoes the action or the journey, or
    /// ends the offer. The call that led to it throws it again once it has finished.
    /// </summary>
    public interface IHooks { }

    /// <summary>Adds to the costs of actions.</summary>
    public interface ICosts : IHooks
    {
        /// <summary>What to add to the action's cost, or null to veto it.</summary>
        uint? AddedCost(ActionId action);
    }

    /// <summary>Measures journeys.</summary>
    public interface ITravel : IHooks
    {
        /// <summary>The journey's length, or null to veto it, as for a candidate that is gone.</summary>
        uint? Travel(Journey journey);
    }

    /// <summary>Offers the instances of targets that have <c>#[candidates]</c>.</summary>
    public interface ICandidates : IHooks
    {
        /// <summary>Adds each free instance to the offer. Adding none vetoes the target.</summary>
        void Candidates(TargetId target, Offer offer);
    }

    /// <summary>What <see cref="ITravel"/> is asked about.</summary>
    public readonly unsafe ref struct Journey
    {
        private readonly GoapJourney raw;

        internal Journey(GoapJourney raw) => this.raw = raw;

        /// <summary>Where it starts, or null for where the agent stands.</summary>
        public Waypoint? From => Waypoint.OrNull(raw.from);
        /// <summary>Where it ends.</summary>
        public Waypoint To => new Waypoint(raw.to);

        /// <summary>Whether a fact with <c>#[opens_routes]</c> holds for it.</summary>
        public bool IsOpen(FactId fact)
        {
            bool isOpen;
            GoapException.ThrowIfFailed(Native.goap_routes_is_open(raw.routes, fact.Raw, &isOpen));
            return isOpen;
        }
    }

    /// <summary>What <see cref="ICandidates"/> adds to.</summary>
    public readonly unsafe ref struct Offer
    {
        private readonly GoapOffer* raw;

        internal Offer(GoapOffer* raw) => this.raw = raw;

        /// <summary>Offers the thing that the game knows by an id. Those of lowest rank are kept.</summary>
        public void Add(ulong id, uint rank) => GoapException.ThrowIfFailed(Native.goap_offer_add(raw, id, rank));

        /// <summary>Lets the plan name just the kind of target.</summary>
        public void LeaveOpen() => Add(Waypoint.NoCandidate, 0);
    }
}
