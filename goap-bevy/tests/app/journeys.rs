//! Journeys that take time and stamina, gates, and targets that a fact picks.

use crate::smithy::FRAME;
use crate::woods::At;
use bevy_app::prelude::*;
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_time::{TimePlugin, TimeUpdateStrategy};
use goap_bevy::prelude::*;
use goap_bevy::{Costs, Policy, Routes};
use hamlet::{Action, Customer, Domain as Hamlet, Fact, Goal, State, Target};

goap! {
    #[allow(unreachable, unwritten)]
    domain hamlet {
        enum Customer { Ann, Bob }
        facts {
            #[sensed] clock: 0..=2000,
            stamina: 0..=500 = 500,
            #[opens_routes] gate_open: bool,
            #[sensed] customer: Customer,
            bread: bool,
            served: bool,
        }
        targets { bakery, lever, npc[Customer] }

        travel { effects: { clock += distance; stamina -= distance } }
        action wait { at: bakery, requires: clock < 100, cost: 100 - clock, duration: (100 - clock) * 100ms, effects: { clock = 100 } }
        action buy { at: bakery, requires: clock >= 100 && clock < 200, duration: 100ms, effects: { bread = true } }
        action pull { at: lever, duration: 100ms, effects: { gate_open = true } }
        action serve { at: npc[customer], requires: bread, duration: 100ms, effects: { served = true } }

        goal fed { wants: bread }
        goal deliver { when: bread, wants: served }
    }
}

/// Where the gate stands on the road.
const GATE: f32 = 20.0;

/// A minute passes in a frame, in which a walker covers so much of the road.
#[derive(Resource)]
struct Day {
    clock: i32,
    stride: f32,
    /// Each action that has started, with the time and the place.
    started: Vec<(Action, i32, f32)>,
    plans: usize,
}

struct Game {
    app: App,
    walker: Entity,
}

fn plain() -> GoapPlugin<Hamlet> {
    GoapPlugin::new().with_distance(|from: &At, to: &At| (from.0 - to.0).abs())
}

impl Game {
    fn new(plugin: GoapPlugin<Hamlet>, clock: i32, goal: Goal, state: State) -> Self {
        let mut app = App::new();
        app.add_plugins((TimePlugin, plugin)).insert_resource(TimeUpdateStrategy::ManualDuration(FRAME)).update();
        app.insert_resource(Day { clock, stride: 1.0, started: Vec::new(), plans: 0 })
            .add_systems(Update, (read_clock.in_set(GoapSet::Sense), walk.in_set(GoapSet::Act)))
            .add_systems(Last, |mut day: ResMut<Day>| day.clock += 1)
            .add_observer(|on: On<ActionStarted<Hamlet>>, places: Query<&At>, mut day: ResMut<Day>| {
                let entry = (on.action, day.clock, places.get(on.entity).unwrap().0);
                day.started.push(entry);
            })
            .add_observer(|on: On<AgentEvent<Hamlet>>, mut day: ResMut<Day>| {
                day.plans += usize::from(matches!(on.event, GoapEvent::Planned(..)));
            });
        let npc = Target::Npc;
        for (kind, at) in [(Target::Bakery, 40), (Target::Lever, 4), (npc(Customer::Ann), 9), (npc(Customer::Bob), -7)]
        {
            app.world_mut().spawn((GoapTarget::<Hamlet>::new(kind), At(at as f32)));
        }
        let mut agent = GoapAgent::<Hamlet>::new(state);
        agent.request([goal]);
        let walker = app.world_mut().spawn((agent, At(0.0))).id();
        Self { app, walker }
    }

    fn shopping(plugin: GoapPlugin<Hamlet>, clock: i32) -> Self {
        Self::new(plugin, clock, Goal::Fed, State::new())
    }

    fn run(&mut self, frames: usize) -> &mut Self {
        (0..frames).for_each(|_| self.app.update());
        self
    }

    fn walker(&mut self) -> EntityWorldMut<'_> {
        self.app.world_mut().entity_mut(self.walker)
    }

    fn agent(&mut self) -> Mut<'_, GoapAgent<Hamlet>> {
        self.app.world_mut().get_mut(self.walker).unwrap()
    }

    fn day(&mut self) -> Mut<'_, Day> {
        self.app.world_mut().resource_mut()
    }

    fn actions(&mut self) -> Vec<Action> {
        self.day().started.iter().map(|&(action, ..)| action).collect()
    }

    fn target(&mut self, kind: Target) -> Entity {
        let mut targets = self.app.world_mut().query::<(Entity, &GoapTarget<Hamlet>)>();
        targets.iter(self.app.world()).find(|(_, target)| target.is(kind)).unwrap().0
    }
}

fn read_clock(mut agents: Query<&mut GoapAgent<Hamlet>>, day: Res<Day>) {
    agents.iter_mut().for_each(|mut agent| agent.state_mut().set_clock(day.clock));
}

fn walk(
    mut walkers: Query<(&mut Activity<Hamlet>, &mut At)>,
    places: Query<&At, Without<Activity<Hamlet>>>,
    day: Res<Day>,
) {
    for (mut activity, mut at) in &mut walkers {
        if let Some(place) = activity.approaching().and_then(|target| places.get(target).ok()) {
            at.0 += (place.0 - at.0).clamp(-day.stride, day.stride);
            if *at == *place {
                activity.arrive();
            }
        }
    }
}

