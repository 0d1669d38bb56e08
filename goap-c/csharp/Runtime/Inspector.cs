#nullable enable
using System;
using static Goap.GoapException;

namespace Goap
{
    /// <summary>A web page that shows agents as they run. Disposing it stops its server.</summary>
    public sealed unsafe class Inspector : Handle
    {
        /// <summary>
        /// Serves the page on <c>127.0.0.1</c>, from a thread of its own. Port 0 takes any free port.
        /// </summary>
        public Inspector(string title, ushort port = 0)
        {
            GoapInspector* made;
            fixed (byte* text = Encode(title, nameof(title))) Own(Native.goap_inspector_serve(text, port, &made), made);
        }

        /// <summary>The page's address.</summary>
        public string Url =>
            ReadText((self, to, room, length) => Native.goap_inspector_url(self, (byte*)to, room, length));

        /// <summary>Records an agent's events from now on, under an id that no other agent of its domain has.</summary>
        public void Watch(Agent agent, ulong id, string name)
        {
            using Lease self = new Lease(this), watched = new Lease(agent, nameof(agent));
            fixed (byte* text = Encode(name, nameof(name)))
                ThrowIfFailed(Native.goap_inspector_watch(self, watched, id, text));
        }

        /// <summary>
        /// Whether the agents should tick: not while the page has paused the game. Ask once for each frame.
        /// </summary>
        public bool ShouldTick()
        {
            using var self = new Lease(this);
            bool shouldTick;
            ThrowIfFailed(Native.goap_inspector_should_tick(self, &shouldTick));
            return shouldTick;
        }

        /// <summary>
        /// Shows watched agents after a frame. Those that have a place in the second list are on the map.
        /// </summary>
        public void Frame(ReadOnlySpan<Agent> agents, ReadOnlySpan<(float X, float Y)> places = default)
        {
            var (raw, sightings, map) = (new IntPtr[agents.Length], new GoapSighting[agents.Length], places.ToArray());
            using var self = new Lease(this);
            using var held = new AgentLeases(agents, raw);
            for (int position = 0; position < agents.Length; position++)
            {
                var (x, y) = position < map.Length ? map[position] : (float.NaN, float.NaN);
                sightings[position] = new GoapSighting { agent = (GoapAgent*)raw[position], x = x, y = y };
            }
            fixed (GoapSighting* first = sightings)
                Callbacks.Conclude(Native.goap_inspector_frame(self, first, (nuint)sightings.Length));
        }

        /// <inheritdoc/>
        protected override bool ReleaseHandle() => Native.goap_inspector_free((GoapInspector*)handle) == Status.Ok;
    }
}
