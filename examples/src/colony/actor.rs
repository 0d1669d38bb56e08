//! How a colonist senses and acts.

use super::colonist::{self, Action, Domain, LOAD, Pile, Recipe, State, Station, Target};
use super::land::Piles;
use super::{Item, Land, Tally};
use crate::Point;
use fastrand::Rng;
use goap_core::{Actor, Claim, Event, Intent, Offer, Outcome, Plan, Status, Step, Waypoint};
use std::time::Duration;

/// Metres a second.
const SPEED: f32 = 4.0;

/// Hunger and tiredness rise by one in so many ticks.
const HUNGER_TICKS: u32 = 25;
const TIREDNESS_TICKS: u32 = 35;

/// A skill rises by one with so many things made.
const PRACTICE: i32 = 5;

/// A stockpile has no limit, but a fact has. A colonist counts no further than this, so that a load always fits.
const PLENTY: i32 = 90;

/// What the game knows of one colonist.
pub struct Body {
    /// Where it stands.
    pub at: Point,
    /// Ticks since it ate, and since it slept.
    pub unfed: u32,
    /// See [`Self::unfed`].
    pub awake: u32,
    practice: [i32; Station::ALL.len()],
    /// Whether its plans say which tree, rock, vein or field. If not, each step goes to the nearest.
    plans_places: bool,
    /// What its plan has set aside on the stockpiles, and not picked up yet.
    reserved: Piles,
}

impl Body {
    pub(super) fn new(rng: &mut Rng, plans_places: bool) -> Self {
        let (at, unfed, awake) = (Land::anywhere(rng), rng.u32(..40 * HUNGER_TICKS), rng.u32(..70 * TIREDNESS_TICKS));
        Self {
            at,
            unfed,
            awake,
            practice: [(); Station::ALL.len()].map(|()| rng.i32(0..6 * PRACTICE)),
            plans_places,
            reserved: Piles::default(),
        }
    }

    /// Whether its hunger is at the top of the scale.
    pub fn is_starving(&self) -> bool {
        self.unfed >= 100 * HUNGER_TICKS
    }
}

/// One colonist's view of the world, for one tick. A step's handle is the point that it goes to.
pub struct View<'a> {
    /// The colonist.
    pub body: &'a mut Body,
    /// The map.
    pub land: &'a mut Land,
    /// What the colony has done.
    pub tally: &'a mut Tally,
}

impl View<'_> {
    fn pile(&mut self, pile: Pile, item: Item) -> &mut i32 {
        &mut self.land.piled[pile as usize][item as usize]
    }

    fn reserved(&mut self, pile: Pile, item: Item) -> &mut i32 {
        &mut self.body.reserved[pile as usize][item as usize]
    }

    /// False if there is none left.
    fn set_aside(&mut self, pile: Pile, item: Item) -> bool {
        let taken = (*self.pile(pile, item)).min(1);
        *self.pile(pile, item) -= taken;
        *self.reserved(pile, item) += taken;
        taken > 0
    }

    fn put_all_back(&mut self) {
        let reserved = std::mem::take(&mut self.body.reserved);
        self.land.piled.as_flattened_mut().iter_mut().zip(reserved.as_flattened()).for_each(|(pile, own)| *pile += own);
    }
}

impl Actor<Domain, Point> for View<'_> {
    fn sense(&mut self, state: &mut State) {
        state.set_hunger((self.body.unfed / HUNGER_TICKS) as i32);
        state.set_tiredness((self.body.awake / TIREDNESS_TICKS) as i32);
        for &station in Station::ALL {
            state.set_skill(station, self.body.practice[station as usize] / PRACTICE);
        }
        for &pile in Pile::ALL {
            for &item in colonist::Item::ALL {
                let count = *self.pile(pile, item.into()) + *self.reserved(pile, item.into());
                state.set_piled(pile, item, count.min(PLENTY));
            }
        }
    }

    fn candidates(&mut self, kind: Target, offer: &mut Offer) {
        if !self.body.plans_places {
            return offer.leave_open();
        }
        (0..).zip(self.land.all(kind)).for_each(|(id, &at)| offer.add(id, self.body.at.cost_to(at)));
    }

    fn travel_between(&mut self, from: Option<Waypoint<Domain>>, to: Waypoint<Domain>) -> Option<u32> {
        let place = |waypoint| self.land.place(waypoint, self.body.at);
        Some(from.map_or(Some(self.body.at), place)?.cost_to(place(to)?))
    }

    fn claim_step(&mut self, intent: &mut Intent<'_, Domain>) -> Claim<Point> {
        if let Action::Take(pile, item) = intent.action()
            && *self.reserved(pile, item.into()) == 0
            && !self.set_aside(pile, item.into())
        {
            return Claim::Refused;
        }
        let place = |kind| self.land.place(Waypoint::new(kind, intent.candidate()), self.body.at);
        intent.target().map_or(Claim::Nothing, |kind| place(kind).into())
    }

    fn approach(&mut self, step: &mut Step<Domain, Point>, dt: Duration) -> Status {
        let Some(&to) = step.handle() else { return Status::Failed };
        let before = self.body.at;
        let status = self.body.at.walk(to, SPEED, dt);
        self.tally.metres_walked += f64::from(before.distance(self.body.at));
        status
    }

    fn exit(&mut self, action: Action, outcome: Outcome) {
        match action {
            _ if outcome != Outcome::Done => {}
            Action::Craft(recipe) => {
                self.body.practice[Recipe::STATION[recipe as usize] as usize] += 1;
                self.tally.goods_made += Recipe::GIVES[recipe as usize].iter().sum::<i32>() as usize;
            }
            Action::Take(pile, item) => *self.reserved(pile, item.into()) -= 1,
            Action::Haul(pile, item) => *self.pile(pile, item.into()) += LOAD[item as usize],
            Action::Sell(_) => self.tally.lots_sold += 1,
            Action::Eat => self.body.unfed = 0,
            Action::Sleep => self.body.awake = 0,
            Action::Gather(_) => {}
        }
    }

    /// A plan speaks for all that it will take. Otherwise many would count on one plank, and all but one plan again.
    fn observe_plan(&mut self, plan: &Plan<Domain>) {
        self.put_all_back();
        for &action in plan.actions() {
            if let Action::Take(pile, item) = action {
                self.set_aside(pile, item.into());
            }
        }
    }

    fn observe(&mut self, event: Event<Domain>) {
        if let Event::GoalEnded(..) | Event::OrderEnded(_) = event {
            self.put_all_back();
        }
    }
}
