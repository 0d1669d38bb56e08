use crate::diagnostics::Diagnostics;
use crate::syntax::Input;
use std::sync::atomic::{AtomicUsize, Ordering};

const CLEAN: &str =
    "name,station,work,takes.Log,takes.Plank,indoor\nSaw,Sawmill,1200,1,,true\nJoin,Bench,20,,3,false\n";

const KEYED: &str =
    "name,station,work,takes,indoor\nSaw,Sawmill,1200,\"Log: 1, Plank: 0\",true\nJoin,Bench,20,Plank: 3,false\n";

fn with_notes(saw: &str, join: &str) -> String {
    CLEAN
        .replace("indoor", "indoor,note")
        .replace("true", &format!("true,{saw}"))
        .replace("false", &format!("false,{join}"))
}

/// The rows' names and each column's values, or the errors.
fn read(extension: &str, bytes: impl AsRef<[u8]>) -> Result<String, String> {
    static FILES: AtomicUsize = AtomicUsize::new(0);
    let name = format!("goap-table-{}-{}.{extension}", std::process::id(), FILES.fetch_add(1, Ordering::Relaxed));
    let path = std::env::temp_dir().join(name);
    std::fs::write(&path, bytes).unwrap();
    let domain = format!(
        "domain d {{
            enum Item {{ Log, Plank }} enum Station {{ Sawmill, Bench }}
            table Recipe from {path:?} {{ station: Station, work: i32, takes: [i32; Item], indoor: bool }}
        }}"
    );
    let input = Input::new(domain.parse().unwrap());
    let mut diagnostics = Diagnostics::new(&input);
    let model = crate::analyze(&mut diagnostics).unwrap();
    std::fs::remove_file(path).unwrap();
    if diagnostics.error_count() > 0 {
        return Err(diagnostics.into_tokens().to_string());
    }
    let rows: Vec<_> = model.enums[2].variants.iter().map(|row| row.ident.to_string()).collect();
    let columns: Vec<_> = model.constants.iter().map(|column| column.values.to_vec()).collect();
    Ok(format!("{rows:?} {columns:?}"))
}

#[track_caller]
fn assert_refused(read: Result<String, String>, expected: &str) {
    let errors = read.unwrap_err();
    assert!(errors.contains(expected) && errors.matches("compile_error").count() == 1, "{errors}");
}

#[test]
fn a_spreadsheets_habits_change_nothing() {
    let reversed: String = CLEAN.lines().map(|line| line.rsplit(',').collect::<Vec<_>>().join(",") + "\n").collect();
    for text in [
        CLEAN.to_owned(),
        format!("\u{feff}{}", CLEAN.replace('\n', "\r\n")),
        CLEAN.replace('\n', "\r").trim_end().to_owned(),
        format!("sep=;\n{}", CLEAN.replace(',', ";")),
        CLEAN.replace(',', "\t"),
        CLEAN.replace(',', " , "),
        format!("Work in the shop\n\n{CLEAN},,,,,\n  \n"),
        CLEAN.replace('\n', ",\"notes, at\nlength\"\n"),
        CLEAN.replace("takes.Log", "TAKES[log]").replace("true", "TRUE").replace("false", "").replace("Bench", "bench"),
        CLEAN.replace("1200", "1.200E+03").replace(",20,", ",\"20.0\","),
        CLEAN.replace(',', ";").replace("1200", "1.200,00").replace(";20;", ";20,00;"),
        CLEAN.replace("true", "WAHR").replace("false", "FAUX"),
        CLEAN.replace("work", "work [s]").replace("takes.Log", "takes [Log] (kg)").replace("name", "Name (en)"),
        CLEAN.replace("indoor", "indoor,work (old)"),
        format!(
            ",,\n,,\n{}",
            CLEAN.replace("name", "Recipe").lines().map(|line| format!(",,{line}\n")).collect::<String>()
        ),
        CLEAN.replace("\nJoin", &format!("\n{}\nJoin", CLEAN.lines().next().unwrap())),
        with_notes("\"big\" one", "2\" wide"),
        with_notes("\"Slow.\nHeavy, loud, old, worn, dear, big, and slow\"", "\"\"\"6 plank\""),
        KEYED.to_owned(),
        KEYED.replace("takes", "takes [pcs]").replace("\"Log: 1, Plank: 0\"", " \"log:1;\r\n_ : 0,\" "),
        KEYED.replace("indoor", "indoor,takes.Log").replace("\"Log: 1, Plank: 0\",true", ",true,1"),
        reversed,
    ] {
        let expected = r#"["Saw", "Join"] [[0, 1], [1200, 20], [1, 0, 0, 3], [1, 0]]"#;
        assert_eq!(read("csv", &text).as_deref(), Ok(expected), "{text}");
    }
}

