//! Names that outlive their domain, for the few methods that promise a `&'static str`.
//!
//! Each distinct one is kept once, so reloading a domain adds only the names that are new.

use std::collections::BTreeSet;
use std::sync::{PoisonError, RwLock};

type Kept<T> = RwLock<BTreeSet<&'static T>>;

pub fn lasting(text: &str) -> &'static str {
    static TEXTS: Kept<str> = RwLock::new(BTreeSet::new());
    keep(&TEXTS, text, || Box::leak(text.into()))
}

pub fn lasting_list<'a>(texts: impl Iterator<Item = &'a str>) -> &'static [&'static str] {
    static LISTS: Kept<[&str]> = RwLock::new(BTreeSet::new());
    let list: Vec<_> = texts.map(lasting).collect();
    keep(&LISTS, &list, || Vec::leak(list.clone()))
}

fn keep<T: Ord + ?Sized>(kept: &Kept<T>, value: &T, leak: impl FnOnce() -> &'static T) -> &'static T {
    if let Some(known) = kept.read().unwrap_or_else(PoisonError::into_inner).get(value) {
        return known;
    }
    let mut kept = kept.write().unwrap_or_else(PoisonError::into_inner);
    let copy = kept.get(value).copied().unwrap_or_else(leak);
    kept.insert(copy);
    copy
}
