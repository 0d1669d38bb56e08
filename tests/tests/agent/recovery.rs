//! Chaos in a world that has a truth of its own: facts pushed in mid-step, stale sensors, uneven ticks,
//! orders, a `Queue` and a `Crowd`. Once it stops, every agent has to meet a goal again.

use farm::{Action, Domain, Fact, Goal, State, Target};
use fastrand::Rng;
use goap_core::{
    ActionSet, Actor, Agent, Claim, Condition, Crowd, Event, GoalEnd, Order, Outcome, Planner, Queue, Sensor, Status,
    goap,
};
use std::collections::HashSet;
use std::time::Duration;

goap! {
    domain farm {
        enum Crop { Oats, Rye }
        facts {
            #[sensed] stock: [0..=4; Crop],
            #[sensed] season: Crop,
            #[sensed(only)] crow: bool,
            #[sensed] #[saturating] hunger: 0..=7,
            bread: 0..=3,
        }
        targets { field, oven }
        action reap { at: field, duration: 200ms, effects: { stock[season] += 1 } }
        #[uninterruptible]
        action bake(crop: Crop) { at: oven, effects: { stock[crop] -= 2; bread += 1 } }
        action eat { effects: { hunger -= 4 } }
        action shoo { effects: { crow = false } }
        goal baked { priority: 4, wants: bread >= 1, then: { bread = 0 } }
        goal stored { priority: 3, wants: stock[season] == 4 }
        goal fed { priority: hunger, when: hunger > 4, wants: hunger <= 1 }
        goal quiet { priority: 9, wants: !crow }
    }
}

type Stations = Queue<u8, usize, 3, 8>;

#[derive(Clone)]
struct Farmer {
    agent: Agent<Domain, u8>,
    hunger: i32,
    belly: Sensor<i32>,
    /// How many more times the crow has to be shooed.
    crow_patience: u32,
    is_acting: bool,
    /// Whether it has a goal or an order, going by the events alone.
    is_pursuing: bool,
}

struct View<'a> {
    id: usize,
    dt: Duration,
    is_chaotic: bool,
    hunger: &'a mut i32,
    belly: &'a mut Sensor<i32>,
    crow_patience: &'a mut u32,
    is_acting: &'a mut bool,
    stations: &'a mut Stations,
    random: &'a mut Rng,
    heard: usize,
}

impl Actor<Domain, u8> for View<'_> {
    fn sense(&mut self, state: &mut State) {
        if let Some(&hunger) = self.belly.poll(self.dt, || *self.hunger) {
            state.set_hunger(hunger);
        }
    }

    fn claim(&mut self, _: Action, target: Option<Target>) -> Claim<u8> {
        if target.is_some() { self.stations.claim_or_wait(self.id) } else { Claim::Nothing }
    }

    fn enter(&mut self, _: Action) {
        assert!(!std::mem::replace(self.is_acting, true));
    }

    fn tick(&mut self, _: Action, _: Duration) -> Status {
        match self.random.u32(..8) {
            0 if self.is_chaotic => Status::Failed,
            0..=4 => Status::Done,
            _ => Status::Running,
        }
    }

    fn exit(&mut self, action: Action, outcome: Outcome) {
        assert!(std::mem::take(self.is_acting));
        match (action, outcome) {
            (Action::Eat, Outcome::Done) => *self.hunger = (*self.hunger - 4).max(0),
            (Action::Shoo, Outcome::Done) => *self.crow_patience = self.crow_patience.saturating_sub(1),
            _ => {}
        }
    }

    fn release(&mut self, _: Action, handle: Option<u8>) {
        assert_eq!(self.stations.held_by(self.id), handle);
        self.stations.release(self.id);
    }

    fn travel(&mut self, _: Option<Target>, _: Target) -> Option<u32> {
        Some(if self.is_chaotic { self.random.u32(..9) } else { 2 })
    }

    fn observe(&mut self, _: Event<Domain>) {
        self.heard += 1;
    }
}

#[derive(Clone)]
struct Farm {
    farmers: Vec<Farmer>,
    stations: Stations,
    crowd: Crowd<Domain>,
    random: Rng,
}

impl Farm {
    fn new(seed: u64) -> Self {
        let mut stations = Stations::new();
        (0..3).for_each(|station| stations.push(station).unwrap());
        let farmer = |id: u64| Farmer {
            agent: Agent::default(),
            hunger: 0,
            belly: Sensor::new(Duration::from_millis(150 * id), 0),
            crow_patience: 0,
            is_acting: false,
            is_pursuing: false,
        };
        Self { farmers: (0..6).map(farmer).collect(), stations, crowd: Crowd::new(), random: Rng::with_seed(seed) }
    }

