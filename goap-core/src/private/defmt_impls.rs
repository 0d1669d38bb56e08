//! `defmt` support for generated types.

#[doc(hidden)]
#[macro_export]
macro_rules! __defmt_impls {
    ($($named:ident),*) => {};
}
