//! `serde` support for generated types.

#[cfg(not(feature = "serde"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __serde_impls {
    ($($unused:tt)*) => {};
}

/// Expands inside a domain's module, where `State` and `Domain` are in scope.
#[cfg(feature = "serde")]
#[doc(hidden)]
#[macro_export]
macro_rules! __serde_impls {
    ($($named:ident),*) => {
        $($crate::__serde_impls!(@save_name $named);)*
        $($crate::__serde_impls!(@load_name $named);)*
        $crate::__serde_impls!(@save State, |state, writer| $crate::__private::save_state::<self::Domain, _>(*state, writer));
        $crate::__serde_impls!(@load State, |reader| $crate::__private::load_state::<self::Domain, _>(reader));

        impl $crate::Loadable for State {
            type Handle = ();
        }

        impl<'de> $crate::__private::Load<'de> for State {
            fn __load<__R: $crate::__private::serde::Deserializer<'de>>(
                reader: __R,
                loader: &mut $crate::__private::Loader<'_>,
            ) -> ::core::result::Result<(Self, ::core::option::Option<()>), __R::Error> {
                $crate::__private::read_state::<self::Domain, _>(reader, loader)
                    .map(|state| (state, ::core::option::Option::None))
            }
        }
    };
    (@save_name $type:ident) => {
        $crate::__serde_impls!(@save $type, |name, writer| $crate::__private::serde::Serializer::collect_str(writer, name));
    };
    (@load_name $type:ident) => {
        $crate::__serde_impls!(@load $type, |reader| $crate::__private::load_name(reader, ::core::stringify!($type)));
    };
    (@save $type:ident, |$value:ident, $writer:ident| $save:expr) => {
        impl $crate::__private::serde::Serialize for $type {
            fn serialize<__W>(&self, $writer: __W) -> ::core::result::Result<__W::Ok, __W::Error>
            where
                __W: $crate::__private::serde::Serializer,
            {
                let $value = self;
                $save
            }
        }
    };
    (@load $type:ident, |$reader:ident| $load:expr) => {
        impl<'de> $crate::__private::serde::Deserialize<'de> for $type {
            fn deserialize<__R>($reader: __R) -> ::core::result::Result<Self, __R::Error>
            where
                __R: $crate::__private::serde::Deserializer<'de>,
            {
                $load
            }
        }
    };
}
