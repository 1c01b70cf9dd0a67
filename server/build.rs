//! Macros embed the levels and the migrations, and cannot notice a new file themselves.

fn main() {
    println!("cargo::rerun-if-changed=../levels");
    println!("cargo::rerun-if-changed=../migrations");
}
