//! Gives the program that logs the linker script of `defmt`.

fn main() {
    println!("cargo::rustc-link-arg-bin=logged=-Tdefmt.x");
}
