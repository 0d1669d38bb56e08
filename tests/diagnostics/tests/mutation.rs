//! Valid domains, changed a token at a time: the macro must never panic, hang, or emit code that
//! rustc rejects or warns about. `GOAP_SEED` and `GOAP_MUTANTS` choose other or more mutants.

use fastrand::Rng;
use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};
use std::fmt::Write;
use std::fs;
use std::path::Path;

const DOMAINS: [&str; 3] = [
    "pub domain camp {
        const STOCK = 4;
        enum Place { Home, Forest, Shop }
        facts { has_axe: bool, at: Place = Home, gold: 0..=8 = 8, wood: 0..=6, #[sensed] #[saturating] hunger: -1..3 }
        action walk(to: Place) { cost: 2, requires: at != to, effects: { at = to } }
        action buy_axe { requires: at == Place::Shop && !has_axe, effects: { gold -= 5; has_axe = true } }
        action chop { cost: 3 + abs(hunger) / 2, requires: at == Forest && has_axe, effects: { wood += 2 } }
        goal stock_up { priority: -hunger, when: hunger > 0 || gold % 2 == 0, wants: wood >= STOCK && at == Home }
        check pays { goal: stock_up, given: { gold = 6 }, uses: [buy_axe], avoids: [], cost: 13 }
        options { max_steps: 16, table_bytes: 512 }
    }",
    "#[allow(unreachable)] domain market {
        enum Item { Tin, Iron }
        const PRICE: [i32; Item] = [1, 2 * 3];
        const SWAP = [[0, 1], [1, 0]];
        facts { stock: [0..=3; Item] = [1, 0], held: Item, seen: [[bool; Item]; Item], #[sensed] open: bool }
        targets { bench, stall[Item] }
        #[uninterruptible]
        action buy(item: Item, count: 1..=2) {
            at: stall[item], duration: 250ms, while: open, cost: PRICE[item] * count + SWAP[held][item],
            effects: { stock[item] += count; held = item; seen[held][item] = !open },
        }
        action sell { at: bench, cost: if open { 0 } else { max(1, stock[held]) }, effects: { stock[held] -= 1 } }
        never { stock[Tin] + stock[Iron] > 5 }
        goal own(item: Item) { wants: stock[item] == 2, then: { stock[item] = 0 } }
        capability buyer { buy(_, 1), sell }
        check tin { goal: own(Tin), capability: buyer, travel: { stall: 1, bench -> stall[Tin]: never }, plan: [buy] }
    }",
    "domain tiny { facts { on: bool, n: 0..=1 } action flip(to: bool) { effects: { on = to; n = 1 } } goal lit { wants: on } }",
];

/// It gives the library another name, and hides its own.
const PREAMBLE: &str = "
    #![deny(warnings, dead_code)]
    #![allow(deprecated, non_snake_case, uncommon_codepoints)]
    extern crate core as goap_core;
    extern crate goap_core as renamed;
    fn main() {}
";

const WORDS: &str = "if else true false min abs bool i32 self Self type r#type r#try fn new flags _ _x __goap ALL State \
    Domain Option Result Some None Err Error Item Output N D T core u8 usize str value state f action goal facts enum \
    const never at cost impossible pub é 名 a_1 A";
const NUMBERS: &str = "0 1 2 7 64 255 256 65536 2147483647 2147483648 4294967296 9223372036854775807 1.5 5s 0xFF";
const OPERATORS: &str = "+ - * / % == != < <= > >= && || = += -= ! , ; : :: .. ..= -> . # & ?";
const ODDITIES: &str = "() [] {} \"text\" 'c' 'a b\"x\" 1e999s #[sensed] #[saturating] #[inline] #[allow] #[]";

