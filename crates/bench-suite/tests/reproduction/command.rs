//! The command, as a user without the data or with a damaged file meets it.

use std::fs;
use std::net::TcpListener;
use std::path::Path;
use std::process::Command;

use tempfile::tempdir;

/// Runs it with `home` as the only place for a cache, and with every download sent to a proxy that hangs up.
fn reproduce(home: &Path, arguments: &[&str]) -> (Option<i32>, String) {
    let proxy = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}", proxy.local_addr().unwrap());
    std::thread::spawn(move || proxy.incoming().for_each(drop));
    let output = Command::new(env!("CARGO_BIN_EXE_reproduce"))
        .env_clear()
        .envs([("ALL_PROXY", address.as_ref()), ("HOME", home.as_os_str())])
        .current_dir(home)
        .args(["--quick", "--out", "report"])
        .args(arguments)
        .output()
        .unwrap();
    (output.status.code(), String::from_utf8(output.stderr).unwrap())
}

#[test]
fn when_downloads_fail_it_lists_the_remedy_and_succeeds() {
    let home = tempdir().unwrap();
    let (status, messages) = reproduce(home.path(), &["--only", "acelm-benchmarks,acelm-statistics"]);
    assert_eq!((status, messages.matches("Skipped:").count()), (Some(0), 10), "{messages}");
    let page = fs::read_to_string(home.path().join("report/index.html")).unwrap();
    for text in [page, messages] {
        assert!(text.contains("servo.data") && text.contains("--data"));
    }
}

#[test]
fn a_damaged_file_or_a_wrong_name_is_an_error_that_names_it() {
    let home = tempdir().unwrap();
    fs::write(home.path().join("housing.data"), "1 2 3\n4 5 6\n").unwrap();
    for (arguments, expected, named) in [
        (["--data", ".", "--only", "acelm-algorithm"], 1, "housing.data"),
        (["--data", "nowhere", "--only", "acelm-loss"], 1, "nowhere"),
        (["--data", ".", "--only", "table-99"], 2, "acelm-synthetic"),
    ] {
        let (status, messages) = reproduce(home.path(), &arguments);
        assert!(status == Some(expected) && messages.contains(named), "{messages}");
    }
}
