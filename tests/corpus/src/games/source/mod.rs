//! A game as the inside of a domain.

mod actions;
mod recipes;

use super::Feature::*;
use super::player::MOST_STEPS;
use super::{Amount, Habit, Holdings, ITEMS, PLACES, Wish, Written, plain_name};
use crate::source::join;

/// A fact, or an array of them, and its values.
struct Declaration {
    name: &'static str,
    attribute: &'static str,
    range: (Amount, Amount),
    /// `Item`, `Recipe`, or nothing for a single fact.
    index: &'static str,
    values: Vec<Amount>,
}

const SENSED: &str = "#[sensed] ";
const WANTED: [&str; 3] = ["first_wanted", "second_wanted", "third_wanted"];

impl Written {
    /// Its facts default to `start`, and its goals are `order0`, `order1` and so on.
    pub fn source(&self, start: &Holdings, table_bytes: Option<usize>) -> String {
        let mut items = vec![format!("// {:?}, written with {:?}", self.game.features, self.style.0)];
        if self.style.has(Habit::Tables) {
            items.push(format!("enum Item {{ {} }}", self.items().join(", ")));
        }
        items.extend(self.places(start));
        items.extend(self.declarations(start).iter().map(|declaration| self.declare(declaration)));
        items.extend(self.constants());
        items.extend(self.weight_limit());
        items.extend(self.recipes());
        items.extend(self.other_actions());
        items.extend((0..self.game.orders.len()).map(|order| self.goal(order)));
        let room = table_bytes.map(|bytes| format!(", table_bytes: {bytes}")).unwrap_or_default();
        items.push(format!("options {{ max_steps: {MOST_STEPS}{room} }}\n"));
        items.join("\n")
    }

    /// The value in `holdings` of each fact that is a number, by its [`plain_name`].
    pub fn numbers(&self, holdings: &Holdings) -> Vec<(String, Amount)> {
        self.declarations(holdings).iter().flat_map(|declaration| self.elements(declaration)).collect()
    }

