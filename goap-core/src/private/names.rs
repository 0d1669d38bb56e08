//! Printing and parsing the names of generated values.

use crate::{Domain, Named, ParseError, Tuning};
use core::fmt::{self, Alignment, Arguments, Formatter, Write};

/// Writes a name with arguments, honouring the formatter's width as a plain `str` does.
pub fn write_name(f: &mut Formatter<'_>, name: Arguments<'_>) -> fmt::Result {
    struct Length(usize);
    impl Write for Length {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            self.0 += text.chars().count();
            Ok(())
        }
    }

    let Some(width) = f.width() else { return f.write_fmt(name) };
    let mut length = Length(0);
    length.write_fmt(name)?;
    let padding = width.saturating_sub(length.0);
    let before = match f.align() {
        Some(Alignment::Right) => padding,
        Some(Alignment::Center) => padding / 2,
        _ => 0,
    };
    let fill = f.fill();
    (0..before).try_for_each(|_| f.write_char(fill))?;
    f.write_fmt(name)?;
    (before..padding).try_for_each(|_| f.write_char(fill))
}

/// The value that prints as `text`, give or take spaces around the name and its arguments.
pub fn parse_name<T: Named>(all: &[T], what: &'static str, text: &str) -> Result<T, ParseError> {
    /// Eats what is written from the front of the text, and fails where they differ.
    struct Unmatched<'a>(&'a str);
    impl Write for Unmatched<'_> {
        fn write_str(&mut self, written: &str) -> fmt::Result {
            for expected in written.chars().filter(|&each| each != ' ') {
                self.0 = if "()[],".contains(expected) {
                    self.0.trim_start().strip_prefix(expected).map(str::trim_start)
                } else {
                    self.0.strip_prefix(expected)
                }
                .ok_or(fmt::Error)?;
            }
            Ok(())
        }
    }

    let prints_as_text = |value: &T| {
        let mut rest = Unmatched(text.trim());
        write!(rest, "{value}").is_ok() && rest.0.is_empty()
    };
    all.iter().copied().find(prints_as_text).ok_or(ParseError { what })
}

/// The number of the variant that was once called `name`.
pub fn former_variant<T: Named>(name: &str) -> Option<i32> {
    T::__ALL.iter().position(|variant| variant.__was(0).contains(&name)).map(|position| position as i32)
}

pub fn debug_state<D: Domain>(state: D::State, f: &mut Formatter<'_>) -> fmt::Result {
    let (gap, end) = if f.alternate() { ("\n    ", ",\n}") } else { (" ", " }") };
    let domain = D::of_state(state);
    f.write_str("State")?;
    for (index, fact) in domain.facts().iter().enumerate() {
        let opening = if index == 0 { " {" } else { "," };
        write!(f, "{opening}{gap}{fact}: {}", crate::domain::shown::<D>(state, fact))?;
    }
    let mut is_open = !domain.facts().is_empty();
    if D::MAY_BE_TUNED {
        for (tunable, value) in Tuning::<D>::of(state).changes() {
            let opening = if core::mem::replace(&mut is_open, true) { "," } else { " {" };
            write!(f, "{opening}{gap}{tunable}: {value}")?;
        }
    }
    f.write_str(if is_open { end } else { "" })
}
