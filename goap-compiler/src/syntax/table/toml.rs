//! Rows from a TOML file, which has a table for each.

use super::allowance::CELL;
use super::{Fault, Row, Sheet};
use crate::syntax::ast::{Expr, ExprKind};
use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};

type Key<'t> = Spanned<DeString<'t>>;
type Value<'t> = Spanned<DeValue<'t>>;

impl Sheet<'_> {
    pub(super) fn toml_rows(&self) -> Result<Vec<Row>, Fault> {
        self.afford(self.file.text.matches(['=', ',', '.', '[', '{']).count() * CELL)?;
        let document = DeTable::parse(&self.file.text).map_err(|error| {
            let offset = error.span().map_or(0, |span| span.start);
            (self.site("", offset), format!("this is not valid TOML: {}", error.message()))
        })?;
        in_order(document.get_ref()).into_iter().map(|(name, value)| self.toml_row(name, value)).collect()
    }

    fn toml_row(&self, name: &Key, value: &Value) -> Result<Row, Fault> {
        let mut row = self.row(name.get_ref(), name.span().start)?;
        let DeValue::Table(table) = value.get_ref() else {
            let message = format!("`{}` is not a row; write each row as a table, such as `[Saw]`", name.get_ref());
            return Err((row.head.name.site, message));
        };
        let fault = |key: &Key, message| Err((self.site(key.get_ref(), key.span().start), message));
        for (key, value) in in_order(table) {
            if self.holds_former_names(key.get_ref()) {
                let names = value.get_ref().as_str().ok_or_else(|| {
                    (self.value(value).site, "expected former names in quotes, as in `was = \"Cut, Rip\"`".to_owned())
                })?;
                self.add_former_names(&mut row, names, value.span().start)?;
            }
            let Some(column) = self.column(key.get_ref()) else { continue };
            if row.values[column].replace(self.value(value)).is_some() {
                return fault(key, format!("`{}` is given twice; keep one", key.get_ref()));
            }
        }
        // A key that the domain does not declare is the designer's own, unless it looks like a slip.
        for key in table.keys().filter(|key| self.column(key.get_ref()).is_none()) {
            if let Some(column) = self.resembled(key.get_ref()).filter(|&column| row.values[column].is_none()) {
                let meant = &self.columns[column].head.name.text;
                return fault(key, format!("unknown column `{}`; did you mean `{meant}`?", key.get_ref()));
            }
        }
        Ok(row)
    }

    fn value(&self, value: &Value) -> Expr {
        let (offset, written) = (value.span().start, &self.file.text[value.span()]);
        let kind = match value.get_ref() {
            DeValue::Array(values) => ExprKind::List(values.iter().map(|each| self.value(each)).collect()),
            DeValue::Table(table) => {
                let entry =
                    |(key, value): (&Key, &Value)| (self.cell(key.get_ref(), key.span().start), self.value(value));
                ExprKind::Keyed(in_order(table).into_iter().map(entry).collect())
            }
            DeValue::String(text) => return self.cell(text.trim(), offset),
            DeValue::Integer(integer) => {
                let decimal = i64::from_str_radix(integer.as_str(), integer.radix()).map(|number| number.to_string());
                return self.cell(decimal.as_deref().unwrap_or(written), offset);
            }
            _ => return self.cell(written, offset),
        };
        Expr { kind, site: self.site(written, offset) }
    }
}

/// As in the file, which a table does not keep.
fn in_order<'a, 't>(table: &'a DeTable<'t>) -> Vec<(&'a Key<'t>, &'a Value<'t>)> {
    let mut entries: Vec<_> = table.iter().collect();
    entries.sort_by_key(|(key, _)| key.span().start);
    entries
}
