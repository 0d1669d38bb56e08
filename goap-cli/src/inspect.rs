//! `goap inspect`.

use crate::files::Files;
use crate::start::Start;
use crate::{Status, output};
use goap_core::{Agent, Domain as _, HeapPlanner, Tuning};
use goap_inspect::{Frame, Inspector};
use goap_load::{AnyLoaded, Class, Domain, LoadError, Loaded, Report, Visitor};
use std::error::Error;
use std::thread;
use std::time::Duration;

/// Between two looks at the files, and two pictures for the page.
const BEAT: Duration = Duration::from_millis(200);
const NODES: usize = 16_384;

/// Serve the inspector's graph and What if for a domain, and follow the edits to its files
///
/// It prints the page's address, and runs until you stop it. After a broken edit the page keeps the last sound domain.
/// The status is 2 for bad input at the start.
#[derive(clap::Args)]
pub(crate) struct Inspect {
    #[command(flatten)]
    files: Files,

    #[command(flatten)]
    start: Start,

    /// The port on 127.0.0.1 [default: any free one]
    #[arg(long)]
    port: Option<u16>,
}

impl Inspect {
    pub fn run(&self) -> Status {
        self.serve().unwrap_or_else(output::refuse)
    }

    fn serve(&self) -> Result<Status, Box<dyn Error>> {
        let loader = self.files.loader();
        let loaded = loader.load_any();
        let watcher = loader.watch(report_of(&loaded), BEAT)?;
        let Ok(mut model) = self.take_up(loaded) else { return Ok(Status::BadInput) };
        let mut inspector = Inspector::serve(model.name(), self.port.unwrap_or(0))?;
        output::say(format_args!("Inspect {} at {}", model.name(), inspector.url()));
        let mut fault = None;
        loop {
            let mut frame = model.show(&inspector);
            fault.iter().for_each(|fault| frame.counter("the last edit failed", fault));
            drop(frame);
            thread::sleep(BEAT);
            match watcher.poll_any().map(|loaded| self.take_up(loaded)) {
                Some(Ok(edited)) => {
                    // An open page starts afresh when it finds a new server at its address.
                    let port = inspector.address().port();
                    drop(inspector);
                    (model, fault) = (edited, None);
                    inspector = Inspector::serve(model.name(), port)?;
                    output::say("took up the edit");
                }
                Some(Err(message)) => {
                    fault = Some(message);
                    output::say("the edit failed, so the page keeps the last sound domain");
                }
                None => {}
            }
        }
    }

    /// Prints whatever is wrong. An `Err` is the first error, on one line.
    fn take_up(&self, loaded: Result<AnyLoaded, LoadError>) -> Result<Box<dyn Model>, String> {
        output::show_diagnostics(report_of(&loaded));
        let first_of = |error: LoadError| error.report().diagnostics().first().map(output::on_one_line);
        let model = loaded.map_err(|error| first_of(error).unwrap_or_default())?.visit(self);
        model.inspect_err(|why| _ = output::refuse(why)).map_err(|why| why.to_string())
    }
}

fn report_of(loaded: &Result<AnyLoaded, LoadError>) -> &Report {
    loaded.as_ref().map_or_else(LoadError::report, AnyLoaded::report)
}

impl Visitor for &Inspect {
    type Output = Result<Box<dyn Model>, Box<dyn Error>>;

    fn visit<C: Class>(self, domain: Loaded<C>) -> Self::Output {
        let start = self.start.state(&domain)?;
        let (agent, planner) = (Agent::new(start), domain.planner(NODES)?);
        Ok(Box::new(Mannequin { agent, planner, tuning: Tuning::of(start), domain }))
    }
}

/// What the page looks at, in whichever size class the latest edit needs.
pub(crate) trait Model {
    fn name(&self) -> &'static str;

    fn show<'a>(&mut self, inspector: &'a Inspector) -> Frame<'a>;
}

/// An agent that chooses a goal and plans for it, but never takes a step.
struct Mannequin<C: Class> {
    domain: Loaded<C>,
    agent: Agent<Domain<C>>,
    planner: HeapPlanner<Domain<C>>,
    tuning: Tuning<Domain<C>>,
}

impl<C: Class> Model for Mannequin<C> {
    fn name(&self) -> &'static str {
        self.domain.name()
    }

    fn show<'a>(&mut self, inspector: &'a Inspector) -> Frame<'a> {
        const ID: u64 = 1;
        if inspector.tune(self.name(), &mut self.tuning) {
            self.agent.set_tuning(self.tuning);
            self.agent.reconsider();
        }
        if inspector.should_tick() {
            let events = self.agent.decide(&mut self.planner, &mut (), Duration::ZERO);
            inspector.record(ID, &self.agent, events.iter());
        }
        let mut frame = inspector.frame();
        frame.agent(ID, &self.agent).name(self.name()).costs(&mut ());
        frame
    }
}