#[test]
fn someone_early_waits_at_the_door_on_one_plan_and_is_tired_by_the_walk() {
    let mut game = Game::shopping(plain(), 30);
    assert_eq!(game.run(90).actions(), [Action::Wait, Action::Buy]);
    let (_, bought, place) = game.day().started[1];
    assert!((100..103).contains(&bought) && place == 40.0, "bought at {bought}");
    assert_eq!((game.agent().state().stamina(), game.day().plans), (460, 1));
}

#[test]
fn someone_who_walks_faster_than_planned_does_not_buy_before_the_hour() {
    let mut game = Game::shopping(plain(), 70);
    game.day().stride = 4.0;
    assert_eq!(game.run(60).actions(), [Action::Wait, Action::Buy]);
    assert!(game.day().started[1].1 >= 100);
}

#[test]
fn nobody_sets_off_too_late_and_one_who_is_held_up_turns_back() {
    let mut game = Game::shopping(plain(), 170);
    assert_eq!(game.run(20).walker().get(), Some(&At(0.0)));

    let mut game = Game::shopping(plain(), 150);
    game.run(10).day().stride = 0.0;
    assert_eq!(game.run(5).agent().action(), Some(Action::Buy));
    assert_eq!(game.run(10).agent().action(), None);
    assert_eq!(game.agent().state().stamina(), 490);
}

#[test]
fn a_journey_that_is_cut_short_tires_only_for_the_way_walked() {
    let cuts: [fn(&mut Game); 4] = [
        |game| game.agent().stop(),
        |game| _ = game.walker().insert(Disabled),
        |game| {
            let bakery = game.target(Target::Bakery);
            game.app.world_mut().despawn(bakery);
            game.run(1);
        },
        |game| {
            game.walker().get_mut::<Activity<Hamlet>>().unwrap().fail();
            game.run(1);
        },
    ];
    for (number, cut) in cuts.into_iter().enumerate() {
        let mut game = Game::shopping(plain(), 100);
        game.run(15).day().stride = 0.0;
        cut(game.run(1));
        assert_eq!((game.agent().step().is_none(), game.agent().state().stamina()), (true, 485), "cut {number}");
    }
}

#[test]
fn a_journey_to_a_chosen_entity_is_as_long_as_the_way_there() {
    let mut game = Game::shopping(plain(), 100);
    let stall = game.app.world_mut().spawn(At(-12.0)).id();
    let choose = move |mut activity: Single<&mut Activity<Hamlet>>| activity.choose(stall);
    game.app.add_systems(Update, choose.in_set(GoapSet::Claim));
    let state = game.run(20).agent().state();
    assert_eq!((state.bread(), state.stamina()), (true, 488));
}

#[test]
fn a_lever_is_pulled_where_the_gate_shortens_or_opens_the_way() {
    let through_gate = vec![Action::Pull, Action::Buy];
    for (detour, expected) in [(0.0, vec![Action::Buy]), (30.0, through_gate.clone()), (f32::INFINITY, through_gate)] {
        let plugin = GoapPlugin::new().with_routed_distance(move |from: &At, to: &At, routes: Routes<Hamlet>| {
            let is_barred = (from.0 < GATE) != (to.0 < GATE) && !routes.is_open(Fact::GateOpen);
            (from.0 - to.0).abs() + if is_barred { detour } else { 0.0 }
        });
        let mut game = Game::shopping(plugin, 100);
        assert_eq!(game.run(50).actions(), expected, "a detour of {detour}");
        assert_eq!(game.agent().state().stamina(), 460);
    }
}

#[test]
fn an_agents_own_prices_go_by_the_gate_too() {
    let mut costs = Costs::<Hamlet>::default();
    for from in [None, Some(Target::Lever)] {
        costs.set_travel(from, Target::Bakery, None);
        costs.set_travel_while(Fact::GateOpen, from, Target::Bakery, Some(36));
    }
    #[cfg(feature = "serde")]
    let costs: Costs<Hamlet> = serde_json::from_str(&serde_json::to_string(&costs).unwrap()).unwrap();
    let mut game = Game::shopping(plain(), 100);
    game.walker().insert(costs);
    assert_eq!(game.run(50).actions(), [Action::Pull, Action::Buy]);
    assert_eq!(game.agent().plan_cost(), 4 + 1 + 36 + 1);
}

#[test]
fn a_step_goes_to_the_target_that_a_fact_picks() {
    for (customer, place) in [(Customer::Ann, 9.0), (Customer::Bob, -7.0)] {
        let plugin = plain().with_policy(Policy::new().with_kept_claim(Target::Npc(customer)));
        let mut game = Game::new(plugin, 0, Goal::Deliver, State::new().with_bread(true).with_customer(customer));
        let npc = game.target(Target::Npc(customer));
        assert_eq!(game.run(3).walker().get::<Activity<Hamlet>>().unwrap().approaching(), Some(npc));
        assert!(game.run(12).agent().state().served());
        assert_eq!((game.day().started[0].2, game.day().plans), (place, 1));
    }
}

#[test]
fn a_step_turns_round_when_the_fact_picks_another() {
    let mut game = Game::new(plain(), 0, Goal::Deliver, State::new().with_bread(true));
    game.run(3).agent().state_mut().set_customer(Customer::Bob);
    assert_eq!(game.run(35).actions(), [Action::Serve]);
    assert_eq!((game.day().started[0].2, game.agent().state().stamina()), (-7.0, 500 - 3 - 10));
}
