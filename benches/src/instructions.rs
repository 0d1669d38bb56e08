//! Counts instructions with valgrind's callgrind, which gives the same figure on a busy machine.

use std::io::{Error, Result};
use std::process::Command;

/// Marks the work that [`count`] counts.
#[inline(never)]
pub fn counted(job: &mut dyn FnMut()) {
    job();
    // A tail call would leave this frame before the job runs.
    std::hint::black_box(());
}

/// Runs this program again with `arguments`, and gives the instructions of each call of [`counted`].
///
/// # Errors
///
/// If valgrind is missing, or the program fails.
pub fn count(arguments: &[&str]) -> Result<Vec<u64>> {
    const MARKER: &str = "goap_benches::instructions::counted";
    let folder = tempfile::tempdir()?;
    let profile = folder.path().join("profile");
    let run = Command::new("valgrind")
        .args(["--tool=callgrind", &format!("--toggle-collect={MARKER}"), &format!("--dump-after={MARKER}")])
        .arg(format!("--callgrind-out-file={}", profile.display()))
        .arg(std::env::current_exe()?)
        .args(arguments)
        .output()
        .map_err(|error| Error::other(format!("cannot count instructions without valgrind: {error}")))?;
    if !run.status.success() {
        return Err(Error::other(String::from_utf8_lossy(&run.stderr).into_owned()));
    }
    let dumps = (1..).map_while(|call| std::fs::read_to_string(profile.with_extension(call.to_string())).ok());
    let total = |dump: String| dump.lines().find_map(|line| line.strip_prefix("totals: ")?.parse().ok());
    dumps.map(total).collect::<Option<_>>().ok_or_else(|| Error::other("callgrind wrote no total"))
}
