//! Writes the generated domains as `goap!` source, for the property tests to include.

use goap_corpus::games::{self, Written};
use std::fmt::Write;
use std::{env, fs, path::PathBuf};

fn setting(name: &str, default: u64) -> u64 {
    println!("cargo::rerun-if-env-changed={name}");
    env::var(name)
        .map_or(default, |text| text.trim().parse().unwrap_or_else(|_| panic!("set {name} to a whole number")))
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (seed, count) = (setting("GOAP_SEED", 1), setting("GOAP_DOMAINS", 27));
    let (mut source, mut list) = (format!("pub const SEED: u64 = {seed};\n"), String::new());
    for index in 0..count as usize {
        let spec = goap_corpus::generate(seed, index);
        list.push('[');
        for tables in goap_corpus::Tables::ALL {
            let name = format!("d{index}_{tables:?}").to_lowercase();
            source.push_str(&spec.source(&name, tables));
            write!(list, "&{name}::Domain, ")?;
        }
        list.push_str("],\n");
    }
    writeln!(source, "pub static DOMAINS: &[[&dyn Subject; 3]] = &[\n{list}];")?;
    let folder = PathBuf::from(env::var("OUT_DIR")?);
    fs::write(folder.join("patches.rs"), goap_corpus::patches::source(seed, count as usize / 2))?;
    fs::write(folder.join("domains.rs"), source)?;
    let games = games(seed, count.div_ceil(3) as usize, setting("GOAP_LARGE", 3) as usize);
    fs::write(folder.join("games.rs"), games)?;
    fs::write(folder.join("rounds.rs"), rounds(seed, count.div_ceil(9) as usize))?;
    Ok(fs::write(folder.join("economies.rs"), economies(seed, count.div_ceil(3).max(2) as usize))?)
}

fn economies(seed: u64, count: usize) -> String {
    let source = |index| goap_corpus::economy(seed, index).source(&format!("e{index}"), goap_corpus::Tables::Cramped);
    let domains: String = (0..count).map(source).collect();
    let list: String = (0..count).map(|index| format!("&e{index}::Domain, ")).collect();
    format!("pub const SEED: u64 = {seed};\n{domains}pub static ECONOMIES: &[&dyn Economy] = &[{list}];\n")
}

/// Every fifth round, which takes in one with a lean planner.
fn rounds(seed: u64, count: usize) -> String {
    let indices = (0..5 * count).step_by(5);
    let source =
        |index| goap_corpus::journeys::round(seed, index).source(&format!("r{index}"), goap_corpus::Tables::On);
    let domains: String = indices.clone().map(source).collect();
    let list: String = indices.map(|index| format!("({index}, &r{index}::Domain), ")).collect();
    format!("pub const SEED: u64 = {seed};\n{domains}pub static ROUNDS: &[(usize, &dyn Subject)] = &[{list}];\n")
}

fn games(seed: u64, small: usize, large: usize) -> String {
    let mut domains = String::new();
    let mut compile = |name: String, written: &Written, table_bytes: Option<usize>| {
        let inside = written.source(&written.game.empty_handed(), table_bytes);
        let allow = "#[allow(unreachable, unused, dominated, unwritten)]";
        domains += &format!("goap_core::goap! {{ {allow} domain {name} {{\n{inside}}} }}\n");
        format!("&{name}::Domain, ")
    };
    // With room for an exact table, a small game's queries would not be searched for.
    let small = (0..small).map(|index| compile(format!("s{index}"), &games::small(seed, index), Some(4_096)));
    let small: String = small.collect();
    let twins = |index| {
        let [plain, other] = games::large(seed, index);
        format!("[{}{}], ", compile(format!("p{index}"), &plain, None), compile(format!("o{index}"), &other, None))
    };
    let large: String = (0..large).map(twins).collect();
    let lists = format!(
        "pub static SMALL: &[&dyn Subject] = &[{small}];\npub static LARGE: &[[&dyn Subject; 2]] = &[{large}];"
    );
    format!("pub const SEED: u64 = {seed};\n{domains}{lists}\n")
}
