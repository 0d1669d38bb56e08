//! `table`: rows from a file or inline, which become an enum and a constant for each column.

mod csv;
mod heading;
mod keyed;
mod records;
mod slips;
#[cfg(test)]
mod tests;
#[cfg(feature = "toml")]
mod toml;

use super::ast::{Attributes, Element, Enum, Expr, ExprKind, Head, Index, Items, Name, Variable, column_key};
use super::attributes::Pending;
use super::files::{File, NOT_UTF8, Place, is_garbled};
use super::input::{Input, Site};
use super::lexer::identifier;
use super::parser::{Parsed, Parser};
use crate::diagnostics::{closest, listed, plain};
use crate::limits;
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
    fn site(&self, text: &str, offset: usize) -> Site {
        self.input.cell(text, Place { file: self.file.clone(), offset }, self.path)
    }

    fn cell(&self, text: &str, offset: usize) -> Expr {
        let kind = if text.is_empty() { ExprKind::Blank } else { ExprKind::Cell(text.to_owned()) };
        Expr { kind, site: self.site(text, offset) }
    }

    /// The declared column that a heading names, in any case.
    fn column(&self, heading: &str) -> Option<usize> {
        let names = || self.columns.iter().map(|column| &column.head.name.text);
        names().position(|name| name == heading).or_else(|| names().position(|name| plain(name) == plain(heading)))
    }

    /// The declared column that an unknown heading may be a slip for, as `wrok` and `takes_Log` are.
    fn resembled(&self, heading: &str) -> Option<usize> {
        if self.holds_former_names(heading) {
            return None;
        }
        let names = || self.columns.iter().map(|column| column.head.name.text.as_str());
        let array =
            self.column(heading.split(['_', ' ', ':', '-']).next()?).filter(|&at| indices(&self.columns[at]) > 0);
        array.or_else(|| self.column(closest(heading, names())?))
    }

    /// A row without values. `Iron Ore` is named `Iron_Ore`, and so becomes the variant `IronOre`.
    fn row(&self, name: &str, offset: usize) -> Result<Row, Fault> {
        let site = self.site(name, offset);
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

impl Parser<'_, '_> {
    pub fn table(&mut self, pending: Vec<Pending>, items: &mut Items) -> Parsed<()> {
        let head = self.head(pending, "an enum")?;
        let read = self.columns_and_rows();
        items.incomplete |= read.is_err();
        let (columns, mut rows) = read?;
        for (position, column) in columns.into_iter().enumerate() {
            let values = rows.iter_mut().map(|row| self.cell_value(row, &column, position)).collect();
            items.constants.push(constant(&head.name, column, values));
        }
        items.enums.push(Enum { head, variants: rows.into_iter().map(|row| row.head).collect() });
        Ok(())
    }

    fn columns_and_rows(&mut self) -> Parsed<(Vec<Variable>, Vec<Row>)> {
        let path = if self.eat("from") { Some((self.here(), self.file_name("data/recipes.csv")?)) } else { None };
        let columns = self.braced(|parser| parser.variable("a column"))?;
        let Some((path, name)) = path else {
            if !self.eat("=") && self.peek() != "{" {
                return self.expected(
                    "`=` and rows, as in `= { Saw { work: 12 } }`, or `from \"file.csv\"` before the columns",
                );
            }
            let rows = self.braced(|parser| parser.inline_row(&columns))?;
            return Ok((columns, rows));
        };
        let input = self.diagnostics.input;
        let file = input.read(&name).map_err(|problem| (path, problem));
        match file.and_then(|file| Sheet { input, file, path, columns: &columns }.rows()) {
            Ok(rows) => Ok((columns, rows)),
            Err((site, message)) => self.fail(site, message),
        }
    }

    fn inline_row(&mut self, columns: &[Variable]) -> Parsed<Row> {
        let head = self.entry_head("a variant")?;
        let mut row = Row { blank: head.name.site, head, values: columns.iter().map(|_| None).collect() };
        self.eat(":");
        let names = || columns.iter().map(|column| column.head.name.text.as_str());
        let entries = if self.peek() == "{" { self.group("{", "`{`", Self::keyed)? } else { Vec::new() };
        for (key, value) in entries {
            let heading = self.diagnostics.input.quote(key.site);
            match names().position(|name| key.word().is_some_and(|word| word.text == name)) {
                Some(position) if row.values[position].is_none() => row.values[position] = Some(value),
                Some(_) => return self.fail(key.site, format!("`{heading}` is given twice; keep one")),
                None => {
                    return self.fail(
                        key.site,
                        format!("there is no column `{heading}`; the table has {}", listed(names(), "and")),
                    );
                }
            }
        }
        Ok(row)
    }

    /// What a row has in a column, with a blank for all that it leaves out.
    fn cell_value(&mut self, row: &mut Row, column: &Variable, position: usize) -> Expr {
        let blank = Expr { kind: ExprKind::Blank, site: row.blank };
        let mut value = row.values[position].take().unwrap_or(blank);
        if matches!(value.kind, ExprKind::Blank) && !is_optional(column) && !column.head.broken {
            let (row, column) = (&row.head.name.text, &column.head.name.text);
            let cure = format!("fill it in, or give the column a default, as in `{column}: ... = value`");
            self.diagnostics.error(value.site, format!("the row `{row}` has no `{column}`; {cure}"));
            value.kind = ExprKind::Broken;
        }
        keyed::fill_gaps(&mut value);
        value
    }
}

/// A column as an array that the table's enum indexes.
fn constant(table: &Name, mut column: Variable, values: Vec<Expr>) -> Variable {
    let name = &mut column.head.name;
    name.text = column_key(&table.text, &name.text);
    let cells = Expr { kind: ExprKind::Cells(values, column.value.map(Box::new)), site: name.site };
    if let Some(ty) = &mut column.ty {
        ty.indices.insert(0, Index { values: Element::Named(table.clone()), site: table.site });
    }
    Variable { value: column.ty.is_some().then_some(cells), head: column.head, ty: column.ty }
}
