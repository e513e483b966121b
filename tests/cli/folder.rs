//! Runs the command in a folder of its own, and looks at what it did.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

/// An empty folder to run commands in.
pub struct Folder {
    root: TempDir,
}

/// How a command ended.
#[derive(Debug)]
pub struct Ran {
    pub status: i32,
    pub out: String,
    pub err: String,
}

#[track_caller]
pub fn assert_contains(text: &str, part: &str) {
    assert!(text.contains(part), "no {part:?} in:\n{text}");
}

#[track_caller]
pub fn assert_starts_with(text: &str, start: &str) {
    assert!(text.starts_with(start), "{start:?} does not open:\n{text}");
}

/// Splits at spaces, except within single quotes.
fn words(line: &str) -> Vec<&str> {
    let mut words = Vec::new();
    let mut is_quoted = false;
    for part in line.split('\'') {
        if is_quoted {
            words.push(part);
        } else {
            words.extend(part.split_whitespace());
        }
        is_quoted = !is_quoted;
    }
    words
}

impl Folder {
    pub fn new() -> Self {
        let root = tempfile::tempdir().unwrap();
        Self { root }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.root.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn read_json(&self, name: &str) -> Value {
        serde_json::from_slice(&self.read(name)).unwrap()
    }

    /// A report as the first releases wrote them: with no checksum, so that a test can alter it.
    pub fn read_unsealed_report(&self, name: &str) -> Value {
        let mut report = self.read_json(name);
        report.as_object_mut().unwrap().remove("checksum").unwrap();
        report
    }

    /// The names of all its files, hidden ones too, in order.
    pub fn files(&self) -> Vec<String> {
        let mut names = Vec::new();
        for entry in fs::read_dir(&self.root).unwrap() {
            names.push(entry.unwrap().file_name().into_string().unwrap());
        }
        names.sort();
        names
    }

    /// Leading `NAME=VALUE` words set the environment, as in a shell.
    pub fn command(&self, line: &str) -> Command {
        let words = words(line);
        let settings: Vec<_> = words
            .iter()
            .map_while(|word| word.split_once('='))
            .collect();
        let mut command = Command::new(env!("CARGO_BIN_EXE_whowins"));
        command.args(&words[settings.len()..]);
        command.envs(settings);
        command.current_dir(&self.root);
        command
    }

    /// Runs a command with `input` on its standard input.
    pub fn feed(&self, line: &str, input: impl Into<Vec<u8>>) -> Ran {
        let mut command = assert_cmd::Command::from_std(self.command(line));
        let output = command.write_stdin(input).output().unwrap();
        Ran {
            status: output.status.code().unwrap(),
            out: String::from_utf8_lossy(&output.stdout).into_owned(),
            err: String::from_utf8_lossy(&output.stderr).into_owned(),
        }
    }

    pub fn run(&self, line: &str) -> Ran {
        self.feed(line, "")
    }

    /// Runs a command that must end with `status`.
    #[track_caller]
    pub fn ending(&self, status: i32, line: &str) -> Ran {
        let ran = self.run(line);
        assert_eq!(ran.status, status, "{line}: {}{}", ran.out, ran.err);
        ran
    }

    /// The output of a command that must succeed.
    #[track_caller]
    pub fn ok(&self, line: &str) -> String {
        self.ending(0, line).out
    }

    #[track_caller]
    pub fn json(&self, line: &str) -> Value {
        self.ok(&format!("{line} --json")).parse().unwrap()
    }

    /// The JSON of a check that fails.
    #[track_caller]
    pub fn failing(&self, line: &str) -> Value {
        let ran = self.ending(1, &format!("{line} --json"));
        ran.out.parse().unwrap()
    }

    /// Expects status 2, no result, and a message that has `reason`.
    #[track_caller]
    pub fn refuses(&self, line: &str, reason: &str) {
        assert!(!reason.is_empty(), "every message has an empty reason");
        let ran = self.ending(2, line);
        assert_eq!(ran.out, "", "{line}");
        assert!(ran.err.contains(reason), "{line}: {}", ran.err);
    }
}
