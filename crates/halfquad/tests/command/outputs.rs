//! Files that the command writes, and files that it must leave alone.

use std::fs;
use std::io::Read;
use std::process::Stdio;

use crate::folder::{Folder, assert_says, houses};

#[test]
fn no_output_overwrites_an_input_or_another_output() {
    let folder = Folder::new();
    folder.run("fit d.csv -o m.json");
    fs::hard_link(folder.path("d.csv"), folder.path("hard.csv")).unwrap();
    let before = [folder.read("d.csv"), folder.read("m.json")];
    for line in [
        "fit d.csv -o d.csv",
        "fit d.csv --rows ./d.csv",
        "fit d.csv --report hard.csv",
        "fit d.csv -o new --rows ./new",
        "fit d.csv --json --rows -",
        "predict m.json d.csv -o d.csv",
        "predict m.json d.csv -o m.json",
        "evaluate d.csv -o d.csv",
        "compare d.csv --diagram d.csv",
    ] {
        folder.refuses(2, line, &["would overwrite"]);
    }
    let redirected =
        folder.command("fit - -o d.csv").stdin(fs::File::open(folder.path("d.csv")).unwrap()).output();
    assert_eq!(redirected.unwrap().status.code(), Some(2));
    assert_eq!([folder.read("d.csv"), folder.read("m.json")], before);
}

#[test]
fn a_failure_leaves_the_old_file_and_nothing_else() {
    let folder = Folder::new();
    folder.run("fit d.csv -o m.json");
    folder.write("late-fault.csv", houses(70_000, 1) + "h0,broken,Oslo,1\n");
    folder.write("old.csv", "precious");
    folder.refuses(1, "predict m.json late-fault.csv -o old.csv", &["row 70001"]);
    folder.refuses(1, "fit d.csv -o old.csv --rows nowhere/rows.csv", &["cannot write nowhere/rows.csv"]);
    assert_eq!(folder.read("old.csv"), "precious");
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 4);
}

#[cfg(unix)]
#[test]
fn links_are_followed_and_permissions_are_ordinary() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = Folder::new();
    let mode = |name: &str| fs::metadata(folder.path(name)).unwrap().permissions().mode() & 0o777;
    symlink("d.csv", folder.path("to-data")).unwrap();
    folder.refuses(2, "fit d.csv -o to-data", &["would overwrite"]);

    symlink("m.json", folder.path("latest")).unwrap();
    folder.refuses(2, "fit d.csv -o latest --rows m.json", &["would overwrite"]);
    folder.run("fit d.csv -o latest");
    assert!(folder.path("latest").is_symlink());
    assert_eq!(mode("m.json"), mode("d.csv"));
    fs::set_permissions(folder.path("m.json"), fs::Permissions::from_mode(0o600)).unwrap();
    folder.run("fit d.csv -o latest");
    assert_eq!(mode("m.json"), 0o600);
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let folder = Folder::new();
    folder.run("fit d.csv -o m.json");
    folder.write("long.csv", houses(20_000, 1));
    let mut child = folder
        .command("predict m.json long.csv")
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let ended = child.wait_with_output().unwrap();
    assert!(ended.status.success() && ended.stderr.is_empty(), "{ended:?}");
}

#[test]
fn names_stay_text_in_the_report_and_the_terminal() {
    let folder = Folder::new();
    let table =
        houses(60, 0).replace("price", "<script>p</script>").replace("Bergen", "<img src=x>\u{1b}[2J");
    folder.write("t.csv", table);
    assert!(!folder.run("fit t.csv --report r.html").contains('\u{1b}'));
    let page = folder.read("r.html");
    assert!(!page.contains("<script") && !page.contains("<img"));
    assert_says(
        &page,
        &["&lt;script&gt;p", "Actual against fitted", "Q-Q", "against leverage", "The loss", "Worst rows"],
    );
}

#[test]
fn a_report_draws_the_curve_of_one_input_and_stays_small() {
    let folder = Folder::new();
    folder.write("long.csv", houses(30_000, 1));
    folder.run("fit long.csv --features size --loss huber --report r.html");
    let page = folder.read("r.html");
    assert!(page.contains("The fitted curve") && page.len() < 1_000_000, "{} bytes", page.len());
}
