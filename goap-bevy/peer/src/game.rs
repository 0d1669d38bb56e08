//! The miners of the plugin's example, written for bevy_dogoap.
//!
//! Hunger is a yes or no here, which gives its search fewer states than a number would.

use crate::valley::{Belly, FRAME, Point, Valley};
use bevy::prelude::*;
use bevy_dogoap::prelude::*;
use std::collections::BTreeMap;

const SECONDS: f32 = FRAME.as_secs_f32();

#[derive(Component, Clone, DatumComponent)]
struct Ore(i64);
#[derive(Component, Clone, DatumComponent)]
struct Metal(i64);
#[derive(Component, Clone, DatumComponent)]
struct Gold(i64);
#[derive(Component, Clone, DatumComponent)]
struct Hungry(bool);

#[derive(Component, Clone, Default, ActionComponent)]
struct Dig;
#[derive(Component, Clone, Default, ActionComponent)]
struct Smelt;
#[derive(Component, Clone, Default, ActionComponent)]
struct Sell;
#[derive(Component, Clone, Default, ActionComponent)]
struct Eat;

#[derive(Component)]
struct Body {
    position: Point,
    belly: Belly,
    errand: Option<Errand>,
}

struct Errand {
    kind: usize,
    site: Point,
    seconds_worked: f32,
}

#[derive(Resource)]
struct Sites([Vec<Point>; 4]);

#[derive(Resource, Default)]
pub struct Tally(pub BTreeMap<&'static str, u32>);

#[derive(Resource, PartialEq)]
pub enum Replanning {
    WhenNeeded,
    EveryFrame,
}

#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Sense;
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Act;

pub fn app(valley: &Valley) -> App {
    let mut app = App::new();
    register_components!(app, vec![Ore, Metal, Gold, Hungry]);
    app.add_plugins(DogoapPlugin)
        .insert_resource(Sites(std::array::from_fn(|kind| valley.sites(kind).collect())))
        .insert_resource(Replanning::WhenNeeded)
        .init_resource::<Tally>()
        .add_systems(First, choose_goals.in_set(Sense))
        .add_systems(Update, (work::<Dig>, work::<Smelt>, work::<Sell>, work::<Eat>).chain().in_set(Act));
    for (position, belly) in valley.miners() {
        app.world_mut().spawn((miner(), Body { position, belly, errand: None }));
    }
    app
}

/// `is_less` and `is_more` include their bounds.
fn miner() -> impl Bundle {
    let dig = Dig::new().add_precondition(Ore::is_less(3)).add_mutator(Ore::increase(1));
    let smelt = Smelt::new().add_precondition(Ore::is_more(2)).add_precondition(Metal::is_less(1));
    let sell = Sell::new().add_precondition(Metal::is_more(1)).add_precondition(Gold::is_less(6));
    let eat = Eat::new().add_precondition(Gold::is_more(1));
    let smelt = smelt.add_mutator(Ore::decrease(2)).add_mutator(Metal::increase(1));
    let sell = sell.add_mutator(Metal::decrease(1)).add_mutator(Gold::increase(3));
    let eat = eat.add_mutator(Gold::decrease(1)).add_mutator(Hungry::set(false));
    create_planner!({
        actions: [(Dig, dig), (Smelt, smelt), (Sell, sell), (Eat, eat)],
        state: [Ore(0), Metal(0), Gold(1), Hungry(false)],
        goals: [Goal::from_reqs(&[Gold::is_more(4)]), Goal::from_reqs(&[Hungry::is(false)])],
    })
}

fn choose_goals(mut miners: Query<(&mut Planner, &mut Body, &mut Hungry, &mut Gold)>, replanning: Res<Replanning>) {
    for (mut planner, mut body, mut hungry, mut gold) in &mut miners {
        body.belly.starve(SECONDS);
        let got_hungry = !hungry.0 && body.belly.0 >= 70.0;
        hungry.0 |= got_hungry;
        if !hungry.0 && gold.0 >= 4 {
            gold.0 -= 3;
        }
        let is_due = got_hungry || body.errand.is_none();
        if is_due {
            planner.current_goal = Some(planner.goals[usize::from(hungry.0)].clone());
        }
        planner.always_plan = is_due || *replanning == Replanning::EveryFrame;
    }
}

type Facts<'a> = (Mut<'a, Ore>, Mut<'a, Metal>, Mut<'a, Gold>, Mut<'a, Hungry>);

trait Job: Component + ActionComponent + Default {
    const SITE_KIND: usize;

    /// Whether it is finished.
    fn perform(seconds_worked: f32, belly: &mut Belly) -> bool;
    fn apply(facts: Facts);
}

macro_rules! job {
    ($action:ty, $kind:literal, $perform:expr, |$facts:pat_param| $apply:expr) => {
        impl Job for $action {
            const SITE_KIND: usize = $kind;

            fn perform(seconds_worked: f32, belly: &mut Belly) -> bool {
                let perform: fn(f32, &mut Belly) -> bool = $perform;
                perform(seconds_worked, belly)
            }

            fn apply($facts: Facts) {
                $apply;
            }
        }
    };
}

job!(Dig, 0, |seconds, _| seconds >= 1.0, |(mut ore, ..)| ore.0 += 1);
job!(Smelt, 1, |seconds, _| seconds >= 2.0, |(mut ore, mut metal, ..)| (ore.0, metal.0) = (ore.0 - 2, metal.0 + 1));
job!(Sell, 2, |seconds, _| seconds >= 0.5, |(_, mut metal, mut gold, _)| (metal.0, gold.0) = (metal.0 - 1, gold.0 + 3));
job!(Eat, 3, |_, belly| belly.eat(SECONDS), |(.., mut gold, mut hungry)| (gold.0, hungry.0) = (gold.0 - 1, false));

type Worker<'a> = (Entity, &'a mut Body, (&'a mut Ore, &'a mut Metal, &'a mut Gold, &'a mut Hungry));

fn work<J: Job>(
    mut miners: Query<Worker, With<J>>,
    sites: Res<Sites>,
    mut tally: ResMut<Tally>,
    mut commands: Commands,
) {
    for (miner, body, facts) in &mut miners {
        let Body { position, belly, errand } = body.into_inner();
        errand.take_if(|errand| errand.kind != J::SITE_KIND);
        let current = errand.get_or_insert_with(|| {
            let site = nearest(&sites.0[J::SITE_KIND], *position);
            Errand { kind: J::SITE_KIND, site, seconds_worked: 0.0 }
        });
        if current.seconds_worked == 0.0 && !position.walk_to(current.site, SECONDS) {
            continue;
        }
        current.seconds_worked += SECONDS;
        if J::perform(current.seconds_worked, belly) {
            J::apply(facts);
            *errand = None;
            *tally.0.entry(J::default().action_type_name()).or_default() += 1;
            commands.entity(miner).remove::<J>();
        }
    }
}

fn nearest(sites: &[Point], from: Point) -> Point {
    let distance = |site: &Point| from.distance_squared(*site);
    sites.iter().copied().min_by(|one, other| distance(one).total_cmp(&distance(other))).unwrap_or(from)
}
