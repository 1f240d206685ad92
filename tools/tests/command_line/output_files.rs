//! Tests of the files that commands write. A command may overwrite its own earlier output, but no other file.

use std::fs;

use super::{SNAKE_SCRIPT, TOOLS_EXECUTABLE, TestDirectory};

#[test]
fn web_rejects_output_directory_with_conflicting_file() {
    let manifest = "[package]\nname = 'game'\nedition = '2024'\n[[bin]]\nname = 'game'\npath = 'main.rs'\n";
    let directory = TestDirectory::with_files(&[("Cargo.toml", manifest), ("main.rs", "")]);
    for name in ["index.html", "offline.js"] {
        let out = format!("{name}.d");
        fs::create_dir(directory.0.path().join(&out)).unwrap();
        fs::write(directory.0.path().join(&out).join(name), "mine").unwrap();
        // `TestDirectory` overrides `HOME`, but Cargo needs the real one.
        let output = std::process::Command::new(TOOLS_EXECUTABLE)
            .current_dir(&directory.0)
            .args(["web", "--out", &out])
            .output();
        let stderr = String::from_utf8(output.unwrap().stderr).unwrap();
        assert!(stderr.contains(&format!("{name}: the site would replace this file")), "{stderr}");
        assert_eq!(
            (directory.list_file_names(&out), directory.read_file(&format!("{out}/{name}"))),
            (vec![name.into()], b"mine".into())
        );
    }
}

#[test]
fn dump_rejects_output_path_that_is_an_input() {
    let directory = TestDirectory::with_files(&[("game.png", SNAKE_SCRIPT), ("words.wav", "otter")]);
    fs::hard_link(directory.0.path().join("game.png"), directory.0.path().join("hard.gif")).unwrap();
    for out in ["game.png", "./game.png", "hard.gif"] {
        directory.assert_failure(&format!("dump --script game.png --out {out}"), 1, "the file that --script reads");
    }
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("game.png", directory.0.path().join("soft.png")).unwrap();
        directory.assert_failure("dump --script game.png --out soft.png", 1, "the file that --script reads");
        directory.assert_failure("dump --script soft.png --out game.png", 1, "the file that --script reads");
    }
    directory.assert_failure("dump hangman --file words.wav --out words.wav", 1, "the file that --file reads");
    assert_eq!(
        (directory.read_file("game.png"), directory.read_file("words.wav")),
        (SNAKE_SCRIPT.into(), b"otter".into())
    );
}

#[test]
fn frame_dump_replaces_previous_frames_and_preserves_other_files() {
    let directory =
        TestDirectory::with_files(&[("long.txt", "wait 50"), ("short.txt", "wait 25"), ("bad.txt", "wiat 25")]);
    directory.assert_success("dump --script long.txt --every 10 --scale 2 --out frames");
    directory.assert_success("dump --out frames/20270301.png");
    directory.assert_success("dump --out frames/cover.png");
    directory.read_image("frames/00000010.png").save(directory.0.path().join("frames/00000011.png")).unwrap();
    let before = directory.list_file_names("frames");
    directory.assert_failure("dump --script bad.txt --every 12 --out frames", 1, "'wiat'");
    directory.assert_failure("dump --script short.txt --every 11 --out frames", 1, "00000011.png: this is not a frame");
    assert_eq!(directory.list_file_names("frames"), before);
    directory.assert_success("dump --script short.txt --every 12 --out frames");
    assert_eq!(
        directory.list_file_names("frames"),
        ["00000011.png", "00000012.png", "00000024.png", "20270301.png", "cover.png"]
    );
}

