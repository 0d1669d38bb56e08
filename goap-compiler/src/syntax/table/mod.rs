//! `table`: rows from a file or inline, which become an enum and a constant for each column.

mod allowance;
mod csv;
mod declaration;
mod heading;
mod keyed;
mod records;
mod slips;
#[cfg(test)]
mod tests;
#[cfg(feature = "toml")]
mod toml;

pub use allowance::Allowance;
pub use declaration::{NewRows, OpenTable};

use super::ast::{Attributes, Element, Expr, ExprKind, Head, Name, Variable};
use super::files::{File, NOT_UTF8, Place, is_garbled};
use super::input::{Input, Site};
use super::lexer::{identifier, too_long};
use crate::diagnostics::{closest, plain};
use crate::limits;
use allowance::{BYTE, CELL, too_much};
use std::path::Path;
use std::rc::Rc;

struct Row {
    head: Head,
    /// Per declared column.
    values: Vec<Option<Expr>>,
    /// Stands for the columns that it leaves out.
    blank: Site,
}

type Fault = (Site, String);

/// A table's file, and the columns to find in it.
struct Sheet<'a> {
    input: &'a Input,
    file: Rc<File>,
    /// The file's path in the domain.
    path: Site,
    columns: &'a [Variable],
}

impl Sheet<'_> {
    fn spend(&self, units: usize) -> bool {
        self.input.allowance.spend(units)
    }

    fn afford(&self, units: usize) -> Result<(), Fault> {
        if self.spend(units) { Ok(()) } else { Err((self.path, too_much())) }
    }

    fn site(&self, text: &str, offset: usize) -> Site {
        if !self.spend(CELL + text.len()) {
            return self.path;
        }
        self.input.cell(text, Place { file: self.file.clone(), offset }, self.path)
    }

    fn cell(&self, text: &str, offset: usize) -> Expr {
        let kind = if text.is_empty() { ExprKind::Blank } else { ExprKind::Cell(text.to_owned()) };
        Expr { kind, site: self.site(text, offset) }
    }

    /// The declared column that a heading names, in any case.
    fn column(&self, heading: &str) -> Option<usize> {
        let names = || self.columns.iter().map(|column| &column.head.name.text);
        if self.input.allowance.is_spent() || !self.spend(names().map(|name| name.len() + BYTE).sum()) {
            return None;
        }
        names().position(|name| name == heading).or_else(|| {
            let heading = plain(heading);
            names().position(|name| plain(name) == heading)
        })
    }

    /// The declared column that an unknown heading may be a slip for, as `wrok` and `takes_Log` are.
    fn resembled(&self, heading: &str) -> Option<usize> {
        let names = || self.columns.iter().map(|column| column.head.name.text.as_str());
        let comparisons = || names().map(|name| name.len() * heading.len().min(name.len())).sum();
        if self.input.allowance.is_spent() || self.holds_former_names(heading) || !self.spend(comparisons()) {
            return None;
        }
        let array =
            self.column(heading.split(['_', ' ', ':', '-']).next()?).filter(|&at| indices(&self.columns[at]) > 0);
        array.or_else(|| self.column(closest(heading, names())?))
    }

    /// A row without values. `Iron Ore` is named `Iron_Ore`, and so becomes the variant `IronOre`.
    fn row(&self, name: &str, offset: usize) -> Result<Row, Fault> {
        self.afford(self.columns.len() * CELL)?;
        let site = self.site(name, offset);
        if name.len() > limits::NAME_BYTES {
            return Err((site, too_long("name", limits::NAME_BYTES)));
        }
        let Some(text) = row_name(name) else {
            if is_garbled(name) {
                return Err((site, format!("`{name}` {NOT_UTF8}")));
            }
            let problem = if name.is_empty() {
                "this row has no name".to_owned()
            } else {
                format!("`{}` cannot name a row", self.input.quote(site))
            };
            return Err((site, format!("{problem}; start it with a letter, and use letters, digits, spaces and `_`")));
        };
        let head = Head { name: Name { text, raw: false, site }, attributes: Attributes::default(), broken: false };
        Ok(Row { head, blank: self.site("", offset), values: self.columns.iter().map(|_| None).collect() })
    }

    /// Whether `heading` is that of the column that stands for `#[was(..)]`.
    fn holds_former_names(&self, heading: &str) -> bool {
        plain(heading) == "was" && self.column(heading).is_none()
    }

    /// Notes the names in `text`, which has commas or semicolons between them.
    fn add_former_names(&self, row: &mut Row, text: &str, offset: usize) -> Result<(), Fault> {
        for name in text.split([',', ';']).map(str::trim).filter(|name| !name.is_empty()) {
            row.head.attributes.former_names.push(self.row(name, offset)?.head.name);
        }
        Ok(())
    }

    fn rows(&self) -> Result<Vec<Row>, Fault> {
        self.afford(self.file.text.len() * BYTE)?;
        let rows = self.rows_or_first_fault();
        // Once the allowance is spent, what is found means nothing.
        self.afford(0).and(rows)
    }

    fn rows_or_first_fault(&self) -> Result<Vec<Row>, Fault> {
        let extension = Path::new(&self.file.name).extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let rows = match extension.as_str() {
            "csv" | "tsv" => self.csv_rows()?,
            #[cfg(feature = "toml")]
            "toml" => self.toml_rows()?,
            #[cfg(not(feature = "toml"))]
            "toml" => {
                return Err((self.path, "to read a TOML file, turn on the `toml` feature of goap-core".to_owned()));
            }
            _ => return Err((self.path, "a table is read from a `.csv` or `.toml` file; save it as one".to_owned())),
        };
        if rows.is_empty() {
            return Err((
                self.site("", self.file.text.len()),
                "the table has no rows; give it at least one".to_owned(),
            ));
        }
        if let Some(excess) = rows.get(limits::VARIANTS) {
            let message = format!("the table has more than {} rows, which is the limit", limits::VARIANTS);
            return Err((excess.head.name.site, message));
        }
        Ok(rows)
    }
}

fn row_name(text: &str) -> Option<String> {
    identifier(&text.replace([' ', '\u{a0}', '-'], "_"))
}

/// How many a column's value takes.
fn indices(column: &Variable) -> usize {
    column.ty.as_ref().map_or(0, |ty| ty.indices.len())
}

fn is_number(column: &Variable) -> bool {
    column.ty.as_ref().is_some_and(|ty| !matches!(&ty.element, Element::Named(name) if name.text != "i32"))
}

/// Whether a row may say nothing of this column. A number that was forgotten must not pass for zero.
fn is_optional(column: &Variable) -> bool {
    let is_bool =
        column.ty.as_ref().is_some_and(|ty| matches!(&ty.element, Element::Named(name) if name.text == "bool"));
    is_bool || indices(column) > 0 || column.value.is_some()
}
