//! Compiles the client's crates to WebAssembly and generates their JavaScript bindings.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

use anyhow::{Context, Result, ensure};
use wasm_bindgen_cli_support::Bindgen;

use crate::terminal;

const TARGET: &str = "wasm32-unknown-unknown";

/// Leptos then boxes its views, which makes the client much quicker to compile.
const RUSTFLAGS: &str = "--cfg erase_components";

/// The outer build's settings, which describe another target or another tool.
const NOT_INHERITED: &[&str] = &[
    "CARGO_CFG_",
    "CARGO_ENCODED_RUSTFLAGS",
    "CARGO_FEATURE_",
    "CLIPPY_",
    "RUSTC_WORKSPACE_WRAPPER",
];

pub struct Module {
    pub wasm: Vec<u8>,
    pub js: String,
}

/// What a module still exports once it is bound.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Exports {
    /// What its JavaScript calls.
    Bound,
    /// Also what its parts import.
    All,
}

/// Builds the client and its worker, and returns the folder that has them.
pub fn build(
    workspace: &Path,
    target_dir: &Path,
    profile: &str,
    features: &str,
) -> Result<PathBuf> {
    install_target()?;
    terminal::status("Building", "the browser client, which takes a few minutes the first time");
    compile(workspace, target_dir, profile, features)?;
    Ok(target_dir.join(TARGET).join(profile))
}

fn install_target() -> Result<()> {
    if !has_target()? {
        terminal::status("Adding", &format!("Rust's {TARGET} target, which the client needs"));
        // Whether rustup is missing or failed, the advice below is the same.
        Command::new("rustup").args(["target", "add", TARGET]).stdout(io::stderr()).status().ok();
    }
    ensure!(
        has_target()?,
        "The client needs Rust's {TARGET} target, and it could not be added. Run \
         `rustup target add {TARGET}`, or install that target's standard library from wherever \
         your Rust came from. TURNSTONE_CLIENT=skip builds a server without the client."
    );
    Ok(())
}

fn has_target() -> Result<bool> {
    let answer = Command::new(env::var_os("RUSTC").context("cargo did not set RUSTC")?)
        .args(["--print", "target-libdir", "--target", TARGET])
        .output()
        .context("running rustc")?;
    Ok(Path::new(String::from_utf8(answer.stdout)?.trim()).is_dir())
}

fn compile(workspace: &Path, target_dir: &Path, profile: &str, features: &str) -> Result<()> {
    let mut cargo = Command::new(env::var_os("CARGO").context("cargo did not set CARGO")?);
    for (name, _) in env::vars_os() {
        if NOT_INHERITED.iter().any(|prefix| name.to_string_lossy().starts_with(prefix)) {
            cargo.env_remove(name);
        }
    }
    let status = cargo
        .current_dir(workspace)
        .args(["build", "--locked"])
        .args(["--package=turnstone-client", "--package=turnstone-worker"])
        .args(["--features", features])
        .args(["--target", TARGET, "--profile", profile])
        // The outer cargo holds the locks on its own folders until this script ends.
        .env("CARGO_TARGET_DIR", target_dir)
        .env("CARGO_BUILD_BUILD_DIR", target_dir)
        .env("RUSTFLAGS", RUSTFLAGS)
        .stdout(io::stderr())
        .status()
        .context("running cargo")?;
    ensure!(status.success(), "The client did not compile; see the errors above.");
    Ok(())
}

/// Generates a built module's bindings, unless those of an earlier build are still good.
pub fn bind(compiled: &Path, exports: Exports) -> Result<Module> {
    let name = stem(compiled)?;
    let folder = compiled.with_file_name("bound");
    let wasm = folder.join(format!("{name}_bg.wasm"));
    let js = folder.join(format!("{name}.js"));
    if is_outdated(&js, compiled) || is_outdated(&wasm, compiled) {
        Bindgen::new()
            .input_path(compiled)
            .out_name(name)
            .web(true)?
            .typescript(false)
            .keep_lld_exports(exports == Exports::All)
            .demangle(false)
            .omit_default_module_path(true)
            .remove_name_section(true)
            .remove_producers_section(true)
            .generate(folder)
            .with_context(|| format!("generating the bindings of {name}"))?;
    }
    let js = fs::read_to_string(js)?;
    ensure!(!js.contains("./snippets/"), "{name} imports JavaScript that is not bundled.");
    Ok(Module { wasm: fs::read(wasm)?, js })
}

fn is_outdated(made: &Path, source: &Path) -> bool {
    let modified = |file: &Path| fs::metadata(file).and_then(|file| file.modified()).ok();
    modified(made) <= modified(source)
}

pub fn stem(file: &Path) -> Result<&str> {
    file.file_stem().and_then(|stem| stem.to_str()).context("a module has no name")
}
