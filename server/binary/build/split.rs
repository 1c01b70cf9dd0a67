//! Cuts the client into a main module and the parts that it downloads when it needs them.

use std::fs;
use std::path::Path;

use anyhow::{Result, anyhow};
use walrus::ModuleConfig;
use wasm_split_cli_support::{Options, transform};

use crate::bundle::Bundle;
use crate::wasm::{self, Exports, Module};

const LOADER: &str = "./parts.js";

pub struct Split {
    /// Its script imports `./parts.js`.
    pub main: Module,
    /// The script that fetches the parts. It imports `./client.js`.
    pub loader: String,
}

/// Adds the parts to the bundle, and returns what is left.
pub fn add_parts(bundle: &mut Bundle, compiled: &Path) -> Result<Split> {
    let folder = compiled.with_file_name("split");
    let main = folder.join("main.wasm");
    let whole = fs::read(compiled)?;
    let mut options = Options::new(&whole);
    options.output_dir = &folder;
    options.main_out_path = &main;
    options.link_name = LOADER;
    options.main_module = "./client.js";
    let parts = transform(options).map_err(|error| anyhow!("splitting the client: {error:#}"))?;

    let mut loader = fs::read_to_string(folder.join(LOADER))?;
    for part in &parts.split_modules {
        let stem = wasm::stem(part)?;
        let url = bundle.add(stem.trim_start_matches("split_"), "wasm", compact(part)?);
        loader = loader.replace(&format!("./{stem}.wasm"), &url);
    }
    Ok(Split { main: wasm::bind(&main, Exports::All)?, loader })
}

/// Without the names and the padding that only splitting needed.
fn compact(part: &Path) -> Result<Vec<u8>> {
    let mut config = ModuleConfig::new();
    config.generate_name_section(false).generate_producers_section(false);
    Ok(config.parse_file(part)?.emit_wasm())
}
