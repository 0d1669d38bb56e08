//! A table's columns: their names in Rust, and `row.column` in an expression.

use super::Lowering;
use super::names::upper_snake;
use super::resolve::{BROKEN, Symbol};
use super::term::{Element, Term};
use super::types::Kind;
use crate::diagnostics::listed;
use crate::model::review::cell_notes;
use crate::model::{CellRead, Family, Item, Owner};
use crate::syntax::ast::{Expr, Head, Name, column_key};
use crate::syntax::{NO_MEMBERS, Site};
use std::rc::Rc;

/// A `row.column` whose row may depend on parameters.
pub struct ColumnRead {
    pub site: Site,
    column: Rc<Symbol>,
    element: Element,
}

impl ColumnRead {
    fn cell(&self, arguments: &[i64]) -> Option<Site> {
        self.element.offset(arguments).map(|offset| self.column.written.run_at(offset).site)
    }
}

impl Lowering<'_, '_> {
    /// A column is a constant of its table's enum, and so shares a namespace with the rows.
    pub(super) fn column_item(&mut self, head: &Head, table: &str, column: &str) -> (Item, Option<usize>) {
        let id = self.find_enum(table).unwrap_or_default();
        let name = Name { text: column.to_owned(), ..head.name.clone() };
        let mut space = std::mem::take(&mut self.variant_spaces[id]);
        let ident = self.claim(&mut space, &name, upper_snake(column), &[""]);
        self.variant_spaces[id] = space;
        (Item { name: name.text, ..Item::new(head, ident) }, Some(id))
    }

    pub(super) fn column_symbol(&self, table: Kind, column: &Name) -> Option<&Rc<Symbol>> {
        let Kind::Enum(id) = table else { return None };
        self.symbols.get(&column_key(&self.model.enums[id].item.name, &column.text))
    }

    pub(super) fn column(&mut self, row: &Expr, column: &Name, indices: &[Expr], site: Site) -> (Term, Kind) {
        let (row, table) = self.typed(row, None);
        let Some(symbol) = self.column_symbol(table, column).cloned() else {
            self.unknown_column(table, column);
            return BROKEN;
        };
        let Some((rows, shape)) = symbol.dimensions.split_first() else {
            self.faults += 1;
            if self.symbols.get(&self.current_constant).is_some_and(|current| Rc::ptr_eq(current, &symbol)) {
                self.error(
                    column.site,
                    format!("`{}` is defined in terms of itself; use a `const` for what rows share", column.text),
                );
            }
            return BROKEN;
        };
        if !self.may_read(&symbol, column) {
            return BROKEN;
        }
        let Some(mut element) = self.indexed(column, &symbol.store, shape, indices, site) else { return BROKEN };
        element.indices.insert(0, (row, rows.length));
        let kind = symbol.kind;
        self.column_reads.push(ColumnRead { site, column: symbol, element: element.clone() });
        (Term::Element(element), kind)
    }

    fn unknown_column(&mut self, table: Kind, column: &Name) {
        let prefix =
            if let Kind::Enum(id) = table { column_key(&self.model.enums[id].item.name, "") } else { ".".to_owned() };
        let columns: Vec<_> =
            self.symbols.keys().filter_map(|key| key.strip_prefix(&prefix)).map(str::to_owned).collect();
        if table == Kind::Unknown {
            self.faults += 1;
        } else if columns.is_empty() {
            self.error(column.site.before(), NO_MEMBERS);
        } else {
            let problem = format!("`{}` has no column", prefix.trim_end_matches('.'));
            self.unknown(column, &problem, &columns, &format!("it has {}", listed(&columns, "and")));
        }
    }

    /// Lines that say where the cells are that the constant expression at `site` reads.
    pub(super) fn cells_within(&self, site: Site) -> String {
        let reads = self.column_reads.iter().filter(|read| site.covers(read.site));
        cell_notes(reads.filter_map(|read| read.cell(&[])), self.input)
    }

    /// Remembers the cells that the members of `family` read, from `first` on, so that an error can name them.
    pub(super) fn note_cells(&mut self, first: Owner, family: &Family) {
        let reads = std::mem::take(&mut self.column_reads).into_iter().filter(|_| !family.item.broken);
        let reads =
            reads.map(|read| CellRead { site: read.site, cell: Box::new(move |arguments| read.cell(arguments)) });
        self.model.review.cell_reads.insert(first, reads.collect());
    }
}
