//! A table in the domain's text. It stays open to `extend table` until the whole domain is read.

use super::allowance::{CELL, too_much};
use super::{Row, Sheet, is_optional, keyed};
use crate::diagnostics::listed;
use crate::limits;
use crate::syntax::ast::{Element, Enum, Expr, ExprKind, Head, Index, Items, Name, Variable, column_key};
use crate::syntax::attributes::Pending;
use crate::syntax::input::Site;
use crate::syntax::parser::{Parsed, Parser};

pub struct OpenTable {
    /// Its position among the enums.
    pub id: usize,
    /// How many other constants come before its columns.
    constants_before: usize,
    columns: Vec<Variable>,
    rows: Vec<Row>,
}

/// Rows that have not met their columns yet.
pub enum NewRows {
    /// The path of their file.
    From(Site, String),
    Inline(Vec<(Head, Vec<(Expr, Expr)>)>),
}

impl Parser<'_, '_> {
    pub fn table(&mut self, pending: Vec<Pending>, items: &mut Items) -> Parsed<()> {
        let head = self.head(pending, "an enum")?;
        let read = self.columns_and_rows();
        items.incomplete |= read.is_err();
        let (columns, rows) = read?;
        self.tables.push(OpenTable { id: items.enums.len(), constants_before: items.constants.len(), columns, rows });
        items.enums.push(Enum { head, variants: Vec::new() });
        Ok(())
    }

    fn columns_and_rows(&mut self) -> Parsed<(Vec<Variable>, Vec<Row>)> {
        let file = self.rows_in_a_file()?;
        let columns = self.braced(|parser| parser.variable("a column"))?;
        if let Some(excess) = columns.get(limits::COLUMNS) {
            let message = format!("the table has more than {} columns, which is the limit", limits::COLUMNS);
            return self.fail(excess.head.name.site, format!("{message}; make an array of some"));
        }
        if file.is_none() && !self.eat("=") && self.peek() != "{" {
            return self
                .expected("`=` and rows, as in `= { Saw { work: 12 } }`, or `from \"file.csv\"` before the columns");
        }
        let rows = file.map_or_else(|| self.inline_rows(), Ok)?;
        let rows = self.rows(rows, &columns)?;
        Ok((columns, rows))
    }

    /// What follows `extend table Name`.
    pub fn new_rows(&mut self) -> Parsed<NewRows> {
        let Some(file) = self.rows_in_a_file()? else { return self.inline_rows() };
        if self.peek() == "{" {
            return self.fail(self.here(), "the table has its columns already; end this with `;`");
        }
        Ok(file)
    }

    fn rows_in_a_file(&mut self) -> Parsed<Option<NewRows>> {
        if !self.eat("from") {
            return Ok(None);
        }
        Ok(Some(NewRows::From(self.here(), self.file_name("data/recipes.csv")?)))
    }

    fn inline_rows(&mut self) -> Parsed<NewRows> {
        let rows = self.braced(|parser| {
            let head = parser.entry_head("a variant")?;
            parser.eat(":");
            Ok((head, if parser.peek() == "{" { parser.group("{", "`{`", Self::keyed)? } else { Vec::new() }))
        });
        rows.map(NewRows::Inline)
    }

    fn rows(&mut self, rows: NewRows, columns: &[Variable]) -> Parsed<Vec<Row>> {
        let input = self.diagnostics.input;
        match rows {
            NewRows::From(path, name) => {
                let file = input.read(&name).map_err(|problem| (path, problem));
                let rows = file.and_then(|file| Sheet { input, file, path, columns }.rows());
                rows.or_else(|(site, message)| self.fail(site, message))
            }
            NewRows::Inline(rows) => match rows.first() {
                Some((head, _)) if !input.allowance.spend(rows.len().saturating_mul(columns.len() * CELL)) => {
                    self.fail(head.name.site, too_much())
                }
                _ => Ok(rows.into_iter().filter_map(|(head, cells)| self.row(head, cells, columns).ok()).collect()),
            },
        }
    }

    fn row(&mut self, head: Head, cells: Vec<(Expr, Expr)>, columns: &[Variable]) -> Parsed<Row> {
        let mut row = Row { blank: head.name.site, head, values: columns.iter().map(|_| None).collect() };
        let names = || columns.iter().map(|column| column.head.name.text.as_str());
        for (key, value) in cells {
            let heading = self.diagnostics.input.quote(key.site);
            let problem = match names().position(|name| key.word().is_some_and(|word| word.text == name)) {
                Some(position) if row.values[position].is_none() => {
                    row.values[position] = Some(value);
                    continue;
                }
                Some(_) => format!("`{heading}` is given twice; keep one"),
                None => format!("there is no column `{heading}`; the table has {}", listed(names(), "and")),
            };
            self.skipped.insert(row.head.name.text);
            return self.fail(key.site, problem);
        }
        Ok(row)
    }

    /// Adds more rows to the tables at their positions, and then makes each table its variants and constants.
    pub fn finish_tables(&mut self, items: &mut Items, more: Vec<(usize, NewRows)>) {
        let mut tables = std::mem::take(&mut self.tables);
        for (position, rows) in more {
            let rows = self.rows(rows, &tables[position].columns);
            items.incomplete |= rows.is_err();
            tables[position].rows.extend(rows.into_iter().flatten());
        }
        let (mut others, mut taken) = (std::mem::take(&mut items.constants).into_iter(), 0);
        for OpenTable { id, constants_before, columns, mut rows } in tables {
            items.constants.extend(others.by_ref().take(constants_before - taken));
            taken = constants_before;
            for (position, column) in columns.into_iter().enumerate() {
                let values = rows.iter_mut().map(|row| self.cell_value(row, &column, position)).collect();
                items.constants.push(constant(&items.enums[id].head.name, column, values));
            }
            items.enums[id].variants = rows.into_iter().map(|row| row.head).collect();
        }
        items.constants.extend(others);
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
