//! Settling for a good plan.

use crate::smithy::*;

goap! {
    /// A round of twelve houses, whose shortest order takes a long search.
    domain round {
        facts { at: 0..=11, served: [bool; House] }
        enum House { A, B, C, D, E, F, G, H, I, J, K, L }
        const NUMBER: [i32; House] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11];
        const X = [20, 3, 38, 11, 29, 0, 40, 17, 33, 7, 25, 14];
        const Y = [20, 35, 5, 9, 39, 14, 27, 0, 17, 24, 8, 31];
        action serve(house: House) {
            cost: 1 + abs(X[at] - X[NUMBER[house]]) + abs(Y[at] - Y[NUMBER[house]]),
            requires: !served[house],
            effects: { served[house] = true; at = NUMBER[house] },
        }
        goal done {
            wants: served[A] && served[B] && served[C] && served[D] && served[E] && served[F]
                && served[G] && served[H] && served[I] && served[J] && served[K] && served[L],
        }
        options { table_bytes: 4096 }
    }
}

type Postman = GoapAgent<round::Domain>;

#[test]
fn the_plugins_effort_goes_to_agents_without_their_own() {
    let mut game = Game::new();
    game.0.add_plugins(GoapPlugin::<round::Domain>::new().with_nodes(1 << 16).with_budget(1 << 20).with_effort(50));
    let mut thorough = Postman::default();
    thorough.set_effort(1 << 19);
    let postmen = [game.spawn(Postman::default()), game.spawn(thorough)];
    game.run(2);
    let [hasty, thorough] = postmen.map(|each| game.world().get::<Postman>(each).unwrap().latest_plan());
    assert!(hasty.lower_bound() < hasty.cost() && hasty.actions().len() == 12);
    assert!(thorough.lower_bound() == thorough.cost() && thorough.cost() > 0);
}

#[test]
fn the_plugins_limit_goes_to_agents_without_their_own() {
    let mut game = Game::new();
    game.0.add_plugins(GoapPlugin::<round::Domain>::new().with_budget(1 << 20).with_limit(1));
    let mut patient = Postman::default();
    patient.set_limit(1 << 19);
    let postmen = [game.spawn(Postman::default()), game.spawn(patient)];
    game.run(2);
    assert_eq!(postmen.map(|each| game.world().get::<Postman>(each).unwrap().plan().count()), [0, 12]);
}
