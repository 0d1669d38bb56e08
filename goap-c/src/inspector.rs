//! The inspector's page, served from inside the game.

use crate::agent::GoapAgent;
use crate::boundary::{Buffer, Out, call, free, handle, list, read, text, write};
use crate::hooks::Game;
use crate::status::GoapStatus;
use crate::{Agent, Domain};
use goap_core::Events;
use goap_inspect::Inspector;
use std::ffi::c_char;
use std::sync::{Arc, RwLock, Weak};

/// A web page that shows agents as they run. `goap_inspector_free` stops its server, and may come before the agents
/// are freed. Any number of threads may use it at once.
pub struct GoapInspector(RwLock<Arc<Inspector>>);
handle!(GoapInspector, Arc<Inspector>, "inspector");

/// An agent in a frame.
#[repr(C)]
pub struct GoapSighting {
    /// An agent that the inspector watches.
    pub agent: *const GoapAgent,
    /// Where it is on the map. With a NaN it is left off.
    pub x: f32,
    /// This grows downward.
    pub y: f32,
}

pub(crate) struct Watch {
    inspector: Weak<Inspector>,
    id: u64,
    name: String,
}

impl Watch {
    pub fn record(&self, agent: &Agent, events: &Events<Domain>) {
        if let Some(inspector) = self.inspector.upgrade() {
            inspector.record(self.id, agent, events.iter());
        }
    }
}

/// Serves the page on `127.0.0.1`, from a thread of its own. Port 0 takes any free port.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn goap_inspector_serve(
    title: *const c_char,
    port: u16,
    inspector: *mut *mut GoapInspector,
) -> GoapStatus {
    call(|| {
        let (out, title) = unsafe { (Out::handle(inspector, "inspector")?, text(title, "title")?) };
        let served = Inspector::serve(title, port).map_err(|error| GoapStatus::System.because(error))?;
        out.give(GoapInspector(Arc::new(served).into()))
    })
}

/// Writes the page's address.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn goap_inspector_url(
    inspector: *const GoapInspector,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> GoapStatus {
    call(|| unsafe { Buffer::new(buffer, capacity, length)?.print(read(inspector)?.url()) })
}

/// Records the agent's events from now on, under an `id` that no other agent of its domain has.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn goap_inspector_watch(
    inspector: *const GoapInspector,
    agent: *mut GoapAgent,
    id: u64,
    name: *const c_char,
) -> GoapStatus {
    call(|| unsafe {
        let watch = Watch { inspector: Arc::downgrade(&*read(inspector)?), id, name: text(name, "name")?.to_owned() };
        write(agent).map(|mut mind| mind.watch = Some(watch))
    })
}

/// Whether the agents should tick: not while the page has paused the game. Ask once for each frame.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn goap_inspector_should_tick(
    inspector: *const GoapInspector,
    should_tick: *mut bool,
) -> GoapStatus {
    call(|| unsafe { Out::new(should_tick, "should_tick")?.put(read(inspector)?.should_tick()) })
}

/// Shows the agents after a frame. One that is left out has left the game. It makes the callbacks of any that the page
/// shows in detail.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn goap_inspector_frame(
    inspector: *const GoapInspector,
    sightings: *const GoapSighting,
    count: usize,
) -> GoapStatus {
    call(|| {
        let (inspector, sightings) = unsafe { (read(inspector)?, list(sightings, count, "sightings")?) };
        let mut frame = inspector.frame();
        for (position, sighting) in sightings.iter().enumerate() {
            let at = |status: GoapStatus| status.about(format_args!("sightings[{position}]"));
            let mind = unsafe { read(sighting.agent) }.map_err(at)?;
            let watch = mind.watch.as_ref().filter(|watch| watch.inspector.as_ptr() == Arc::as_ptr(&inspector));
            let unwatched = || at(GoapStatus::WrongPhase.because("the inspector has to watch the agent first"));
            let Watch { id, name, .. } = watch.ok_or_else(unwatched)?;
            let mut game = Game::new(&mind.load, &mind.hooks);
            frame.agent(*id, &mind.agent).name(name).at([sighting.x, sighting.y]).costs(&mut game);
        }
        Ok(())
    })
}

/// Stops the server and frees the inspector.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn goap_inspector_free(inspector: *mut GoapInspector) -> GoapStatus {
    unsafe { free(inspector) }
}