#[test]
#[cfg(target_os = "linux")]
fn interrupted_dump_preserves_existing_file_and_removes_temp_files() {
    use std::io::Write;
    use std::process::Stdio;

    for (signal, out) in [("INT", "x.gif"), ("TERM", "x.wav"), ("INT", ". --every 1")] {
        let directory = TestDirectory::with_files(&[("x.gif", "old"), ("x.wav", "old")]);
        // The test runner may ignore these signals, and a child would inherit that.
        let mut dump = directory.build_command("env");
        dump.args(["--default-signal", TOOLS_EXECUTABLE, "dump", "--script", "-", "--out"]).args(out.split(' '));
        let mut dump = dump.stdin(Stdio::piped()).spawn().unwrap();
        let mut script = dump.stdin.take().unwrap();
        writeln!(script, "wait 1000000").unwrap();
        while directory.list_file_names(".").len() == 2 {
            assert_eq!(dump.try_wait().unwrap(), None);
            std::thread::sleep(std::time::Duration::from_millis(5));
        }
        directory.build_command("sh").args(["-c", &format!("kill -s {signal} {}", dump.id())]).status().unwrap();
        assert_eq!(dump.wait().unwrap().code(), Some(130));
        let mut names = directory.list_file_names(".");
        names.retain(|name| !name.ends_with(".png"));
        assert_eq!(names, ["x.gif", "x.wav"]);
        assert_eq!((directory.read_file("x.gif"), directory.read_file("x.wav")), (b"old".into(), b"old".into()));
    }
}

#[test]
fn new_warns_about_path_dependency_and_writes_workflow() {
    let directory = TestDirectory::with_files(&[]);
    let stderr = String::from_utf8(directory.run_tools("new game").stderr).unwrap();
    assert!(stderr.contains("by a local path") && stderr.contains("git = "), "{stderr}");
    let workflow = String::from_utf8(directory.read_file("game/.github/workflows/pack.yml")).unwrap();
    let runners = workflow.split("runner: ").skip(1).filter_map(|text| text.split(',').next());
    let expected = ["ubuntu-latest", "windows-latest", "macos-latest", "macos-26-intel", "ubuntu-latest"];
    assert_eq!(runners.collect::<Vec<_>>(), expected);
    let uploads: Vec<&str> = workflow.split("upload-artifact@").skip(1).filter(|step| step.contains("dist/")).collect();
    assert!(uploads.len() == 2 && uploads.iter().all(|step| step.contains("  archive: false\n")), "{uploads:?}");
}

#[test]
fn branding_prints_the_icon() {
    let output = TestDirectory::with_files(&[]).assert_success("branding");
    let branding: oxcade_headless::commands::Branding = serde_json::from_str(&output).unwrap();
    assert_eq!((branding.title, branding.icon_rgba), (None, oxcade_console::render_icon(oxcade_lists::CARTS)));
}

#[test]
#[cfg(unix)]
fn pack_archive_contains_only_executable_license_and_notices() {
    let manifest = "[package]\nname = 'game'\nversion = '1.2.0'\n[[bin]]\nname = 'game'\npath = 'main.rs'\n";
    let main = r#"fn main() { print!("playing") }"#;
    let directory = TestDirectory::with_files(&[
        ("Cargo.toml", manifest),
        ("main.rs", main),
        ("License.md", ""),
        ("notes.txt", ""),
    ]);
    let mut pack = std::process::Command::new(TOOLS_EXECUTABLE);
    pack.current_dir(&directory.0).env_remove("CARGO_TARGET_DIR").args(["pack", "--only", "desktop", "--out", "dist"]);
    let name = format!("game-1.2.0-{}-{}", std::env::consts::OS, std::env::consts::ARCH);
    let archive = format!("dist/{name}.tar.gz");
    assert_eq!(String::from_utf8(pack.output().unwrap().stdout).unwrap().trim(), archive);
    assert!(directory.build_command("tar").args(["-xzf", &archive]).status().unwrap().success());
    assert_eq!(directory.list_file_names(&name), ["License.md", "game", "third-party-notices.txt"]);
    let program = directory.0.path().join(name).join("game");
    assert_eq!(std::process::Command::new(program).output().unwrap().stdout, b"playing");
}

#[test]
fn new_generates_distinct_save_names_for_same_package_name() {
    let directory = TestDirectory::with_files(&[]);
    let [first, second] = ["ada/game", "bob/game"].map(|game| {
        directory.assert_success(&format!("new {game}"));
        let source = String::from_utf8(directory.read_file(&format!("{game}/src/main.rs"))).unwrap();
        source.lines().find(|line| line.contains(".saved_in(\"game-")).unwrap().to_owned()
    });
    assert_ne!(first, second);
}