#[test]
fn what_may_be_a_slip_is_refused_with_its_place() {
    for (clean, dirty, expected) in [
        ("1200", "1.200", ":2:13: `1.200` may have a thousands separator"),
        ("1200", "1,200", ":2:22: this row has more cells"),
        ("1200", "4.57E+04", ":2:13: `4.57E+04` has been rounded"),
        ("1200", "\"12\"00", "is not a whole number"),
        ("1200,1,,true", "1,200,1,,", ":2:15: this row has more cells"),
        ("takes.Log,takes.Plank", "Log,Plank", ":1:1: the heading has no column `takes`"),
        ("1200", "#REF!", ":2:13: `#REF!` is not a whole number"),
        ("1200", "", ":2:13: the row `Saw` has no `work`"),
        ("1200", "3000000000", ":2:13: 3000000000 is out of range"),
        ("Bench", "Bnech", ":3:6: `Bnech` is not a variant of `Station`; did you mean `Bench`?"),
        ("takes.Log", "takes.Lug", ":1:19: `Lug` is not a variant of `Item`"),
        ("takes.Log", "take.Log", ":1:19: unknown column `take.Log`"),
        ("takes.Log", "takes_Log", ":1:19: unknown column `takes_Log`"),
        ("takes.Log", "takes.plank", ":1:31: the column `takes.Plank` comes twice"),
        ("work", "effort", ":1:1: the heading has no column `work`"),
        ("Join", "Total", ":3:1: this looks like a row of totals"),
        ("Join", "2x4", ":3:1: `2x4` cannot name a row"),
        ("Join", "Saw", ":3:1: there is already a variant named `Saw`"),
        ("true", "\"true", ":2:21: this quote is never closed"),
    ] {
        assert_refused(read("csv", CLEAN.replace(clean, dirty)), expected);
    }
    assert_refused(read("csv", ""), ":1:1: the file is empty");
}

#[test]
fn a_list_in_a_cell_is_read_whole_or_refused() {
    for (dirty, expected) in [
        ("\"Log: 1, Plnak: 2\"", ":2:27: `Plnak` is not a variant of `Item`; did you mean `Plank`?"),
        ("\"Log: 1, log: 2\"", ":2:27: `log` is given twice"),
        ("\"Log: 1,200\"", ":2:26: `200` is not one key and its value"),
        ("Log: 1 Plank: 2", ":2:18: `Log: 1 Plank: 2` is not one key"),
        ("Log 1", "is not one key"),
        ("Log:", "is not one key"),
        ("\"3,0\"", "is not one key"),
        ("Log: 1.5", ":2:23: `1.5` is not a whole number"),
    ] {
        assert_refused(read("csv", KEYED.replace("\"Log: 1, Plank: 0\"", dirty)), expected);
    }
    let unquoted = "name,station,work,indoor,takes,note\nSaw,Sawmill,1,,Log: 1, Plank: 2\n";
    assert_refused(read("csv", unquoted), ":2:23: this looks like the rest of the list");
}

#[test]
fn a_stray_quote_swallows_nothing() {
    let in_the_middle =
        "name,note,station,work,indoor,takes\nSaw,\"6 plank,Bench,1,,\nCut,,Bench,2,,\nJoin,2\",Bench,3,,\n";
    for text in [
        with_notes("\"6 plank", "2\""),
        with_notes("\"6 plank", "2\"").replace(',', ", "),
        with_notes("\"6 plank\nCut,Bench,1", "2\"").replace('\n', "\r\n"),
        with_notes("\"6 plank", "\"wide, flat\""),
        in_the_middle.to_owned(),
        "name,station,work,note,indoor,takes,remark\nSaw,Bench,1,\"6 plank,true,Log: 1,2\"\n".to_owned(),
    ] {
        let errors = read("csv", &text).unwrap_err();
        assert!(errors.contains(":2:") && errors.contains("this quote runs on"), "{text}: {errors}");
    }
}

#[test]
fn bytes_that_are_not_utf8_matter_only_in_a_cell_that_is_used() {
    let windows = |text: String| text.chars().map(|letter| letter as u8).collect::<Vec<_>>();
    assert_eq!(read("csv", windows(with_notes("café", "").replace("note", "noté"))), Ok(read("csv", CLEAN).unwrap()));
    for (clean, dirty) in [("Join", "Joué"), ("Bench", "Bénch"), ("takes.Log", "takes.Lóg"), ("1200", "1\u{a0}200")]
    {
        assert_refused(read("csv", windows(CLEAN.replace(clean, dirty))), "is not UTF-8");
    }
    assert_refused(read("csv", CLEAN.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()), "is not UTF-8");
}

#[test]
fn a_table_past_a_limit_is_refused() {
    let rows = |count| {
        (0..count).fold("name,station,work,indoor\n".to_owned(), |text, row| text + &format!("R{row},Bench,1,\n"))
    };
    assert!(read("csv", rows(4_096)).is_ok());
    assert_refused(read("csv", rows(4_097)), ":4098:1: the table has more than 4096 rows");
    assert_refused(read("csv", vec![b'a'; (8 << 20) + 1]), "more than 8388608 bytes");
}

#[test]
fn toml_needs_its_feature_and_says_where_it_goes_wrong() {
    let expected = if cfg!(feature = "toml") { ":2:8: this is not valid TOML" } else { "turn on the `toml` feature" };
    assert_refused(read("toml", "[Saw]\nwork = "), expected);
}
