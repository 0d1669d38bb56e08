//! The manual's `bsn!` entries. The window example cannot have them all, since Bevy 0.19 spells one differently.

use bevy::prelude::*;
use goap_bevy::{TunedAs, prelude::*};

goap! {
    domain camp {
        facts { log: bool }
        targets { tree }
        action chop { at: tree, effects: { log = true } }
        goal work { wants: log }
    }
}
use camp::{Domain as Camp, Target};

pub fn spawn(mut commands: Commands) {
    commands.spawn_scene(bsn! { GoapAgent::<Camp> TunedAs::new("ogre") });
    commands.spawn_scene(bsn! { GoapTarget::<Camp>::new(Target::Tree).with_capacity(1) });
}
