//! Runs the `check` blocks, and words what they find.

use super::Checker;
use super::cheapest::{Cheapest, Plan};
use super::projection::disprove;
use super::reasons::Reasons;
use super::replay::Replay;
use super::rules::{Condition, Rule, World};
use super::search::StateSpace;
use crate::diagnostics::counted;
use crate::model::{Bounds, Check, Choice, Claim, Model};
use crate::syntax::{Input, Site};
use crate::work::{Spent, Work};

const STEPS_IN_ALL: u64 = 200_000_000;
const STEPS_PER_CHECK: u64 = 60_000_000;
/// For proving that there is no plan without going through every state.
const PROOF_STEPS: u64 = 1_000_000;

type Failure = (Site, String);

/// `[walk(Shop), buy_axe]`.
fn spell(model: &Model, plan: &[usize]) -> String {
    const MOST_SHOWN: usize = 48;
    let mut steps: Vec<_> = plan.iter().take(MOST_SHOWN).map(|action| model.action_label(*action)).collect();
    if plan.len() > MOST_SHOWN {
        steps.push(format!("... {} more", plan.len() - MOST_SHOWN));
    }
    format!("[{}]", steps.join(", "))
}

struct Trial<'a> {
    model: &'a Model,
    input: &'a Input,
    check: &'a Check,
    /// One for each ground action.
    actions: &'a [Rule],
    /// Those that the check's capability permits.
    rules: Vec<&'a Rule>,
    work: &'a mut Work,
}

impl Checker<'_, '_> {
    pub(super) fn claims(&mut self, actions: &[Rule]) {
        let (model, mut work) = (self.model, Work::new(STEPS_IN_ALL));
        for check in &model.review.checks {
            if !self.is_sound(&model.goals.family_of(check.goal).item) {
                continue;
            }
            let rules =
                (0..actions.len()).filter(|&action| check.permits(model, action)).map(|action| &actions[action]);
            let outcome = work.lend(STEPS_PER_CHECK, |work| {
                Trial { model, input: self.diagnostics.input, check, actions, rules: rules.collect(), work }.run()
            });
            let name = &check.item.name;
            match outcome {
                Ok(None) => {}
                Ok(Some((site, why))) => self.diagnostics.error(site, format!("the check `{name}` failed: {why}")),
                Err(Spent) => self.diagnostics.error(
                    check.item.site,
                    format!(
                        "the check `{name}` is too large to decide at compile time\n\
                         start nearer the goal with `given`, narrow it with `capability`, or move it to a `#[test]`"
                    ),
                ),
            }
        }
    }
}

