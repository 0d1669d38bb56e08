//! The text in a table's file, read as what its column holds.

use super::Lowering;
use super::names::upper_camel;
use super::resolve::BROKEN;
use super::spelling::{truth, whole_number};
use super::term::Term;
use super::types::Kind;
use crate::diagnostics::{closest, listed, plain};
use crate::syntax::{NOT_UTF8, Site, is_garbled};

impl Lowering<'_, '_> {
    pub(super) fn cell(&mut self, text: &str, site: Site, kind: Kind) -> (Term, Kind) {
        let value = match kind {
            _ if is_garbled(text) => Err(NOT_UTF8.to_owned()),
            Kind::Bool => truth(text).map_err(str::to_owned),
            Kind::Enum(id) => self.cell_variant(id, text),
            _ => whole_number(text).map_err(str::to_owned),
        };
        match value {
            Ok(value) => (Term::Const(value), kind),
            Err(problem) => {
                self.error(site, format!("`{}` {problem}", self.input.quote(site)));
                BROKEN
            }
        }
    }

    pub(super) fn blank(&mut self, site: Site, kind: Kind) -> (Term, Kind) {
        if let Kind::Enum(_) = kind {
            let cure = "fill it in, or give the column a default";
            self.error(site, format!("an element is left out here, and must be {}; {cure}", self.describe(kind)));
            return BROKEN;
        }
        (Term::Const(0), kind)
    }

    /// `IronOre`, or `iron ore` where that can mean only one.
    fn cell_variant(&self, id: usize, text: &str) -> Result<i64, String> {
        if let Some(&value) = self.variants[id].get(&upper_camel(&text.replace([' ', '\u{a0}', '-'], "_"))) {
            return Ok(value);
        }
        let (declared, wanted) = (&self.model.enums[id], plain(text));
        let names = || declared.variants.iter().map(|variant| variant.name.as_str());
        if let Some(&Some(value)) = self.plain_variants[id].get(&wanted) {
            return Ok(value);
        }
        if self.diagnostics.is_full() {
            return Err(String::new());
        }
        let cure = match closest(text, names()) {
            Some(meant) => format!("did you mean `{meant}`?"),
            None => format!("it has {}", listed(names(), "and")),
        };
        Err(format!("is not a variant of `{}`; {cure}", declared.item.name))
    }
}
