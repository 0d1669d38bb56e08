//! Hostile mods. Each is loaded from a thread with 1 MiB of stack.

use crate::{loader, only_error};
use goap_load::{Folder, Loader, Source};
use std::time::Instant;
use std::{fs, io, thread};

/// `pattern` so many times, with its number in place of each `@`, and the next in place of each `$`.
fn many(count: usize, pattern: &str) -> String {
    (0..count).map(|number| pattern.replace('@', &number.to_string()).replace('$', &(number + 1).to_string())).collect()
}

fn nested(depth: usize, [open, inner, close]: [&str; 3]) -> String {
    [&open.repeat(depth), inner, &close.repeat(depth)].concat()
}

/// What a load says, which is nothing for a sound domain.
fn outcome(text: &str, sheet: &str) -> String {
    let text = format!("#![allow(unused)] facts {{ on: bool, n: 0..=9 }} {text}");
    let loader = loader(&[("mod.goap", &text), ("t.csv", sheet), ("t.toml", sheet)]);
    let load = move || loader.compile(|_, _| Ok(())).err().map(|error| error.to_string()).unwrap_or_default();
    thread::Builder::new().stack_size(1 << 20).spawn(load).unwrap().join().unwrap()
}

fn wants(condition: &str) -> String {
    format!("goal g {{ wants: {condition} }}")
}

#[test]
fn a_path_cannot_leave_the_root() {
    let folder = tempfile::tempdir().unwrap();
    let (root, secret) = (folder.path().join("root"), folder.path().join("secret.csv"));
    fs::create_dir_all(root.join("inner")).unwrap();
    fs::write(&secret, "name\nHidden").unwrap();
    let mut paths = vec!["../secret.csv", "inner/../../secret.csv", "..\\secret.csv", "C:x", "inner", "", "a\0"];
    paths.push(secret.to_str().unwrap());
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(&secret, root.join("link.csv")).unwrap();
        std::os::unix::fs::symlink(folder.path(), root.join("up")).unwrap();
        assert!(std::process::Command::new("mkfifo").arg(root.join("pipe.csv")).status().unwrap().success());
        paths.extend(["link.csv", "up/secret.csv", "pipe.csv"]);
    }
    let within = Loader::new(Folder::new(&root));
    for path in paths {
        let texts = [format!("include {path:?};"), format!("table T from {path:?} {{}}")];
        for loader in texts.map(|text| within.clone().text("mod", text)).into_iter().chain([within.clone().file(path)])
        {
            assert!(only_error(&loader).message.starts_with("cannot read"), "{path}");
        }
    }
    fs::copy(secret, root.join("copy.csv")).unwrap();
    within.text("mod", r#"table T from "inner/../copy.csv" {}"#).check().unwrap();
}

