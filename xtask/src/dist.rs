//! `cargo xtask dist`: the command and its manual in one archive.

use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

const MANUAL: [&str; 4] = ["command.md", "input-files.md", "limits.md", "model-file.md"];

/// Builds the archive, and returns its path.
pub(crate) fn archive() -> Result<PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().context("xtask lies in the workspace")?;
    let name = format!("halfquad-{}-{ARCH}-{OS}", env!("CARGO_PKG_VERSION"));
    let (dist, staging) = (root.join("target/dist"), root.join("target/dist-staging"));
    let folder = staging.join(&name);
    fs::create_dir_all(folder.join("docs"))?;
    fs::create_dir_all(&dist)?;

    // `install` finds the binary wherever the user's configuration makes cargo build it.
    let install = ["install", "--path", "crates/halfquad", "--locked", "--force", "--no-track", "--root"];
    run(crate::cargo().current_dir(root).args(install).arg(&staging))?;
    let binary = format!("halfquad{EXE_SUFFIX}");
    fs::rename(staging.join("bin").join(&binary), folder.join(&binary))?;
    for page in MANUAL {
        fs::copy(root.join("docs").join(page), folder.join("docs").join(page))?;
    }

    let archive = dist.join(format!("{name}.tar.gz"));
    run(Command::new("tar").arg("-czf").arg(&archive).arg("-C").arg(&staging).arg(&name))?;
    fs::remove_dir_all(&staging)?;
    Ok(archive)
}

fn run(command: &mut Command) -> Result<()> {
    let program = command.get_program().display().to_string();
    let status = command.status().with_context(|| format!("cannot start {program}"))?;
    ensure!(status.success(), "{program} failed");
    Ok(())
}
