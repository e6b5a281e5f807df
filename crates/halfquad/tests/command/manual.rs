//! The manual's commands work as written, and its links lead somewhere.
#![cfg(unix)]

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::benchmarks::benchmark;
use crate::folder::{Folder, column, repository};

/// Each page's path and text.
fn pages() -> Vec<(PathBuf, String)> {
    let docs = fs::read_dir(repository().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = docs.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    let pages = pages.chain([repository().join("README.md")]);
    pages.map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
}

/// The code blocks in one language.
fn blocks<'a>(text: &'a str, language: &'a str) -> impl Iterator<Item = &'a str> {
    text.split("```").skip(1).step_by(2).filter_map(move |block| block.strip_prefix(language))
}

fn run_in_shell(folder: &Folder, script: &str) {
    let programs = Path::new(env!("CARGO_BIN_EXE_halfquad")).parent().unwrap();
    let mut shell = Command::new("/bin/sh");
    let run =
        shell.args(["-ec", script]).env("PATH", programs).current_dir(folder.path("")).output().unwrap();
    assert!(run.status.success(), "{script}\n{}", String::from_utf8_lossy(&run.stderr));
}

#[test]
fn shell_examples_run() {
    let mut count = 0;
    for (_, text) in pages() {
        let folder = Folder::new();
        std::os::unix::fs::symlink(repository().join("data"), folder.path("data")).unwrap();
        for script in blocks(&text, "sh\n") {
            let script = script.replace("cargo run --release -p halfquad --", "halfquad");
            run_in_shell(&folder, &script.replace("cargo test --workspace", ""));
            count += 1;
        }
    }
    assert!(count > 0, "no example was found");
}

#[test]
#[ignore = "needs the benchmark files in HALFQUAD_DATA"]
fn the_sensor_example_runs() {
    let (folder, page) = (Folder::new(), fs::read_to_string(repository().join("docs/choosing.md")).unwrap());
    folder.write("AirQualityUCI.csv", benchmark("AirQualityUCI.csv"));
    blocks(&page, "text\n").for_each(|script| run_in_shell(&folder, script));
    assert_eq!(column(&folder.read("calibrated.csv"), "upper").len(), 9357);
}

#[test]
fn links_lead_to_files_and_headings() {
    let anchor = |heading: &str| heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
    for (page, text) in pages() {
        for link in text.split("](").skip(1).map(|rest| rest.split_once(')').unwrap().0) {
            let (file, wanted) = link.split_once('#').unwrap_or((link, ""));
            let file = if file.is_empty() { page.clone() } else { page.parent().unwrap().join(file) };
            let target = fs::read_to_string(file).unwrap_or_else(|error| panic!("{page:?}: {link}: {error}"));
            let mut headings = target.lines().filter(|line| line.starts_with('#'));
            let is_there = wanted.is_empty() || headings.any(|line| anchor(line).replace('`', "") == wanted);
            assert!(is_there, "{page:?}: {link}");
        }
    }
}
