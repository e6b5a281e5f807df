use std::io::{Cursor, Read, Write};
use std::net::TcpListener;
use std::path::Path;
use std::time::Duration;

use datasets::{DownloadSettings, Home, Loader};
use zip::{ZipWriter, write::SimpleFileOptions};

use crate::server::{Reply, ok, response, serve};
use crate::{TINY_FILE, tiny};

const SHORT: Duration = Duration::from_millis(300);

fn settings() -> DownloadSettings {
    DownloadSettings { most_bytes: 2000, use_proxy: false, ..DownloadSettings::default() }
}

fn files_in(folder: &Path) -> Vec<String> {
    folder.read_dir().unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
}

fn zipped(name: &str, content: &str) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    archive.start_file(name, SimpleFileOptions::default()).unwrap();
    archive.write_all(content.as_bytes()).unwrap();
    archive.finish().unwrap().into_inner()
}

#[track_caller]
fn assert_refused(home: Home, settings: DownloadSettings, reason: &str) {
    let cache = tempfile::tempdir().unwrap();
    let error = Loader::new().cache(cache.path()).download(settings).load(&tiny(home)).unwrap_err();
    let message = error.to_string();
    assert!(error.is_unavailable() && message.contains(reason) && message.contains("127.0.0.1"), "{message}");
    assert!(files_in(cache.path()).is_empty());
}

#[test]
fn a_download_is_cached_whether_direct_redirected_or_zipped() {
    let redirect = Reply::Send(response("302 Found\r\nLocation: /moved.csv", 0, ""));
    for home in [
        Home::Web(serve([ok(TINY_FILE)])),
        Home::Web(serve([redirect, ok(TINY_FILE)])),
        Home::Zip(serve([ok(zipped("tiny.csv", TINY_FILE))])),
    ] {
        let parent = tempfile::tempdir().unwrap();
        let cache = parent.path().join("new/cache");
        let data = Loader::new().cache(&cache).download(settings()).load(&tiny(home)).unwrap();
        assert_eq!(data.targets, [10.0, 20.0, 35.0]);
        assert_eq!(files_in(&cache), ["tiny.csv"]);
        assert_eq!(Loader::new().cache(&cache).load(&tiny(home)).unwrap(), data);
    }
}

#[test]
fn bad_answers_are_refused_and_leave_nothing_behind() {
    // Without its last digit the file still parses and has the right shape.
    let cut = &TINY_FILE[..TINY_FILE.len() - 2];
    for (reply, reason) in [
        (Reply::Send(response("200 OK", TINY_FILE.len(), cut)), "broke off"),
        (Reply::Send(format!("HTTP/1.0 200 OK\r\n\r\n{cut}").into()), "not the published ones"),
        (ok("\n<!DOCTYPE html><title>Sign in</title>"), "a web page"),
        (Reply::Send(response("404 Not Found", 0, "")), "404"),
        (ok(TINY_FILE.repeat(100)), "larger than 2000 bytes"),
    ] {
        assert_refused(Home::Web(serve([reply])), settings(), reason);
    }
    for (archive, reason) in [
        (zipped("other.csv", TINY_FILE), "not found"),
        (zipped("tiny.csv", &"0".repeat(50_000)), "larger than"),
    ] {
        assert_refused(Home::Zip(serve([ok(archive)])), settings(), reason);
    }
    let circle = std::iter::repeat_with(|| Reply::Send(response("302 Found\r\nLocation: /tiny.csv", 0, "")));
    assert_refused(Home::Web(serve(circle)), settings(), "redirects");
}

#[test]
fn a_stall_and_a_trickle_time_out() {
    let start = || response("200 OK", 1900, "id,");
    let stalled = Home::Web(serve([Reply::Stall(start())]));
    assert_refused(stalled, DownloadSettings { stall: SHORT, ..settings() }, "timeout");
    let trickling = Home::Web(serve([Reply::Trickle(start())]));
    assert_refused(trickling, DownloadSettings { total: SHORT, ..settings() }, "timeout");
}

#[test]
fn an_https_address_starts_a_tls_handshake() {
    const HANDSHAKE_RECORD: u8 = 22;
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("https://{}/tiny.csv", listener.local_addr().unwrap()).leak();
    assert_refused(Home::Web(address), DownloadSettings { stall: SHORT, ..settings() }, "timeout");
    let mut first_byte = [0];
    listener.accept().unwrap().0.read_exact(&mut first_byte).unwrap();
    assert_eq!(first_byte, [HANDSHAKE_RECORD]);
}

#[test]
fn a_silent_host_is_waited_for_once() {
    let benchmark = tiny(Home::Web(serve([Reply::Stall(Vec::new()), ok(TINY_FILE)])));
    let loader = Loader::new().download(DownloadSettings { stall: SHORT, ..settings() });
    assert!(loader.load(&benchmark).unwrap_err().to_string().contains("timeout"));
    assert!(loader.load(&benchmark).unwrap_err().to_string().contains("did not answer earlier"));
}

#[test]
fn a_damaged_file_is_replaced_in_the_cache_but_never_in_the_users_folder() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("tiny.csv");
    std::fs::write(&path, &TINY_FILE[..30]).unwrap();
    let benchmark = tiny(Home::Web(serve([ok(TINY_FILE)])));

    let error = Loader::new().folder(folder.path()).download(settings()).load(&benchmark).unwrap_err();
    assert!(!error.is_unavailable());
    assert_eq!(std::fs::read_to_string(&path).unwrap(), TINY_FILE[..30]);

    Loader::new().cache(folder.path()).download(settings()).load(&benchmark).unwrap();
    assert_eq!(std::fs::read_to_string(&path).unwrap(), TINY_FILE);
}
