//! The input as text again: the whole domain for a recording, and the rows of tables for tuning.

use super::files::Place;
use super::input::{Input, Kind, Site};
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

/// Text to stand in place of what is at a site.
pub type Patch = (Site, String);

/// What holds a table's cell, and can be pasted whole.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Row {
    Tokens(Site),
    /// A file's name, and the bytes of one of its lines.
    Line(String, usize, usize),
}

impl Input {
    /// The inside of the domain under an empty name, and then each file under the name that it is read by. A loader
    /// makes the same domain of them.
    pub fn texts(&self) -> Vec<(String, Arc<str>)> {
        let mut files = self.files.borrow().named.clone();
        let mut inside = if self.is_loaded() { String::new() } else { self.inside() };
        for (number, root) in self.roots.iter().enumerate() {
            let known = files.iter().find(|(_, file)| std::rc::Rc::ptr_eq(file, root)).map(|(name, _)| name.clone());
            let name = known.unwrap_or_else(|| {
                let name = format!("given file {}.goap", number + 1);
                files.push((name.clone(), root.clone()));
                name
            });
            inside += &format!("include {name:?};\n");
        }
        let files = files.into_iter().map(|(name, file)| (name, file.text.clone()));
        [(String::new(), inside.into())].into_iter().chain(files).collect()
    }

    /// The macro's own tokens between the domain's braces, after the domain's doc comment and what it allows.
    fn inside(&self) -> String {
        let (mut text, mut position) = (String::new(), 0);
        while let Some(token) = self.tokens.get(position) {
            let Kind::Open { close, .. } = token.kind else {
                position += 1;
                continue;
            };
            let words = self.tokens[position + 1..close].iter().filter(|token| token.place.is_none());
            let spaced = words.flat_map(|token| match token.text.as_str() {
                "$crate" => ["crate", " "],
                word => [word, if matches!(word, ";" | "}") { "\n" } else { " " }],
            });
            match token.text.as_str() {
                "{" => text.extend(spaced),
                "[" if matches!(self.tokens[position + 1].text.as_str(), "doc" | "allow") => {
                    text += &format!("#![{}]\n", String::from_iter(spaced))
                }
                _ => {}
            }
            position = close + 1;
        }
        text
    }

    /// The file that `site` is in, or nothing for the macro's own tokens.
    pub fn home(&self, site: Site) -> String {
        self.place(site).map(|place| place.file.name.clone()).unwrap_or_default()
    }

    /// Each row of a table that has any of `cells`, with those patched, and its [home](Self::home). It also gives the
    /// cells that are written out in no row.
    pub fn patched_rows(&self, cells: Vec<Patch>) -> (Vec<(String, String)>, Vec<Patch>) {
        let mut uses = BTreeMap::<_, usize>::new();
        cells.iter().for_each(|(site, _)| *uses.entry(*site).or_default() += 1);
        let (mut rows, mut strays) = (BTreeMap::<_, Vec<_>>::new(), Vec::new());
        for cell in cells {
            match self.row_of(cell.0).filter(|_| uses[&cell.0] == 1) {
                Some(row) => rows.entry(row).or_default().push(cell),
                None => strays.push(cell),
            }
        }
        let patched = rows.into_iter().map(|(row, cells)| match row {
            Row::Tokens(site) => (self.home(site), self.spell(site, usize::MAX, &cells) + ","),
            Row::Line(file, start, end) => (file, self.patched_line(start..end, cells)),
        });
        (patched.collect(), strays)
    }

    fn row_of(&self, cell: Site) -> Option<Row> {
        if cell.first < self.tokens.len() {
            // A row is a name and braces, among others or after its attributes.
            return (2..cell.first).rev().find_map(|open| match self.tokens[open].kind {
                Kind::Open { close, .. } if close > cell.last && self.tokens[open].text == "{" => {
                    let is_named = matches!(self.tokens[open - 1].kind, Kind::Word);
                    let is_row = is_named && matches!(self.tokens[open - 2].text.as_str(), "{" | "," | "]");
                    is_row.then_some(Row::Tokens(Site { first: open - 1, last: close }))
                }
                _ => None,
            });
        }
        let (Place { file, offset }, end) = (self.place(cell)?, self.end(cell)?.offset);
        let line_start = file.text.get(..offset)?.rfind(['\n', '\r']).map_or(0, |at| at + 1);
        let line_end = file.text[end..].find(['\n', '\r']).map_or(file.text.len(), |at| end + at);
        // A line of TOML does not say which row it belongs to.
        (end > offset && !file.name.ends_with(".toml")).then(|| Row::Line(file.name.clone(), line_start, line_end))
    }

    fn patched_line(&self, line: Range<usize>, cells: Vec<Patch>) -> String {
        let located = cells.into_iter().filter_map(|(site, patch)| Some((self.place(site)?, self.end(site)?, patch)));
        let mut located: Vec<_> = located.collect();
        located.sort_by_key(|(start, ..)| std::cmp::Reverse(start.offset));
        let mut text = located.first().map(|(start, ..)| start.file.text[line.clone()].to_owned()).unwrap_or_default();
        for (start, end, patch) in located {
            text.replace_range(start.offset - line.start..end.offset - line.start, &patch);
        }
        text
    }
}
