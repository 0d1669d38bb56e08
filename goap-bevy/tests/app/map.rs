//! What the inspector's map is told.

use crate::page::ask;
use crate::woods::*;

#[test]
fn the_page_gets_the_planned_route() {
    let mut game = Game::with((plugin(), GoapInspectorPlugin::new().with_position(|at: &At| [at.0, 0.0])));
    let (worker, ..) = (game.worker(), game.tree(-2.0), game.tree(5.0), game.sawmill(10.0));
    let request = format!(r#"{{"view":{{"agent":"0:{}"}}}}"#, worker.index_u32());
    for _ in 0..2 {
        game.run(1);
        ask(&game.0, &request);
    }
    let view = ask(&game.0, &request);
    assert!(view.contains(r#""route":[[5.0,0.0],[10.0,0.0]]"#), "{view}");
}
