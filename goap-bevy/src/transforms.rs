//! Brings the `GlobalTransform`s of agents and targets up to date, which Bevy does only in `PostUpdate`.

use crate::{GoapAgent, GoapTarget};
use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryFilter;
use bevy_transform::prelude::*;
use bevy_transform::systems::StaticTransformOptimizations;
use goap_core::Domain;

type Measured<D> = Or<(With<GoapAgent<D>>, With<GoapTarget<D>>)>;

/// Any of a child's ancestors may have moved.
pub(crate) type MayHaveMoved = Or<(Changed<Transform>, With<ChildOf>)>;

/// A game without Bevy's `TransformPlugin` has its own idea of how the two transforms are related.
pub(crate) fn has_bevys_transforms(settings: Option<Res<StaticTransformOptimizations>>) -> bool {
    settings.is_some()
}

pub(crate) fn refresh<D: Domain, Which: QueryFilter + 'static>(
    mut placed: Query<(Entity, &mut GlobalTransform), (Measured<D>, Which)>,
    helper: TransformHelper,
) {
    for (entity, mut global) in &mut placed {
        if let Ok(current) = helper.compute_global_transform(entity) {
            global.set_if_neq(current);
        }
    }
}
