//! Recipe books. The macro reads their spreadsheets itself; they are read again here, so that plans
//! are replayed by rules that owe nothing to it.

use crate::case::{Action, Case, Clause, Fact, Kind, Literal, Query, World};
use crate::{Failure, files, outside};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

/// A padded book has this many copies of each item and recipe, of which one is the real one.
const COPIES: usize = 10;

#[derive(Deserialize, Serialize)]
struct Item {
    name: String,
}

#[derive(Deserialize, Serialize)]
struct Recipe {
    name: String,
    work: u32,
    takes: String,
    gives: String,
}

#[derive(Deserialize)]
struct Order {
    banked: BTreeMap<String, i32>,
    wants: BTreeMap<String, i32>,
    best_known_cost: u32,
}

pub struct Book {
    name: String,
    items: Vec<Item>,
    recipes: Vec<Recipe>,
    orders: Vec<Order>,
}

pub fn read() -> Result<Vec<Book>, Failure> {
    let folder = outside::folder().join("books");
    let book = |name: String| {
        let path = |part: &str| folder.join(format!("{name}-{part}"));
        let (items, recipes) = (rows(&path("items.csv"))?, rows(&path("recipes.csv"))?);
        Ok(Book { items, recipes, orders: serde_json::from_slice(&fs::read(path("orders.json"))?)?, name })
    };
    files(&folder, "-orders.json")?.into_keys().map(book).collect()
}

fn rows<T: DeserializeOwned>(path: &Path) -> Result<Vec<T>, Failure> {
    let rows = csv::Reader::from_path(path).and_then(|reader| reader.into_deserialize().collect());
    Ok(rows.map_err(|error| format!("{}: {error}", path.display()))?)
}

/// Of a cell such as `IronPlate: 2, Battery: 5`.
fn amounts(cell: &str) -> impl Iterator<Item = (&str, i32)> {
    cell.split_terminator(',').map(move |entry| {
        let amount = entry.split_once(':').and_then(|(item, amount)| Some((item.trim(), amount.trim().parse().ok()?)));
        amount.unwrap_or_else(|| panic!("`{cell}` is not a list of `Item: amount`"))
    })
}

fn clause(heap: &str, item: &str, operator: &str, amount: i32) -> Clause {
    (format!("{heap}[{item}]"), operator.to_owned(), Literal::Int(amount))
}

impl Recipe {
    fn action(&self) -> Action {
        let mut changes: BTreeMap<_, _> = amounts(&self.gives).collect();
        amounts(&self.takes).for_each(|(item, amount)| *changes.entry(item).or_default() -= amount);
        Action {
            name: format!("craft({})", self.name),
            cost: self.work,
            pre: amounts(&self.takes).map(|(item, amount)| clause("stock", item, ">=", amount)).collect(),
            eff: changes.into_iter().map(|(item, change)| clause("stock", item, "+=", change)).collect(),
            at: None,
        }
    }
}

impl Book {
    /// Its actions are in the domain's order.
    pub fn case(&self) -> Case {
        let heap = |heap, max| {
            let fact =
                move |item: &Item| Fact { name: format!("{heap}[{}]", item.name), kind: Kind::Int { min: 0, max } };
            self.items.iter().map(fact)
        };
        let facts: Vec<_> = heap("stock", 999).chain(heap("banked", 15)).collect();
        let moves = |verb, from, to| {
            self.items.iter().map(move |Item { name }| {
                let eff = vec![clause(from, name, "+=", -1), clause(to, name, "+=", 1)];
                Action { name: format!("{verb}({name})"), cost: 1, pre: Vec::new(), eff, at: None }
            })
        };
        let bank = moves("deposit", "stock", "banked").chain(moves("withdraw", "banked", "stock"));
        let query = |order: &Order| {
            let nothing = facts.iter().map(|fact| (fact.name.clone(), Literal::Int(0)));
            let banked = order.banked.iter().map(|(item, &count)| (format!("banked[{item}]"), Literal::Int(count)));
            let mut init: BTreeMap<_, _> = nothing.collect();
            init.extend(banked);
            Query {
                init,
                goal: order.wants.iter().map(|(item, &count)| clause("stock", item, ">=", count)).collect(),
                optimal_cost: None,
                world: World { made_up: true, ..World::default() },
                best_known_cost: Some(order.best_known_cost),
                reference: None,
            }
        };
        Case {
            name: self.name.clone(),
            targets: Vec::new(),
            with_candidates: Vec::new(),
            actions: self.recipes.iter().map(Recipe::action).chain(bank).collect(),
            queries: self.orders.iter().map(query).collect(),
            reference: None,
            facts,
        }
    }

    /// Writes its spreadsheets into `folder`, with renamed copies of each row around the row itself.
    pub fn write_padded(&self, folder: &Path) -> Result<(), Failure> {
        let renamed = |name: &str, copy| if copy == COPIES / 2 { name.to_owned() } else { format!("Copy{copy}{name}") };
        let sheet = |part| csv::Writer::from_path(folder.join(format!("{}-{part}.csv", self.name)));
        let (mut items, mut recipes) = (sheet("items")?, sheet("recipes")?);
        for Item { name } in &self.items {
            (0..COPIES).try_for_each(|copy| items.serialize(Item { name: renamed(name, copy) }))?;
        }
        for Recipe { name, work, takes, gives } in &self.recipes {
            for copy in 0..COPIES {
                let [takes, gives] = [takes, gives].map(|cell| {
                    let entries = amounts(cell).map(|(item, amount)| format!("{}: {amount}", renamed(item, copy)));
                    entries.collect::<Vec<_>>().join(", ")
                });
                recipes.serialize(Recipe { name: renamed(name, copy), work: *work, takes, gives })?;
            }
        }
        Ok(items.flush().and(recipes.flush())?)
    }
}
