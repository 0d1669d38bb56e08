//! Actions as masks, with expressions for only what masks cannot say.

use super::condition::all;
use super::{Bits, PackedCondition, Packer};
use crate::ids::{ActionId, IdVec, RemainderId, TargetId};
use crate::model::{Action, Expr, FactId};
use crate::tables::NormalAction;
use std::collections::BTreeMap;
use std::time::Duration;

pub struct CompiledAction {
    /// `None` in a wide domain, whose actions are read from its source.
    pub masks: Option<Masks>,
    /// Zero unless it is a constant.
    pub cost: u32,
    pub target: Option<TargetId>,
    /// The facts that it assigns but may pass by, each with the condition under which it does.
    pub spares: Vec<(FactId, Expr)>,
    /// Its `while`.
    pub holds: Expr,
    pub duration: Option<Duration>,
    /// In nanoseconds, if it reads facts or tunables.
    pub tuned_duration: Option<Expr>,
    pub uninterruptible: bool,
}

pub struct Masks {
    /// The next state is `(state & keep) + add`, word by word, and then the remainder's effects.
    pub keep: Bits,
    pub add: Bits,
    pub remainder: RemainderId,
    pub writes: Bits,
    /// The facts that decide whether it applies and what it does, whatever it costs.
    pub reads: Bits,
}

/// What is left of an action after the successor generator and the masks. Actions that agree share one.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Remainder {
    pub requires: PackedCondition,
    pub effects: Vec<(FactId, Expr)>,
    pub cost: Option<Expr>,
}

impl Packer<'_> {
    pub(super) fn actions(&self) -> (IdVec<ActionId, CompiledAction>, IdVec<RemainderId, Remainder>) {
        let (mut remainders, mut ids) = (IdVec::default(), BTreeMap::new());
        let mut intern =
            |remainder: Remainder| *ids.entry(remainder).or_insert_with_key(|new| remainders.add(new.clone()));
        intern(Remainder::default());
        let idle = NormalAction::test(Default::default());
        let actions = self.model.actions.members.iter().zip(&self.tables.steps).map(|(action, step)| {
            let step = step.as_ref().unwrap_or(&idle);
            let masks = (!self.layout.is_wide()).then(|| self.masks(action, step, intern(self.remainder(step))));
            self.action(action, step, masks)
        });
        (actions.collect(), remainders)
    }

    fn action(&self, action: &Action, step: &NormalAction, masks: Option<Masks>) -> CompiledAction {
        let spares = action.effects.iter().map(|effect| (effect.fact, effect.spares_fact()));
        CompiledAction {
            masks,
            cost: step.cost.constant().map_or(0, |cost| cost.clamp(0, u32::MAX.into()) as u32),
            target: action.target.map(TargetId::from),
            spares: spares.filter(|(_, condition)| *condition != Expr::FALSE).collect(),
            holds: all(&action.holds),
            duration: action.duration,
            tuned_duration: action.tuned_duration.as_ref().map(|duration| duration.expr.clone()),
            uninterruptible: action.uninterruptible,
        }
    }

    /// `keep` and `add` stand for the effects that assign or add a constant.
    fn masks(&self, action: &Action, step: &NormalAction, remainder: RemainderId) -> Masks {
        let mut keep = vec![u64::MAX; self.layout.words.count];
        let mut add = self.layout.blank();
        for (&fact, value) in &step.effects {
            let field = self.layout.fields[fact];
            let change = if let Some(value) = value.constant() {
                keep[field.word] &= !(field.mask() << field.shift);
                field.stored(value)
            } else {
                value.increment(fact).unwrap_or(0) as u64
            };
            add[field.word] = add[field.word].wrapping_add(change << field.shift);
        }
        let values = action.effects.iter().map(|effect| &effect.value);
        let writes = self.layout.mask(action.effects.iter().map(|effect| effect.fact));
        let reads = self.layout.read_by(action.requires.iter().chain(values).chain(&self.model.never));
        Masks { keep, add, remainder, writes, reads }
    }

    fn remainder(&self, step: &NormalAction) -> Remainder {
        let mut requires = step.requires.clone();
        requires.limits.retain(|&fact, values| !self.is_sieved(fact, values));
        let computed =
            step.effects.iter().filter(|&(&fact, value)| value.constant().or(value.increment(fact)).is_none());
        Remainder {
            requires: self.condition(&requires),
            effects: computed.map(|(&fact, value)| (fact, value.clone())).collect(),
            cost: step.cost.constant().is_none().then(|| step.cost.clone()),
        }
    }
}
