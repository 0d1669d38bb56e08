//! The compiler inside a running program: files in, and a compiled domain or diagnostics out.

pub use crate::syntax::{Address, Store, normalize_with};

use crate::compiled::{self, CompiledDomain};
use crate::diagnostics::Diagnostics;
use crate::model::Model;
use crate::syntax::{Input, Place, Site};
use crate::tables;
use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

/// An error or a warning. Any lines of its message after the first say what to do.
pub struct Finding {
    pub message: String,
    /// `None` where it is about no text, as when a root cannot be read.
    pub excerpt: Option<Excerpt>,
}

pub struct Excerpt {
    pub file: String,
    /// All of the file.
    pub text: Arc<str>,
    pub bytes: Range<usize>,
    /// The line and column of each end.
    pub ends: [(usize, usize); 2],
}

pub struct Analysis {
    /// `None` if there are errors.
    pub model: Option<Model>,
    pub errors: Vec<Finding>,
    pub warnings: Vec<Finding>,
}

/// Reads and checks the domain that `roots` make together.
pub fn analyze(name: &str, store: Rc<dyn Store>, roots: Vec<Result<Address, String>>) -> Analysis {
    let input = Input::of_files(store, roots);
    let mut diagnostics = Diagnostics::new(&input);
    let mut model = crate::analyze(&mut diagnostics).filter(|_| diagnostics.error_count() == 0);
    if let Some(model) = &mut model {
        name.clone_into(&mut model.item.name);
    }
    let finding = |(site, message)| Finding { message, excerpt: excerpt(&input, site) };
    let [errors, warnings] = diagnostics.into_lists().map(|list| list.into_iter().map(finding).collect());
    Analysis { model, errors, warnings }
}

/// Just as the macro compiles it.
pub fn compile(model: &Model) -> CompiledDomain {
    compiled::pack(model, &tables::build(model))
}

fn excerpt(input: &Input, site: Site) -> Option<Excerpt> {
    let ends = [input.place(site)?, input.end(site)?];
    let [start, end] = &ends;
    Some(Excerpt {
        file: start.file.name.clone(),
        text: start.file.text.clone(),
        bytes: start.offset..end.offset,
        ends: ends.each_ref().map(Place::line_and_column),
    })
}

const _: () = {
    const fn is_shared_between_threads<T: Send + Sync>() {}
    is_shared_between_threads::<CompiledDomain>();
};
