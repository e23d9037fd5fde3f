//! What every command owes the shell around it.

use std::fs::File;
use std::process::Stdio;

use serde_json::json;

use crate::{Folder, homes};

#[test]
fn inspect_obeys_the_readers_options() {
    let folder = Folder::with("survey\nx|y\n1,5|-99\n2,5|NA\n");
    let result =
        folder.json("inspect data.csv --separator '|' --decimal , --header-row 2 --na -99");
    assert_eq!(
        (
            &result["columns"][0]["mean"],
            &result["columns"][1]["missing"]
        ),
        (&json!(2.0), &json!(1))
    );
    assert_eq!(
        Folder::with("a\tb\nc\td\n").json("inspect data.csv --separator tab --no-header")["columns"]
            [1]["name"],
        "column_2"
    );
}

#[test]
fn a_dash_is_standard_input() {
    let folder = Folder::with(&homes());
    let piped = folder
        .command("inspect -")
        .stdin(File::open(folder.0.path().join("data.csv")).unwrap())
        .output()
        .unwrap();
    assert_eq!(
        String::from_utf8(piped.stdout).unwrap(),
        folder.text("inspect data.csv")
    );
}

#[test]
fn a_closed_pipe_ends_the_command_quietly() {
    let folder = Folder::with(&homes());
    folder.text("fit data.csv --target price --model linear --save m.json");
    for line in [
        "inspect data.csv",
        "inspect data.csv --json",
        "predict m.json data.csv",
        "completions bash",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = folder
            .command(line)
            .stdout(writer)
            .stderr(Stdio::piped())
            .output()
            .unwrap();
        assert_eq!(
            (output.status.code(), output.stderr.len()),
            (Some(0), 0),
            "{line}"
        );
    }
}

#[test]
fn no_output_overwrites_an_input() {
    let folder = Folder::with(&homes());
    folder.write("report.html", &homes());
    folder.text("fit data.csv --target price --model linear --save m.json");
    let model = folder.read("m.json");
    for line in [
        "fit data.csv --target price --model linear --save ./data.csv",
        "predict m.json data.csv --out new/../data.csv",
        "predict m.json data.csv --out m.json",
        "evaluate data.csv --target price --save report.html",
        "evaluate report.html --target price",
    ] {
        folder.fails(line, 2, &["would overwrite"]);
    }
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("data.csv", folder.0.path().join("link.csv")).unwrap();
        folder.fails(
            "predict m.json data.csv --out link.csv",
            2,
            &["would overwrite"],
        );
    }
    assert_eq!(
        [
            folder.read("data.csv"),
            folder.read("report.html"),
            folder.read("m.json")
        ],
        [homes(), homes(), model]
    );
}

#[test]
fn control_characters_in_a_file_never_reach_the_terminal() {
    let folder = Folder::with("x\u{1b}[2J,y\n1,a\u{1b}[31m\n2,b\n3,a\u{1b}[31m\n4,b\n");
    for line in [
        "inspect data.csv",
        "fit data.csv --target y --model svm",
        "score data.csv --truth y --prediction y",
        "fit data.csv --target z\u{1b}[2J --model svm",
    ] {
        let output = folder.run(line);
        let shown = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(
            !shown.is_empty() && !shown.contains('\u{1b}'),
            "{line}: {shown}"
        );
    }
}

#[test]
fn help_has_examples_and_completions_know_the_options() {
    let folder = Folder::with("");
    for command in [
        "inspect",
        "fit",
        "predict",
        "score",
        "evaluate",
        "completions",
    ] {
        assert!(
            folder
                .text(&format!("{command} --help"))
                .contains(&format!("Examples:\n  aula {command} "))
        );
    }
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert!(
            folder
                .text(&format!("completions {shell}"))
                .contains("min-recall")
        );
    }
}

#[test]
fn the_exit_status_tells_bad_data_from_bad_usage() {
    let folder = Folder::with("");
    folder.fails("inspect absent.csv", 1, &["absent.csv"]);
    folder.fails("inspect data.csv", 1, &["empty"]);
    folder.fails("inspect data.csv --separator ab", 2, &["--separator"]);
    folder.fails("inspect data.csv --threads 0", 2, &["--threads"]);
    folder.fails("", 2, &["Usage"]);
}

#[cfg(unix)]
#[test]
fn standard_output_by_name_adds_to_a_redirected_file() {
    let folder = Folder::with(&homes());
    folder.text("fit data.csv --target price --model linear --save m.json");
    let expected = format!("earlier\n{}", folder.text("predict m.json data.csv"));
    for name in ["/dev/stdout", "/dev/fd/1"] {
        folder.write("log", "earlier\n");
        let log = File::options()
            .append(true)
            .open(folder.0.path().join("log"));
        let mut command = folder.command(&format!("predict m.json data.csv --out {name}"));
        assert!(command.stdout(log.unwrap()).status().unwrap().success());
        assert_eq!(folder.read("log"), expected);
    }
}

#[test]
fn an_output_that_cannot_be_written_is_refused_before_the_file_is_read() {
    let folder = Folder::with("");
    folder.write("report.html", "kept");
    let path = folder.0.path().join("report.html");
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(&path, permissions).unwrap();
    for line in [
        "fit absent.csv --target y --model linear --save report.html",
        "predict absent.json absent.csv --out report.html",
        "evaluate absent.csv --target y",
        "evaluate absent.csv --target y --out new --save report.html",
    ] {
        folder.fails(line, 1, &["cannot write report.html"]);
    }
    assert!(!folder.0.path().join("new").exists());
}

/// A pipe holds the command in the middle of its write, which makes the moment of the signal certain.
#[cfg(unix)]
#[test]
fn an_interrupt_waits_for_the_write_to_end() {
    use std::io::Read;
    use std::os::unix::process::ExitStatusExt;

    let rows: String = (0..30_000).map(|x| format!("{x},{}\n", x % 7)).collect();
    let folder = Folder::with(&format!("x,y\n{rows}"));
    folder.text("fit data.csv --target y --quantity --features x --model linear --save m.json");
    let mut command = folder.command("predict m.json data.csv --out /dev/stdout");
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    let mut output = child.stdout.take().unwrap();
    output.read_exact(&mut [0]).unwrap();

    let mut kill = std::process::Command::new("sh");
    kill.args(["-c", &format!("kill -INT {}", child.id())]);
    assert!(kill.status().unwrap().success());
    assert_eq!(
        std::io::read_to_string(output).unwrap().lines().count(),
        30_001
    );
    assert_eq!(child.wait().unwrap().signal(), Some(2));
}
