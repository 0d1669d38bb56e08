// The woodyard in C#. Run it in this folder, with a seed.

using System;
using System.Linq;
using Goap;

using var domain = Domain.Load(".", "woodyard.goap");
using var planner = new Planner(domain);
var yard = new Yard(new WoodyardIds(domain), args.Length > 0 ? uint.Parse(args[0]) : 1);
Worker[] workers = Enumerable.Range(0, 3).Select(number => new Worker(yard, new Agent(domain), number)).ToArray();

for (; yard.Now < 120; yard.Now++)
{
    planner.Refill(2000);
    if (yard.Now == 30) workers[0].Agent.SetOrder(new[] { new Condition(yard.Ids.FactPlanks, Relation.AtLeast, 6) });
    if (yard.Now == 70) workers[1].SaveAndRestore(domain);
    foreach (Worker worker in workers) worker.Update(planner);
}
Console.WriteLine($"{yard.Delivered} deliveries");
foreach (Worker worker in workers) worker.Agent.Dispose();

sealed class Yard
{
    public readonly WoodyardIds Ids;
    public readonly (int At, uint Grown)[] Trees;
    public uint Now, Delivered;
    private uint seed;

    public Yard(WoodyardIds ids, uint seed)
    {
        (Ids, this.seed) = (ids, seed);
        Trees = Enumerable.Range(0, 6).Select(_ => ((int)Roll(40), 0u)).ToArray();
    }

    public uint Roll(uint sides)
    {
        seed = unchecked(seed * 1664525 + 1013904223);
        return (seed >> 16) % sides;
    }

    /// <summary>Where a step happens, unless its tree is gone.</summary>
    public int? Place(Waypoint waypoint)
    {
        if (waypoint.Target == Ids.TargetMill) return 20;
        var tree = Trees[waypoint.Candidate!.Value];
        return tree.Grown <= Now ? tree.At : null;
    }
}

sealed class Worker : ICosts, ITravel, ICandidates
{
    private readonly Yard yard;
    private readonly int number;
    private int at;

    public Worker(Yard yard, Agent agent, int number)
    {
        (this.yard, Agent, this.number, at) = (yard, agent, number, 15 * number);
        Agent.Hooks = this;
    }

    public Agent Agent { get; private set; }

    public uint? AddedCost(ActionId action) => action == yard.Ids.ActionNap ? yard.Now / 40 : 0;

    public uint? Travel(Journey journey)
    {
        int? way = yard.Place(journey.To) - (journey.From is Waypoint from ? yard.Place(from) : at);
        return way is null ? null : (uint)Math.Abs(way.Value);
    }

    public void Candidates(TargetId target, Offer offer)
    {
        for (uint id = 0; id < yard.Trees.Length; id++)
        {
            if (yard.Trees[id].Grown <= yard.Now) offer.Add(id, (uint)Math.Abs(yard.Trees[id].At - at));
        }
    }

    public void SaveAndRestore(Domain domain)
    {
        using Agent saved = Agent;
        Agent = Agent.Restore(domain, saved.Save());
        Agent.Hooks = this;
    }

    public void Update(Planner planner)
    {
        Agent.Set(yard.Ids.FactRaining, yard.Now is >= 50 and < 58);
        Step step = Agent.Tick(planner, 1);
        Tell(step);
        if (Work(step) is Report report) Tell(Agent.Report(report));
    }

    private Report? Work(Step step)
    {
        if (step.At is not Waypoint waypoint) return null;
        if (yard.Place(waypoint) is not int place) return Report.Failed;
        if (step.Phase == Phase.Approaching)
        {
            at += Math.Clamp(place - at, -3, 3);
            return at == place ? Report.Arrived : null;
        }
        if (step.Action != yard.Ids.ActionChop || yard.Roll(2) != 0) return null;
        yard.Trees[waypoint.Candidate!.Value].Grown = yard.Now + 25;
        return Report.Done;
    }

    private void Tell(Step step)
    {
        for (int index = 0; index < step.EventCount; index++)
        {
            Console.WriteLine($"{yard.Now} worker {number}: {Agent.Describe(index)}");
            AgentEvent happened = Agent.GetEvent(index);
            if (happened is { Kind: EventKind.GoalEnded, Reason: Reason.Done } && happened.Goal == yard.Ids.GoalDeliver)
            {
                yard.Delivered++;
            }
        }
    }
}
