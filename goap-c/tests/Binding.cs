// What the C# binding adds to goap.h: safe handles, exceptions, hooks and no garbage. Run it beside pass.goap.

#nullable enable
using System;
using System.Linq;
using System.Threading;
using Goap;

using var domain = Domain.Load(".", "pass.goap");
using var planner = new Planner(domain);
var ids = new PassIds(domain);

Errors();
Queries();
Orders();
ExceptionsInHooks();
Lifetimes();
Crowds();
NoGarbage();
Reloading();

static void Check(bool holds, [System.Runtime.CompilerServices.CallerLineNumber] int line = 0)
{
    if (!holds) throw new Exception($"the check on line {line} failed");
}

static T Thrown<T>(Action action) where T : Exception
{
    try { action(); }
    catch (T exception) { return exception; }
    throw new Exception($"no {typeof(T).Name} was thrown");
}

void Errors()
{
    var broken = Thrown<GoapException>(() => Domain.Parse("café.goap", "goal g { wants: tea }"));
    Check(broken.Status == Status.LoadFailed && broken.Message.Contains("café.goap:1:17"));
    Check(Thrown<GoapException>(() => domain.FindFact("coin")).Message.Contains("did you mean `coins`"));
    Thrown<ArgumentException>(() => domain.FindFact("coins\0"));
    Thrown<ArgumentException>(() => domain.FindFact("\ud800"));
    Thrown<ArgumentNullException>(() => new Agent(null!));

    using var agent = new Agent(domain);
    Check(Thrown<GoapException>(() => agent[ids.FactCoins] = 21).Status == Status.OutOfRange);
    Check(Thrown<GoapException>(() => agent[default] = 1).Status == Status.OtherDomain);
    Check(Thrown<GoapException>(() => agent.Report((Report)9)).Status == Status.OutOfRange);
    Thrown<ArgumentOutOfRangeException>(() => agent.Tick(planner, double.NaN));

    const string Tea = "facts { tea: bool } action brew { effects: { tea = true } } goal g { wants: tea }";
    string spares = string.Concat(Enumerable.Range(0, 60).Select(fact => $"facts {{ spare{fact}: bool }}\n"));
    Check(Thrown<GoapException>(() => Domain.Load("./pass.goap")).Message.Contains("apart from their folder"));
    using var wordy = Domain.Parse("res://ai/tea.goap", spares + Tea);
    Check(wordy.Warnings.Length > 4096 && wordy.Warnings.Contains("spare59"));
    Check(wordy.NameOf(wordy.Facts[59]) == "spare59");
}

void Queries()
{
    using var state = new State(domain);
    var query = new Query(ids.GoalPaid) { Hooks = new Roads(ids) };
    Plan plan = planner.FindPlan(state, query)!;
    Check(plan.Cost == 6 && plan.Goal == ids.GoalPaid && plan.Steps[0].Action == ids.ActionPull);
    Check(plan.Steps[0].At?.Candidate == null && plan.Steps[1].At?.Candidate == 7);
    Check(planner.WhyNot(state, query, ids.ActionBeg).Contains("beg"));
    query.Actions = domain.FindActions("idler");
    Check(planner.FindPlan(state, query)!.Cost == 200);
    query.Actions = Array.Empty<ActionId>();
    Check(planner.FindPlan(state, query) is null);

    var official = new Query(ids.GoalOfficial);
    Check(planner.WhyNoPlan(state, official).Contains("permit"));
    Check(planner.WhatIsMissing(state, official).Single().Fact == ids.FactPermit);
    state.Assign("FEE=4");
    var heavy = new Query(new Condition(ids.FactLoad, Relation.Equals, ids.VariantLoadHeavy));
    Check(planner.FindPlan(state, heavy)!.Cost == 4);
    Check(state.TryApply(ids.ActionDeliver) && state.Satisfies(ids.GoalPaid) && !state.TryTravel(51));
}

void Orders()
{
    foreach (int framesPerSecond in new[] { 30, 60, 90, 144 })
    {
        using var agent = new Agent(domain);
        (agent[ids.FactCoins], agent[ids.FactPermit], agent[ids.FactLoad]) = (5, 1, ids.VariantLoadHeavy);
        agent.SetOrder(new[] { new Condition(ids.FactSealed, true) });
        Check(agent.Tick(planner, 0).Action == ids.ActionSeal && agent.OrderStanding() != "");
        int frames = 1;
        while (agent.Tick(planner, 1.0 / framesPerSecond).Phase == Phase.Acting) frames++;
        agent.Tick(planner, 0);
        Check(frames == 2 * framesPerSecond && agent.OrderStanding() == "");
    }
}

