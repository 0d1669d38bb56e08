//! Small games against plain Dijkstra.

use crate::compiled::{SEED, SMALL};
use crate::subject::{Answer, Terms};
use crate::tally::Tally;
use crate::{EFFORT, questions_for_each, rng};
use goap_core::PlanError;
use goap_corpus::games::{self, Feature, Habit, Question, Wish, Written};

/// Dijkstra gives up past this many.
const SITUATIONS: usize = 20_000;

/// A domain with no more states than this is searched without a task of its own.
const FEW_STATES: usize = 1_024;

fn fault(
    written: &Written,
    question: &Question,
    cheapest: Option<u32>,
    terms: Terms,
    answer: &Answer,
) -> Option<String> {
    match (&answer.plan, cheapest) {
        (Err(PlanError::NoPlan), None) => None,
        (Err(error), _) => Some(format!("{error:?}, where the cheapest is {cheapest:?}")),
        (Ok(found), None) => Some(format!("there is no plan, but it found {:?}", found.deeds)),
        (Ok(found), Some(cheapest)) if terms.effort.is_none() && found.cost != cheapest => {
            Some(format!("{:?} costs {}, and the cheapest {cheapest}", found.deeds, found.cost))
        }
        (Ok(found), Some(cheapest)) => found.fault(written, question, cheapest),
    }
}

#[test]
fn small_games_agree_with_dijkstra() {
    let (mut tally, mut asked, mut decided, mut wide, mut hopeless) = (Tally::default(), 0, 0, 0, 0);
    for (index, subject) in SMALL.iter().enumerate() {
        assert!(subject.node_bound().is_none_or(|bound| bound > FEW_STATES), "game {index} is too small");
        let (written, mut rng) = (games::small(SEED, index), rng(index));
        for _ in 0..questions_for_each(12) {
            let question = written.game.question(&mut rng);
            asked += 1;
            let Some(verdict) = written.search(&question, SITUATIONS) else { continue };
            let cheapest = verdict.best.map(|(cost, _)| cost as u32);
            decided += 1;
            wide += usize::from(verdict.situations > FEW_STATES);
            hopeless += usize::from(cheapest.is_none());
            for effort in [None, Some(0), Some(20), Some(EFFORT)] {
                // The planner tells apart the start and a return to its place, so it may meet more.
                let terms = Terms { effort, limit: u32::MAX, nodes: 2 * SITUATIONS };
                let answer = subject.answer(&written, &question, terms);
                if let Some(fault) = fault(&written, &question, cheapest, terms, &answer) {
                    tally.blame(index, &written, &question, &format!("with an effort of {effort:?}, {fault}"));
                }
                if let Some(cheapest) = cheapest.filter(|&cost| cost > 0 && effort == Some(EFFORT)) {
                    tally.add(&written, &question, &answer, cheapest);
                }
            }
        }
    }
    println!("{asked} asked, {decided} decided, {wide} past {FEW_STATES} situations, {hopeless} with no plan");
    tally.close();
    assert!(tally.all.asked * 3 >= asked, "only {} of {asked} questions needed a plan", tally.all.asked);
    assert!(wide * 4 >= tally.all.asked as usize && hopeless > 0, "the questions are too easy");
}

#[test]
fn the_usual_corpus_has_every_rule_and_way_of_writing() {
    let corpus: Vec<_> = (0..9).map(|index| games::small(SEED, index)).collect();
    for feature in [&Feature::FREE[..], &Feature::BANKS, &Feature::SHOPS].concat() {
        assert!(corpus.iter().any(|written| written.game.has(feature)), "{feature:?}");
    }
    for habit in Habit::ALL {
        assert!(corpus.iter().any(|written| written.style.has(habit)), "{habit:?}");
    }
    for wish in Wish::ALL {
        assert!(corpus.iter().flat_map(|written| &written.game.orders).any(|order| order.wish == wish), "{wish:?}");
    }
}
