//! `goap replay`.

use crate::{Status, output};
use goap_inspect::{Charter, RecordingError, Replay as Recording};
use goap_load::{Class, Loaded, Loader, Memory, Visitor};
use std::error::Error;
use std::path::PathBuf;

/// Open the inspector on a recording, with no game running
///
/// It prints an address, and serves the page until you stop it. The status is 2 for a file that it cannot open.
#[derive(clap::Args)]
pub(crate) struct Replay {
    /// What a game's `Recorder` has written
    file: PathBuf,

    /// The page's port on 127.0.0.1 [default: any free one]
    #[arg(long)]
    port: Option<u16>,
}

impl Replay {
    pub fn run(&self) -> Status {
        let Err(error) = self.serve();
        output::refuse(error)
    }

    fn serve(&self) -> Result<std::convert::Infallible, Box<dyn Error>> {
        let mut recording = Recording::open(&self.file)?;
        while let Some(charter) = recording.wanted() {
            let (file, name) = (self.file.display(), &charter.name);
            let refusal = |error| format!("this release cannot load `{name}`, a domain in `{file}`:\n{error}");
            let domain = loader(charter).load_any().map_err(refusal)?;
            domain.visit(Give(&mut recording))?;
        }
        let ([first, last], is_cut_off) = (recording.ticks(), recording.is_cut_off());
        let page = recording.serve(self.port.unwrap_or(0))?;
        let note = if is_cut_off { ", where the recording is cut off," } else { "" };
        output::say(format_args!("Replay ticks {first} to {last}{note} at {}", page.url()));
        loop {
            std::thread::park();
        }
    }
}

struct Give<'a>(&'a mut Recording);

impl Visitor for Give<'_> {
    type Output = Result<(), RecordingError>;

    fn visit<C: Class>(self, domain: Loaded<C>) -> Self::Output {
        self.0.give(domain.domain())
    }
}

/// It reads nothing but what the recording holds.
fn loader(Charter { name, text, files, .. }: &Charter) -> Loader {
    // The macro may read files outside its crate and a loader may not, so those get paths within its root.
    let is_outside = |path: &&String| path.contains("..") || path.contains(':') || path.starts_with(['/', '\\']);
    let within = |path: &String| {
        if is_outside(&path) { format!("outside/{}", path.replace("..", "up").replace(':', "")) } else { path.clone() }
    };
    let redirect = |text: &String| {
        let outside = files.iter().map(|(path, _)| path).filter(is_outside);
        outside.fold(text.clone(), |text, path| text.replace(&format!("{path:?}"), &format!("{:?}", within(path))))
    };
    let memory = files.iter().fold(Memory::new(), |memory, (path, text)| memory.with(&within(path), redirect(text)));
    // A domain is named after its first file.
    Loader::new(memory).text(format!("the recording/{name}.goap"), redirect(text))
}