void ExceptionsInHooks()
{
    using var agent = new Agent(domain);
    using var state = new State(domain);
    var fault = new InvalidOperationException();
    agent.Hooks = new Costs(() => throw fault);
    Check(Thrown<InvalidOperationException>(() => agent.Tick(planner, 0)) == fault);
    Check(fault.StackTrace!.Contains("AddedCost"));
    Thrown<InvalidOperationException>(() => planner.FindPlan(state, new Query(ids.GoalPaid) { Hooks = agent.Hooks }));

    agent.Hooks = new Costs(() => agent.Tick(planner, 0));
    agent.Reconsider();
    Check(Thrown<GoapException>(() => agent.Tick(planner, 0)).Status == Status.InCallback);
    agent.Hooks = null;
    agent.Reconsider();
    Check(agent.Tick(planner, 0).Action == ids.ActionDeliver);
}

void Lifetimes()
{
    var doomed = new Agent(domain);
    doomed.Hooks = new Costs(() => { doomed.Dispose(); GC.Collect(); });
    Check(doomed.Tick(planner, 0).Action == ids.ActionDeliver);
    Thrown<ObjectDisposedException>(() => doomed.Tick(planner, 0));

    // On a thread of its own, since Mono takes whatever is left on a stack for a reference.
    WeakReference? forgotten = null;
    var thread = new Thread(() =>
    {
        var agent = new Agent(domain);
        agent.Hooks = new Costs(agent.Reconsider);
        forgotten = new WeakReference(agent);
    });
    thread.Start();
    thread.Join();
    for (int attempt = 0; attempt < 100 && forgotten!.IsAlive; attempt++)
    {
        Thread.Sleep(attempt);
        GC.Collect();
        GC.WaitForPendingFinalizers();
    }
    Check(!forgotten!.IsAlive);
}

void Crowds()
{
    Agent[] agents = Enumerable.Range(0, 300).Select(_ => new Agent(domain)).ToArray();
    var steps = new Step[agents.Length];
    agents[0].Hooks = new Costs(() => { agents[1] = agents[2]; throw new InvalidOperationException(); });
    agents[200].SetActions(default);
    Thrown<InvalidOperationException>(() => Agent.TickAll(agents, planner, 0, steps));
    Check(steps.Count(step => step.Action == ids.ActionDeliver) == 298 && steps[200].Phase == Phase.Idle);

    Thrown<ArgumentException>(() => Agent.TickAll(agents, planner, 0, new Step[1]));
    agents[0].Hooks = null;
    agents[150].Dispose();
    Thrown<ObjectDisposedException>(() => Agent.TickAll(agents, planner, 0, steps));
    foreach (Agent agent in agents) agent.Dispose();
    Check(agents.All(agent => agent.IsClosed));
}

void NoGarbage()
{
    using var agent = new Agent(domain) { Hooks = new Roads(ids) };
    var (agents, steps, met) = (new[] { agent }, new Step[1], 0);
    void Round()
    {
        (agent[ids.FactCoins], agent[ids.FactStamina]) = (0, 50);
        for (int tick = 0; tick < 8; tick++)
        {
            if (tick % 2 == 0) Agent.TickAll(agents, planner, 0.1, steps);
            else steps[0] = agent.Tick(planner, 0.1);
            for (int index = 0; index < steps[0].EventCount; index++)
            {
                if (agent.GetEvent(index) is { Kind: EventKind.GoalEnded, Reason: Reason.Done }) met++;
            }
            if (steps[0].Phase != Phase.Idle)
                agent.Report(steps[0].Phase == Phase.Acting ? Report.Done : Report.Arrived);
        }
    }
    Round();
    long before = GC.GetAllocatedBytesForCurrentThread();
    for (int round = 0; round < 20; round++) Round();
    Check(GC.GetAllocatedBytesForCurrentThread() == before && met == 21);
}

void Reloading()
{
    using var agent = new Agent(domain);
    using var inspector = new Inspector("pass");
    inspector.Watch(agent, 1, "Ada");
    Check(inspector.ShouldTick() && inspector.Url.StartsWith("http://127.0.0.1:", StringComparison.Ordinal));
    agent.Tick(planner, 0);
    inspector.Frame(new[] { agent }, new[] { (1f, 2f) });

    using Domain reloaded = domain.Reload();
    agent.Migrate(reloaded);
    ActionId deliver = new PassIds(reloaded).ActionDeliver;
    Check(!domain.HasChanged() && agent.Changes == "" && deliver != ids.ActionDeliver);
    Check(agent.Step.Action == deliver && agent.GetPlan().Single().Action == deliver);
}

sealed class Roads : ITravel, ICandidates
{
    private readonly PassIds ids;

    public Roads(PassIds ids) => this.ids = ids;

    public uint? Travel(Journey journey) =>
        journey.To.Target == ids.TargetLever ? 1 : journey.IsOpen(ids.FactGate) ? 3 : null;

    public void Candidates(TargetId target, Offer offer) => offer.Add(7, 0);
}

sealed class Costs : ICosts
{
    private readonly Action sideEffect;

    public Costs(Action sideEffect) => this.sideEffect = sideEffect;

    public uint? AddedCost(ActionId action)
    {
        sideEffect();
        return 0;
    }
}
