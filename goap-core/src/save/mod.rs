//! Names, states and sets in `serde`'s terms, without allocating. Everything is saved by name, so a
//! save outlives a reordering of its domain.

mod actions;
mod loader;
mod migrated;
mod names;
mod shapes;
mod state;
mod text;

pub use loader::{Checked, Load, LoadError, Loadable, Loader, Restore};
pub use migrated::{Change, Changes, Migrated};
pub use names::{is_or_was_called, load_name, resolve};
pub use state::{load_state, read_state, save_state};

pub(crate) use actions::ReadActions;
pub(crate) use loader::{check_saved, load_strictly};
pub(crate) use names::{Found, Name};
pub(crate) use shapes::{Fields, Maybe, Record, load_list, load_seeded, save_list};
pub(crate) use state::{ReadFacts, number_of};
pub(crate) use text::{Clipped, Text, load_text};
