//! End-to-end tests of `serve`, `run --host` and `run --join`.

mod support;

use std::fs;

use support::{ChildProcess, build_tools_command, send_get_request};

#[test]
fn host_and_guest_scripts_end_in_same_state() {
    let directory = tempfile::tempdir().unwrap();
    let (_relay, address) = ChildProcess::spawn_server(directory.path(), "");
    assert!(address.starts_with("http://127.0.0.1:"), "{address}");
    let spawn_client = |args: String| {
        ChildProcess::spawn(&mut build_tools_command(directory.path(), &format!("run --script - {args}")))
    };
    let mut host = spawn_client(format!("hangman --set players=2 --host {address}"));
    let link = host.read_link();

    let error = spawn_client(format!("snake --join {link}")).wait_for_result().unwrap_err();
    assert!(error.contains("another cart or revision: 'hangman'"), "{error}");

    let mut guest = spawn_client(format!("--join {link}"));
    host.write_script("tap a\ntype ox\ntap a\nwait 116\n");
    guest.write_script("wait 80\ntype x\ntap a\nwait 38\n");
    let host = host.wait_for_result().unwrap();
    let guest = guest.wait_for_result().unwrap();
    assert_eq!((&host["tick"], &host["state"]["shown"]), (&120.into(), &"_X".into()));
    assert_eq!(host, guest);
}

#[test]
fn invalid_link_or_unreachable_relay_reports_error() {
    let directory = tempfile::tempdir().unwrap();
    let (relay, address) = ChildProcess::spawn_server(directory.path(), "");
    let assert_failure = |args: String, expected_stderr: &str| {
        let stderr = ChildProcess::spawn(&mut build_tools_command(directory.path(), &format!("run {args}")))
            .wait_for_result()
            .unwrap_err();
        assert!(stderr.contains(expected_stderr), "{args}: {stderr}");
    };
    assert_failure(format!("--join {address}?join=BCDF-GHJK"), "no match has that code");
    assert_failure(format!("--join {address}"), "is not a link to a match");
    assert_failure(format!("--host {address}"), "a match needs a cart");
    fs::write(directory.path().join("big.txt"), (0..60_000).map(generate_word).collect::<String>()).unwrap();
    assert_failure(format!("hangman --file big.txt --host {address}"), "at most 256 KB");
    assert_failure(format!("snake --host {address}elsewhere/"), "cannot reach the relay");
    drop(relay);
}

fn generate_word(number: u32) -> String {
    (0..5).map(|digit_index| char::from(b'a' + (number / 26_u32.pow(digit_index) % 26) as u8)).chain(['\n']).collect()
}

#[test]
fn serve_returns_only_files_inside_site_directory() {
    let directory = tempfile::tempdir().unwrap();
    fs::create_dir(directory.path().join("site")).unwrap();
    for (name, text) in
        [("site/index.html", "page"), ("site/a b.js", "code"), ("site/.env", "private"), ("notes", "private")]
    {
        fs::write(directory.path().join(name), text).unwrap();
    }
    #[cfg(unix)]
    std::os::unix::fs::symlink("../notes", directory.path().join("site/link")).unwrap();
    let (_server, address) = ChildProcess::spawn_server(directory.path(), "--site site");
    assert!(
        send_get_request(&address, "/?join=BCDF-GHJK").ends_with("page")
            && send_get_request(&address, "/a%20b.js").ends_with("code")
    );
    for path in ["/../notes", "/%2e%2e/notes", "/..%2fnotes", "/..%5cnotes", "/.env", "/link", "/%00"] {
        assert!(send_get_request(&address, path).starts_with("HTTP/1.1 404"), "{path}");
    }
    let stderr = ChildProcess::spawn(&mut build_tools_command(directory.path(), "serve --site nowhere"))
        .wait_for_result()
        .unwrap_err();
    assert!(stderr.contains("it has no index.html"), "{stderr}");
}
