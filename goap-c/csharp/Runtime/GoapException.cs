#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Goap
{
    /// <summary>The library refused a call. The message names the cause and the cure.</summary>
    public sealed class GoapException : Exception
    {
        private unsafe GoapException(Status status) : base(Marshal.PtrToStringUTF8((IntPtr)Native.goap_last_error()))
        {
            Status = status;
        }

        /// <summary>What kind of refusal it is.</summary>
        public Status Status { get; }

        internal static void ThrowIfFailed(Status status)
        {
            if (status != Status.Ok) throw new GoapException(status);
        }
    }
}
