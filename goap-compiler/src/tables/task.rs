//! One goal's problem over classes of values: the planning task that its pattern databases are projections of.

use super::cases::{Case, Part, Pricing, split};
use super::{Conjunction, NormalAction, Relevance, Variable, classes};
use crate::model::{Bounds, FactId, Model};
use crate::work::Work;

/// A state is a class for each variable, and a part's `variable` is a position in `variables`.
pub struct Task {
    pub variables: Vec<Variable>,
    /// The class that the domain's default falls in, for the variables that are booleans.
    pub usual: Vec<Option<usize>>,
    pub operators: Vec<AbstractOperator>,
    /// The goal holds only in states that match one of these.
    pub goals: Vec<Vec<Part>>,
    /// No action leads to a state that matches one of these.
    pub forbidden: Vec<Vec<Part>>,
    /// Whether distances here are the true ones, rather than lower bounds.
    pub exact: bool,
}

/// One case of an action, over the task's variables.
#[derive(Clone)]
pub struct AbstractOperator {
    pub action: usize,
    /// With the tunables at their defaults.
    pub cost: u64,
    pub pricing: Pricing,
    pub parts: Vec<Part>,
}

/// What the tasks of all the goals are made from.
pub struct Problem<'a> {
    pub model: &'a Model,
    pub steps: &'a [Option<NormalAction>],
    pub groups: Vec<Vec<FactId>>,
}

impl Task {
    pub fn new(problem: &Problem<'_>, wants: &Conjunction, relevance: &Relevance, work: &mut Work) -> Option<Self> {
        let model = problem.model;
        work.spend(200 * relevance.needs.len()).ok()?;
        let mut ranges = model.ranges();
        model.tuned().for_each(|tunable| ranges[tunable] = Bounds::only(model.facts.members[tunable].default));
        let mut kept: Vec<bool> = relevance.needs.iter().map(|need| need.matters()).collect();
        let saves_room =
            |group: &&Vec<FactId>| group.iter().filter(|&&fact| kept[fact]).count() > group.len().ilog2() as usize;
        let groups: Vec<_> = problem.groups.iter().filter(saves_room).collect();
        groups.iter().copied().flatten().for_each(|&fact| kept[fact] = true);

        let goal = NormalAction::test(wants.clone());
        let never = model.never.iter().filter_map(|clause| Conjunction::new(vec![clause.expr.clone()], &mut ranges));
        let never: Vec<_> = never.map(NormalAction::test).collect();
        let actions = || relevance.actions.iter().filter_map(|&action| Some((action, problem.steps[action].as_ref()?)));
        let steps: Vec<_> = [&goal].into_iter().chain(&never).chain(actions().map(|(_, step)| step)).collect();
        let classes = classes::cut(&steps, &kept, &mut ranges, work)?;

        let loose = (0..kept.len())
            .filter(|&fact| kept[fact] && classes[fact].len() > 1 && !groups.iter().any(|group| group.contains(&fact)));
        let loose = loose.map(|fact| Variable::Classes(fact, classes[fact].clone()));
        let variables: Vec<_> = loose.chain(groups.iter().map(|&group| Variable::OneOf(group.clone()))).collect();
        let mut variable_of = vec![None; kept.len()];
        for (position, variable) in variables.iter().enumerate() {
            variable.facts().iter().for_each(|&fact| variable_of[fact] = Some(position));
        }

        let mut exact = true;
        let mut cases = |step: &NormalAction| -> Option<Vec<Case>> {
            let cases = split(step, model, &kept, &classes, &mut ranges, work)?;
            exact &= cases.iter().all(|case| case.exact);
            Some(
                cases
                    .into_iter()
                    .map(|case| Case { parts: over_variables(case.parts, &variables, &variable_of), ..case })
                    .collect(),
            )
        };
        let goals = cases(&goal)?.into_iter().map(|case| case.parts).collect();
        let (mut forbidden, mut operators) = (Vec::new(), Vec::new());
        for step in &never {
            forbidden.extend(cases(step)?.into_iter().filter(|case| case.exact).map(|case| case.parts));
        }
        for (action, step) in actions() {
            operators.extend(cases(step)?.into_iter().map(|case| AbstractOperator {
                action,
                cost: case.cost,
                pricing: case.pricing,
                parts: case.parts,
            }));
        }
        let usual = variables.iter().map(|variable| match variable {
            Variable::Classes(fact, _) if ranges[*fact].count() == 2 => {
                Some((model.facts.members[*fact].default - ranges[*fact].low) as usize)
            }
            _ => None,
        });
        Some(Self { usual: usual.collect(), variables, operators, goals, forbidden, exact })
    }

    /// The entries of a table over these variables.
    pub fn size(&self, pattern: impl IntoIterator<Item = usize>) -> usize {
        pattern.into_iter().map(|variable| self.variables[variable].radix()).fold(1, usize::saturating_mul)
    }

    pub fn whole_size(&self) -> usize {
        self.size(0..self.variables.len())
    }
}

/// Turns parts over facts into parts over variables.
///
/// Asking two of a group to hold gives a part with no moves. The operator must stay, since a start may
/// break the group, and the tables that do not index the group still apply then.
fn over_variables(parts: Vec<Part>, variables: &[Variable], variable_of: &[Option<usize>]) -> Vec<Part> {
    let mut converted: Vec<Part> = Vec::new();
    for part in &parts {
        let Some(variable) = variable_of[part.variable] else { continue };
        match &variables[variable] {
            Variable::Classes(..) => converted.push(Part { variable, moves: part.moves.clone() }),
            Variable::OneOf(_) if converted.iter().any(|done| done.variable == variable) => {}
            Variable::OneOf(group) => converted.push(fuse(&parts, group, variable)),
        }
    }
    converted
}

fn fuse(parts: &[Part], group: &[FactId], variable: usize) -> Part {
    let members: Vec<_> =
        parts.iter().filter_map(|part| Some((group.binary_search(&part.variable).ok()?, part))).collect();
    let mut fused = Part { variable, moves: Vec::new() };
    for holder in 0..group.len() {
        let next_holder = members.iter().try_fold(holder, |next, &(member, part)| {
            Some(if part.after((member == holder).into())? == 1 { member } else { next })
        });
        next_holder.into_iter().for_each(|next| fused.add(holder, next));
    }
    fused
}
