//! The repository's domains and sheets, damaged at random. No load may panic, and each error must have a place.
//!
//! `GOAP_SEED` and `GOAP_MUTANTS` choose other or more mutants.

use crate::repository;
use fastrand::Rng;
use goap_load::{Loader, Memory};
use std::fs;
use std::path::{Path, PathBuf};

const QUICK_MUTANTS: u64 = 400;

/// Each crate that has domains, and its folders that do.
const HOMES: [(&str, &str); 5] = [
    ("examples", "src"),
    ("tests", "tests/language"),
    ("tests", "tests/cliffs"),
    ("tests", "tests/agent"),
    ("tests/diagnostics", "tests/ui"),
];

const ODDITIES: &str = r##"0 1 -1 2 255 256 4096 65536 2147483647 -2147483648 4294967296 9223372036854775807 i64::MIN i32::MAX
    1e400s 0.0000000001ms 18446744073709551615s 0x 1e 1_ 'a' '\' b'é' "\u{0}" c"" r#"x"# r#self r#_ r#fn Self _ _1 _é ß ǅ İ ŉ a·
    .. ..= :: . , ; : = == += -= ! - * / % && || < -> <-> # #! ( ) [ ] { } () [] {} " ' \ /* */ /// /** //! if else for in
    sum all count min abs true bool i32 never from extend replace remove #[sensed] #[saturating] #[tunable(0..=9)]
    #[candidates(16)] #[was(a)] #[allow(unreachable)] #[cfg_attr(a,b)] #[derive(a)] #[mirrors(a)] #[doc=1]"##;

struct Corpus {
    domains: Vec<String>,
    /// What they include or take tables from, by path.
    files: Vec<(String, String)>,
}

fn files_within(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths.into_iter().flat_map(|path| if path.is_dir() { files_within(&path) } else { vec![path] }).collect()
}

fn corpus() -> Corpus {
    let mut corpus = Corpus { domains: Vec::new(), files: Vec::new() };
    for (home, folder) in HOMES.map(|(home, folder)| (repository::root().join(home), folder)) {
        for path in files_within(&home.join(folder)) {
            let Ok(text) = fs::read_to_string(&path) else { continue };
            let name = path.strip_prefix(&home).unwrap().to_str().unwrap().replace('\\', "/");
            match name.rsplit('.').next() {
                Some("rs") => corpus.domains.extend(repository::domains_in(&text).into_iter().map(str::to_owned)),
                Some("goap" | "csv" | "toml") => {
                    corpus.domains.extend(name.ends_with("goap").then(|| text.clone()));
                    corpus.files.push((name, text));
                }
                _ => {}
            }
        }
    }
    corpus
}

/// Words, numbers and single other characters, which together are all of `text`.
fn pieces(text: &str) -> Vec<&str> {
    let is_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    let mut rest = text;
    let next = || {
        let length = rest.find(|letter| !is_word(letter)).unwrap_or(rest.len()).max(rest.chars().next()?.len_utf8());
        let piece;
        (piece, rest) = rest.split_at(length);
        Some(piece)
    };
    std::iter::from_fn(next).collect()
}

/// Most changes swap like for like, so that the mutant gets past the parser.
fn mutate(text: &str, donor: &str, rng: &mut Rng) -> String {
    let (mut own, foreign, oddities) = (pieces(text), pieces(donor), ODDITIES.split_whitespace().collect::<Vec<_>>());
    let is_number = |piece: &str| piece.trim_start_matches('-').starts_with(|first: char| first.is_ascii_digit());
    let sort =
        |piece: &str| (is_number(piece), piece.starts_with(char::is_uppercase), piece.starts_with(char::is_lowercase));
    for _ in 0..rng.usize(1..=3) {
        let filled: Vec<_> = (0..own.len()).filter(|&position| !own[position].trim().is_empty()).collect();
        let Some(at) = rng.choice(filled) else { break };
        let alike =
            |pool: &[&'_ str]| (0..pool.len()).filter(|&it| sort(pool[it]) == sort(own[at])).collect::<Vec<_>>();
        let end = own.len().min(at + rng.usize(1..30));
        match rng.u8(..12) {
            0..=2 => own[at] = own[rng.choice(alike(&own)).unwrap()],
            3..=6 => {
                let numbers: Vec<_> = (0..own.len()).filter(|&position| is_number(own[position])).collect();
                let extremes: Vec<_> = oddities.iter().filter(|oddity| is_number(oddity)).collect();
                own[rng.choice(numbers).unwrap_or(at)] = rng.choice(extremes).unwrap();
            }
            7 => own[at] = rng.choice(&oddities).unwrap(),
            8 => own.insert(at, rng.choice(&oddities).unwrap()),
            9 => drop(own.drain(at..end)),
            10 => drop(own.splice(at..at, own[at..end].to_vec())),
            _ => drop(own.splice(at..at, foreign.iter().copied().skip(rng.usize(..=foreign.len())).take(end - at))),
        }
    }
    own.concat()
}

/// A mod made of one of the domain's own lines.
fn amendment(domain: &str, rng: &mut Rng) -> String {
    let line = rng.choice(domain.lines().collect::<Vec<_>>()).unwrap_or_default();
    match rng.u8(..3) {
        0 => format!("extend {line}"),
        1 => format!("replace {line}"),
        _ => format!("remove {}", line.split(['(', '{']).next().unwrap_or_default()),
    }
}

fn mutant(corpus: &Corpus, rng: &mut Rng) -> Loader {
    let [domain, donor] = [(); 2].map(|()| rng.choice(&corpus.domains).unwrap());
    let mut source = Memory::new();
    let mut is_changed = false;
    for (path, text) in &corpus.files {
        let changes = domain.contains(path) && rng.bool();
        source = source.with(path, if changes { mutate(text, donor, rng) } else { text.clone() });
        is_changed |= changes;
    }
    let loader = Loader::new(source);
    match rng.u8(..8) {
        _ if is_changed => loader.text("game", domain),
        0 => loader.text("game", domain).text("mod", amendment(domain, rng)),
        _ => loader.text("game", mutate(domain, donor, rng)),
    }
}

#[test]
fn no_mutant_panics() {
    let setting = |name, default| std::env::var(name).map_or(default, |value| value.parse().unwrap());
    let (first, count) = (setting("GOAP_SEED", 0), setting("GOAP_MUTANTS", QUICK_MUTANTS));
    let corpus = corpus();
    let (mut loaded, mut failed) = (0, Vec::new());
    for seed in first..first + count {
        let loader = mutant(&corpus, &mut Rng::with_seed(seed));
        let outcome = loader.compile(|_, _| Ok(()));
        loaded += u64::from(outcome.is_ok());
        let report = outcome.map_or_else(|error| error.report().clone(), |((), report)| report);
        let text = report.to_string();
        if report.diagnostics().iter().any(|diagnostic| diagnostic.location.is_none()) {
            println!("GOAP_SEED={seed}: {loader:?}\n{text}");
            failed.push(seed);
        }
    }
    println!("{loaded} of {count} mutants of {} domains loaded", corpus.domains.len());
    assert_eq!(failed, [0; 0]);
    assert!(loaded >= count / 50, "too few mutants reach the later stages");
}
