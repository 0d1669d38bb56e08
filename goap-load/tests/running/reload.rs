use crate::{Body, CAMP, Permit, SECOND, load};
use goap_core::{Agent, Change, Changes, Tuning};
use goap_load::{Domain, Folder, LoadError, Loaded, Loader, Small, Watcher};
use std::time::{Duration, Instant};

/// An agent that is a second into chopping, after `CAMP` has been edited, with all that its actor has seen since.
fn after_edit(edits: &[(&str, &str)]) -> (Agent<Domain<Small>, Permit>, Changes, Vec<String>) {
    let old = load(CAMP);
    let mut state = old.state();
    ["has_axe=true", "gold=50"].into_iter().for_each(|text| state.assign(text).unwrap());
    let (mut planner, mut body, mut agent) = (old.planner(256).unwrap(), Body::default(), Agent::new(state));
    agent.tick(&mut planner, &mut body, SECOND);
    assert_eq!(agent.step().unwrap().handle(), Some(&Permit(1)));

    let new = load(&edits.iter().fold(CAMP.to_owned(), |text, (from, to)| text.replace(from, to)));
    let changes = new.adopt(&mut agent, &mut body).unwrap();
    drop(old);
    body.log.push("adopted".to_owned());
    (0..2).for_each(|_| _ = agent.tick(&mut planner, &mut body, SECOND));
    assert_eq!(agent.domain(), new.domain());
    (agent, changes, body.log)
}

#[test]
fn a_step_that_remains_keeps_its_claim_and_its_time() {
    let (_, changes, log) = after_edit(&[("action buy_axe", "action nap { effects: { mood = Calm } } action buy_axe")]);
    assert!(changes.is_empty(), "{changes}");
    assert_eq!(log, ["adopted", "exit chop Done", "release chop 1"]);
}

#[test]
fn a_step_follows_its_new_names() {
    let (_, changes, log) = after_edit(&[
        ("action chop { at: tree", "#[was(chop)] action fell { at: oak"),
        ("{ chop, saw }", "{ fell, saw }"),
        ("{ tree, ", "{ #[was(tree)] oak, "),
    ]);
    assert!(changes.is_empty(), "{changes}");
    assert_eq!(log, ["adopted", "exit fell Done", "release fell 1"]);
}

#[test]
fn a_step_that_is_gone_or_has_moved_is_released() {
    for (edit, next) in [(("chop", "fell"), "fell"), (("at: tree", "at: bench"), "chop")] {
        let (agent, changes, log) = after_edit(&[edit]);
        assert!(changes.iter().any(|it| it == Change::StepDropped { name: "chop", was_entered: true }), "{changes}");
        assert_eq!(log, ["exit chop Interrupted", "release chop 1", "adopted"]);
        let step = agent.step().unwrap();
        assert_eq!((step.action().to_string(), step.handle()), (next.to_owned(), Some(&Permit(2))));
    }
}

#[test]
fn facts_carry_over_with_a_report_and_tunables_take_new_defaults() {
    let (agent, changes, _) = after_edit(&[("0..=99", "0..=20"), ("CHOP = 2", "CHOP = 5")]);
    assert_eq!(changes.to_string(), "the fact `gold` was 50, and is clamped to 20\n");
    assert_eq!(Tuning::of(agent.state()).get(agent.domain().tunable("CHOP").unwrap()), 5);
}

#[test]
fn a_plan_gives_way_to_one_that_an_edit_has_made_cheaper() {
    let text = "
        facts { dry: bool, warm: bool }
        action towel { duration: 3s, effects: { dry = true } }
        action fire { requires: dry, cost: FIRE, effects: { warm = true } }
        action coat { requires: dry, cost: 5, effects: { warm = true } }
        goal cosy { wants: warm }";
    let [old, new] = ["1", "50"].map(|cost| load(&text.replace("FIRE", cost)));
    let (mut planner, mut agent) = (old.planner(256).unwrap(), Agent::<_>::new(old.state()));
    agent.tick(&mut planner, &mut (), SECOND);
    assert_eq!(agent.latest_plan().to_string(), "towel, fire (cost 2)");
    new.adopt(&mut agent, &mut ()).unwrap();
    agent.tick(&mut planner, &mut (), SECOND);
    assert_eq!(agent.latest_plan().to_string(), "towel, coat (cost 6)");
}

#[test]
fn a_plan_that_outlasts_an_edit_costs_what_its_steps_that_are_left_cost_now() {
    let text = "
        #[tunable(1..=999)] const HEAT = STOKED;
        facts { wet: bool = true, dry: bool, warm: bool }
        action wring { cost: PRICE, effects: { wet = false } }
        action towel { requires: !wet, cost: PRICE, duration: 9s, effects: { dry = true } }
        action fire { requires: dry, cost: HEAT, effects: { warm = true } }
        goal cosy { wants: warm }";
    let priced =
        |price: u32, heat: u32| load(&text.replace("PRICE", &price.to_string()).replace("STOKED", &heat.to_string()));
    for (price, heat) in [(10, 100), (20, 100), (10, 300), (1, 2)] {
        let (old, new) = (priced(10, 100), priced(price, heat));
        let (mut planner, mut agent) = (old.planner(256).unwrap(), Agent::<_>::new(old.state()));
        (0..3).for_each(|_| _ = agent.tick(&mut planner, &mut (), SECOND));
        assert_eq!((agent.action().unwrap().to_string(), agent.plan_cost()), ("towel".to_owned(), 120));
        new.adopt(&mut agent, &mut ()).unwrap();
        for _ in 0..2 {
            assert_eq!(agent.plan_cost(), 10 + price + heat);
            agent.tick(&mut planner, &mut (), SECOND);
        }
    }
}

fn next(watcher: &Watcher) -> Result<Loaded<Small>, LoadError> {
    let start = Instant::now();
    loop {
        if let Some(outcome) = watcher.poll() {
            return outcome;
        }
        assert!(start.elapsed() < Duration::from_secs(120), "the edit was never seen");
        std::thread::sleep(Duration::from_millis(5));
    }
}

#[test]
fn a_watcher_gives_each_edit_and_a_broken_one_leaves_the_old_domain() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| {
        std::fs::write(folder.path().join("draft"), text).unwrap();
        std::fs::rename(folder.path().join("draft"), folder.path().join(name)).unwrap();
    };
    let cost = |camp: &Loaded<Small>| {
        camp.planner(256).unwrap().plan(camp.state(), camp.goal("build").unwrap()).unwrap().cost()
    };
    write("camp.goap", CAMP);
    let loader = Loader::new(Folder::new(folder.path())).file("camp.goap");
    let camp = loader.load().unwrap();
    let watcher = loader.watch(camp.report(), Duration::from_millis(5)).unwrap();

    write("camp.goap", &format!("{CAMP} include \"more.goap\";"));
    assert!(next(&watcher).unwrap_err().to_string().contains("more.goap"));
    assert_eq!(cost(&camp), 22);

    write("more.goap", "action find { effects: { stock[Log] += 1 } }");
    assert_eq!(cost(&next(&watcher).unwrap()), 2);
    assert!(watcher.poll::<Small>().is_none());
}
