#nullable enable
using System;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;

namespace Goap
{
    /// <summary>The static methods through which the library reaches an <see cref="IHooks"/>.</summary>
    internal static unsafe class Callbacks
    {
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate uint CostCallback(IntPtr user, GoapAction action);
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate uint TravelCallback(IntPtr user, GoapJourney* journey);
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate void CandidatesCallback(IntPtr user, GoapTarget target, GoapOffer* offer);

        // A function pointer lasts only as long as its delegate.
        private static readonly CostCallback CostDelegate = AddedCost;
        private static readonly TravelCallback TravelDelegate = Travel;
        private static readonly CandidatesCallback CandidatesDelegate = Candidates;

        /// <summary>The first exception from a callback of the call that is running.</summary>
        [ThreadStatic] private static ExceptionDispatchInfo? pending;

        /// <summary>The target of <paramref name="user"/> is the hooks, or an agent that has them.</summary>
        public static GoapHooks For(IHooks? hooks, GCHandle user) => new GoapHooks
        {
            user = (void*)GCHandle.ToIntPtr(user),
            added_cost = hooks is ICosts ? (void*)Marshal.GetFunctionPointerForDelegate(CostDelegate) : null,
            travel = hooks is ITravel ? (void*)Marshal.GetFunctionPointerForDelegate(TravelDelegate) : null,
            candidates = hooks is ICandidates ? (void*)Marshal.GetFunctionPointerForDelegate(CandidatesDelegate) : null,
        };

        /// <summary>Throws what a callback threw, or else what the call failed with.</summary>
        public static void Conclude(Status status)
        {
            // A call from inside a callback must leave the exception for the call around it.
            if (pending is { } thrown && status != Status.InCallback)
            {
                pending = null;
                thrown.Throw();
            }
            GoapException.ThrowIfFailed(status);
        }

        private static object? HooksOf(IntPtr user)
        {
            object? target = GCHandle.FromIntPtr(user).Target;
            return target is Agent agent ? agent.Hooks : target;
        }

        private static uint Veto(Exception exception)
        {
            pending ??= ExceptionDispatchInfo.Capture(exception);
            return Native.GOAP_VETO;
        }

        [MonoPInvokeCallback(typeof(CostCallback))]
        private static uint AddedCost(IntPtr user, GoapAction action)
        {
            try { return ((ICosts)HooksOf(user)!).AddedCost(new ActionId(action)) ?? Native.GOAP_VETO; }
            catch (Exception exception) { return Veto(exception); }
        }

        [MonoPInvokeCallback(typeof(TravelCallback))]
        private static uint Travel(IntPtr user, GoapJourney* journey)
        {
            try { return ((ITravel)HooksOf(user)!).Travel(new Journey(*journey)) ?? Native.GOAP_VETO; }
            catch (Exception exception) { return Veto(exception); }
        }

        [MonoPInvokeCallback(typeof(CandidatesCallback))]
        private static void Candidates(IntPtr user, GoapTarget target, GoapOffer* offer)
        {
            try { ((ICandidates)HooksOf(user)!).Candidates(new TargetId(target), new Offer(offer)); }
            catch (Exception exception) { Veto(exception); }
        }

        /// <summary>IL2CPP and Mono's compiler look for an attribute of this name, in any namespace.</summary>
        [AttributeUsage(AttributeTargets.Method)]
        private sealed class MonoPInvokeCallbackAttribute : Attribute
        {
            public MonoPInvokeCallbackAttribute(Type callback) => Callback = callback;

            public Type Callback { get; }
        }
    }
}
