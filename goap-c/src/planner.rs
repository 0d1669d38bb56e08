//! Plans and explanations.

use crate::Domain;
use crate::boundary::{Buffer, Out, call, free, handle, read, write};
use crate::domain::GoapDomain;
use crate::hooks::GoapWaypoint;
use crate::ids::{GoapAction, GoapGoal};
use crate::query::{GoapCondition, GoapQuery, GoapRelation, Question, ask};
use crate::status::{Fallible, GoapStatus};
use goap_core::explain::Explainer;
use goap_core::{AnyPlanner, HeapPlanner, MAX_NODES, Storage, Waypoint};
use std::ffi::c_char;
use std::sync::RwLock;

/// The memory for searches, which any number of agents share. Free it with `goap_planner_free`. Any thread may use
/// it, but only one at a time, so make one for each.
pub struct GoapPlanner(RwLock<HeapPlanner<Domain>>);
handle!(GoapPlanner, HeapPlanner<Domain>, "planner");

/// One step of a plan.
#[repr(C)]
pub struct GoapPlanStep {
    /// What to do.
    pub action: GoapAction,
    /// Where.
    pub at: GoapWaypoint,
}

/// What there is to a plan beside its steps.
#[repr(C)]
pub struct GoapPlanInfo {
    /// The goal that it reaches, or none if it is for conditions.
    pub goal: GoapGoal,
    /// What it costs, with all that the callbacks added.
    pub cost: u32,
    /// No plan costs less. It equals `cost` once that is proved to be the least.
    pub lower_bound: u32,
}

/// Makes a planner with room for `nodes` search nodes. It serves any domain, but allocates whenever that changes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn goap_planner_new(
    domain: *const GoapDomain,
    nodes: u32,
    planner: *mut *mut GoapPlanner,
) -> GoapStatus {
    call(|| {
        let (out, load) = unsafe { (Out::handle(planner, "planner")?, read(domain)?) };
        let status = if nodes as usize > MAX_NODES { GoapStatus::OutOfRange } else { GoapStatus::System };
        out.give(GoapPlanner(load.domain().planner(nodes as usize).map_err(|error| status.because(error))?.into()))
    })
}

/// Caps the work that agents get from it until the next refill. Call it before each frame, or never.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn goap_planner_refill(planner: *mut GoapPlanner, expansions: u32) -> GoapStatus {
    call(|| unsafe { write(planner) }.map(|mut planner| planner.refill(expansions)))
}

/// Finds a plan, whatever the budget, and lists its steps. A buffer of the domain's `max_steps` is never short.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn goap_planner_plan(
    planner: *mut GoapPlanner,
    query: *const GoapQuery,
    info: *mut GoapPlanInfo,
    buffer: *mut GoapPlanStep,
    capacity: usize,
    length: *mut usize,
) -> GoapStatus {
    call(|| unsafe {
        let (mut planner, info, buffer) =
            (write(planner)?, Out::new(info, "info")?, Buffer::new(buffer, capacity, length)?);
        ask(query, |Question { load, query, mut hooks }| {
            let plan = match &mut hooks {
                Some(hooks) => planner.solve_with(&query, hooks),
                None => planner.solve(&query),
            };
            let plan = plan.map_err(GoapStatus::of_search)?;
            info.put(GoapPlanInfo { goal: load.id(plan.goal()), cost: plan.cost(), lower_bound: plan.lower_bound() })?;
            let place = |site| match &hooks {
                Some(hooks) => hooks.waypoint(site),
                None => Waypoint::new(site.target(), None),
            };
            let steps = plan.actions().iter().enumerate().map(|(step, &action)| GoapPlanStep {
                action: load.id(action),
                at: load.waypoint(plan.site(step).map(place)),
            });
            buffer.fill(steps.len(), steps)
        })
    })
}

impl Question<'_> {
    fn explainer<'a, S: Storage<Domain>>(
        &'a mut self,
        planner: &'a mut AnyPlanner<Domain, S>,
    ) -> Explainer<'a, Domain, S> {
        let explainer = Explainer::new(planner, self.query);
        match &mut self.hooks {
            Some(hooks) => explainer.with_hooks(hooks),
            None => explainer,
        }
    }
}

/// Writes how the plan compares with the cheapest one that takes `action`. It fails if there is no plan at all.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn goap_planner_why_not(
    planner: *mut GoapPlanner,
    query: *const GoapQuery,
    action: GoapAction,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> GoapStatus {
    call(|| unsafe {
        let (mut planner, buffer) = (write(planner)?, Buffer::new(buffer, capacity, length)?);
        ask(query, |mut question| {
            let action = question.load.name(action)?;
            buffer.print(question.explainer(&mut planner).why_not(action).map_err(GoapStatus::of_search)?)
        })
    })
}

/// Writes why there is no plan. The text is empty if there is one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn goap_planner_why_no_plan(
    planner: *mut GoapPlanner,
    query: *const GoapQuery,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> GoapStatus {
    call(|| unsafe {
        let (mut planner, buffer) = (write(planner)?, Buffer::new(buffer, capacity, length)?);
        ask(query, |mut question| {
            buffer.print(question.explainer(&mut planner).why_no_plan().map(|why| why.to_string()).unwrap_or_default())
        })
    })
}

/// Lists the value that each of some facts needs at the start, for there to be a plan. The list is empty if there is a
/// plan already, or no such values were found.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn goap_planner_what_is_missing(
    planner: *mut GoapPlanner,
    query: *const GoapQuery,
    buffer: *mut GoapCondition,
    capacity: usize,
    length: *mut usize,
) -> GoapStatus {
    call(|| unsafe {
        let (mut planner, buffer) = (write(planner)?, Buffer::new(buffer, capacity, length)?);
        ask(query, |mut question| {
            let load = question.load;
            let Some(shortfall) = question.explainer(&mut planner).what_is_missing() else {
                return buffer.fill(0, std::iter::empty());
            };
            let lacks = shortfall.lacks().map(|lack| {
                let (fact, relation) = (load.id(lack.fact()), GoapRelation::Equals as u32);
                Ok(GoapCondition { fact, relation, value: load.get(&shortfall.supplied(), fact)? })
            });
            let lacks: Vec<_> = lacks.collect::<Fallible<_>>()?;
            buffer.fill(lacks.len(), lacks.into_iter())
        })
    })
}

/// Frees a planner.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn goap_planner_free(planner: *mut GoapPlanner) -> GoapStatus {
    unsafe { free(planner) }
}
