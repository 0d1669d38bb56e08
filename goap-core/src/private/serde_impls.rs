//! `serde` support for generated types.

#[doc(hidden)]
#[macro_export]
macro_rules! __serde_impls {
    ($($named:ident),*) => {};
}
