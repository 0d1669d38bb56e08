//! `serde` support for generated types.

#[cfg(not(feature = "serde"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __serde_impls {
    ($($named:ident),*) => {};
}

/// Expands inside a domain's module, where `State` and `Domain` are in scope.
#[cfg(feature = "serde")]
#[doc(hidden)]
#[macro_export]
macro_rules! __serde_impls {
    ($($named:ident),*) => {
        $($crate::__serde_impls!(@impl $named,
            |name, writer| $crate::__private::serde::Serializer::collect_str(writer, name),
            |reader| $crate::__private::load_name(reader, ::core::stringify!($named))
        );)*
        $crate::__serde_impls!(@impl State,
            |state, writer| $crate::__private::save_state::<self::Domain, _>(*state, writer),
            |reader| $crate::__private::load_state::<self::Domain, _>(reader)
        );
    };
    (@impl $type:ident, |$value:ident, $writer:ident| $save:expr, |$reader:ident| $load:expr) => {
        impl $crate::__private::serde::Serialize for $type {
            fn serialize<W>(&self, $writer: W) -> ::core::result::Result<W::Ok, W::Error>
            where
                W: $crate::__private::serde::Serializer,
            {
                let $value = self;
                $save
            }
        }

        impl<'de> $crate::__private::serde::Deserialize<'de> for $type {
            fn deserialize<R>($reader: R) -> ::core::result::Result<Self, R::Error>
            where
                R: $crate::__private::serde::Deserializer<'de>,
            {
                $load
            }
        }
    };
}
