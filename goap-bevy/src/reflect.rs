//! The components as Bevy's reflection sees them: opaque, and readable and writable through `serde`.

use crate::{Activity, Costs, GoapAgent, GoapTarget, Policy, TunedAs};
use bevy_app::App;
use bevy_reflect::TypePath;
use bevy_reflect::utility::GenericTypePathCell;
use goap_core::Domain;

/// A domain has no `TypePath` of its own, and its module's path is as lasting as a derived one.
macro_rules! components {
    ($($component:ident),*) => {
        pub(crate) fn register<D: Domain>(app: &mut App) {
            app.register_type::<TunedAs>();
            $(app.register_type::<$component<D>>();)*
        }

        $(impl<D: Domain> TypePath for $component<D> {
            fn type_path() -> &'static str {
                static PATHS: GenericTypePathCell = GenericTypePathCell::new();
                PATHS.get_or_insert::<Self, _>(|| format!("goap_bevy::{}<{}::Domain>", stringify!($component), D::MODULE))
            }

            fn short_type_path() -> &'static str {
                static PATHS: GenericTypePathCell = GenericTypePathCell::new();
                PATHS.get_or_insert::<Self, _>(|| format!("{}<{}>", stringify!($component), D::NAME))
            }

            fn type_ident() -> Option<&'static str> {
                Some(stringify!($component))
            }

            fn crate_name() -> Option<&'static str> {
                Some("goap_bevy")
            }

            fn module_path() -> Option<&'static str> {
                Some("goap_bevy")
            }
        })*
    };
}

components!(Activity, Costs, GoapAgent, GoapTarget, Policy);
