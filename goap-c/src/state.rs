//! The values of facts.

use crate::boundary::{Out, call, free, handle, read, text, write};
use crate::domain::{GoapDomain, Load};
use crate::ids::{GoapAction, GoapFact, GoapGoal, unknown};
use crate::status::{Fallible, GoapStatus};
use crate::{Domain, State};
use goap_core::{Domain as _, Value};
use std::ffi::c_char;
use std::sync::{Arc, RwLock};

/// A value for every fact and tunable of one domain. Free it with `goap_state_free`. Any number of threads may read
/// it at once, or one may change it.
pub struct GoapState(RwLock<Facts>);
handle!(GoapState, Facts, "state");

pub(crate) struct Facts {
    pub load: Arc<Load>,
    pub state: State,
}

impl GoapState {
    pub(crate) fn new(load: Arc<Load>, state: State) -> Self {
        Self(Facts { load, state }.into())
    }
}

impl Load {
    #[inline(always)]
    pub(crate) fn get(&self, state: &State, fact: GoapFact) -> Fallible<i32> {
        let fact = self.name(fact)?;
        state.number(fact).map_err(|error| GoapStatus::of_value(fact, error))
    }

    #[inline(always)]
    pub(crate) fn set(&self, state: &mut State, fact: GoapFact, value: i32) -> Fallible {
        let fact = self.name(fact)?;
        state.set_number(fact, value).map_err(|error| GoapStatus::of_value(fact, error))
    }
}

/// The value that stands for `variant` in a fact whose type is an enum.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn goap_variant_find(
    domain: *const GoapDomain,
    fact: GoapFact,
    variant: *const c_char,
    value: *mut i32,
) -> GoapStatus {
    call(|| unsafe {
        let (load, variant) = (read(domain)?, text(variant, "variant")?);
        let name = load.name(fact)?;
        let refuse = |error| GoapStatus::UnknownName.because(format_args!("`{name}` cannot be `{variant}`: {error}"));
        let state = load.domain().state().with(name, Value::Variant(variant)).map_err(refuse)?;
        Out::new(value, "value")?.put(load.get(&state, fact)?)
    })
}

/// Makes a state with the domain's defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn goap_state_new(domain: *const GoapDomain, state: *mut *mut GoapState) -> GoapStatus {
    call(|| unsafe {
        let (out, load) = (Out::handle(state, "state")?, read(domain)?);
        out.give(GoapState::new(load.clone(), load.domain().state()))
    })
}

/// Reads a fact. A `bool` is 0 or 1, and a variant is its place in its enum.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn goap_state_get(state: *const GoapState, fact: GoapFact, value: *mut i32) -> GoapStatus {
    call(|| unsafe {
        let facts = read(state)?;
        Out::new(value, "value")?.put(facts.load.get(&facts.state, fact)?)
    })
}

/// Sets a fact. A value outside its range is refused.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn goap_state_set(state: *mut GoapState, fact: GoapFact, value: i32) -> GoapStatus {
    call(|| {
        let Facts { load, state } = &mut *unsafe { write(state) }?;
        load.set(state, fact, value)
    })
}

/// Sets a fact or a tunable from text such as `gold=12`, `at=Shop` or `CHOP_COST=3`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn goap_state_assign(state: *mut GoapState, assignment: *const c_char) -> GoapStatus {
    call(|| unsafe { write(state)?.state.assign(text(assignment, "assignment")?).map_err(unknown) })
}

/// Takes `action`, if it is applicable. The state is unchanged if not.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn goap_state_apply(
    state: *mut GoapState,
    action: GoapAction,
    is_applicable: *mut bool,
) -> GoapStatus {
    unsafe { advance(state, is_applicable, |facts| Ok(facts.state.apply(facts.load.name(action)?))) }
}

/// Makes a journey, if the domain's `travel` block allows it. The state is unchanged if not.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn goap_state_apply_travel(
    state: *mut GoapState,
    distance: u32,
    is_applicable: *mut bool,
) -> GoapStatus {
    unsafe { advance(state, is_applicable, |facts| Ok(Domain::apply_travel(facts.state, distance))) }
}

unsafe fn advance(
    state: *mut GoapState,
    is_applicable: *mut bool,
    next: impl FnOnce(&Facts) -> Fallible<Option<State>>,
) -> GoapStatus {
    call(|| {
        let (mut facts, out) = unsafe { (write(state)?, Out::new(is_applicable, "is_applicable")?) };
        let next = next(&facts)?;
        facts.state = next.unwrap_or(facts.state);
        out.put(next.is_some())
    })
}

/// Whether the goal's `wants` holds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn goap_state_satisfies(state: *const GoapState, goal: GoapGoal, holds: *mut bool) -> GoapStatus {
    call(|| unsafe {
        let facts = read(state)?;
        Out::new(holds, "holds")?.put(facts.state.satisfies(facts.load.name(goal)?))
    })
}

/// Frees a state.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn goap_state_free(state: *mut GoapState) -> GoapStatus {
    unsafe { free(state) }
}
