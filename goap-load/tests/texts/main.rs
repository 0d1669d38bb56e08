//! From texts to a compiled domain, or to diagnostics.

mod fuzz;
mod loading;
mod mods;
mod repository;
mod untrusted;

use goap_load::{Diagnostic, Loader, Memory};

/// Of the files that are named `.goap`, in their order.
fn loader(files: &[(&str, &str)]) -> Loader {
    let source = files.iter().fold(Memory::new(), |source, (path, text)| source.with(path, *text));
    let roots = files.iter().map(|(path, _)| *path).filter(|path| path.ends_with(".goap"));
    roots.fold(Loader::new(source), Loader::file)
}

/// Equal for two domains that have the same names and rules, in the same order.
fn identity(loader: &Loader) -> (u32, Vec<u8>, Vec<Vec<u64>>) {
    loader.compile(|_, domain| Ok((domain.fingerprint, domain.reflection, domain.capabilities))).unwrap().0
}

fn only_error(loader: &Loader) -> Diagnostic {
    let error = loader.check().expect_err("it loaded");
    let [diagnostic] = error.report().diagnostics() else { panic!("expected one error:\n{error}") };
    diagnostic.clone()
}
