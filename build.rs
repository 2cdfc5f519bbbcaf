//! Links the command at a fixed address on Linux.
//!
//! A position-independent program has to patch each of its 35,000 pointers whenever it starts, which takes longer than
//! to solve a sudoku. The library, and any program that is built on it, is linked as usual.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if std::env::var("TARGET").is_ok_and(|target| target.ends_with("-linux-gnu")) {
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
}