#[test]
fn endless_files_are_refused() {
    struct Endless;
    impl Source for Endless {
        fn open(&self, path: &str) -> io::Result<Box<dyn io::Read + '_>> {
            Ok(match path {
                "spaces" => Box::new(io::repeat(b' ')),
                _ => Box::new(io::Cursor::new(format!(r#"include "{path}a"; include "{path}a";"#))),
            })
        }
    }
    for (path, limit) in [("spaces", "8388608 bytes"), ("a", "128 files")] {
        assert!(Loader::new(Endless).file(path).check().unwrap_err().to_string().contains(limit));
    }
}

#[test]
fn text_past_a_limit_is_refused() {
    const DEEP: usize = 20_000;
    let cases = [
        (wants(&nested(DEEP, ["(", "on", ")"])), "nested more than 128"),
        (wants(&nested(DEEP, ["!", "on", ""])), "nested more than 64"),
        (wants(&nested(DEEP, ["if ", "on", ""])), "nested more than 64"),
        (wants(&nested(DEEP, ["n * ", "1 > 0", ""])), "nested more than 64"),
        (format!("#[doc = {}] enum E {{ A }}", nested(DEEP, ["-", "1", ""])), "256 tokens"),
        (wants(&"a".repeat(DEEP)), "128 bytes"),
        (wants(&"9".repeat(DEEP)), "128 bytes"),
        (format!("include {:?};", "a".repeat(DEEP)), "4096 bytes"),
        (r#"include "mod.goap";"#.to_owned(), "includes itself"),
        (many(200, r#"include "@";"#), "100 more errors"),
        (many(2_000, "enum E@ { A }"), "limit is 1024"),
        (many(60, "let a$ = a@ + a@;") + "let a0 = n;", "10000 terms"),
        (many(300, "let a$ = !a@;") + "let a0 = on;", "128 levels"),
        (format!("let f(x: i32) = x + x; let y = {};", nested(60, ["f(", "n", ")"])), "10000 terms"),
        (many(70, "const A$ = A@ * A@;") + "const A0 = 2;", "overflows"),
        (wants("sum(i: 0..2000000000, j: 0..2000000000, 1) > n"), "10000 terms"),
        ("facts { a: [[bool; 0..2000000000]; 0..2000000000] }".to_owned(), "limit is 32768"),
        ("const A: [[i32; 0..2000000000]; 0..2000000000] = 0;".to_owned(), "limit is 65536"),
        ("action a(i: 0..2000000000, j: 0..2000000000) {}".to_owned(), "limit is 20000"),
        ("table T { a: [i32; 0..60000000] = { 1: 1 } } = { A }".to_owned(), "limit is 8000000"),
        ("options { table_bytes: 60000000 }".to_owned(), "0..=2097152"),
        ("options { max_steps: 2000000000 }".to_owned(), "1..=4096"),
        ("targets { #[candidates(1000000)] t }".to_owned(), "1 to 16"),
    ];
    for (text, expected) in cases {
        let outcome = outcome(&text, "");
        assert!(outcome.contains(expected), "{text:.100}\n{outcome:.1000}");
    }
}

#[test]
fn text_at_the_limit_of_nesting_loads() {
    let deep = nested(62, ["abs(", "deeper - 1", ")"]);
    let text = format!("let deeper = {}; action a {{ effects: {{ n += 1 }} }}", nested(30, ["max(", "n", " + 1, 2)"]));
    assert_eq!(outcome(&(text + &wants(&format!("{deep} > 33"))), ""), "");
}

#[test]
fn a_mod_cannot_write_to_the_terminal() {
    let text = "include \"\\u{1b}[2J\"; /* \u{1b}[2J */ goal g { wants: \"\u{1b}[2J\" } facts \"\n\u{1b}[2J\"";
    let outcome = outcome(text, "");
    assert!(outcome.contains("[2J") && !outcome.contains('\u{1b}'), "{outcome}");
}

/// Texts as large as the limits allow, each built to make one step slow. It prints what each took.
#[test]
#[ignore = "for a release build"]
fn large_texts_end() {
    let table = |columns: &str| format!(r#"table T from "t.csv" {{ {columns} }}"#);
    let rows = many(4_000, "R@,1\n");
    let wide = "facts { w: [0..=15; 0..8000] }";
    let family = "action a(i: 0..20000) { cost: i, effects: { n += 1 } }";
    let cases = [
        ("tokens", ";".repeat(8_000_000), String::new()),
        ("comments", "///\n".repeat(2_000_000), String::new()),
        ("slips", " ".repeat(7_000_000) + &many(50_000, "goal g@ { ? }"), String::new()),
        ("includes", r#"include "t.csv";"#.repeat(300_000), String::new()),
        ("constants", many(150_000, "const A$ = A@;") + "const A0 = 1;", String::new()),
        ("lets", many(150_000, "let a@ = n;"), String::new()),
        ("facts", format!("facts {{ {} }}", many(200_000, "f@: bool,")), String::new()),
        ("clashes", format!("enum E {{ {} }}", many(60, "A@,") + &many(200_000, "_@,")), String::new()),
        ("targets", format!("targets {{ {} }}", many(300_000, "t@,")), String::new()),
        ("actions", many(20_000, "action a@ { cost: @, effects: { n += 1 } }") + &wants("n > 5"), String::new()),
        ("stubs", many(200_000, "action a@ {}"), String::new()),
        ("parameters", format!("let f({}) = {} 0;", many(100_000, "p@: i32,"), many(100_000, "p@ +")), String::new()),
        ("variants", many(1_000, "enum E@ { A@, B }") + &format!("const C = [{}];", "A1,".repeat(400_000)), String::new()),
        ("mentions", format!("{family} capability c {{ {} }}", "a,".repeat(400_000)), String::new()),
        ("lookups", many(20_000, "action a@ {}") + &format!("capability c {{ {} }}", "a19999,".repeat(400_000)), String::new()),
        ("checks", format!("{family} {} {}", wants("n > 5"), many(1_000, "check c@ { goal: g, cost: 0 }")), String::new()),
        ("legs", format!("targets {{ t[0..255] }} action a(i: 0..255) {{ at: t[i], effects: {{ on = true }} }} {} check c {{ goal: g, travel: {{ {} }} }}", wants("on"), "t <-> t: 1,".repeat(14_000)), String::new()),
        ("arguments", format!("let f(x: i32) = {} 0; let y = f({} 0);", "x +".repeat(200_000), "n +".repeat(15_000)), String::new()),
        ("effects", format!("{wide} action a {{ effects: {{ {} }} }}", many(8_000, "w[@] = 1;").repeat(15)), String::new()),
        ("loops", format!("action a {{ effects: {{ {} }} }}", "for i: 0..30000 {}".repeat(100_000)), String::new()),
        ("picks", format!("{wide} action a {{ effects: {{ {} }} }}", "w[w[w[n]]] = w[w[n]];".repeat(40_000)), String::new()),
        ("wide", format!("{wide} action a(i: 0..8000, j: 1..=2) {{ effects: {{ w[i] += j }} }} goal g(i: 0..4096) {{ wants: w[i] > 3 }}"), String::new()),
        ("chain", format!("{wide} action a(i: 1..8000) {{ effects: {{ w[i] += 1; w[i - 1] -= 1 }} }} action b {{ effects: {{ w[0] += 1 }} }} goal g(i: 4000..8000) {{ wants: w[i] > 3 }}"), String::new()),
        ("dense", format!("{wide} action a(i: 0..100) {{ effects: {{ for j: 0..1000 {{ w[i + j] += 1 }} }} }} goal g(i: 0..1000) {{ wants: w[i] > 3 }}"), String::new()),
        ("never", format!("{wide} {family} never {{ {} }} {}", many(2_000, "w[@] + n > 23,"), wants("n > 5")), String::new()),
        ("goals", format!("{family} goal g(i: 0..4096) {{ wants: n > i % 9 }}"), String::new()),
        ("tables", "facts { p: [0..=255; 0..6] } action a(i: 0..6, j: 0..6) { effects: { p[i] = (p[j] + 1) % 256 } } goal g(i: 0..6) { wants: p[i] == 200 && p[0] > 7 } options { table_bytes: 2097152, max_steps: 4096 }".to_owned(), String::new()),
        ("defaults", table(&format!("a: i32, b: i32 = {} 0", "1 +".repeat(400_000))), format!("name,a\n{rows}")),
        ("copies", "const B: [i32; 0..30000] = { _: 0, ".to_owned() + &many(20_000, "@: 0,") + "};" + &table(&many(200, "b@: [i32; 0..30000] = B,")), format!("name,b0\n{}", many(40, "R@\n"))),
        ("rereading", many(1_000, r#"table T@ from "t.csv" { a: i32 }"#), format!("name,a\nA,1{}", "\n".repeat(8_000_000))),
        ("commas", table("a: i32"), format!("{}a\n{rows}", ",".repeat(7_000_000))),
        ("headings", table("a: [i32; 0..9]"), format!("name{}\n{rows}", many(50_000, ",a (@)"))),
        ("keys", table("a: [[i32; 0..9]; 0..999999]"), format!("name,a\nA,\"{}\"", many(500_000, "@.0:1,"))),
        ("lines", table("a: i32"), format!("name,a{}\nA,1,\"{}\"", ",x".repeat(50_000), "b\n".repeat(2_000_000))),
        ("toml", table("a: i32").replace("csv", "toml"), many(400_000, "[R@]\na=1\n")),
        ("toml depth", table("a: i32").replace("csv", "toml"), format!("[R]\na={}", nested(70, [&format!("{{{}a=", "a.".repeat(70)), "1", "}"]))),
    ];
    let only = std::env::var("GOAP_CASE").ok();
    for (name, text, sheet) in cases.iter().filter(|(name, ..)| only.as_ref().is_none_or(|only| only == name)) {
        let start = Instant::now();
        let outcome = outcome(text, sheet);
        println!("{name:<12} {:>8.2?}  {:.110}", start.elapsed(), outcome.lines().next().unwrap_or("loads"));
        assert!(!outcome.contains("the load panicked"));
    }
}
