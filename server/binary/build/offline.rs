//! What lets a browser install the site and open it without a network.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

use crate::bundle::Bundle;
use crate::{fill, read};

/// Adds the manifest and its icons, and returns the URL of the icon for iOS, which a page links to.
pub fn add_manifest(bundle: &mut Bundle, client: &Path) -> Result<String> {
    let folder = client.join("offline");
    let mut add_icon = |name: &str| -> Result<String> {
        let file = folder.join(format!("icons/{name}.png"));
        let image = fs::read(&file).with_context(|| format!("reading {}", file.display()))?;
        Ok(bundle.add(&format!("icon-{name}"), "png", image))
    };
    let touch = add_icon("180")?;
    let icons = [
        ("{{icon-192}}", add_icon("192")?),
        ("{{icon-512}}", add_icon("512")?),
        ("{{icon-maskable}}", add_icon("maskable")?),
    ];
    let manifest = fill(&read(&folder.join("manifest.webmanifest"))?, &icons);
    bundle.add_fixed("manifest", "webmanifest", manifest);
    Ok(touch)
}

/// Adds the page's script, and returns its URL. `worker` links to the module that has the rules.
pub fn add_script(bundle: &mut Bundle, client: &Path, worker: &[(&str, String)]) -> Result<String> {
    Ok(bundle.add("offline", "js", fill(&read(&client.join("offline/page.js"))?, worker)))
}

/// Comes last, since it lists the bundle's files. The studio and replays need the network, so the
/// files of the studio and of GIFs are left out.
pub fn add_service_worker(bundle: &mut Bundle, client: &Path) -> Result<()> {
    let kept =
        bundle.names().filter(|name| !name.starts_with("studio") && !name.starts_with("gif"));
    let files = [("{{files}}", kept.collect::<Vec<_>>().join(" "))];
    let script = fill(&read(&client.join("offline/service-worker.js"))?, &files);
    bundle.add_fixed("service-worker", "js", script);
    Ok(())
}
