//! Large games, each written in two ways. A plain player has shown that every question has a plan.

use crate::compiled::{LARGE, SEED};
use crate::subject::Terms;
use crate::tally::{Figures, Tally};
use crate::{EFFORT, questions_for_each, rng};
use goap_core::PlanError;
use goap_corpus::games::{self, Question, Written};

const USUAL: Terms = Terms { effort: Some(EFFORT), limit: 5_000, nodes: 16_384 };

/// For a better idea of the best cost.
const PATIENT: Terms = Terms { effort: Some(2_000), ..USUAL };

const LEAST_SHARE_PLANNED: f64 = 0.9;

/// How far apart two ways of writing one game may be, on the geometric mean.
const MOST_EXPANSIONS_APART: f64 = 2.0;
const MOST_COSTS_APART: f64 = 1.15;

/// Questions that need a plan, each with the cost of the plain player's.
fn questions([plain, other]: &[Written; 2], index: usize) -> Vec<(Question, u32)> {
    let (count, mut rng) = (questions_for_each(6), rng(index));
    let played = |question: Question| {
        let cost = |written: &Written| written.replay(&question, &written.plain_plan(&question)?);
        let cost = cost(plain)?.max(cost(other)?);
        (cost > 0).then_some((question, cost))
    };
    (0..20 * count).map(|_| plain.game.question(&mut rng)).filter_map(played).take(count).collect()
}

fn apart(one: f64, other: f64) -> f64 {
    (one / other).max(other / one)
}

#[test]
fn large_games_get_plans_however_they_are_written() {
    let (mut tally, mut uneven) = (Tally::default(), Vec::new());
    for (index, subjects) in LARGE.iter().enumerate() {
        let twins = games::large(SEED, index);
        let mut figures = [Figures::default(), Figures::default()];
        for (question, played) in questions(&twins, index) {
            let answer = |twin: usize, terms| subjects[twin].answer(&twins[twin], &question, terms);
            let answers = [(0, USUAL), (1, USUAL), (0, PATIENT)].map(|(twin, terms)| (twin, answer(twin, terms)));
            let best =
                answers.iter().flat_map(|(_, answer)| &answer.plan).map(|found| found.cost).fold(played, u32::min);
            // From over the limit, `never` and `requires` allow different first steps.
            let known = if twins[0].game.is_overloaded(&question.start) { played } else { best };
            for (twin, answer) in &answers {
                let fault = match &answer.plan {
                    Ok(found) => found.fault(&twins[*twin], &question, known),
                    Err(PlanError::OutOfNodes | PlanError::LimitReached) => None,
                    Err(error) => Some(format!("{error:?}, though a plan costs {played}")),
                };
                fault.inspect(|fault| tally.blame(index, &twins[*twin], &question, fault));
            }
            for (twin, answer) in &answers[..2] {
                tally.add(&twins[*twin], &question, answer, best);
                figures[*twin].add(answer, best);
            }
        }
        let [planned, costs, expansions] =
            [Figures::share_planned, Figures::cost, Figures::expansions].map(|figure| figures.each_ref().map(figure));
        let (features, habits) = (&twins[1].game.features, &twins[1].style.0);
        println!(
            "game {index}: {planned:.2?} planned, costs {costs:.2?}, {expansions:.0?} expansions; {features:?} {habits:?}"
        );
        let is_even = apart(costs[0], costs[1]) <= MOST_COSTS_APART
            && apart(expansions[0], expansions[1]) <= MOST_EXPANSIONS_APART;
        uneven.extend((!is_even).then_some(index));
    }
    println!("games that depend on how they are written: {uneven:?}");
    tally.close();
    assert!(tally.all.share_planned() >= LEAST_SHARE_PLANNED, "too few queries got a plan");
    assert!(uneven.is_empty(), "games {uneven:?} of GOAP_SEED={SEED} depend on how they are written");
}
