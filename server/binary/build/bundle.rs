//! Names files by their contents, compresses them, and writes the table that `lib.rs`
//! includes.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Write as _};
use std::path::Path;

use anyhow::Result;
use brotli::enc::BrotliEncoderParams;
use flate2::Compression;
use flate2::write::GzEncoder;
use rayon::prelude::*;
use sha2::{Digest, Sha256};

/// A way to compress a file.
pub struct Coding {
    /// As `Content-Encoding` spells it.
    name: &'static str,
    compress: fn(&[u8]) -> io::Result<Vec<u8>>,
}

/// The smaller first, since the server sends the first that a browser accepts.
pub const CODINGS: &[Coding] =
    &[Coding { name: "br", compress: brotli }, Coding { name: "gzip", compress: gzip }];

#[derive(Default)]
pub struct Bundle {
    /// By a name that holds a hash of the contents.
    files: BTreeMap<String, Vec<u8>>,
    /// The stem, extension and text of each file whose URL stays the same from build to build.
    fixed: Vec<(&'static str, &'static str, String)>,
}

impl Bundle {
    /// Adds a file and returns its URL.
    pub fn add(&mut self, stem: &str, extension: &str, contents: impl Into<Vec<u8>>) -> String {
        let contents = contents.into();
        let name = hashed_name(stem, extension, &contents);
        let url = format!("/assets/{name}");
        self.files.insert(name, contents);
        url
    }

    /// Adds `/STEM.EXTENSION`, in which `{{build}}` becomes the build's name.
    pub fn add_fixed(&mut self, stem: &'static str, extension: &'static str, text: String) {
        self.fixed.push((stem, extension, text));
    }

    /// Of the files so far, each of which is under `/assets/`.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.files.keys().map(String::as_str)
    }

    /// Adds scripts that import each other as `./STEM.js`, and returns their URLs. None can be named
    /// before the others, so one hash names them all.
    pub fn add_linked<const N: usize>(&mut self, scripts: [(&str, &str); N]) -> [String; N] {
        let whole = scripts.map(|(_, script)| script).concat();
        let name = |stem| hashed_name(stem, "js", whole.as_bytes());
        scripts.map(|(stem, script)| {
            let linked = scripts.iter().fold(script.to_owned(), |script, (other, _)| {
                script.replace(
                    &format!("from \"./{other}.js\""),
                    &format!("from \"./{}\"", name(other)),
                )
            });
            self.files.insert(name(stem), linked.into_bytes());
            format!("/assets/{}", name(stem))
        })
    }

    /// Writes the files, the page that starts the client and their table into `out`.
    pub fn write(&self, out: &Path, page: &str, codings: &[Coding]) -> Result<()> {
        let folder = out.join("assets");
        fs::create_dir_all(&folder)?;
        self.remove_earlier_builds(&folder)?;

        // The page leads to every other file by hash, so its own hash names the build.
        let build = hash(page.as_bytes());
        let page = page.replace("{{build}}", &build);
        let assets = self.files.par_iter().map(|(name, file)| store(&folder, name, file, codings));
        let assets = assets.collect::<Result<Vec<_>>>()?.join(", ");
        let mut fixed = String::new();
        for (stem, extension, text) in &self.fixed {
            let text = text.replace("{{build}}", &build).into_bytes();
            let asset = store(&folder, &hashed_name(stem, extension, &text), &text, codings)?;
            fixed += &format!("(\"/{stem}.{extension}\", {asset}), ");
        }
        let table = format!(
            "Client {{ build: {build:?}, page: {page:?}, assets: &[{assets}], fixed: &[{fixed}] }}"
        );
        Ok(fs::write(out.join("client.rs"), table)?)
    }

    /// Keeps only this bundle's files and their compressed copies.
    fn remove_earlier_builds(&self, folder: &Path) -> Result<()> {
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            let found = entry.file_name().to_string_lossy().into_owned();
            if !self.files.keys().any(|name| found.starts_with(name)) {
                fs::remove_file(entry.path())?;
            }
        }
        Ok(())
    }
}

/// Writes a file and its compressed copies, and returns a Rust expression of type `Asset`.
fn store(folder: &Path, name: &str, contents: &[u8], codings: &[Coding]) -> Result<String> {
    let plain = embed(folder, name, || Ok(contents.to_vec()))?;
    let mut encoded = Vec::new();
    for Coding { name: coding, compress } in codings {
        let bytes = embed(folder, &format!("{name}.{coding}"), || compress(contents))?;
        encoded.push(format!("({coding:?}, {bytes})"));
    }
    let encoded = encoded.join(", ");
    // A build without the client has no asset, and would have no use for an import.
    Ok(format!(
        "turnstone_server::http::Asset {{ name: {name:?}, plain: {plain}, encoded: &[{encoded}] }}"
    ))
}

/// A name stands for its contents, so a file left by an earlier build is not made again.
fn embed(folder: &Path, name: &str, make: impl Fn() -> io::Result<Vec<u8>>) -> Result<String> {
    let file = folder.join(name);
    if !file.exists() {
        // An interrupted build must not leave half a file under that name.
        let unfinished = folder.join(format!("unfinished-{name}"));
        fs::write(&unfinished, make()?)?;
        fs::rename(unfinished, file)?;
    }
    Ok(format!("include_bytes!(concat!(env!(\"OUT_DIR\"), \"/assets/{name}\"))"))
}

fn hashed_name(stem: &str, extension: &str, contents: &[u8]) -> String {
    format!("{stem}-{}.{extension}", hash(contents))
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
