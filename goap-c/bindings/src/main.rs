//! Writes `goap.h` and `Native.g.cs`. With `--check`, it fails if either is out of date instead.

use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};

type Generated = Result<String, Box<dyn Error>>;

/// C# takes these as they are, without the prefix. All other raw types stay internal.
const ENUMS: [&str; 6] = ["GoapStatus", "GoapRelation", "GoapPhase", "GoapReport", "GoapEventKind", "GoapReason"];

fn main() -> Result<(), Box<dyn Error>> {
    let only_checks = std::env::args().any(|argument| argument == "--check");
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    for (path, text) in [("include/goap.h", header(&root)?), ("csharp/Runtime/Native.g.cs", csharp(&root)?)] {
        if !only_checks {
            fs::write(root.join(path), text)?;
        } else if fs::read_to_string(root.join(path))? != text {
            return Err(format!("{path} is out of date; run `cargo run --package goap-c-bindings`").into());
        }
    }
    Ok(())
}

fn header(root: &Path) -> Generated {
    let mut config = cbindgen::Config::from_file(root.join("bindings/cbindgen.toml"))?;
    config.after_includes = Some(format!("\n#define GOAP_VERSION \"{}\"", env!("CARGO_PKG_VERSION")));
    let mut text = Vec::new();
    cbindgen::Builder::new().with_config(config).with_src(root.join("src/lib.rs")).generate()?.write(&mut text);
    Ok(String::from_utf8(text)?)
}

fn csharp(root: &Path) -> Generated {
    let sources = fs::read_dir(root.join("src"))?.map(|entry| entry.map(|entry| entry.path()));
    let mut sources: Vec<PathBuf> = sources.collect::<Result<_, _>>()?;
    // csbindgen would follow the aliases there for ever, since it takes `goap_load::Domain` for `Domain`.
    sources.retain(|path| !path.ends_with("lib.rs"));
    sources.sort();
    // csbindgen writes only to a file.
    let draft = std::env::current_exe()?.with_file_name("Native.g.cs");
    sources
        .into_iter()
        .fold(csbindgen::Builder::default(), csbindgen::Builder::input_extern_file)
        .csharp_namespace("Goap")
        .csharp_class_name("Native")
        .csharp_dll_name("goap")
        .csharp_dll_name_if("UNITY_IOS && !UNITY_EDITOR", "__Internal")
        .csharp_use_function_pointer(false)
        .csharp_generate_const_filter(|name| name.starts_with("GOAP_"))
        .always_included_types(ENUMS.into_iter().chain(["GoapJourney"]))
        .csharp_type_rename(|name| if ENUMS.contains(&name.as_str()) { name.replacen("Goap", "", 1) } else { name })
        .generate_csharp_file(&draft)?;
    Ok(fs::read_to_string(draft)?.replace("internal enum", "public enum"))
}
