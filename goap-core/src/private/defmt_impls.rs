//! `defmt` support for generated types.

#[cfg(not(feature = "defmt"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __defmt_impls {
    ($($unused:tt)*) => {};
}

/// Expands inside a domain's module. It takes each fact with its getter, then each enum with a
/// template per variant. Templates are interned, so names take no flash.
#[cfg(feature = "defmt")]
#[doc(hidden)]
#[macro_export]
macro_rules! __defmt_impls {
    // `defmt` tells equal templates apart by their call sites, and each expansion of this rule is a new one.
    (@write $($arguments:tt)*) => {
        defmt::write!($($arguments)*)
    };
    (
        { $($fact:ident $(($($index:ident),*))? $getter:ident),* }
        $($(#[$condition:meta])? $named:ident { $($variant:ident $(($($field:ident),*))? => $template:tt),* })*
    ) => {
        const _: () = {
            // Its macros expect the crate under this name, and the user need not depend on it.
            use $crate::__private::defmt;

            $($(#[$condition])? impl defmt::Format for $named {
                fn format(&self, f: defmt::Formatter<'_>) {
                    match *self {
                        $(Self::$variant $(($($field),*))? => {
                            $crate::__defmt_impls!(@write f, $template $($(, $field)*)?)
                        })*
                    }
                }
            })*

            impl defmt::Format for State {
                fn format(&self, f: defmt::Formatter<'_>) {
                    $crate::__private::log_state(f, Fact::ALL, |fact| match fact {
                        $(Fact::$fact $(($($index),*))? => {
                            $crate::__private::log_value(f, &self.$getter($($($index),*)?))
                        })*
                    });
                }
            }
        };
    };
}
