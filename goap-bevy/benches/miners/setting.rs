//! The benchmarks' settings.

/// A count from the environment.
pub fn setting(name: &str, default: usize) -> usize {
    let Ok(text) = std::env::var(name) else { return default };
    text.trim().parse().ok().filter(|&count| count > 0).unwrap_or_else(|| {
        eprintln!("{name} is `{text}`, but must be a whole number above zero");
        std::process::exit(2)
    })
}
