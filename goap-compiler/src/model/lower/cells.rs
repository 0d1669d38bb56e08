//! The text in a table's file, read as what its column holds.

use super::Lowering;
use super::names::upper_camel;
use super::resolve::BROKEN;
use super::term::Term;
use super::types::Kind;
use crate::diagnostics::{closest, listed, plain};
use crate::syntax::Site;

impl Lowering<'_, '_> {
    pub(super) fn cell(&mut self, text: &str, site: Site, kind: Kind) -> (Term, Kind) {
        let value = match kind {
            Kind::Bool => truth(text),
            Kind::Enum(id) => self.cell_variant(id, text),
            _ => whole_number(text),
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
        if let Some(&value) = self.variants[id].get(&upper_camel(&text.replace([' ', '-'], "_"))) {
            return Ok(value);
        }
        let (declared, wanted) = (&self.model.enums[id], plain(text));
        let names = || declared.variants.iter().map(|variant| variant.name.as_str());
        let alike: Vec<_> = (0..).zip(names()).filter(|(_, name)| plain(name) == wanted).collect();
        if let [(value, _)] = alike[..] {
            return Ok(value);
        }
        let cure = match closest(text, names()) {
            Some(meant) => format!("did you mean `{meant}`?"),
            None => format!("it has {}", listed(names(), "and")),
        };
        Err(format!("is not a variant of `{}`; {cure}", declared.item.name))
    }
}

fn truth(text: &str) -> Result<i64, String> {
    match text.to_lowercase().as_str() {
        "true" | "yes" | "1" => Ok(1),
        "false" | "no" | "0" => Ok(0),
        _ => Err("is not a `bool`; write `true` or `false`".to_owned()),
    }
}

/// `12`, or as a spreadsheet may format it: `12.0`, `1.2E+01`.
fn whole_number(text: &str) -> Result<i64, String> {
    /// An `f64` holds every whole number up to this.
    const EXACT: f64 = (1u64 << 53) as f64;
    if let Ok(number) = text.parse() {
        return Ok(number);
    }
    let is_thousands = |group: &str| group.len() == 3 && group.bytes().all(|digit| digit.is_ascii_digit());
    if text.split(['.', ',', '\'', ' ', '\u{a0}', '\u{202f}']).skip(1).any(is_thousands) {
        return Err("may have a thousands separator or a fraction; write a whole number in digits alone".to_owned());
    }
    match text.parse::<f64>() {
        Ok(number) if number.is_finite() && number.abs() > EXACT => {
            Err("is too large; scale the column down".to_owned())
        }
        Ok(number) if number.fract() == 0.0 => Ok(number as i64),
        Ok(number) if number.is_finite() => {
            Err("is not a whole number; count in a smaller unit, such as tenths".to_owned())
        }
        _ => Err("is not a whole number; write one in the digits 0 to 9".to_owned()),
    }
}
