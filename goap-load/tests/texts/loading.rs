//! Sources, diagnostics and the files that were read.

use crate::{identity, loader, only_error};
use goap_load::{Folder, Loader, Memory, Severity, Source};
use std::{fs, io};

const CAMP: &str = "facts { fed: bool }\naction eat { effects: { fed = true } }\ngoal full { wants: fed }\n";

#[test]
fn an_error_has_its_place_and_is_underlined() {
    for line_break in ["\n", "\r\n", "\r"] {
        let text = format!("\u{feff}{CAMP}/* é */ goal g {{ wants: fde }}\n").replace('\n', line_break);
        let error = only_error(&loader(&[("ai/camp.goap", &text)]));
        let at = error.location.as_ref().unwrap();
        assert_eq!((at.file.as_str(), at.line, at.column, at.end_line, at.end_column), ("ai/camp.goap", 4, 25, 4, 28));
        assert_eq!(&text['\u{feff}'.len_utf8()..][at.range.clone()], "fde");
        let expected = "\
error: unknown name `fde`; did you mean `fed`?
 --> ai/camp.goap:4:25
  |
4 | /* é */ goal g { wants: fde }
  |                         ^^^";
        assert_eq!(error.to_string(), expected);
    }
}

#[test]
fn a_habit_from_another_kind_of_file_gets_one_error_with_its_cure() {
    let cases = [
        (format!("# the cook's (first) try :)\n{CAMP}"), "a comment begins with `//`"),
        (format!("{CAMP} #tested"), "a comment begins with `//`"),
        (format!("pub domain camp {{ {CAMP} }}"), "keep what is within"),
        (format!("goap! {{ domain camp {{ {CAMP} }} }}"), "keep what is within"),
    ];
    for (text, cure) in cases {
        let error = only_error(&loader(&[("camp.goap", &text)])).to_string();
        assert!(error.contains(cure), "{error}");
    }
}

#[test]
fn an_error_in_a_sheet_underlines_its_cell() {
    let sheet = "name,work\nSaw,\"lots\"\n";
    let error = only_error(&loader(&[("a.goap", r#"table R from "r.csv" { work: i32 }"#), ("r.csv", sheet)]));
    let at = error.location.unwrap();
    assert_eq!((at.file.as_str(), at.line, &sheet[at.range]), ("r.csv", 2, "\"lots\""));
}

#[test]
fn a_file_given_to_the_loader_gets_warnings_and_an_included_one_does_not() {
    let spare = "facts { spare: bool }";
    let report = loader(&[("a.goap", CAMP), ("b.goap", spare)]).check().unwrap();
    let [warning] = report.diagnostics() else { panic!("{report}") };
    assert_eq!(warning.severity, Severity::Warning);
    assert!(warning.help.as_ref().unwrap().contains("#[allow(unused)]"));

    let included = loader(&[("a.goap", CAMP), ("b.goap", r#"include "spare";"#), ("spare", spare)]);
    assert_eq!(included.check().unwrap().diagnostics(), []);
    let allowed = loader(&[("a.goap", &format!("#![allow(unused)]\n{CAMP}")), ("b.goap", spare)]);
    assert_eq!(allowed.check().unwrap().diagnostics(), []);
}

#[test]
fn a_file_counts_once_however_it_is_spelt() {
    let includes = r#"include "./ai//camp.goap"; include "x/../ai\\camp.goap";"#;
    let twice = loader(&[("ai/camp.goap", CAMP), ("b.goap", includes)]);
    assert_eq!(twice.check().unwrap().files().collect::<Vec<_>>(), ["ai/camp.goap", "b.goap"]);
    assert_eq!(identity(&twice), identity(&Loader::new(Memory::new()).text("camp", CAMP)));
}

#[test]
fn a_name_is_the_same_however_its_accents_are_stored() {
    let text = "facts { cafe\u{301}: bool } action go { effects: { caf\u{e9} = true } } goal g { wants: caf\u{e9} }";
    assert_eq!(loader(&[("a.goap", text)]).check().unwrap().diagnostics(), []);
}

#[test]
fn no_text_is_dropped_in_silence() {
    let none = Loader::new(Memory::new());
    assert!(only_error(&none).message.contains("no files"));
    assert!(only_error(&none.clone().file("a.goap")).message.contains("`a.goap`: there is no such file"));
    assert!(only_error(&none.text("a", CAMP).text("a", "")).message.contains("two texts are called `a`"));
}

#[test]
fn an_edit_to_any_file_that_was_asked_for_is_a_change() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| fs::write(folder.path().join(name), text).unwrap();
    let loader = Loader::new(Folder::new(folder.path())).file("a.goap");
    write("a.goap", r#"include "b.goap";"#);
    let failure = loader.check().unwrap_err();
    assert!(!loader.has_changed(failure.report()));
    write("b.goap", CAMP);
    assert!(loader.has_changed(failure.report()));

    let report = loader.check().unwrap();
    write("b.goap", CAMP);
    assert!(!loader.has_changed(&report));
    write("b.goap", &CAMP.replace("eat", "sup"));
    assert!(loader.has_changed(&report));
}

#[test]
fn a_source_that_fails_or_panics_gives_an_error() {
    struct Archive;
    impl Source for Archive {
        fn open(&self, path: &str) -> io::Result<Box<dyn io::Read + '_>> {
            assert_eq!(path, "torn.goap");
            Err(io::Error::other("its checksum is wrong"))
        }
    }
    let message = |path| only_error(&Loader::new(Archive).file(path)).message;
    assert_eq!(message("torn.goap"), "cannot read `torn.goap`: its checksum is wrong");
    assert_eq!(message("other.goap"), "the load panicked");
}
