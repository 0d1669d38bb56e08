//! The paths of the `bevy` facade that bevy_dogoap uses, so that it builds unchanged without a renderer.

pub use {bevy_app as app, bevy_ecs as ecs, bevy_reflect as reflect, bevy_tasks as tasks};

pub mod prelude {
    pub use bevy_app::prelude::*;
    pub use bevy_ecs::prelude::*;
    pub use bevy_reflect::prelude::*;
    pub use log::{debug, warn};
}
