//! How an action is printed, and the actions other than recipes.

use crate::games::Feature::*;
use crate::games::rules::{BANK_COST, BUY_COST, DROP_COST, REST_COST, SELL_COST, TRAIN_COST};
use crate::games::{Habit, MARKET, PLACES, VAULT, Written};

#[derive(Default)]
pub struct Action {
    pub name: String,
    pub parameters: Vec<String>,
    pub place: Option<String>,
    pub cost: String,
    pub requires: Vec<String>,
    /// Conditions that the ranges imply, or without which it would do nothing.
    pub guards: Vec<String>,
    /// What it adds to the load, if that can be anything.
    pub added_load: Option<String>,
    pub effects: Vec<String>,
}

impl Written {
    pub(super) fn print(&self, action: Action) -> String {
        let Action { name, parameters, place, cost, mut requires, guards, added_load, effects } = action;
        let mut fields = vec![format!("cost: {cost}")];
        match place.filter(|_| self.game.has(Travel)) {
            Some(place) if self.walks() => requires.push(format!("at == {place}")),
            Some(place) => fields.push(format!("at: spot[{place}]")),
            None => {}
        }
        if self.style.has(Habit::Guards) {
            requires.extend(guards);
        }
        if self.game.has(WeightLimit) && self.style.has(Habit::LimitInRequires) {
            requires.extend(added_load.map(|added| format!("load + {added} <= {}", self.most_load())));
        }
        fields.extend((!requires.is_empty()).then(|| format!("requires: {}", requires.join(" && "))));
        let parameters = if parameters.is_empty() { String::new() } else { format!("({})", parameters.join(", ")) };
        format!("action {name}{parameters} {{ {}, effects: {{ {} }} }}", fields.join(", "), effects.join("; "))
    }

    pub(super) fn other_actions(&self) -> Vec<String> {
        let (game, mut actions) = (&self.game, Vec::new());
        for item in if self.style.has(Habit::Tables) { &["i"] } else { self.items() } {
            if game.has_bank() {
                actions.push(self.transfer("deposit", item, ["bag", "bank"]));
                actions.push(self.transfer("withdraw", item, ["bank", "bag"]));
            }
            if game.has_shop() {
                actions.extend(self.trades(item));
            }
            if game.has(WeightLimit) {
                let held = self.element("bag", item);
                let (guards, effects) = (vec![format!("{held} > 0")], vec![format!("{held} = 0")]);
                actions.push(Action { guards, effects, ..self.with_item("drop", item, DROP_COST) });
            }
        }
        let alone = |name: &str, cost: u32, effect| Action {
            name: name.into(),
            cost: cost.to_string(),
            effects: vec![effect],
            ..Action::default()
        };
        let rest = self.raise("stamina", game.relief(), game.size.stamina);
        actions.extend(game.has(Stamina).then(|| alone("rest", REST_COST, rest)));
        actions.extend(game.has(Skill).then(|| alone("train", TRAIN_COST, "skill += 1".into())));
        actions.into_iter().map(|action| self.print(action)).collect()
    }

    /// The start of an action on one item, or on the parameter `i`.
    fn with_item(&self, verb: &str, item: &str, cost: u32) -> Action {
        let (name, parameters) = match self.style.has(Habit::Tables) {
            true => (verb.to_owned(), vec!["i: Item".to_owned()]),
            false => (self.element(verb, item), Vec::new()),
        };
        Action { name, parameters, cost: cost.to_string(), ..Action::default() }
    }

    fn raise(&self, fact: &str, amount: i16, ceiling: i16) -> String {
        match self.style.has(Habit::Clamps) {
            true => format!("{fact} = min({fact} + {amount}, {ceiling})"),
            false => format!("{fact} += {amount}"),
        }
    }

    fn lower(&self, fact: &str, floor: i16) -> String {
        if self.style.has(Habit::Clamps) {
            format!("{fact} = max({fact} - 1, {floor})")
        } else {
            format!("{fact} -= 1")
        }
    }

    fn transfer(&self, verb: &str, item: &str, heaps: [&str; 2]) -> Action {
        let (game, mut action) = (&self.game, self.with_item(verb, item, BANK_COST));
        let [from, to] = heaps.map(|heap| self.element(heap, item));
        let amount = if game.has(BankMovesSome) {
            action.parameters.push(format!("n: 1..={}", game.size.batch));
            "n".to_owned()
        } else if game.has(BankMovesAll) {
            from.clone()
        } else if game.has(BankMovesUpTo) {
            format!("min({from}, {})", game.size.batch)
        } else {
            "1".to_owned()
        };
        if game.has(BankMovesAll) || game.has(BankMovesUpTo) {
            action.guards.push(format!("{from} > 0"));
        } else {
            action.guards.push(format!("{from} >= {amount}"));
        }
        let emptied = if game.has(BankMovesAll) { format!("{from} = 0") } else { format!("{from} -= {amount}") };
        Action {
            place: Some(PLACES[VAULT].into()),
            added_load: (heaps[1] == "bag").then(|| format!("{amount} * {}", self.weight(item))),
            effects: vec![emptied, format!("{to} += {amount}")],
            ..action
        }
    }

    fn trades(&self, item: &str) -> [Action; 2] {
        let (game, held) = (&self.game, self.element("bag", item));
        let price = match game.has(MovingPrices) || self.style.has(Habit::AmountsAsFacts) {
            true => self.element("price", item),
            false => self.constant("PRICE", &game.prices, item),
        };
        let mut buy = Action {
            place: Some(PLACES[MARKET].into()),
            guards: vec![format!("gold >= {price}")],
            added_load: Some(self.weight(item)),
            effects: vec![format!("gold -= {price}"), format!("{held} += 1")],
            ..self.with_item("buy", item, BUY_COST)
        };
        let mut sell = Action {
            place: Some(PLACES[MARKET].into()),
            guards: vec![format!("{held} > 0")],
            effects: vec![format!("gold += {price} * 3 / 4"), format!("{held} -= 1")],
            ..self.with_item("sell", item, SELL_COST)
        };
        if game.has(MovingPrices) {
            buy.effects.push(self.raise(&price, 1, game.size.prices.1));
            sell.effects.push(self.lower(&price, game.size.prices.0));
        }
        [buy, sell]
    }
}
