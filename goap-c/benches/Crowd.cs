// Times the frames of 10,000 woodyard agents, and prints the median and the best of each kind of frame.

using System;
using System.Diagnostics;
using System.Linq;
using Goap;

const double Frame = 1.0 / 60;
using var domain = Domain.Load(".", "woodyard.goap");
using var planner = new Planner(domain);
Agent[] agents = Enumerable.Range(0, 10_000).Select(_ => new Agent(domain)).ToArray();
var steps = new Step[agents.Length];

Agent.TickAll(agents, planner, Frame, steps);
foreach (Agent agent in agents) agent.Report(Report.Arrived);

Measure("Tick, in mid-action", _ => { foreach (Agent agent in agents) agent.Tick(planner, Frame); });
Measure("TickAll, in mid-action", _ => Agent.TickAll(agents, planner, Frame, steps));
Measure("TickAll, with a report on each agent every second", frame =>
{
    Agent.TickAll(agents, planner, Frame, steps);
    for (int agent = frame % 60; agent < agents.Length; agent += 60)
    {
        Phase phase = steps[agent].Phase;
        if (phase != Phase.Idle) agents[agent].Report(phase == Phase.Acting ? Report.Done : Report.Arrived);
    }
});

static void Measure(string what, Action<int> run)
{
    var times = new double[1200];
    for (int frame = 0; frame < times.Length; frame++)
    {
        long start = Stopwatch.GetTimestamp();
        run(frame);
        times[frame] = (Stopwatch.GetTimestamp() - start) * 1e3 / Stopwatch.Frequency;
    }
    Array.Sort(times);
    Console.WriteLine($"{what}: {times[times.Length / 2]:F2} ms, and {times[0]:F2} at best");
}
