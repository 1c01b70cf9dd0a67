//! Names files by their contents, compresses them, and writes the table that
//! `src/http/assets.rs` includes.

use std::fs;
use std::io::{self, Write as _};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use brotli::enc::BrotliEncoderParams;
use flate2::Compression;
use flate2::write::GzEncoder;
use sha2::{Digest, Sha256};

pub struct Bundle {
    out: PathBuf,
    compresses: bool,
    /// Rust expressions of type `Asset`.
    assets: Vec<String>,
    files: Vec<PathBuf>,
}

impl Bundle {
    pub fn new(out: &Path, compresses: bool) -> Result<Self> {
        fs::create_dir_all(out.join("assets"))?;
        Ok(Self { out: out.to_owned(), compresses, assets: Vec::new(), files: Vec::new() })
    }

    /// Adds a file and returns its URL.
    pub fn add(&mut self, name: &str, contents: &[u8]) -> Result<String> {
        let (name, asset) = self.store(name, contents)?;
        if !self.assets.contains(&asset) {
            self.assets.push(asset);
        }
        Ok(format!("/assets/{name}"))
    }

    /// Adds the two pages. They link to every other file by hash, so their own hash names the build.
    pub fn finish(mut self, pages: [String; 2]) -> Result<()> {
        let build = hash(pages.concat().as_bytes());
        let [play, studio] = pages.map(|page| page.replace("{{build}}", &build));
        let (_, play) = self.store("play.html", play.as_bytes())?;
        let (_, studio) = self.store("studio.html", studio.as_bytes())?;
        let table = format!(
            "pub const BUILD: &str = {build:?};\n\
             static PLAY_PAGE: Asset = {play};\n\
             static STUDIO_PAGE: Asset = {studio};\n\
             static ASSETS: &[Asset] = &[{}];\n",
            self.assets.join(", ")
        );
        fs::write(self.out.join("assets.rs"), table)?;
        self.remove_earlier_builds()
    }

    /// Returns the file's hashed name and its entry in the table.
    fn store(&mut self, name: &str, contents: &[u8]) -> Result<(String, String)> {
        let (stem, extension) = name.rsplit_once('.').context("an asset needs an extension")?;
        let name = format!("{stem}-{}.{extension}", hash(contents));
        let plain = self.embed(&name, || Ok(contents.to_vec()))?;
        let mut encodings = Vec::new();
        if self.compresses {
            let brotli = self.embed(&format!("{name}.br"), || brotli(contents))?;
            let gzip = self.embed(&format!("{name}.gz"), || gzip(contents))?;
            encodings = vec![format!("(\"br\", {brotli})"), format!("(\"gzip\", {gzip})")];
        }
        let encodings = encodings.join(", ");
        let asset = format!("Asset {{ name: {name:?}, plain: {plain}, encoded: &[{encodings}] }}");
        Ok((name, asset))
    }

    /// A name stands for its contents, so a file left by an earlier build is not made again.
    fn embed(&mut self, name: &str, make: impl Fn() -> io::Result<Vec<u8>>) -> Result<String> {
        let file = self.out.join("assets").join(name);
        if !file.exists() {
            let unfinished = self.out.join("unfinished");
            fs::write(&unfinished, make()?)?;
            fs::rename(unfinished, &file)?;
        }
        self.files.push(file);
        Ok(format!("include_bytes!(concat!(env!(\"OUT_DIR\"), \"/assets/{name}\"))"))
    }

    fn remove_earlier_builds(&self) -> Result<()> {
        for entry in fs::read_dir(self.out.join("assets"))? {
            let file = entry?.path();
            if !self.files.contains(&file) {
                fs::remove_file(file)?;
            }
        }
        Ok(())
    }
}

fn hash(contents: &[u8]) -> String {
    hex::encode(&Sha256::digest(contents)[..8])
}

fn brotli(mut contents: &[u8]) -> io::Result<Vec<u8>> {
    let mut compressed = Vec::new();
    let best = BrotliEncoderParams { quality: 11, lgwin: 22, ..BrotliEncoderParams::default() };
    brotli::BrotliCompress(&mut contents, &mut compressed, &best)?;
    Ok(compressed)
}

fn gzip(contents: &[u8]) -> io::Result<Vec<u8>> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
    encoder.write_all(contents)?;
    encoder.finish()
}
