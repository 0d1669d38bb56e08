//! The world after one tick, as the game reported it.

use crate::catalog::Catalog;
use crate::snapshot::Mind;
use serde::{Deserialize, Serialize, Serializer};
use std::collections::{HashSet, VecDeque};
use std::sync::Arc;

/// Agents that have left stay in the list for a while, so that their ends can be looked into.
const MOST_GONE: usize = 32;
const MOST_COPIES: usize = 8;

/// An agent. In JSON it is the text `domain:id`, since JavaScript's numbers cannot hold every id.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Deserialize)]
#[serde(try_from = "String")]
pub struct Key {
    pub domain: usize,
    pub id: u64,
}

impl Serialize for Key {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&format_args!("{}:{}", self.domain, self.id))
    }
}

impl TryFrom<String> for Key {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let parse = |(domain, id): (&str, &str)| Some(Self { domain: domain.parse().ok()?, id: id.parse().ok()? });
        text.split_once(':').and_then(parse).ok_or("an agent goes by two numbers, as in `0:17`")
    }
}

pub type Position = [f32; 2];

#[derive(Clone)]
pub struct Row {
    pub key: Key,
    pub name: Option<String>,
    pub position: Option<Position>,
    pub destination: Option<Position>,
    pub is_gone: bool,
    pub mind: Arc<dyn Mind>,
}

impl Row {
    pub fn label(&self, catalog: &Catalog) -> String {
        self.name.clone().unwrap_or_else(|| format!("{} {}", catalog.name, self.key.id))
    }

    pub fn activity(&self) -> &'static str {
        if self.is_gone { "gone" } else { self.mind.activity().name() }
    }
}

#[derive(Debug, Serialize)]
pub struct Target {
    pub kind: String,
    pub position: Option<Position>,
    pub note: Option<String>,
    pub available: bool,
}

#[derive(Default)]
pub struct Scene {
    pub tick: u64,
    pub rows: Vec<Row>,
    /// The latest to leave come first.
    pub gone: Vec<Row>,
    pub targets: Vec<Target>,
    pub counters: Vec<(String, String)>,
}

impl Scene {
    pub fn everyone(&self) -> impl Iterator<Item = &Row> {
        self.rows.iter().chain(&self.gone)
    }

    pub fn find(&self, key: Key) -> Option<&Row> {
        self.everyone().find(|row| row.key == key)
    }

    /// Takes over the agents that have left. Returns whether anyone may have come or gone.
    pub fn inherit(&mut self, before: &Self) -> bool {
        if self.rows.iter().map(|row| row.key).eq(before.rows.iter().map(|row| row.key)) {
            self.gone.clone_from(&before.gone);
            return false;
        }
        let present: HashSet<_> = self.rows.iter().map(|row| row.key).collect();
        let gone = before.everyone().filter(|row| !present.contains(&row.key)).take(MOST_GONE);
        self.gone = gone.map(|row| Row { is_gone: true, ..row.clone() }).collect();
        true
    }
}

/// The agents that what-if questions are about, kept as they were so that answers do not drift.
#[derive(Default)]
pub struct Copies(VecDeque<(u64, Row)>);

impl Copies {
    /// The copy that was made at `since`, which is now if there is none.
    pub fn get(&mut self, key: Key, since: u64, scene: &Scene) -> Option<Row> {
        if let Some((_, row)) = self.0.iter().find(|(tick, row)| (*tick, row.key) == (since, key)) {
            return Some(row.clone());
        }
        let row = scene.find(key)?;
        if row.mind.is_detailed() {
            self.0.push_front((since, row.clone()));
            self.0.truncate(MOST_COPIES);
        }
        Some(row.clone())
    }
}
