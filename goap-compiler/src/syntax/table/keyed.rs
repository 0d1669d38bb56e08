//! Elements by key: under a heading such as `takes.Log`, or listed in one cell as `Log: 2, Plank: 5`.

use super::{Fault, Sheet};
use crate::limits;
use crate::syntax::Site;
use crate::syntax::ast::{Expr, ExprKind, Name};

/// `Log` in `takes.Log`, with its site.
pub type Key = (String, Site);

impl Sheet<'_> {
    /// The keys that `path` spells, as `Saw.Log` and `Saw[Log]` both spell two.
    pub(super) fn keys<'t>(&self, path: impl Iterator<Item = &'t str>, offset: usize) -> Vec<Key> {
        path.map(|key| (key.to_owned(), self.site(key, offset))).collect()
    }

    /// Puts each `key: value` of the cell `text` into `array`, under the keys of its `heading`.
    pub(super) fn put_list(
        &self,
        array: &mut Option<Expr>,
        heading: &[Key],
        text: &str,
        offset: usize,
    ) -> Result<(), Fault> {
        let raw = &self.file.text[offset..];
        let start =
            offset + raw.len() - raw.trim_start_matches(|letter: char| letter == '"' || letter.is_whitespace()).len();
        let mut position = 0;
        for piece in text.split([',', ';', '\n', '\r']) {
            let offset = start + position + (piece.len() - piece.trim_start().len());
            position += piece.len() + 1;
            let entry = piece.trim();
            if entry.is_empty() {
                continue;
            }
            let is_whole = |(path, value): &(&str, &str)| {
                words(path).next().is_some() && !value.is_empty() && !value.contains(':')
            };
            let Some((path, value)) = entry.split_once(':').filter(is_whole) else {
                let site = self.site(entry, offset);
                let cure = "write each element as `key: value`, with commas between them and none within a number";
                return Err((site, format!("`{}` is not one key and its value; {cure}", self.input.quote(site))));
            };
            let keys = [heading, &self.keys(words(path), offset)].concat();
            let value = value.trim_start();
            self.put(array, &keys, self.cell(value, offset + entry.len() - value.len()), start)?;
        }
        Ok(())
    }

    /// The elements that `array` goes on to lack are blanks at `offset`.
    pub(super) fn put(&self, array: &mut Option<Expr>, keys: &[Key], cell: Expr, offset: usize) -> Result<(), Fault> {
        if let Some((_, excess)) = keys.get(limits::PARAMETERS) {
            return Err((*excess, format!("this has more than {} keys, which is the limit", limits::PARAMETERS)));
        }
        self.afford(comparisons(array.as_ref(), keys))?;
        let (site, blank) = (cell.site, self.site("", offset));
        let message = "another column fills this element too; give each element one column";
        if put(array, keys, cell, blank) { Ok(()) } else { Err((site, message.to_owned())) }
    }
}

/// The work of finding the place for `keys` in `value`.
fn comparisons(value: Option<&Expr>, keys: &[Key]) -> usize {
    let Some(((key, _), rest)) = keys.split_first() else { return 0 };
    let entries = match value.map(|value| &value.kind) {
        Some(ExprKind::Keyed(entries)) if !rest.is_empty() => &entries[..],
        _ => &[],
    };
    let inner = entries.iter().find(|(known, _)| is_key(known, key)).map(|(_, inner)| inner);
    key.len() + entries.len() + comparisons(inner, rest)
}

fn is_key(known: &Expr, key: &str) -> bool {
    match &known.kind {
        ExprKind::Cell(known) => known == key,
        _ => key == "_",
    }
}

/// Puts `cell` under `keys` in `value`, unless something is there or above it already.
fn put(value: &mut Option<Expr>, keys: &[Key], cell: Expr, blank: Site) -> bool {
    let Some(((key, site), rest)) = keys.split_first() else { return value.replace(cell).is_none() };
    let keyed = value.get_or_insert(Expr { kind: ExprKind::Keyed(Vec::new()), site: blank });
    let ExprKind::Keyed(entries) = &mut keyed.kind else { return false };
    let earlier = if rest.is_empty() { None } else { entries.iter().position(|(known, _)| is_key(known, key)) };
    let mut inner = earlier.map(|position| entries.remove(position).1);
    let fits = put(&mut inner, rest, cell, blank);
    let key = if key == "_" { wildcard(*site) } else { Expr { kind: ExprKind::Cell(key.clone()), site: *site } };
    entries.extend(inner.map(|inner| (key, inner)));
    fits
}

/// Gives a blank to every key that `value` leaves out.
pub fn fill_gaps(value: &mut Expr) {
    let ExprKind::Keyed(entries) = &mut value.kind else { return };
    entries.iter_mut().for_each(|(_, inner)| fill_gaps(inner));
    if !entries.iter().any(|(key, _)| key.is_wildcard()) {
        entries.push((wildcard(value.site), Expr { kind: ExprKind::Blank, site: value.site }));
    }
}

fn wildcard(site: Site) -> Expr {
    Expr { kind: ExprKind::Path(Name { text: "_".to_owned(), raw: false, site }, Vec::new()), site }
}

/// `takes` and `Log`, of `takes.Log` or `takes[Log]`.
pub fn words(path: &str) -> impl Iterator<Item = &str> {
    path.split(['.', '[', ']']).map(str::trim).filter(|word| !word.is_empty())
}
