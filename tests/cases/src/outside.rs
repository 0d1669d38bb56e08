//! The cases that are read in place, from beside the checkout. The build step uses this too.

use std::path::{Path, PathBuf};

/// It has a folder for each suite, and need not exist.
pub fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/cases")
}

/// The inside of the domain for a recipe book: `NAME-items.csv` and `NAME-recipes.csv` in `folder`, and a bank.
pub fn book(folder: &Path, name: &str) -> String {
    let [items, recipes] = ["items", "recipes"].map(|sheet| folder.join(format!("{name}-{sheet}.csv")));
    format!(
        "table Item from {items:?} {{}}
        table Recipe from {recipes:?} {{ work: i32, takes: [i32; Item], gives: [i32; Item] }}
        facts {{ #[sensed] stock: [0..=999; Item], #[sensed] banked: [0..=15; Item] }}
        action craft(r: Recipe) {{
            cost: r.work,
            requires: all(i: Item, stock[i] >= r.takes[i]),
            effects: {{ for i: Item {{ stock[i] += r.gives[i] - r.takes[i] }} }},
        }}
        action deposit(i: Item) {{ effects: {{ stock[i] -= 1; banked[i] += 1 }} }}
        action withdraw(i: Item) {{ effects: {{ banked[i] -= 1; stock[i] += 1 }} }}
        options {{ max_steps: 1024 }}"
    )
}
