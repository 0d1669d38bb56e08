//! The game's callbacks, as an actor.

use crate::Domain;
use crate::boundary::{Out, call_anywhere, call_back, given, null};
use crate::domain::Load;
use crate::ids::{GoapAction, GoapFact, GoapTarget};
use crate::status::GoapStatus;
use goap_core::{Actor, Offer, Status, Step, Waypoint};
use goap_load::{Action, Target};
use std::ffi::c_void;
use std::ptr;
use std::time::Duration;

/// What a callback returns in place of a cost, to rule the action or the journey out.
pub const GOAP_VETO: u32 = 0xFFFF_FFFF;

/// The `candidate` of a waypoint that names only a kind of target.
pub const GOAP_NO_CANDIDATE: u64 = u64::MAX;

/// Where a step happens.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct GoapWaypoint {
    /// Its kind. Its index is `GOAP_NONE` if there is no such place.
    pub target: GoapTarget,
    /// The id under which the game offered it, or `GOAP_NO_CANDIDATE`.
    pub candidate: u64,
}

/// The routes that are open for a journey. The library owns it, and it lasts only for the callback and its thread.
pub struct GoapRoutes {
    load: *const Load,
    to: Waypoint<Domain>,
}

/// What the `travel` callback is asked about.
#[repr(C)]
pub struct GoapJourney {
    /// Where it starts. It has no target if that is where the agent stands.
    pub from: GoapWaypoint,
    /// Where it ends.
    pub to: GoapWaypoint,
    /// For `goap_routes_is_open`.
    pub routes: *const GoapRoutes,
}

/// The candidates of a target. The library owns it, and it lasts only for the callback and its thread.
pub struct GoapOffer(Offer);

/// What only the game knows. Any callback may be null. They run on the thread of the call that needs them, and must
/// return: no exception and no `longjmp` may leave one.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct GoapHooks {
    /// Each callback is given this.
    pub user: *mut c_void,
    /// What to add to the cost of an action, or `GOAP_VETO`.
    pub added_cost: Option<unsafe extern "C" fn(user: *mut c_void, action: GoapAction) -> u32>,
    /// The length of a journey, or `GOAP_VETO`, as for a candidate that is gone.
    pub travel: Option<unsafe extern "C" fn(user: *mut c_void, journey: *const GoapJourney) -> u32>,
    /// Calls `goap_offer_add` for each free instance of a target that has `#[candidates]`. Adding none vetoes it.
    pub candidates: Option<unsafe extern "C" fn(user: *mut c_void, target: GoapTarget, offer: *mut GoapOffer)>,
}

// SAFETY: the library only hands `user` back, on a thread from which the game has chosen to call it.
unsafe impl Send for GoapHooks {}
unsafe impl Sync for GoapHooks {}

impl GoapHooks {
    /// Null stands for none.
    pub(crate) unsafe fn copied(hooks: *const Self) -> Self {
        unsafe { hooks.as_ref() }.copied().unwrap_or(Self::none())
    }

    pub(crate) fn none() -> Self {
        Self { user: ptr::null_mut(), added_cost: None, travel: None, candidates: None }
    }
}

impl Load {
    #[inline(always)]
    pub(crate) fn waypoint(&self, waypoint: Option<Waypoint<Domain>>) -> GoapWaypoint {
        GoapWaypoint {
            target: self.id(waypoint.map(Waypoint::target)),
            candidate: waypoint.and_then(Waypoint::candidate).unwrap_or(GOAP_NO_CANDIDATE),
        }
    }
}

/// The one actor of the library. A step runs until the game reports on it.
pub(crate) struct Game<'a> {
    load: &'a Load,
    hooks: &'a GoapHooks,
    pub approach: Status,
    pub action: Status,
}

impl<'a> Game<'a> {
    #[inline(always)]
    pub fn new(load: &'a Load, hooks: &'a GoapHooks) -> Self {
        Self { load, hooks, approach: Status::Running, action: Status::Running }
    }
}

fn unless_vetoed(cost: u32) -> Option<u32> {
    (cost != GOAP_VETO).then_some(cost)
}

impl Actor<Domain> for Game<'_> {
    #[inline(always)]
    fn approach(&mut self, _: &mut Step<Domain>, _: Duration) -> Status {
        self.approach
    }

    #[inline(always)]
    fn tick(&mut self, _: Action, _: Duration) -> Status {
        self.action
    }

    fn added_cost(&mut self, action: Action) -> Option<u32> {
        let Some(added_cost) = self.hooks.added_cost else { return Some(0) };
        unless_vetoed(call_back(|| unsafe { added_cost(self.hooks.user, self.load.id(action)) }))
    }

    fn travel_between(&mut self, from: Option<Waypoint<Domain>>, to: Waypoint<Domain>) -> Option<u32> {
        let Some(travel) = self.hooks.travel else { return Some(0) };
        let routes = GoapRoutes { load: self.load, to };
        let journey = GoapJourney { from: self.load.waypoint(from), to: self.load.waypoint(Some(to)), routes: &routes };
        unless_vetoed(call_back(|| unsafe { travel(self.hooks.user, &journey) }))
    }

    fn candidates(&mut self, target: Target, offer: &mut Offer) {
        let Some(candidates) = self.hooks.candidates else { return offer.leave_open() };
        let mut lent = GoapOffer(offer.clone());
        call_back(|| unsafe { candidates(self.hooks.user, self.load.id(target), &mut lent) });
        *offer = lent.0;
    }
}

/// Offers the thing that the game knows as `id`. Those of lowest `rank`, which is normally a distance, are kept. With
/// `GOAP_NO_CANDIDATE` as the id, the plan may name just the kind of target.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn goap_offer_add(offer: *mut GoapOffer, id: u64, rank: u32) -> GoapStatus {
    call_anywhere(|| {
        let GoapOffer(offer) = unsafe { offer.as_mut() }.ok_or_else(|| null("offer"))?;
        if id == GOAP_NO_CANDIDATE {
            offer.leave_open()
        } else {
            offer.add(id, rank)
        }
        Ok(())
    })
}

/// Whether a fact with `#[opens_routes]` holds for this journey. Any other fact is refused as `GOAP_STATUS_OUT_OF_RANGE`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn goap_routes_is_open(
    routes: *const GoapRoutes,
    fact: GoapFact,
    is_open: *mut bool,
) -> GoapStatus {
    call_anywhere(|| unsafe {
        let routes = given(routes, "routes")?;
        let fact = given(routes.load, "routes")?.name(fact)?;
        if !routes.to.__with_routes(u8::MAX).is_open(fact) {
            let message = format_args!("`{fact}` opens no routes; mark it `#[opens_routes]` in the domain");
            return Err(GoapStatus::OutOfRange.because(message));
        }
        Out::new(is_open, "is_open")?.put(routes.to.is_open(fact))
    })
}
