//! How long a load takes: `cargo bench --package goap-load --bench load_time [-- FILE...]`.

#[path = "../tests/texts/repository.rs"]
mod repository;

use goap_load::{Folder, Loader};
use std::time::{Duration, Instant};

const RUNS: usize = 5;

const BOOK: &str = r#"
    table Item from "BOOK-items.csv" {}
    table Recipe from "BOOK-recipes.csv" { work: i32, takes: [i32; Item], gives: [i32; Item] }
    facts { #[sensed] stock: [0..=999; Item], #[sensed] banked: [0..=15; Item] }
    action craft(r: Recipe) {
        cost: r.work,
        requires: all(i: Item, stock[i] >= r.takes[i]),
        effects: { for i: Item { stock[i] += r.gives[i] - r.takes[i] } },
    }
    action deposit(i: Item) { effects: { stock[i] -= 1; banked[i] += 1 } }
    action withdraw(i: Item) { effects: { banked[i] -= 1; stock[i] += 1 } }
    options { max_steps: 1024 }"#;

fn least_time(job: impl Fn()) -> Duration {
    let time = |_| {
        let start = Instant::now();
        job();
        start.elapsed()
    };
    (0..RUNS).map(time).min().unwrap_or_default()
}

fn measure(name: &str, loader: &Loader) {
    let check = least_time(|| drop(loader.check().unwrap()));
    let load = least_time(|| drop(loader.load_any().unwrap()));
    println!("{name:<14} check {check:>8.1?}   load {load:>8.1?}");
}

fn main() {
    let files: Vec<_> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    if !files.is_empty() {
        return measure("given", &files.iter().fold(Loader::new(Folder::new(".")), Loader::outside_file));
    }
    let examples = repository::root().join("examples");
    for (game, file) in
        [("camp", "camp/src/lib.rs"), ("colony", "src/colony/domain.rs"), ("town", "src/town/domain.rs")]
    {
        let rust = std::fs::read_to_string(examples.join(file)).unwrap();
        measure(game, &Loader::new(Folder::new(&examples)).text(game, repository::domains_in(&rust)[0]));
    }
    let books = repository::root().join("../shared/cases/books");
    for book in ["factorio", "satisfactory"].into_iter().filter(|_| books.exists()) {
        measure(book, &Loader::new(Folder::new(&books)).text(book, BOOK.replace("BOOK", book)));
    }
}
