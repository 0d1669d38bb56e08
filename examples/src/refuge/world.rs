//! The yard and the bodies in it. All of it is saved.

use super::survivor::{Need, Target};
use crate::Point;
use crate::runner::Observer;
use fastrand::Rng;
use goap_core::Queue;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::ops::Range;

const BEDS: usize = 2;
const CRATES: usize = 3;
const FENCE_PLANKS: u32 = 12;
const PEACE: Range<u32> = 200..1100;

/// A place in [`Yard::places`]: the handle that a step keeps.
pub type PlaceId = usize;

/// Something that a survivor can go to.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Place {
    /// What the domain calls it.
    pub kind: Target,
    /// Where it stands.
    pub at: Point,
    /// The rations in it, if it is a crate.
    pub supplies: u32,
}

/// What the survivors share.
#[derive(Serialize, Deserialize)]
pub struct Yard {
    /// Every place, of every kind.
    pub places: Vec<Place>,
    /// The beds, each with the id of its sleeper.
    pub beds: Queue<PlaceId, u64, BEDS>,
    /// The ticks that the raid has left; zero in peace.
    pub raid: u32,
    /// The ticks of peace before the next raid.
    pub peace: u32,
    /// The planks that the fence lacks.
    pub gaps: u32,
    #[serde(serialize_with = "save_rng", deserialize_with = "load_rng")]
    pub(super) rng: Rng,
}

impl Yard {
    pub(super) fn new(mut rng: Rng) -> Self {
        let (mut places, mut beds) = (Vec::new(), Queue::new());
        for &kind in Target::ALL {
            let (count, supplies) = match kind {
                Target::Bed => (BEDS, 0),
                Target::SupplyCrate => (CRATES, 1),
                _ => (1, 0),
            };
            for _ in 0..count {
                if kind == Target::Bed {
                    beds.push(places.len()).expect("the queue has room for each bed");
                }
                places.push(Place { kind, at: Point::new(15.0, 15.0).scattered(15.0, &mut rng), supplies });
            }
        }
        Self { places, beds, raid: 0, peace: rng.u32(PEACE), gaps: 5, rng }
    }

    /// Whether a survivor could use the place now: a bed must be free, and a crate not empty.
    pub fn is_usable(&self, id: PlaceId) -> bool {
        self.places.get(id).is_some_and(|place| match place.kind {
            Target::Bed => self.beds.holder(id).is_none(),
            Target::SupplyCrate => place.supplies > 0,
            _ => true,
        })
    }

    /// The nearest usable place of a kind.
    pub fn find(&self, kind: Target, near: Point) -> Option<PlaceId> {
        let places = self.places.iter().enumerate();
        let usable = places.filter(|&(id, place)| place.kind == kind && self.is_usable(id));
        near.nearest(usable.map(|(id, place)| (id, place.at)))
    }

    pub(super) fn position(&self, id: PlaceId) -> Option<Point> {
        self.places.get(id).map(|place| place.at)
    }

    pub(super) fn take_ration(&mut self, id: PlaceId) -> bool {
        self.places.get_mut(id).filter(|place| place.supplies > 0).map(|place| place.supplies -= 1).is_some()
    }

    fn break_planks(&mut self, planks: u32) {
        self.gaps = self.gaps.saturating_add(planks).min(FENCE_PLANKS);
    }

    /// The surprises.
    pub(super) fn tick(&mut self, observer: &mut impl Observer) {
        if self.raid > 0 {
            self.raid -= 1;
            if self.raid == 0 {
                self.break_planks(3);
                observer.news("the raiders leave, and the fence is the worse for it");
            }
        } else if self.peace > 0 {
            self.peace -= 1;
        } else {
            (self.raid, self.peace) = (self.rng.u32(80..150), self.rng.u32(PEACE));
            observer.news("raiders!");
        }
        if self.rng.u32(..150) == 0 {
            self.break_planks(1);
        }
        if self.rng.u32(..900) == 0 {
            let crates = self.places.iter_mut().filter(|place| place.kind == Target::SupplyCrate);
            crates.for_each(|place| place.supplies = 1);
            observer.news("a supply drop refills the crates");
        }
    }
}

fn save_rng<W: Serializer>(rng: &Rng, writer: W) -> Result<W::Ok, W::Error> {
    rng.get_seed().serialize(writer)
}

fn load_rng<'de, R: Deserializer<'de>>(reader: R) -> Result<Rng, R::Error> {
    u64::deserialize(reader).map(Rng::with_seed)
}

/// An animation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Clip {
    Stand,
    Walk,
    Reach,
    Withdraw,
    Crank,
    Rummage,
    Swallow,
    Lie,
    Crouch,
    Hammer,
}

/// All of a survivor but the mind.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Body {
    /// Where it stands.
    pub at: Point,
    /// How badly it lacks each [`Need`], from 0 to 100.
    pub lack: [f32; 4],
    /// The animation that is playing.
    pub clip: Clip,
}

impl Body {
    pub(super) fn new(rng: &mut Rng) -> Self {
        let at = Point::new(15.0, 15.0).scattered(5.0, rng);
        Self { at, lack: std::array::from_fn(|_| rng.f32() * 55.0), clip: Clip::Stand }
    }

    pub(super) fn tick(&mut self, raid: bool) {
        for (lack, need) in self.lack.iter_mut().zip(Need::ALL) {
            let growth = match need {
                Need::Water => 0.07,
                Need::Food => 0.06,
                Need::Rest => 0.04,
                Need::Calm if raid => 0.3,
                Need::Calm => 0.01,
            };
            *lack = (*lack + growth).min(100.0);
        }
    }
}