impl Trial<'_> {
    /// The first claim that fails. One change to a domain tends to break several.
    fn run(&mut self) -> Result<Option<Failure>, Spent> {
        self.work.spend(self.rules.iter().map(|rule| 8 * rule.weight).sum())?;
        let impossible = self.check.claims.iter().find(|(claim, _)| matches!(claim, Claim::Impossible));
        let disproof = self.disproof();
        let found = match disproof {
            Some(_) => None,
            None => Cheapest::find(StateSpace::new(self.model, self.check, &self.rules), self.work)?,
        };
        let Some((shortest, mut cheapest)) = found.and_then(|cheapest| Some((cheapest.without(&[])?, cheapest))) else {
            let why = disproof.map(|why| format!(": {why}")).unwrap_or_default();
            let message = format!("no plan reaches `{}`{why}", self.model.goal_label(self.check.goal));
            return Ok(impossible.is_none().then_some((self.check.item.site, message)));
        };
        let winner = self.line("cheapest", &shortest, cheapest.cost);
        for (claim, site) in &self.check.claims {
            let failure = match claim {
                Claim::Impossible => Some((*site, format!("there is a plan\n{winner}"))),
                Claim::Cost(cost) if *cost == cheapest.cost => None,
                Claim::Cost(cost) => {
                    Some((*site, format!("the least cost is {}, not {cost}\n{winner}", cheapest.cost)))
                }
                Claim::Plan(steps) => self.plan(steps, *site, cheapest.cost, &winner)?,
                Claim::Uses(choice) => {
                    cheapest.without(&choice.members).map(|plan| self.rival(choice, true, &plan, cheapest.cost))
                }
                Claim::Avoids(choice) => cheapest
                    .with(&choice.members, self.work)?
                    .map(|plan| self.rival(choice, false, &plan, cheapest.cost)),
            };
            if failure.is_some() {
                return Ok(failure);
            }
        }
        Ok(self
            .beyond_planner(shortest.len(), cheapest.cost)
            .map(|why| (self.check.item.site, format!("{why}\n{winner}"))))
    }

    /// Why there is no plan, where a projection shows that.
    fn disproof(&mut self) -> Option<String> {
        let model = self.model;
        let mut start: Vec<_> = self.check.start(model).into_iter().map(Bounds::only).collect();
        model.travelled_facts().for_each(|fact| start[fact] = model.range(fact));
        let wants: Vec<_> = model.goals.members[self.check.goal].wants.iter().map(Condition::from).collect();
        self.work.lend(PROOF_STEPS, |work| {
            let world = World::new(model, self.rules.clone(), start, work).ok()?;
            let proof = disprove(&world, &wants.iter().map(|want| &want.expr).collect::<Vec<_>>(), work).ok()??;
            let mut reasons = Reasons::new(&world, self.input);
            reasons.cure = match self.check.capability {
                Some(_) => "add one to the capability, or set the fact in `given`",
                None => "add one, or set the fact in `given`",
            };
            Some(reasons.explain(&wants, &proof).1)
        })
    }

    /// Why the planner would give an error in place of the plan.
    fn beyond_planner(&self, steps: usize, cost: u64) -> Option<String> {
        let most = self.model.options.max_steps;
        if steps > most {
            let steps = counted(steps, "step");
            return Some(format!("a cheapest plan takes {steps}, and `max_steps` is {most}; raise it in `options`"));
        }
        (cost > u32::MAX.into()).then(|| "the least cost does not fit a `u32`; scale the costs down".to_owned())
    }

    fn line(&self, label: &str, plan: &[usize], cost: u64) -> String {
        format!("{label:>8}: {} costs {cost}", spell(self.model, plan))
    }

    fn plan(&mut self, steps: &[Choice], site: Site, least: u64, winner: &str) -> Result<Option<Failure>, Spent> {
        let replay = Replay { model: self.model, input: self.input, check: self.check, actions: self.actions };
        Ok(match replay.best(steps, site, self.work)? {
            Ok((_, cost)) if cost <= least => None,
            Ok((plan, cost)) => {
                Some((site, format!("another plan is cheaper\n{}\n{winner}", self.line("expected", &plan, cost))))
            }
            Err((site, why)) => Some((site, format!("{why}\n{winner}"))),
        })
    }

    /// A cheapest plan that goes against `uses` or `avoids`, beside the best one that does not.
    fn rival(&mut self, choice: &Choice, uses: bool, plan: &Plan, cost: u64) -> Failure {
        let (name, verb) = (self.input.quote(choice.site), if uses { "does without" } else { "uses" });
        let mut message = format!("a cheapest plan {verb} `{name}`\n{}", self.line("cheapest", plan, cost));
        let expected = self.work.lend(STEPS_PER_CHECK / 4, |work| {
            Cheapest::find(StateSpace::new(self.model, self.check, &self.rules).obeying(&choice.members, uses), work)
        });
        match expected.map(|found| found.and_then(|found| Some((found.without(&[])?, found.cost)))) {
            Ok(Some((plan, cost))) => message += &format!("\n{}", self.line("expected", &plan, cost)),
            Ok(None) if uses => message += &format!("\nno plan has a use for `{name}`"),
            Ok(None) => message += &format!("\nevery plan needs `{name}`"),
            Err(Spent) => {}
        }
        (choice.site, message)
    }
}