/// A group is flattened, but an attribute stays whole, since what is forwarded is the user's own Rust.
fn flatten(stream: TokenStream, tokens: &mut Vec<String>) {
    let mut joint = false;
    for tree in stream {
        let glued =
            std::mem::replace(&mut joint, matches!(&tree, TokenTree::Punct(p) if p.spacing() == Spacing::Joint));
        match (&tree, tokens.last_mut()) {
            (_, Some(last)) if glued || last == "#" => last.push_str(&tree.to_string()),
            (TokenTree::Group(group), _) => {
                let [open, close] = match group.delimiter() {
                    Delimiter::Brace => ["{", "}"],
                    Delimiter::Bracket => ["[", "]"],
                    _ => ["(", ")"],
                };
                tokens.push(open.to_owned());
                flatten(group.stream(), tokens);
                tokens.push(close.to_owned());
            }
            _ => tokens.push(tree.to_string()),
        }
    }
}

fn one_of(rng: &mut Rng, list: &str) -> String {
    rng.choice(list.split_whitespace().collect::<Vec<_>>()).unwrap().to_owned()
}

/// A token of the same sort, which often leaves the domain valid and so tests the later stages.
fn look_alike(rng: &mut Rng, tokens: &[String], token: &str) -> String {
    let is_word = |token: &str| token.starts_with(char::is_alphabetic);
    match token {
        _ if token.starts_with(char::is_numeric) => one_of(rng, NUMBERS),
        _ if is_word(token) => {
            rng.choice(tokens.iter().filter(|each| is_word(each)).collect::<Vec<_>>()).unwrap().clone()
        }
        _ => one_of(rng, OPERATORS),
    }
}

fn mutate(rng: &mut Rng, tokens: &mut Vec<String>) {
    let (at, other) = (rng.usize(..tokens.len()), rng.usize(..tokens.len()));
    let stranger = one_of(rng, &[WORDS, NUMBERS, OPERATORS, ODDITIES].join(" "));
    match rng.usize(..10) {
        0 => drop(tokens.remove(at)),
        1 => tokens.insert(at, stranger),
        2 => tokens[at] = stranger,
        3 => tokens.swap(at, other),
        4 => drop(tokens.drain(at..tokens.len().min(at + rng.usize(2..9)))),
        5 | 6 if tokens[at].starts_with(char::is_alphabetic) => {
            let (old, new) = (tokens[at].clone(), one_of(rng, WORDS));
            tokens.iter_mut().filter(|token| **token == old).for_each(|token| token.clone_from(&new));
        }
        _ => tokens[at] = look_alike(rng, tokens, &tokens[at]),
    }
}

/// rustc hands a macro only balanced delimiters, so other mutants are drawn again.
fn mutant(rng: &mut Rng, domain: &str) -> String {
    loop {
        let mut tokens = Vec::new();
        flatten(domain.parse().unwrap(), &mut tokens);
        (0..rng.usize(1..=2)).for_each(|_| mutate(rng, &mut tokens));
        let text = tokens.join(" ");
        if text.parse::<TokenStream>().is_ok() {
            return text;
        }
    }
}

#[test]
fn whatever_the_macro_emits_compiles() {
    let setting = |name, default| std::env::var(name).map_or(default, |value| value.parse().unwrap());
    let mut rng = Rng::with_seed(setting("GOAP_SEED", 1));
    let mut program = String::from(PREAMBLE);
    for domain in DOMAINS {
        writeln!(program, "renamed::goap! {{ {domain} }}").unwrap();
    }
    // From here on the macro's own errors vanish, so that rustc goes on to check all the rest.
    program.push_str("macro_rules! compile_error { ($message:literal) => {}; }\n");
    for (number, domain) in (0..setting("GOAP_MUTANTS", 150)).zip(DOMAINS.iter().cycle()) {
        writeln!(program, "mod mutant{number} {{ renamed::goap! {{ {} }} }}", mutant(&mut rng, domain)).unwrap();
    }
    check(&program);
}

fn check(program: &str) {
    let file = Path::new(env!("CARGO_TARGET_TMPDIR")).join("mutants.rs");
    fs::write(&file, program).unwrap();
    trybuild::TestCases::new().pass(file);
}
