//! A module can be split only if the linker leaves in what refers to what.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if cfg!(feature = "split") {
        println!("cargo::rustc-link-arg-cdylib=--emit-relocs");
    }
}
