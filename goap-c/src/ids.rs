//! The ids that C holds in place of names.

use crate::Domain;
use crate::boundary::{Buffer, Out, call, list, read, text};
use crate::domain::{GoapDomain, Load};
use crate::status::{Fallible, GoapStatus};
use goap_core::{ActionSet, Named, Names};
use goap_load::{Action, Fact, Goal, Target, TextError};
use std::ffi::c_char;

/// The `index` of an id that stands for nothing. Its `domain` is 0.
pub const GOAP_NONE: u32 = 0xFFFF_FFFF;

/// A fact, or one element of an array of facts.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct GoapFact {
    /// The `serial` of the load that it is of.
    pub domain: u32,
    /// Its place in the domain's list, from 0.
    pub index: u32,
}

/// An action with its parameters.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct GoapAction {
    /// The `serial` of the load that it is of.
    pub domain: u32,
    /// Its place in the domain's list, from 0.
    pub index: u32,
}

/// A goal with its parameters.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct GoapGoal {
    /// The `serial` of the load that it is of.
    pub domain: u32,
    /// Its place in the domain's list, from 0.
    pub index: u32,
}

/// A kind of place or thing at which actions happen.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct GoapTarget {
    /// The `serial` of the load that it is of.
    pub domain: u32,
    /// Its place in the domain's list, from 0.
    pub index: u32,
}

pub(crate) trait Id: Copy {
    type Name: Named;
    const KIND: &str;

    fn names(load: &Load) -> Names<Self::Name>;
    fn parts(self) -> (u32, u32);
    fn of(load: &Load, name: Option<Self::Name>) -> Self;
}

macro_rules! ids {
    ($($id:ident: $name:ident, $kind:literal in $list:ident;)*) => {$(
        impl Id for $id {
            type Name = $name;
            const KIND: &str = $kind;

            #[inline(always)]
            fn names(load: &Load) -> Names<$name> {
                load.$list
            }

            #[inline(always)]
            fn parts(self) -> (u32, u32) {
                (self.domain, self.index)
            }

            #[inline(always)]
            fn of(load: &Load, name: Option<$name>) -> Self {
                let none = Self { domain: 0, index: GOAP_NONE };
                name.map_or(none, |name| Self { domain: load.serial, index: name.index() as u32 })
            }
        }
    )*};
}

ids! {
    GoapFact: Fact, "fact" in facts;
    GoapAction: Action, "action" in actions;
    GoapGoal: Goal, "goal" in goals;
    GoapTarget: Target, "target" in targets;
}

impl Load {
    #[inline(always)]
    pub(crate) fn id<I: Id>(&self, name: impl Into<Option<I::Name>>) -> I {
        I::of(self, name.into())
    }

    #[inline(always)]
    pub(crate) fn name<I: Id>(&self, id: I) -> Fallible<I::Name> {
        let (serial, index) = id.parts();
        I::names(self).get(index as usize).filter(|_| serial == self.serial).ok_or_else(|| self.refuse(id))
    }

    #[cold]
    fn refuse<I: Id>(&self, id: I) -> GoapStatus {
        let ((serial, index), kind) = (id.parts(), I::KIND);
        match serial {
            0 => GoapStatus::OtherDomain.because(format_args!("the {kind} is of no domain; look its name up first")),
            _ if serial == self.serial => {
                GoapStatus::OutOfRange.because(format_args!("the domain has no {kind} with the index {index}"))
            }
            _ => GoapStatus::OtherDomain
                .because(format_args!("the {kind} is of another domain or an earlier load; look its name up again")),
        }
    }

    /// The names of `ids`, once all have been checked.
    pub(crate) fn names<I: Id>(&self, ids: &[I]) -> Fallible<impl Iterator<Item = I::Name>> {
        ids.iter().try_for_each(|&id| self.name(id).map(drop))?;
        Ok(ids.iter().filter_map(|&id| self.name(id).ok()))
    }

    /// A null list stands for every action.
    pub(crate) unsafe fn action_set(&self, actions: *const GoapAction, count: usize) -> Fallible<ActionSet<Domain>> {
        if actions.is_null() && count == 0 {
            return Ok(ActionSet::all());
        }
        Ok(self.names(unsafe { list(actions, count, "actions") }?)?.collect())
    }
}

