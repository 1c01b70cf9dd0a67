//! Long games of every registered game give the same digests in wasm, under Node, as natively.

use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use turnstone_parity::{Script, transcript};
use turnstone_shared::games;

const TARGET: &str = "wasm32-unknown-unknown";
const PROFILE: &str = "client-dev";
/// Shared out among a game's levels.
const ACTIONS_PER_GAME: usize = 3_000;

type Fallible<T> = Result<T, Box<dyn Error>>;

#[test]
fn wasm_plays_every_game_as_native_code_does() -> Fallible<()> {
    let mut scripts = Vec::new();
    for game in games::all() {
        scripts.extend(scripts_of(game.info().id)?);
    }
    let native = transcript(&scripts)?;
    let wasm = transcript_in_wasm(&scripts)?;
    for (number, (native, wasm)) in (1..).zip(native.lines().zip(wasm.lines())) {
        assert_eq!(wasm, native, "action {number}");
    }
    assert_eq!(wasm.lines().count(), native.lines().count());
    assert!(native.lines().count() >= games::all().count() * ACTIONS_PER_GAME);
    Ok(())
}

fn package() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn scripts_of(game: &str) -> Fallible<Vec<Script>> {
    let folder = fs::read_dir(package().join("../../levels").join(game))?;
    let mut paths = folder.map(|entry| Ok(entry?.path())).collect::<Fallible<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|it| it == "json"));
    paths.sort();
    let script = |path: &PathBuf| {
        let proof = fs::read_to_string(path.with_extension("proof.jsonl")).unwrap_or_default();
        Ok(Script {
            name: path.file_stem().unwrap_or_default().display().to_string(),
            level: fs::read_to_string(path)?,
            proof: proof.lines().map(serde_json::from_str).collect::<Result<_, _>>()?,
            length: ACTIONS_PER_GAME.div_ceil(paths.len()),
        })
    };
    paths.iter().map(script).collect()
}

fn transcript_in_wasm(scripts: &[Script]) -> Fallible<String> {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("parity");
    output(
        Command::new(env!("CARGO"))
            .current_dir(package())
            .args(["build", "--locked", "--lib", "--target", TARGET, "--profile", PROFILE])
            .env("CARGO_TARGET_DIR", &folder)
            .env("CARGO_BUILD_BUILD_DIR", &folder)
            // Flags for the native build mean nothing to this one.
            .env("CARGO_ENCODED_RUSTFLAGS", ""),
    )?;
    let input = folder.join("scripts.json");
    fs::write(&input, serde_json::to_vec(scripts)?)?;
    let module = folder.join(TARGET).join(PROFILE).join("turnstone_parity.wasm");
    output(Command::new("node").args([package().join("run.mjs"), module, input]))
}

fn output(command: &mut Command) -> Fallible<String> {
    let program = command.get_program().display().to_string();
    let output = command.output().map_err(|error| format!("cannot run {program}: {error}"))?;
    assert!(output.status.success(), "{program}: {}", String::from_utf8_lossy(&output.stderr));
    Ok(String::from_utf8(output.stdout)?)
}