    fn frame(&mut self, planner: &mut Planner<Domain, 1024>, is_chaotic: bool) -> Vec<(usize, Event<Domain>)> {
        let mut all = Vec::new();
        for (id, farmer) in self.farmers.iter_mut().enumerate() {
            let random = &mut self.random;
            if is_chaotic && random.u32(..6) == 0 {
                meddle(farmer, random);
            }
            if is_chaotic && random.u32(..4) == 0 {
                continue;
            }
            let longest = if is_chaotic { *random.choice(&[0, 16, 300, 5_000]).unwrap() } else { 100 };
            let dt = Duration::from_millis(random.u64(..=longest));
            let Farmer { agent, hunger, belly, crow_patience, is_acting, is_pursuing } = farmer;
            let (stations, was_crow) = (&mut self.stations, *crow_patience > 0);
            let mut view =
                View { id, dt, is_chaotic, hunger, belly, crow_patience, is_acting, stations, random, heard: 0 };
            self.crowd.spread(agent, Goal::Stored, 1);
            let events = agent.tick(planner, &mut view, dt);
            assert_eq!(events.iter().count(), view.heard);
            self.crowd.record(&events);
            assert_eq!(agent.state().crow(), was_crow, "the agent believed what only the world can say");
            if was_crow && *crow_patience == 0 {
                agent.state_mut().set_crow(false);
            }
            let mut depth = u32::from(*is_pursuing);
            for event in events.iter() {
                depth += u32::from(matches!(event, Event::GoalStarted(_) | Event::OrderStarted));
                depth -= u32::from(matches!(event, Event::GoalEnded(..) | Event::OrderEnded(_)));
                all.push((id, event));
            }
            *is_pursuing = agent.goal().is_some() || agent.is_on_order();
            assert_eq!(depth, u32::from(*is_pursuing));
            assert_eq!(self.stations.held_by(id), agent.step().and_then(|step| step.handle().copied()));
        }
        let recount = Crowd::of(self.farmers.iter().map(|farmer| &farmer.agent));
        assert!(Goal::ALL.iter().all(|&goal| recount.on(goal) == self.crowd.on(goal)));
        all
    }
}

fn meddle(farmer: &mut Farmer, random: &mut Rng) {
    let agent = &mut farmer.agent;
    let (crop, action) = (*random.choice(farm::Crop::ALL).unwrap(), *random.choice(Action::ALL).unwrap());
    match random.u32(..16) {
        0..=2 => agent.state_mut().set_stock(crop, random.i32(0..=4)),
        3 => agent.state_mut().set_season(crop),
        4 => {
            farmer.crow_patience = random.u32(1..4);
            agent.state_mut().set_crow(true);
        }
        5 | 6 => farmer.hunger = random.i32(0..=7),
        7 => {
            let order = Order::new([Condition::equals(Fact::Stock(crop), random.i32(0..=4)).unwrap()]).unwrap();
            agent.set_order(order.with_priority(random.i32(0..12)));
        }
        8 => agent.set_order(Order::raise(Fact::Stock(crop)).unwrap().with_priority(random.i32(0..12))),
        9 => agent.cancel_order(),
        10 => agent.set_cost_weight(random.u16(..3) * 30),
        11 => agent.rest_all(ActionSet::family(action), Duration::from_millis(random.u64(..3_000))),
        12 => agent.reconsider(),
        13 => agent.request(Goal::ALL.iter().copied().filter(|_| random.bool())),
        _ => agent.choose_by_priority(),
    }
}

#[test]
fn every_agent_meets_a_goal_again_once_the_chaos_stops() {
    let mut kinds = HashSet::new();
    for seed in 0..24 {
        let (mut farm, mut planner) = (Farm::new(seed), Planner::new());
        let mut frame = |farm: &mut Farm, is_chaotic| {
            if seed % 2 == 1 {
                planner.refill(if is_chaotic { farm.random.u32(..80) } else { 200 });
            }
            farm.frame(&mut planner, is_chaotic)
        };
        for _ in 0..600 {
            kinds.extend(frame(&mut farm, true).iter().map(|(_, event)| std::mem::discriminant(event)));
        }
        farm.farmers.iter_mut().for_each(|farmer| farmer.agent.choose_by_priority());
        (0..200).for_each(|_| _ = frame(&mut farm, false));
        // Bread that is baked for an order would leave no goal to meet.
        for Farmer { agent, .. } in &mut farm.farmers {
            agent.cancel_order();
            agent.state_mut().set_bread(0);
        }
        let calm = (0..200).flat_map(|_| frame(&mut farm, false));
        let met = calm.filter(|(_, event)| *event == Event::GoalEnded(Goal::Baked, GoalEnd::Met));
        let recovered: HashSet<_> = met.map(|(id, _)| id).collect();
        for (id, Farmer { agent, .. }) in farm.farmers.iter().enumerate() {
            assert!(recovered.contains(&id), "seed {seed}: {agent:?} is {}", agent.standing(Goal::Baked));
        }
        assert!(farm.farmers.iter().all(|farmer| farmer.crow_patience == 0 && farmer.hunger <= 4), "seed {seed}");
    }
    assert!(kinds.len() >= 12, "the chaos is too tame: {kinds:?}");
}

#[test]
fn a_farm_saved_on_every_frame_runs_exactly_like_one_that_never_is() {
    for seed in 0..4 {
        let (mut straight, mut saved, mut planner) = (Farm::new(seed), Farm::new(seed), Planner::new());
        for frame in 0..400 {
            assert_eq!(straight.frame(&mut planner, true), saved.frame(&mut planner, true), "seed {seed}, {frame}");
            for farmer in &mut saved.farmers {
                farmer.agent = crate::saves::reloaded(&farmer.agent, frame % 4 == 0);
            }
        }
    }
}
