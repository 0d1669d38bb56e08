#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.InteropServices;
using static Goap.GoapException;

namespace Goap
{
    /// <summary>
    /// One load of a domain. Any number of threads may use it, and it may be disposed before its states and agents.
    /// </summary>
    public sealed unsafe class Domain : Handle
    {
        private Domain(Status status, GoapDomain** made) => Own(status, *made);

        /// <summary>The version of the native library.</summary>
        public static string LibraryVersion => Marshal.PtrToStringUTF8((IntPtr)Native.goap_version())!;

        /// <summary>Compiles one text, which errors call by the given name.</summary>
        public static Domain Parse(string name, string text) =>
            Load(null, new[] { name }, new Dictionary<string, string> { [name] = text });

        /// <summary>Compiles a game and its mods from a folder, which their paths cannot leave.</summary>
        public static Domain Load(string folder, params string[] paths) => Load(folder, paths, null);

        /// <summary>Reads each path from <paramref name="files"/> if it is there, and else from any folder.</summary>
        public static Domain Load(string? folder, IEnumerable<string> paths, IReadOnlyDictionary<string, string>? files)
        {
            var pins = new List<GCHandle>();
            IntPtr Pin(string text, string parameter)
            {
                pins.Add(GCHandle.Alloc(Encode(text, parameter), GCHandleType.Pinned));
                return pins[pins.Count - 1].AddrOfPinnedObject();
            }
            GoapFile PinFile(KeyValuePair<string, string> file) => new GoapFile
            {
                path = (byte*)Pin(file.Key, nameof(files)),
                text = (byte*)Pin(file.Value, nameof(files)),
            };

            try
            {
                IntPtr[] rawPaths = paths.Select(path => Pin(path, nameof(paths))).ToArray();
                GoapFile[] rawFiles = files?.Select(PinFile).ToArray() ?? Array.Empty<GoapFile>();
                fixed (IntPtr* firstPath = rawPaths)
                fixed (GoapFile* firstFile = rawFiles)
                {
                    var source = new GoapSource
                    {
                        paths = (byte**)firstPath,
                        path_count = (nuint)rawPaths.Length,
                        folder = folder is null ? null : (byte*)Pin(folder, nameof(folder)),
                        files = firstFile,
                        file_count = (nuint)rawFiles.Length,
                    };
                    GoapDomain* made;
                    return new Domain(Native.goap_domain_load(&source, &made), &made);
                }
            }
            finally
            {
                pins.ForEach(pin => pin.Free());
            }
        }

        /// <summary>Loads the same source again, with new ids. See <see cref="Agent.Migrate"/>.</summary>
        public Domain Reload()
        {
            using var self = new Lease(this);
            GoapDomain* made;
            return new Domain(Native.goap_domain_reload(self, &made), &made);
        }

        /// <summary>Whether a file from its folder has changed since its load or its latest reload.</summary>
        public bool HasChanged()
        {
            using var self = new Lease(this);
            bool hasChanged;
            ThrowIfFailed(Native.goap_domain_has_changed(self, &hasChanged));
            return hasChanged;
        }

        /// <summary>The warnings of its load, or an empty string.</summary>
        public string Warnings =>
            ReadText((self, to, room, length) => Native.goap_domain_warnings(self, (byte*)to, room, length));

        /// <summary>All its facts, in the order of declaration.</summary>
        public IReadOnlyList<FactId> Facts =>
            All(info => info.facts, (serial, at) => new FactId(new GoapFact { domain = serial, index = at }));
        /// <summary>All its actions.</summary>
        public IReadOnlyList<ActionId> Actions =>
            All(info => info.actions, (serial, at) => new ActionId(new GoapAction { domain = serial, index = at }));
        /// <summary>All its goals.</summary>
        public IReadOnlyList<GoalId> Goals =>
            All(info => info.goals, (serial, at) => new GoalId(new GoapGoal { domain = serial, index = at }));
        /// <summary>All its targets.</summary>
        public IReadOnlyList<TargetId> Targets =>
            All(info => info.targets, (serial, at) => new TargetId(new GoapTarget { domain = serial, index = at }));

        /// <summary>Looks up a fact, such as <c>stock[Log]</c>.</summary>
        public FactId FindFact(string name) =>
            Find<FactId>(name, (self, text, id) => Native.goap_fact_find(self, text, (GoapFact*)id));
        /// <summary>Looks up an action, such as <c>walk(Shop)</c>.</summary>
        public ActionId FindAction(string name) =>
            Find<ActionId>(name, (self, text, id) => Native.goap_action_find(self, text, (GoapAction*)id));
        /// <summary>Looks up a goal.</summary>
        public GoalId FindGoal(string name) =>
            Find<GoalId>(name, (self, text, id) => Native.goap_goal_find(self, text, (GoapGoal*)id));
        /// <summary>Looks up a target.</summary>
        public TargetId FindTarget(string name) =>
            Find<TargetId>(name, (self, text, id) => Native.goap_target_find(self, text, (GoapTarget*)id));
        /// <summary>The value that stands for a variant in a fact whose type is an enum.</summary>
        public int FindVariant(FactId fact, string name) =>
            Find<int>(name, (self, text, value) => Native.goap_variant_find(self, fact.Raw, text, (int*)value));

        /// <summary>The actions of a capability, or else all that are declared by that name.</summary>
        public ActionId[] FindActions(string name) => ReadList<ActionId>((self, to, room, length) =>
        {
            fixed (byte* text = Encode(name, nameof(name)))
                return Native.goap_actions_find(self, text, (GoapAction*)to, room, length);
        });

        /// <summary>The value of the action's parameter at a position, from 0.</summary>
        public int GetArgument(ActionId action, int position)
        {
            using var self = new Lease(this);
            int value;
            ThrowIfFailed(Native.goap_action_argument(self, action.Raw, (uint)position, &value));
            return value;
        }

        /// <summary>A fact as the domain spells it.</summary>
        public string NameOf(FactId id) =>
            ReadText((self, to, room, length) => Native.goap_fact_name(self, id.Raw, (byte*)to, room, length));
        /// <summary>An action as the domain spells it.</summary>
        public string NameOf(ActionId id) =>
            ReadText((self, to, room, length) => Native.goap_action_name(self, id.Raw, (byte*)to, room, length));
        /// <summary>A goal as the domain spells it.</summary>
        public string NameOf(GoalId id) =>
            ReadText((self, to, room, length) => Native.goap_goal_name(self, id.Raw, (byte*)to, room, length));
        /// <summary>A target as the domain spells it.</summary>
        public string NameOf(TargetId id) =>
            ReadText((self, to, room, length) => Native.goap_target_name(self, id.Raw, (byte*)to, room, length));

        /// <inheritdoc/>
        protected override bool ReleaseHandle() => Native.goap_domain_free((GoapDomain*)handle) == Status.Ok;

        private delegate Status LookUp(Lease self, byte* name, void* found);

        private T Find<T>(string name, LookUp lookUp) where T : unmanaged
        {
            using var self = new Lease(this);
            T found;
            fixed (byte* text = Encode(name, nameof(name))) ThrowIfFailed(lookUp(self, text, &found));
            return found;
        }

        private T[] All<T>(Func<GoapDomainInfo, uint> count, Func<uint, uint, T> id)
        {
            using var self = new Lease(this);
            GoapDomainInfo info;
            ThrowIfFailed(Native.goap_domain_info(self, &info));
            var all = new T[count(info)];
            for (uint index = 0; index < all.Length; index++) all[index] = id(info.serial, index);
            return all;
        }
    }
}
