//! Splits conditions with an `||` into alternatives without one, so that the estimates see each way to meet them.

use super::MOST_ALTERNATIVES;
use super::resources::Resources;
use crate::model::{Bounds, Expr, Operator};
use crate::tables::{Conjunction, Values};

pub struct Splitter<'a> {
    resources: &'a Resources,
    ranges: Vec<Bounds>,
    /// How many more rules there is room for, beside one for each action.
    spare: usize,
}

impl<'a> Splitter<'a> {
    pub fn new(resources: &'a Resources, spare: usize) -> Self {
        Self { resources, ranges: resources.ranges.clone(), spare }
    }

    /// Conditions of which at least one holds just where `whole` does.
    pub fn split(&mut self, whole: &Conjunction) -> Vec<Conjunction> {
        let (mut done, mut pending) = (Vec::new(), vec![whole.clone()]);
        while let Some(next) = pending.pop() {
            let room = (MOST_ALTERNATIVES - done.len() - pending.len()).min(self.spare + 1);
            match self.split_variants(&next, room).or_else(|| self.split_test(&next, room)) {
                Some(parts) => {
                    self.spare -= parts.len().saturating_sub(1);
                    pending.extend(parts.into_iter().rev());
                }
                None => done.push(next),
            }
        }
        done
    }

    /// An enum that must have one of a few variants. `at != to` allows most of them, and stays as it is.
    fn split_variants(&self, whole: &Conjunction, room: usize) -> Option<Vec<Conjunction>> {
        let (&fact, values) = whole.limits.iter().find(|&(&fact, values)| {
            let allowed = values.count();
            self.resources.has_variants(fact)
                && (2..=room as u64).contains(&allowed)
                && allowed + 1 < self.ranges[fact].count()
        })?;
        let pinned = |variant| {
            let mut part = whole.clone();
            part.limits.insert(fact, Values(vec![Bounds::only(variant)]));
            part
        };
        Some(values.0.iter().flat_map(|piece| piece.low..=piece.high).map(pinned).collect())
    }

    fn split_test(&mut self, whole: &Conjunction, room: usize) -> Option<Vec<Conjunction>> {
        let is_written = |test: &Expr| test.facts().iter().any(|&fact| self.resources.is_written[fact]);
        let (position, options) = whole.tests.iter().enumerate().find_map(|(position, test)| {
            Some((position, self.disjuncts(test).filter(|options| options.len() <= room && is_written(test))?))
        })?;
        let mut rest = whole.clone();
        rest.tests.remove(position);
        Some(options.into_iter().filter_map(|option| rest.and(option, &mut self.ranges)).collect())
    }

    fn disjuncts(&self, test: &Expr) -> Option<Vec<Expr>> {
        match test {
            Expr::Any(options) => Some(options.to_vec()),
            Expr::Not(inner) => match &**inner {
                Expr::All(parts) => Some(parts.iter().cloned().map(Expr::not).collect()),
                _ => None,
            },
            Expr::Binary(Operator::Ne, sides)
                if !test.facts().iter().any(|&fact| self.resources.has_variants(fact)) =>
            {
                let compare = |operator| Expr::binary(operator, sides[0].clone(), sides[1].clone());
                Some(vec![compare(Operator::Lt), compare(Operator::Gt)])
            }
            _ => None,
        }
    }
}