    fn items(&self) -> &'static [&'static str] {
        &ITEMS[..self.game.size.items]
    }

    /// An element of an array, or the fact that stands for it.
    fn element(&self, name: &str, index: &str) -> String {
        if self.style.has(Habit::Tables) { format!("{name}[{index}]") } else { plain_name(&format!("{name} {index}")) }
    }

    fn elements(&self, Declaration { name, index, values, .. }: &Declaration) -> Vec<(String, Amount)> {
        let key = |position: usize| match *index {
            "Item" => ITEMS[position].to_owned(),
            "Recipe" => format!("R{position}"),
            _ => String::new(),
        };
        let named = |(position, &value)| (plain_name(&format!("{name} {}", key(position))), value);
        values.iter().enumerate().map(named).collect()
    }

    fn declarations(&self, now: &Holdings) -> Vec<Declaration> {
        let (game, size, mut all) = (&self.game, self.game.size, Vec::new());
        let senses = self.style.has(Habit::AmountsAsFacts);
        let capped = if self.style.has(Habit::Clamps) { "" } else { "#[saturating] " };
        let mut declare = |exists: bool, attribute, name, range, index, values: &[Amount]| {
            all.extend(exists.then(|| Declaration { name, attribute, range, index, values: values.to_vec() }));
        };
        declare(true, "", "bag", (0, size.bag), "Item", &now.bag[..size.items]);
        declare(game.has_bank(), "", "bank", (0, size.bank), "Item", &now.bank[..size.items]);
        declare(game.has_shop(), "", "gold", (0, size.gold), "", &[now.gold]);
        declare(game.has(MovingPrices), capped, "price", size.prices, "Item", &now.price[..size.items]);
        declare(game.has(FixedPrices) && senses, SENSED, "price", size.prices, "Item", &game.prices);
        declare(game.has(Stamina), capped, "stamina", (0, size.stamina), "", &[now.stamina]);
        declare(game.has(Skill), "", "skill", (0, size.skill), "", &[now.skill]);
        declare(game.has(WeightLimit) && senses, SENSED, "most_load", (0, 99), "", &[game.most_load]);
        let outputs: Vec<_> = game.recipes.iter().map(|recipe| recipe.output).collect();
        declare(senses, SENSED, "output", (1, size.most_in_recipe), "Recipe", &outputs);
        for (name, order) in WANTED.into_iter().zip(&game.orders) {
            declare(senses, SENSED, name, (0, size.gold), "", &[order.amount]);
        }
        all
    }

    fn declare(&self, declaration: &Declaration) -> String {
        let Declaration { name, attribute, range: (low, high), index, values } = declaration;
        if self.style.has(Habit::Tables) && !index.is_empty() {
            return format!("facts {{ {attribute}{name}: [{low}..={high}; {index}] = {values:?} }}");
        }
        let fact = |(name, value)| format!("{attribute}{name}: {low}..={high} = {value}");
        format!("facts {{ {} }}", join(self.elements(declaration).into_iter().map(fact), ", "))
    }

    fn places(&self, start: &Holdings) -> Vec<String> {
        if !self.game.has(Travel) {
            return Vec::new();
        }
        let row = |from| (0..PLACES.len()).map(|to| self.game.distance(from, to)).collect::<Vec<_>>();
        let (distances, at): (Vec<_>, _) = ((0..PLACES.len()).map(row).collect(), PLACES[start.at]);
        let mut items = vec![format!("enum Place {{ {} }}", PLACES.join(", "))];
        if self.walks() {
            items.push(format!("const DISTANCE = {distances:?};\nfacts {{ at: Place = {at} }}"));
            items.push(
                "action walk(to: Place) { cost: DISTANCE[at][to], requires: at != to, effects: { at = to } }".into(),
            );
        } else {
            items.push(format!("// The hook starts from {at}, and its distances are {distances:?}."));
            items.push("targets { spot[Place] }".into());
        }
        items
    }

    /// Those that stand for an amount of each item, where there are arrays.
    fn constants(&self) -> Vec<String> {
        let game = &self.game;
        let has_prices = game.has(FixedPrices) && !self.style.has(Habit::AmountsAsFacts);
        let arrays = [("PRICE", has_prices, &game.prices), ("WEIGHT", game.has(WeightLimit), &game.weights)];
        let arrays = arrays.into_iter().filter(|&(_, exists, _)| exists && self.style.has(Habit::Tables));
        arrays.map(|(name, _, values)| format!("const {name}: [i32; Item] = {values:?};")).collect()
    }

    /// An element of such a constant, or its value.
    fn constant(&self, name: &str, values: &[Amount], item: &str) -> String {
        match ITEMS.iter().position(|each| *each == item) {
            Some(item) => values[item].to_string(),
            None => format!("{name}[{item}]"),
        }
    }

    fn weight(&self, item: &str) -> String {
        self.constant("WEIGHT", &self.game.weights, item)
    }

    /// The sensed `fact`, or else the `value` that it would have.
    fn amount(&self, fact: &str, value: Amount) -> String {
        if self.style.has(Habit::AmountsAsFacts) { fact.to_owned() } else { value.to_string() }
    }

    fn most_load(&self) -> String {
        self.amount("most_load", self.game.most_load)
    }

    fn weight_limit(&self) -> Vec<String> {
        if !self.game.has(WeightLimit) {
            return Vec::new();
        }
        let weighed = |item: &&str| format!("{} * {}", self.element("bag", item), self.weight(item));
        let load = match self.style.has(Habit::Tables) {
            true => format!("sum(i: Item, {})", weighed(&"i")),
            false => join(self.items().iter().map(weighed), " + "),
        };
        let never = format!("never {{ load > {} }}", self.most_load());
        let never = (!self.style.has(Habit::LimitInRequires)).then_some(never);
        [format!("let load = {load};")].into_iter().chain(never).collect()
    }

    fn goal(&self, number: usize) -> String {
        let order = self.game.orders[number];
        let [held, other] = [order.item, order.other].map(|item| self.element("bag", ITEMS[item]));
        let amount = self.amount(WANTED[number], order.amount);
        let wants = match order.wish {
            Wish::AtLeast => format!("{held} >= {amount} && {other} >= 1"),
            Wish::Exactly => format!("{held} == {amount}"),
            Wish::MoreThanOther => format!("{held} >= {other} + {amount}"),
            Wish::EitherItem => format!("{held} >= {amount} || {other} >= {amount}"),
            Wish::Gold => format!("gold >= {amount}"),
            Wish::Banked => format!("{} >= {amount}", self.element("bank", ITEMS[order.item])),
        };
        format!("goal order{number} {{ wants: {wants} }}")
    }
}
