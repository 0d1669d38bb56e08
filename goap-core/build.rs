//! Sets `cfg(optimize_for_size)`, under which the planner and the agent trade speed for less code.

use std::env::var;

fn main() {
    println!("cargo::rustc-check-cfg=cfg(optimize_for_size)");
    println!("cargo::rerun-if-env-changed=GOAP_OPTIMIZE");
    match var("GOAP_OPTIMIZE").unwrap_or_default().as_str() {
        "speed" => {}
        "" if !is_size_the_default() => {}
        "" | "size" => println!("cargo::rustc-cfg=optimize_for_size"),
        other => println!("cargo::error=GOAP_OPTIMIZE is `{other}`; set it to `size` or `speed`"),
    }
}

/// Firmware must fit its flash in every profile, so bare metal has to ask for speed.
fn is_size_the_default() -> bool {
    matches!(var("OPT_LEVEL").as_deref(), Ok("s" | "z")) || var("CARGO_CFG_TARGET_OS").as_deref() == Ok("none")
}
