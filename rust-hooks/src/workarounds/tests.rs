//! The manual's table, the tests and the code agree.

use super::{ALL, tools::*};
use std::{fs, path::PathBuf};

fn in_project(path: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "..", path].iter().collect()
}

/// The cells after the name and the symptom.
fn facts_of(workaround: &Workaround) -> [String; 3] {
    let chips = workaround.chips.iter().map(|it| format!("`{it}`"));
    let versions = workaround.versions.iter().map(u32::to_string);
    let link = |it| format!("[{it}](https://github.com/llvm/llvm-project/issues/{it})");
    let links = workaround.reports.iter().map(link);
    let mut cells =
        [chips.collect(), versions.collect(), links.collect()].map(|it: Vec<_>| it.join(", "));
    if workaround.chips == ALL_CHIPS {
        cells[0] = "all".into();
    }
    if workaround.reports.is_empty() {
        cells[2] = "none known".into();
    }
    cells
}

#[test]
fn the_manual_has_a_row_for_each_and_no_other() {
    let manual = fs::read_to_string(in_project("docs/workarounds.md")).unwrap();
    let rows = manual
        .lines()
        .map(|it| it.split('|').map(str::trim).collect::<Vec<_>>());
    let rows = rows.filter(|cells| cells.len() == 7).skip(2);
    let found: Vec<_> = rows
        .map(|it| {
            (
                it[1].trim_matches('`'),
                [it[3], it[4], it[5]].map(String::from),
            )
        })
        .collect();
    let mut expected: Vec<_> = ALL.iter().map(|it| (it.name, facts_of(it))).collect();
    expected.sort();
    assert_eq!(found, expected);
}

#[test]
fn each_has_a_test_that_shows_its_fault() {
    let folder = fs::read_dir(in_project("test/workarounds")).unwrap();
    let mut tested = Vec::new();
    for path in folder
        .map(|it| it.unwrap().path())
        .filter(|it| it.is_file())
    {
        let text = fs::read_to_string(&path).unwrap();
        if text.contains("%both-ways %s") && text.contains(" FAULT") {
            tested.push(path.file_prefix().unwrap().to_owned());
        }
    }
    for workaround in ALL {
        assert!(
            tested.iter().any(|it| it == workaround.name),
            "{}",
            workaround.name
        );
    }
}
