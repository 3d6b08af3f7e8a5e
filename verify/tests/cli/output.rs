//! What `-o` does to what is there already.

use std::fs::{self, File};
#[cfg(unix)]
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};

use super::run::{Run, Scratch};

#[test]
#[cfg(unix)]
fn a_name_of_standard_output_adds_to_a_log() {
    use std::io::Write;

    for name in ["/dev/stdout", "/dev/fd/1", "link"] {
        let scratch = Scratch::new();
        symlink("/dev/stdout", scratch.path("link")).unwrap();
        let mut log = File::create(scratch.path("log")).unwrap();
        writeln!(log, "before").unwrap();
        let mut command = scratch.command(&["minimize", "re:a*", "--to", "att", "-o", name]);
        assert!(
            command
                .stdout(log.try_clone().unwrap())
                .status()
                .unwrap()
                .success()
        );
        writeln!(log, "after").unwrap();
        assert_eq!(
            scratch.read("log"),
            "before\n0\t0\ta\ta\n0\nafter\n",
            "{name}"
        );
    }
}

#[test]
#[cfg(unix)]
fn a_dangling_link_is_written_through() {
    let scratch = Scratch::new();
    symlink("target.json", scratch.path("link.json")).unwrap();
    scratch
        .verify(&["minimize", "pt:a", "-o", "link.json"])
        .expect_status(0);
    assert!(scratch.path("link.json").is_symlink());
    assert!(scratch.read("target.json").contains("transitions"));

    symlink("loop.json", scratch.path("loop.json")).unwrap();
    scratch
        .verify(&["minimize", "pt:a", "-o", "loop.json"])
        .expect_error(&["loop.json", "links"]);
}

#[test]
#[cfg(unix)]
fn a_replaced_file_keeps_its_owner_and_permissions() {
    let scratch = Scratch::new();
    let path = scratch.write("dfa.json", "old").path("dfa.json");
    fs::set_permissions(&path, fs::Permissions::from_mode(0o640)).unwrap();
    // Only root can, and only root could change the owner by accident.
    let _ = chown(&path, Some(4321), Some(4321));
    let rights = || {
        fs::metadata(&path)
            .map(|file| (file.uid(), file.gid(), file.mode()))
            .unwrap()
    };
    let before = rights();
    scratch
        .verify(&["minimize", "pt:a", "-o", "dfa.json"])
        .expect_status(0);
    assert_eq!(rights(), before);
    assert!(scratch.read("dfa.json").contains("transitions"));
}

#[test]
#[cfg(target_os = "linux")]
fn a_killed_run_leaves_nothing() {
    let scratch = Scratch::new();
    let endless = [
        "sample",
        "pt:ab",
        "--count",
        "100000000000",
        "-o",
        "words.tsv",
    ];
    let mut child = scratch
        .command(&endless)
        .stderr(std::process::Stdio::null())
        .spawn()
        .unwrap();
    let (folder, open) = (
        scratch.path("").canonicalize().unwrap(),
        format!("/proc/{}/fd", child.id()),
    );
    let is_writing = || {
        let mut files = fs::read_dir(&open).unwrap().flatten();
        files.any(|file| fs::read_link(file.path()).is_ok_and(|to| to.starts_with(&folder)))
    };
    while !is_writing() {
        assert_eq!(child.try_wait().unwrap(), None);
        std::thread::yield_now();
    }
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

#[test]
fn a_file_on_standard_input_is_not_replaced() {
    let scratch = Scratch::new();
    let input = File::open(scratch.write("rule.txt", "pt:ab").path("rule.txt")).unwrap();
    let mut command = scratch.command(&["combine", "not", "-", "-o", "rule.txt"]);
    Run::of(command.stdin(input)).expect_error(&["would replace the input"]);
}

#[test]
fn the_null_device_takes_any_output() {
    let scratch = Scratch::new();
    let null = if cfg!(windows) { "NUL" } else { "/dev/null" };
    scratch
        .verify(&["minimize", "pt:a", "-o", null])
        .expect_status(0);
    assert_eq!(fs::read_dir(scratch.path("")).unwrap().count(), 0);
}

#[test]
#[cfg(windows)]
fn a_file_that_another_program_holds_is_refused_before_any_work() {
    use std::os::windows::fs::OpenOptionsExt;
    const OTHERS_MAY_READ: u32 = 1;

    let scratch = Scratch::new();
    let path = scratch.write("words.csv", "kept").path("words.csv");
    let _held = File::options()
        .read(true)
        .share_mode(OTHERS_MAY_READ)
        .open(path)
        .unwrap();
    scratch
        .verify(&["sample", "missing", "-o", "words.csv"])
        .expect_error(&["words.csv", "another program has it open"]);
}

#[test]
fn every_command_checks_its_output_before_it_reads_its_input() {
    let scratch = Scratch::new();
    fs::create_dir(scratch.path("folder")).unwrap();
    let locked = scratch.write("locked", "kept").path("locked");
    let mut permissions = fs::metadata(&locked).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(locked, permissions).unwrap();
    for command in [
        "minimize missing -o",
        "combine not missing -o",
        "hyperplane missing -o",
        "separate missing missing -o",
        "draw missing -o",
        "gram parikh missing -o",
        "sample missing -o",
        "learn missing -o",
        "predict missing missing -o",
        "theorems missing --report",
    ] {
        for (name, cause) in [
            ("nowhere/out", "does not exist"),
            ("folder", "names a folder"),
            ("new/", "names a folder"),
            ("locked", "read-only"),
        ] {
            let arguments: Vec<_> = command.split(' ').chain([name]).collect();
            scratch
                .verify(&arguments)
                .expect_error(&["cannot write", name, cause]);
        }
    }
}