pub(crate) fn unknown(error: TextError) -> GoapStatus {
    GoapStatus::UnknownName.because(error)
}

unsafe fn find<I: Id>(
    domain: *const GoapDomain,
    name: *const c_char,
    id: *mut I,
    look_up: fn(Domain, &str) -> Result<I::Name, TextError>,
) -> GoapStatus {
    call(|| unsafe {
        let load = read(domain)?;
        Out::new(id, I::KIND)?.put(load.id(look_up(load.domain(), text(name, "name")?).map_err(unknown)?))
    })
}

unsafe fn print(
    domain: *const GoapDomain,
    id: impl Id,
    to: *mut c_char,
    room: usize,
    length: *mut usize,
) -> GoapStatus {
    call(|| unsafe { Buffer::new(to, room, length)?.print(read(domain)?.name(id)?) })
}

/// Looks up a fact, such as `stock[Log]`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn goap_fact_find(
    domain: *const GoapDomain,
    name: *const c_char,
    fact: *mut GoapFact,
) -> GoapStatus {
    unsafe { find(domain, name, fact, Domain::fact) }
}

/// Looks up an action, such as `walk(Shop)`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn goap_action_find(
    domain: *const GoapDomain,
    name: *const c_char,
    action: *mut GoapAction,
) -> GoapStatus {
    unsafe { find(domain, name, action, Domain::action) }
}

/// Looks up a goal.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn goap_goal_find(
    domain: *const GoapDomain,
    name: *const c_char,
    goal: *mut GoapGoal,
) -> GoapStatus {
    unsafe { find(domain, name, goal, Domain::goal) }
}

/// Looks up a target.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn goap_target_find(
    domain: *const GoapDomain,
    name: *const c_char,
    target: *mut GoapTarget,
) -> GoapStatus {
    unsafe { find(domain, name, target, Domain::target_named) }
}

/// Writes a fact's name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn goap_fact_name(
    domain: *const GoapDomain,
    fact: GoapFact,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> GoapStatus {
    unsafe { print(domain, fact, buffer, capacity, length) }
}

/// Writes an action's name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn goap_action_name(
    domain: *const GoapDomain,
    action: GoapAction,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> GoapStatus {
    unsafe { print(domain, action, buffer, capacity, length) }
}

/// Writes a goal's name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn goap_goal_name(
    domain: *const GoapDomain,
    goal: GoapGoal,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> GoapStatus {
    unsafe { print(domain, goal, buffer, capacity, length) }
}

/// Writes a target's name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn goap_target_name(
    domain: *const GoapDomain,
    target: GoapTarget,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> GoapStatus {
    unsafe { print(domain, target, buffer, capacity, length) }
}

/// The value of the action's parameter at `position`, from 0. It is a number as a fact's value is.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn goap_action_argument(
    domain: *const GoapDomain,
    action: GoapAction,
    position: u32,
    value: *mut i32,
) -> GoapStatus {
    call(|| unsafe {
        let action = read(domain)?.name(action)?;
        let refuse = || GoapStatus::OutOfRange.because(format_args!("`{action}` has no parameter at {position}"));
        Out::new(value, "value")?.put(action.argument(position as usize).ok_or_else(refuse)?)
    })
}

/// Lists the actions of a capability, or else all that are declared as `name`: every `walk`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn goap_actions_find(
    domain: *const GoapDomain,
    name: *const c_char,
    buffer: *mut GoapAction,
    capacity: usize,
    length: *mut usize,
) -> GoapStatus {
    call(|| unsafe {
        let (load, name) = (read(domain)?, text(name, "name")?);
        let refuse = |first, second| GoapStatus::UnknownName.because(format_args!("{first}\n{second}"));
        let family = |first| load.domain().family(name).map_err(|second| refuse(first, second));
        let actions = load.domain().capability(name).or_else(family)?;
        Buffer::new(buffer, capacity, length)?.fill(actions.iter().count(), actions.iter().map(|it| load.id(it)))
    })
}
