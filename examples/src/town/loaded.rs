//! The town's domain with its mods. Each name is looked up once for each load.

use super::rules::{Almanac, Deed, Place, Rules, Slot};
use goap_core::{Domain as _, FactType};
use goap_load::{Action, Fact, Goal, Large, Loaded, Target, TextError};

type Domain = goap_load::Domain<Large>;
type State = goap_load::State<Large>;

/// A fact, and the least and the most that it can be.
#[derive(Clone, Copy)]
struct Gauge(Fact, i32, i32);

/// The domain as `goap-load` has built it.
pub struct LoadedRules {
    pub(super) domain: Loaded<Large>,
    almanac: Almanac,
    /// In the order of the [`Slot`]s that have no index.
    single: Vec<Gauge>,
    bag: Vec<Gauge>,
    chest: Vec<Gauge>,
    skill: Vec<Gauge>,
    opens: Vec<Gauge>,
    closes: Vec<Gauge>,
    /// By shop, and then by item.
    stock: Vec<Gauge>,
    price: Vec<Gauge>,
    places: Vec<Place>,
    deeds: Vec<Deed>,
    job: Goal,
}

/// What stands between the brackets of `name`, if it is an element of `array`.
fn index_in<'a>(array: &str, name: &'a str) -> Option<&'a str> {
    name.strip_prefix(array)?.strip_prefix('[')?.strip_suffix(']')
}

fn gauge(fact: Fact) -> Gauge {
    match Domain::fact_type(fact) {
        FactType::Int { low, high } => Gauge(fact, low, high),
        _ => Gauge(fact, 0, 1),
    }
}

impl LoadedRules {
    /// `roles` has every name of a trade so far, since those last as long as the program.
    pub(super) fn new(domain: Loaded<Large>, roles: &mut Vec<&'static str>) -> Result<Self, TextError> {
        let facts: Vec<_> = domain.facts().iter().map(|fact| (fact.to_string(), fact)).collect();
        let elements =
            |array: &'static str| facts.iter().filter_map(|(name, fact)| Some((index_in(array, name)?, *fact)));
        let array = |name| elements(name).map(|(_, fact)| gauge(fact)).collect();
        let mut role = |trade: String| {
            if !roles.contains(&&*trade) {
                roles.push(trade.clone().leak());
            }
            roles.iter().copied().find(|&role| role == trade)
        };
        let mut almanac = Almanac {
            trades: elements("skill").filter_map(|(trade, _)| role(trade.to_lowercase())).collect(),
            sites: Vec::new(),
            shops: Vec::new(),
            items: elements("bag").map(|(item, _)| item.to_owned()).collect(),
            worth: domain.constant("Item.worth")?.collect(),
            shelf: domain.constant("SHELF")?.sum(),
        };
        let places = domain.targets().iter().map(|target| enlist(target.to_string(), &mut almanac)).collect();
        let single = ["purse", "clock", "has_key", "hunger", "tiredness", "rent", "target"];
        Ok(Self {
            single: single.into_iter().map(|name| domain.fact(name).map(gauge)).collect::<Result<_, _>>()?,
            bag: array("bag"),
            chest: array("chest"),
            skill: array("skill"),
            opens: array("opens"),
            closes: array("closes"),
            stock: array("stock"),
            price: array("price"),
            deeds: deeds(domain.domain(), &almanac)?,
            job: domain.goal("earn")?,
            almanac,
            places,
            domain,
        })
    }

    #[inline(always)]
    fn gauge(&self, slot: Slot) -> Gauge {
        let items = self.bag.len();
        match slot {
            Slot::Purse => self.single[0],
            Slot::Clock => self.single[1],
            Slot::HasKey => self.single[2],
            Slot::Hunger => self.single[3],
            Slot::Tiredness => self.single[4],
            Slot::Rent => self.single[5],
            Slot::Target => self.single[6],
            Slot::Bag(item) => self.bag[item],
            Slot::Chest(item) => self.chest[item],
            Slot::Skill(trade) => self.skill[trade],
            Slot::Opens(shop) => self.opens[shop],
            Slot::Closes(shop) => self.closes[shop],
            Slot::Stock(shop, item) => self.stock[shop * items + item],
            Slot::Price(shop, item) => self.price[shop * items + item],
        }
    }
}

/// A target that the game does not know is one more place to work at.
fn enlist(target: String, almanac: &mut Almanac) -> Place {
    let add = |list: &mut Vec<String>| {
        list.push(target.clone());
        list.len() - 1
    };
    match &*target {
        "home" => Place::Home,
        "hall" => Place::Hall,
        name if index_in("shop", name).is_some() => Place::Shop(add(&mut almanac.shops)),
        _ => Place::Site(add(&mut almanac.sites)),
    }
}

/// A mod may replace an action by one with other parameters, which the game then leaves to the agent's own facts.
fn deeds(domain: Domain, almanac: &Almanac) -> Result<Vec<Deed>, TextError> {
    let fills: Vec<_> = domain.constant("Meal.fills")?.collect();
    let deed = |action: Action| {
        let argument = |place, count| usize::try_from(action.argument(place)?).ok().filter(|&index| index < count);
        let deal = |count| {
            Some(Deed::Deal { shop: argument(0, almanac.shops.len())?, item: argument(1, almanac.items.len())?, count })
        };
        match action.to_string().split('(').next()? {
            "craft" => Some(Deed::Craft),
            "buy" => deal(-1),
            "sell" => deal(1),
            "eat" => Some(Deed::Eat { fills: fills[argument(0, fills.len())?].try_into().ok()? }),
            "sleep" => Some(Deed::Sleep),
            "pay_rent" => Some(Deed::PayRent),
            "wait" => Some(Deed::Wait),
            _ => None,
        }
    };
    Ok(domain.actions().iter().map(|action| deed(action).unwrap_or(Deed::Other)).collect())
}

impl Rules for LoadedRules {
    type Domain = Domain;

    fn almanac(&self) -> &Almanac {
        &self.almanac
    }

    fn defaults(&self) -> State {
        self.domain.state()
    }

    fn fact(&self, slot: Slot) -> Fact {
        self.gauge(slot).0
    }

    #[inline(always)]
    fn set(&self, state: &mut State, slot: Slot, value: i32) {
        let Gauge(fact, low, high) = self.gauge(slot);
        state.set_number(fact, value.clamp(low, high)).expect("the state is of this domain");
    }

    fn purse(&self, state: &State) -> i32 {
        state.number(self.fact(Slot::Purse)).expect("the state is of this domain")
    }

    fn place(&self, target: Target) -> Place {
        self.places[target.index()]
    }

    fn deed(&self, action: Action) -> Deed {
        self.deeds[action.index()]
    }

    fn is_job(&self, goal: Goal) -> bool {
        goal == self.job
    }
}
