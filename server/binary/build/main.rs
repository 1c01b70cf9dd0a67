//! Builds the browser client and bundles it for the server to embed, so that one `cargo build`
//! makes the whole product.

mod bundle;
mod offline;
mod split;
mod terminal;
mod wasm;

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, bail};

use crate::bundle::Bundle;
use crate::wasm::Exports;

const NOT_BUILT: &str = "<!doctype html><html lang=\"en\"><meta charset=\"utf-8\">\
    {{card}}<p>This server was built without its client. \
    Build it again without <code>TURNSTONE_CLIENT=skip</code>.</p></html>";

/// Starts the editor's worker. It listens at once, since a job that arrived while the module was
/// loading would be lost.
const WORKER_BOOT: &str = "import init, { work } from \"{{worker-js}}\";\n\
    const ready = init({ module_or_path: \"{{worker-wasm}}\" });\n\
    onmessage = (event) => ready.then(() => work(event.data)).catch((error) => reportError(error));\n";

/// How much work goes into the client, as `TURNSTONE_CLIENT` says.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Effort {
    Release,
    Dev,
    Skip,
}

impl Effort {
    fn from_env() -> Result<Self> {
        println!("cargo::rerun-if-env-changed=TURNSTONE_CLIENT");
        match env::var("TURNSTONE_CLIENT").unwrap_or_default().as_str() {
            "" | "release" => Ok(Self::Release),
            "dev" => Ok(Self::Dev),
            "skip" => Ok(Self::Skip),
            other => bail!("TURNSTONE_CLIENT is `{other}`; it may be `release`, `dev` or `skip`"),
        }
    }
}

fn main() -> Result<()> {
    let root =
        Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).context("no workspace folder")?;
    let out = PathBuf::from(env::var_os("OUT_DIR").context("cargo did not set OUT_DIR")?);

    let effort = Effort::from_env()?;
    let mut bundle = Bundle::default();
    let page = if effort == Effort::Skip {
        NOT_BUILT.to_owned()
    } else {
        let page = add_client(&mut bundle, root, &out, effort)?;
        offline::add_service_worker(&mut bundle, &root.join("client"))?;
        page
    };
    let codings = if effort == Effort::Release { bundle::CODINGS } else { &[] };
    bundle.write(&out, &page, codings)
}

/// Adds the client's files to the bundle, and returns the page that links to them.
fn add_client(bundle: &mut Bundle, root: &Path, out: &Path, effort: Effort) -> Result<String> {
    watch(root, &["client", "shared", "worker", "Cargo.toml", "Cargo.lock"]);
    // OUT_DIR is <target>/<profile>/build/<package>/out. Every profile shares one client.
    let target =
        out.ancestors().nth(4).context("OUT_DIR is not in a target folder")?.join("client");
    let built = if effort == Effort::Release {
        wasm::build(root, &target, "client", "turnstone-client/split")?
    } else {
        wasm::build(root, &target, "client-dev", "")?
    };
    let worker = wasm::bind(&built.join("turnstone_worker.wasm"), Exports::Bound)?;

    let client = root.join("client");
    let worker = [
        ("{{worker-wasm}}", bundle.add("worker", "wasm", worker.wasm)),
        ("{{worker-js}}", bundle.add("worker", "js", worker.js)),
    ];
    let mut links = vec![
        ("{{css}}", bundle.add("style", "css", stylesheet(&client.join("style"))?)),
        ("{{icon}}", bundle.add("icon", "svg", read(&client.join("icon.svg"))?)),
        ("{{scenery}}", add_scenery(bundle, &client.join("scenery"))?),
        ("{{snapshots}}", bundle.add("gif-snapshots", "js", read(&client.join("snapshots.js"))?)),
        ("{{worker}}", bundle.add("worker-boot", "js", fill(WORKER_BOOT, &worker))),
        ("{{offline}}", offline::add_script(bundle, &client, &worker)?),
        ("{{touch-icon}}", offline::add_manifest(bundle, &client)?),
    ];
    links.extend(add_module(bundle, &built.join("turnstone_client.wasm"), effort)?);
    let boot = bundle.add("boot", "js", fill(&read(&client.join("boot.js"))?, &links));
    Ok(fill(&read(&client.join("index.html"))?, &links).replace("{{boot}}", &boot))
}

/// Adds the client's own module and scripts, and returns the page's links to them.
fn add_module(
    bundle: &mut Bundle,
    compiled: &Path,
    effort: Effort,
) -> Result<[(&'static str, String); 3]> {
    let (wasm, scripts) = if effort == Effort::Release {
        let split::Split { main, loader } = split::add_parts(bundle, compiled)?;
        (main.wasm, bundle.add_linked([("client", &main.js), ("parts", &loader)]).to_vec())
    } else {
        let whole = wasm::bind(compiled, Exports::Bound)?;
        (whole.wasm, vec![bundle.add("client", "js", whole.js)])
    };
    let preload = |url: &String| format!("<link rel=\"modulepreload\" href=\"{url}\">");
    Ok([
        ("{{wasm}}", bundle.add("client", "wasm", wasm)),
        ("{{js}}", scripts[0].clone()),
        ("{{preloads}}", scripts.iter().map(preload).collect()),
    ])
}

fn fill(template: &str, links: &[(&str, String)]) -> String {
    links
        .iter()
        .fold(template.to_owned(), |page, (placeholder, url)| page.replace(placeholder, url))
}

/// Returns the addresses of the settings' art, which a page fetches only when a board needs it.
fn add_scenery(bundle: &mut Bundle, folder: &Path) -> Result<String> {
    let mut urls = Vec::new();
    for entry in fs::read_dir(folder).with_context(|| format!("listing {}", folder.display()))? {
        let file = entry?.path();
        if let Some(setting) = file.file_name().and_then(|it| it.to_str()?.strip_suffix(".svg")) {
            urls.push(bundle.add(&format!("scenery-{setting}"), "svg", read(&file)?));
        }
    }
    urls.sort();
    Ok(urls.join(" "))
}

/// Joins the style files: the design tokens first, then the rest by name.
fn stylesheet(folder: &Path) -> Result<String> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).with_context(|| format!("listing {}", folder.display()))? {
        files.push(entry?.path());
    }
    files.retain(|file| file.extension().is_some_and(|extension| extension == "css"));
    files.sort_by_key(|file| (!file.ends_with("tokens.css"), file.clone()));
    Ok(files.iter().map(|file| Ok(compact(&read(file)?))).collect::<Result<Vec<_>>>()?.join("\n"))
}

/// Leaves out a sheet's comments and layout, which are a sixth of it even once it is compressed.
fn compact(sheet: &str) -> String {
    let code = sheet.split("*/").map(|part| part.split_once("/*").map_or(part, |(code, _)| code));
    code.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ")
}

fn read(file: &Path) -> Result<String> {
    fs::read_to_string(file).with_context(|| format!("reading {}", file.display()))
}

fn watch(root: &Path, paths: &[&str]) {
    for path in paths {
        println!("cargo::rerun-if-changed={}", root.join(path).display());
    }
}
