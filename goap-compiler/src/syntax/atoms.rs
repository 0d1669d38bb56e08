//! The operands that have no parts: numbers, durations and paths.

use super::ast::{ExprKind, Name};
use super::parser::{Parsed, Parser};
use std::time::Duration;
use syn::Lit;

impl Parser<'_, '_> {
    pub fn literal(&mut self, literal: &proc_macro2::Literal, text: &str) -> Parsed<ExprKind> {
        let site = self.here();
        self.advance();
        if let Some(duration) = duration(literal, text) {
            return Ok(ExprKind::Duration(duration));
        }
        let value = text.parse().or_else(|_| match Lit::new(literal.clone()) {
            Lit::Int(int) if int.suffix().is_empty() => {
                int.base10_parse().map_err(|_| format!("`{text}` is too large: arithmetic has 64 bits"))
            }
            Lit::Int(int) => Err(format!("a number takes no suffix here; write `{}`", int.base10_digits())),
            Lit::Float(_) => Err(format!("`{text}` is not a whole number; count in a smaller unit, such as tenths")),
            Lit::Str(_) => Err("there are no strings in a domain; declare an `enum` and name its variant".to_owned()),
            _ => Err(format!("expected a whole number, found `{text}`")),
        });
        value.map(ExprKind::Int).or_else(|message| self.fail(site, message))
    }

    /// `Enum::Variant`, or the end of an integer type. Any other path leads outside the domain.
    pub fn path(&mut self, first: Name) -> Parsed<ExprKind> {
        let mut names = vec![first];
        while self.eat("::") {
            names.push(self.name("a variant")?);
        }
        let site = self.since(names[0].site);
        let words: Vec<_> = names.iter().map(|name| name.text.as_str()).collect();
        if let [ty, end] | ["core" | "std", ty, end] = words[..]
            && let Some(value) = integer_end(ty, end)
        {
            return Ok(ExprKind::Int(value));
        }
        if words.len() > 2 || matches!(words[0], "crate" | "self" | "super") {
            return self.fail(site, outside_the_domain(&words));
        }
        Ok(ExprKind::Variant(Box::new([names.remove(0), names.remove(0)])))
    }
}

/// The value of a literal such as `1.5s` or `250ms`.
fn duration(literal: &proc_macro2::Literal, text: &str) -> Option<Duration> {
    let (digits, unit) = match text.ends_with('s').then(|| Lit::new(literal.clone()))? {
        Lit::Int(number) => (number.base10_digits().to_owned(), number.suffix().to_owned()),
        Lit::Float(number) => (number.base10_digits().to_owned(), number.suffix().to_owned()),
        _ => return None,
    };
    let per_second = match unit.as_str() {
        "s" => 1.0,
        "ms" => 1000.0,
        _ => return None,
    };
    Duration::try_from_secs_f64(digits.parse::<f64>().ok()? / per_second).ok()
}

fn integer_end(ty: &str, end: &str) -> Option<i64> {
    let (least, greatest) = match ty {
        "i8" => (i8::MIN.into(), i8::MAX.into()),
        "i16" => (i16::MIN.into(), i16::MAX.into()),
        "i32" => (i32::MIN.into(), i32::MAX.into()),
        "i64" => (i64::MIN, i64::MAX),
        "u8" => (0, u8::MAX.into()),
        "u16" => (0, u16::MAX.into()),
        "u32" => (0, u32::MAX.into()),
        _ => return None,
    };
    match end {
        "MIN" => Some(least),
        "MAX" => Some(greatest),
        _ => None,
    }
}

/// What to say about a path to one of the game's own constants, enums or variants.
pub fn outside_the_domain(path: &[&str]) -> String {
    let is_type = |word: &str| word.starts_with(char::is_uppercase) && word.contains(char::is_lowercase);
    let last = path[path.len() - 1];
    let cure = match path.iter().position(|word| is_type(word)).filter(|_| is_type(last)) {
        Some(at) => format!(
            "declare `enum {} {{ ... }}` in the domain, with `#[mirrors({})]`",
            path[at],
            path[..=at].join("::")
        ),
        None => format!("declare `const {last} = ...;` in the domain, and let the game read it from there"),
    };
    format!("a macro cannot see `{}`, which is outside the domain\n{cure}", path.join("::"))
}
