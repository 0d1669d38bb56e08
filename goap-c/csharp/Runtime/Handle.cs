#nullable enable
using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Goap
{
    /// <summary>
    /// Owns something of the native library. It is freed once it is disposed or collected, and no call is using it.
    /// </summary>
    public abstract unsafe class Handle : SafeHandle
    {
        private static readonly UTF8Encoding StrictUtf8 = new UTF8Encoding(false, throwOnInvalidBytes: true);

        private protected Handle() : base(IntPtr.Zero, ownsHandle: true) { }

        /// <summary>A native call that ends in a buffer.</summary>
        private protected delegate Status Fill(Lease self, void* buffer, nuint capacity, nuint* length);

        /// <inheritdoc/>
        public override bool IsInvalid => handle == IntPtr.Zero;

        /// <summary>Takes what a call has made.</summary>
        private protected void Own(Status status, void* made)
        {
            GoapException.ThrowIfFailed(status);
            SetHandle((IntPtr)made);
        }

        private protected T[] ReadList<T>(Fill fill) where T : unmanaged
        {
            using var self = new Lease(this);
            var items = new T[4096 / sizeof(T)];
            while (true)
            {
                nuint length = 0;
                Status status;
                fixed (T* buffer = items) status = fill(self, buffer, (nuint)items.Length, &length);
                Callbacks.Conclude(status == Status.ShortBuffer ? Status.Ok : status);
                if (status == Status.Ok) return items.AsSpan(0, (int)length).ToArray();
                items = new T[(int)length + 1];
            }
        }

        private protected string ReadText(Fill fill) => StrictUtf8.GetString(ReadList<byte>(fill));

        /// <summary>A string as C takes it.</summary>
        private protected static byte[] Encode(string text, string parameter)
        {
            if (text is null) throw new ArgumentNullException(parameter);
            if (text.IndexOf('\0') >= 0) throw new ArgumentException("it has a zero character; remove that", parameter);
            return StrictUtf8.GetBytes(text + "\0");
        }
    }

    /// <summary>Keeps a handle from being freed during a call.</summary>
    internal readonly unsafe ref struct Lease
    {
        private readonly Handle owner;

        public Lease(Handle owner, string parameter = "handle")
        {
            Hold(owner, parameter);
            this.owner = owner;
        }

        public static IntPtr Hold(Handle owner, string parameter)
        {
            if (owner is null) throw new ArgumentNullException(parameter);
            bool isHeld = false;
            owner.DangerousAddRef(ref isHeld);
            return owner.DangerousGetHandle();
        }

        public void Dispose() => owner.DangerousRelease();

        public static implicit operator GoapDomain*(Lease lease) => (GoapDomain*)lease.owner.DangerousGetHandle();
        public static implicit operator GoapState*(Lease lease) => (GoapState*)lease.owner.DangerousGetHandle();
        public static implicit operator GoapPlanner*(Lease lease) => (GoapPlanner*)lease.owner.DangerousGetHandle();
        public static implicit operator GoapAgent*(Lease lease) => (GoapAgent*)lease.owner.DangerousGetHandle();
        public static implicit operator GoapInspector*(Lease lease) => (GoapInspector*)lease.owner.DangerousGetHandle();
    }
}
