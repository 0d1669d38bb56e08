//! The tunings that the game lets the page change, and the changes on their way to it.

use super::lock::lock;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::Mutex;

/// Tunables go by their places in the domain's list.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Edit {
    Set { tunable: usize, value: i64 },
    Undo,
    UndoAll,
}

#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct OpenTuning {
    domain: usize,
    name: String,
    /// As the game last had them, or as it is about to.
    values: Vec<i32>,
    /// As the game last handed them over, which its agents may still have.
    #[serde(skip)]
    held: Vec<i32>,
    /// The values that the game has yet to take.
    pending: BTreeMap<usize, i32>,
    /// Each change that the page has made: the tunable, and its value before.
    history: Vec<(usize, i32)>,
}

impl OpenTuning {
    fn put(&mut self, (tunable, value): (usize, i32)) {
        self.values[tunable] = value;
        self.pending.insert(tunable, value);
    }

    /// `value` must be within the range of `tunable`.
    pub fn set(&mut self, tunable: usize, value: i32) {
        if self.values[tunable] != value {
            self.history.push((tunable, self.values[tunable]));
            self.put((tunable, value));
        }
    }

    /// Takes back the latest changes, at most `count` of them.
    pub fn undo(&mut self, count: usize) {
        let undone = self.history.split_off(self.history.len().saturating_sub(count));
        undone.into_iter().rev().for_each(|earlier| self.put(earlier));
    }

    pub fn domain(&self) -> usize {
        self.domain
    }
}

/// In the order in which the game first offered them, which numbers them.
#[derive(Default)]
pub struct Tunings(Mutex<Vec<OpenTuning>>);

impl Tunings {
    /// Notes the game's `values`, and gives the changes that it is to make to them. A tuning takes the place of its
    /// namesake in a domain that its own `succeeds`.
    pub fn exchange(
        &self,
        domain: usize,
        name: &str,
        values: impl Iterator<Item = i32>,
        succeeds: impl Fn(usize) -> bool,
    ) -> BTreeMap<usize, i32> {
        let mut all = lock(&self.0);
        let position = all.iter().position(|open| open.domain == domain && open.name == name).unwrap_or_else(|| {
            let new = OpenTuning {
                domain,
                name: name.to_owned(),
                values: Vec::new(),
                held: Vec::new(),
                pending: BTreeMap::new(),
                history: Vec::new(),
            };
            let place = all.iter().position(|open| open.name == name && succeeds(open.domain)).unwrap_or(all.len());
            match all.get_mut(place) {
                Some(old) => *old = new,
                None => all.push(new),
            }
            place
        });
        let OpenTuning { values: shown, held, pending, .. } = &mut all[position];
        held.clear();
        held.extend(values);
        shown.clear();
        shown.extend(held.iter().enumerate().map(|(tunable, &value)| pending.get(&tunable).copied().unwrap_or(value)));
        std::mem::take(pending)
    }

    /// The values that an agent is about to have in place of its `own`, unless they could be those of two tunings.
    pub fn foresee(&self, domain: usize, own: Vec<i32>) -> Vec<i32> {
        let all = lock(&self.0);
        let mut coming = all.iter().filter(|open| open.domain == domain && open.held == own).map(|open| &open.values);
        coming.next().filter(|&first| coming.all(|other| other == first)).cloned().unwrap_or(own)
    }

    pub fn all(&self) -> Vec<OpenTuning> {
        lock(&self.0).clone()
    }

    pub fn with<T>(&self, number: usize, change: impl FnOnce(&mut OpenTuning) -> T) -> Result<T, String> {
        let refusal = "the game does not let the page change that tuning: it has to call `Inspector::tune`";
        lock(&self.0).get_mut(number).map(change).ok_or_else(|| refusal.into())
    }
}
