//! The recipes, as an action each or as a table.

use super::actions::Action;
use crate::games::Feature::{EitherTool, Skill, Stamina, Tools, Travel};
use crate::games::{Amount, Habit, ITEMS, PLACES, Recipe, Written};
use crate::source::join;

impl Written {
    pub(super) fn recipes(&self) -> Vec<String> {
        if self.style.has(Habit::Tables) {
            return vec![self.table(), self.print(self.craft_by_table())];
        }
        self.game.recipes.iter().enumerate().map(|(number, recipe)| self.print(self.craft(number, recipe))).collect()
    }

    /// For as many times as the recipe is made.
    fn times(&self, amount: impl ToString) -> String {
        let amount = amount.to_string();
        if self.style.has(Habit::AmountsAsParameters) { format!("({amount}) * n") } else { amount }
    }

    fn batch(&self) -> Option<String> {
        self.style.has(Habit::AmountsAsParameters).then(|| format!("n: 1..={}", self.game.size.batch))
    }

    /// A saturating stamina needs the condition, and a plain one has no use for it.
    fn tire(&self, action: &mut Action, amount: &str) {
        let conditions = if self.style.has(Habit::Clamps) { &mut action.guards } else { &mut action.requires };
        conditions.push(format!("stamina >= {}", self.times(amount)));
        action.effects.push(format!("stamina -= {}", self.times(amount)));
    }

    fn craft(&self, number: usize, recipe: &Recipe) -> Action {
        let held = |item: usize| self.element("bag", ITEMS[item]);
        let mut action = Action {
            name: format!("craft_r{number}"),
            parameters: Vec::from_iter(self.batch()),
            place: Some(PLACES[recipe.place].into()),
            cost: self.times(recipe.work),
            ..Action::default()
        };
        let bonus = if self.game.has(Skill) && recipe.is_gathering() { " + skill" } else { "" };
        let output = self.times(self.amount(&format!("output_r{number}"), recipe.output) + bonus);
        let mut loads = Vec::new();
        for &item in &recipe.gives {
            action.effects.push(format!("{} += {output}", held(item)));
            loads.push(format!("({output}) * {}", self.weight(ITEMS[item])));
        }
        for &(item, amount) in &recipe.takes {
            action.guards.push(format!("{} >= {}", held(item), self.times(amount)));
            action.effects.push(format!("{} -= {}", held(item), self.times(amount)));
            loads.push(self.times(-amount * self.game.weights[item]));
        }
        if !recipe.tools.is_empty() {
            let tools = recipe.tools.iter().map(|&tool| format!("{} > 0", held(tool)));
            action.requires.push(format!("({})", join(tools, " || ")));
        }
        if self.game.has(Stamina) && recipe.is_gathering() {
            self.tire(&mut action, "1");
        }
        Action { added_load: Some(loads.join(" + ")), ..action }
    }

    fn table(&self) -> String {
        let travels = self.game.has(Travel);
        let row = |(number, recipe): (usize, &Recipe)| {
            let each = |items: &[usize], amount| items.iter().map(|&item| (item, amount)).collect::<Vec<_>>();
            let output = if self.style.has(Habit::AmountsAsFacts) { 1 } else { recipe.output };
            let gathered = if recipe.is_gathering() { &recipe.gives[..] } else { &[] };
            let mut cells = vec![format!("work: {}, toil: {}", recipe.work, u8::from(recipe.is_gathering()))];
            cells.extend(travels.then(|| format!("place: {}", PLACES[recipe.place])));
            cells.extend(cell("takes", &recipe.takes));
            cells.extend(cell("gives", &each(&recipe.gives, output)));
            cells.extend(cell("tools", &each(&recipe.tools, 1)));
            cells.extend(cell("bonus", &each(gathered, 1)));
            format!("    R{number} {{ {} }},\n", cells.join(", "))
        };
        let place = if travels { "place: Place, " } else { "" };
        let arrays = join(["takes", "gives", "tools", "bonus"].map(|name| format!("{name}: [i32; Item]")), ", ");
        let rows: String = self.game.recipes.iter().enumerate().map(row).collect();
        format!("table Recipe {{ work: i32, toil: i32, {place}{arrays} }} = {{\n{rows}}}")
    }

    fn craft_by_table(&self) -> Action {
        let output = if self.style.has(Habit::AmountsAsFacts) { " * output[r]" } else { "" };
        let bonus = if self.game.has(Skill) { " + r.bonus[i] * skill" } else { "" };
        let change = self.times(format!("r.gives[i]{output}{bonus} - r.takes[i]"));
        let mut action = Action {
            name: "craft".into(),
            parameters: ["r: Recipe".to_owned()].into_iter().chain(self.batch()).collect(),
            place: Some("r.place".into()),
            cost: self.times("r.work"),
            requires: Vec::new(),
            guards: vec![format!("all(i: Item, bag[i] >= {})", self.times("r.takes[i]"))],
            added_load: Some(format!("sum(i: Item, ({change}) * WEIGHT[i])")),
            effects: vec![format!("for i: Item {{ bag[i] += {change} }}")],
        };
        if self.game.has(EitherTool) {
            let either = "(all(i: Item, r.tools[i] == 0) || any(i: Item, r.tools[i] > 0 && bag[i] > 0))";
            action.requires.push(either.into());
        } else if self.game.has(Tools) {
            action.requires.push("all(i: Item, bag[i] >= r.tools[i])".into());
        }
        if self.game.has(Stamina) {
            self.tire(&mut action, "r.toil");
        }
        action
    }
}

fn cell(column: &str, amounts: &[(usize, Amount)]) -> Option<String> {
    let entries = amounts.iter().map(|&(item, amount)| format!("{}: {amount}", ITEMS[item]));
    (!amounts.is_empty()).then(|| format!("{column}: {{ {} }}", join(entries, ", ")))
}
