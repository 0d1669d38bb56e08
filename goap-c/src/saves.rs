//! Saving an agent, and carrying it to another load of its domain.

use crate::Agent;
use crate::agent::GoapAgent;
use crate::boundary::{Buffer, Out, call, read, text, write};
use crate::domain::GoapDomain;
use crate::status::GoapStatus;
use goap_core::Migrated;
use serde_json::Value;
use std::ffi::c_char;
use std::fmt::Display;

fn bad_save(error: impl Display) -> GoapStatus {
    GoapStatus::BadSave.because(error)
}

fn unreadable(error: serde_json::Error) -> GoapStatus {
    if error.is_data() { bad_save(error) } else { bad_save(format_args!("the save is not whole JSON text: {error}")) }
}

/// Writes all of it but its callbacks, as the JSON that a Rust agent's save is.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn goap_agent_save(
    agent: *const GoapAgent,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> GoapStatus {
    call(|| unsafe {
        Buffer::new(buffer, capacity, length)?.print(serde_json::to_string(&read(agent)?.agent).map_err(bad_save)?)
    })
}

/// Makes an agent from a save, with no callbacks. What the domain has lost since is left out: see `goap_agent_changes`.
/// If that is its running step, its next events begin with a `StepEnded` for the reason `Dropped`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn goap_agent_restore(
    domain: *const GoapDomain,
    save: *const c_char,
    agent: *mut *mut GoapAgent,
) -> GoapStatus {
    call(|| {
        let (out, load, save) = unsafe { (Out::handle(agent, "agent")?, read(domain)?, text(save, "save")?) };
        let mut reader = serde_json::Deserializer::from_str(save);
        let restored: Migrated<Agent> = load.domain().restore(&mut reader).map_err(unreadable)?;
        reader.end().map_err(unreadable)?;
        let (agent, changes) = restored.into_parts();
        // A long list of changes is cut short, and may not name the step.
        let had_step = || serde_json::from_str::<Value>(save).is_ok_and(|save| !save["step"].is_null());
        let has_dropped_step = agent.step().is_none() && !changes.is_empty() && had_step();
        out.give(GoapAgent::new(load.clone(), agent, changes.to_string(), has_dropped_step))
    })
}

/// Carries it over to `domain` by name, with its callbacks, which are given that domain's ids from then on. Its step
/// goes on if the action is still there, at the same target. Otherwise its next events begin with a `StepEnded` for
/// the reason `Dropped`. See `goap_agent_changes`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn goap_agent_migrate(agent: *mut GoapAgent, domain: *const GoapDomain) -> GoapStatus {
    call(|| {
        let (mut mind, load) = unsafe { (write(agent)?, read(domain)?) };
        let had_step = mind.agent.step().is_some();
        mind.changes = load.domain().adopt(&mut mind.agent, &mut ()).map_err(bad_save)?.to_string();
        mind.has_dropped_step |= had_step && mind.agent.step().is_none();
        mind.load = load.clone();
        mind.refresh();
        Ok(())
    })
}

/// Writes a line for each thing that its latest restore or migration could not keep. The text is empty if all was kept.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn goap_agent_changes(
    agent: *const GoapAgent,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> GoapStatus {
    call(|| unsafe { Buffer::new(buffer, capacity, length)?.print(&read(agent)?.changes) })
}
