//! Each game, loaded at run time, against its compiled form.

use crate::compiled::{LARGE, SEED, SMALL};
use crate::subject::{Subject, Terms};
use crate::{EFFORT, questions_for_each, rng};
use goap_corpus::games::{self, Written};
use goap_load::Large;

fn compare(index: usize, compiled: &dyn Subject, written: &Written, table_bytes: Option<usize>) {
    let inside = written.source(&written.game.empty_handed(), table_bytes);
    let (loaded, mut rng) = (crate::loaded::form::<Large>(&inside), rng(index));
    for effort in [None, Some(EFFORT)].repeat(questions_for_each(2)) {
        let (question, terms) = (written.game.question(&mut rng), Terms { effort, limit: 1_000, nodes: 4_096 });
        let [expected, found] = [compiled, &loaded.domain()].map(|form| form.answer(written, &question, terms));
        assert_eq!(found, expected, "game {index}, {terms:?}");
    }
}

#[test]
fn the_loaded_form_gives_the_same_plans_and_expansions() {
    for (index, &compiled) in SMALL.iter().enumerate() {
        compare(index, compiled, &games::small(SEED, index), Some(4_096));
    }
    for (index, twins) in LARGE.iter().enumerate() {
        twins.iter().zip(&games::large(SEED, index)).for_each(|(&twin, written)| compare(index, twin, written, None));
    }
}
