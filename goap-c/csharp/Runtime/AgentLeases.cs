#nullable enable
using System;
using System.Buffers;

namespace Goap
{
    /// <summary>A <see cref="Lease"/> on each of many agents.</summary>
    internal readonly ref struct AgentLeases
    {
        /// <summary>A copy, since a callback may change the caller's list.</summary>
        private readonly Agent[] held;
        private readonly int count;

        /// <summary>Writes each agent's pointer to <paramref name="raw"/>.</summary>
        public AgentLeases(ReadOnlySpan<Agent> agents, Span<IntPtr> raw)
        {
            (held, count) = (ArrayPool<Agent>.Shared.Rent(agents.Length), 0);
            agents.CopyTo(held);
            try
            {
                for (; count < agents.Length; count++) raw[count] = Lease.Hold(held[count], nameof(agents));
            }
            catch
            {
                Dispose();
                throw;
            }
        }

        public void Dispose()
        {
            for (int position = 0; position < count; position++) held[position].DangerousRelease();
            ArrayPool<Agent>.Shared.Return(held, clearArray: true);
        }
    }
}
