//! Random domains, each before and after a random patch.
//!
//! A renamed thing gains an `x`, so a test can tell from the names alone what became of each.

use fastrand::Rng;

/// What a patch adds to a name. No name has it otherwise.
pub const RENAMED: &str = "x";

#[derive(Clone)]
struct Name {
    text: String,
    is_renamed: bool,
}

impl Name {
    fn new(text: String) -> Self {
        Self { text, is_renamed: false }
    }

    fn present(&self) -> String {
        format!("{}{}", self.text, if self.is_renamed { RENAMED } else { "" })
    }

    fn declared(&self) -> String {
        self.declared_as("")
    }

    /// For a declaration that begins with a keyword.
    fn declared_as(&self, keyword: &str) -> String {
        let former = if self.is_renamed { format!("#[was({})] ", self.text) } else { String::new() };
        format!("{former}{keyword} {}", self.present())
    }
}

#[derive(Clone, Copy)]
enum Type {
    Bool,
    Int(i32, i32),
    Enum,
    /// A count for each variant, up to this.
    Counts(i32),
}

impl Type {
    fn draw(rng: &mut Rng) -> Self {
        match rng.u8(..6) {
            0 => Self::Bool,
            1 => Self::Enum,
            2 => Self::Counts(rng.i32(1..4)),
            _ => Self::Int(rng.i32(-4..=0), rng.i32(1..9)),
        }
    }
}

/// A fact, with the action that improves it and the goal that wants it at its best.
#[derive(Clone)]
struct Strand {
    fact: Name,
    ty: Type,
    action: Option<Name>,
    goal: Option<Name>,
    priority: u8,
    is_in_capability: bool,
}

impl Strand {
    fn draw(number: usize, rng: &mut Rng) -> Self {
        Self {
            fact: Name::new(format!("f{number}")),
            ty: Type::draw(rng),
            action: Some(Name::new(format!("a{number}"))),
            goal: Some(Name::new(format!("g{number}"))),
            priority: rng.u8(..9),
            is_in_capability: rng.u8(..4) > 0,
        }
    }

    fn source(&self, last_variant: &str) -> String {
        let fact = self.fact.present();
        let (ty, parameter, effect, wants) = match self.ty {
            Type::Bool => ("bool".into(), "", format!("{fact} = true"), fact),
            Type::Int(low, high) => {
                (format!("{low}..={high}"), "", format!("{fact} += 1"), format!("{fact} == {high}"))
            }
            Type::Enum => ("E".into(), "(e: E)", format!("{fact} = e"), format!("{fact} == {last_variant}")),
            Type::Counts(most) => {
                (format!("[0..={most}; E]"), "(e: E)", format!("{fact}[e] += 1"), format!("{fact}[e] == {most}"))
            }
        };
        let goal_parameter = if matches!(self.ty, Type::Counts(_)) { parameter } else { "" };
        let action = self
            .action
            .iter()
            .map(|name| format!("{}{parameter} {{ at: spot, effects: {{ {effect} }} }}", name.declared_as("action")));
        let goal = self.goal.iter().map(|name| {
            format!("{}{goal_parameter} {{ priority: {}, wants: {wants} }}", name.declared_as("goal"), self.priority)
        });
        let rules: Vec<_> = action.chain(goal).collect();
        format!("facts {{ #[sensed] {}: {ty} }} {}", self.fact.declared(), rules.join(" "))
    }
}

#[derive(Clone)]
struct Release {
    variants: Vec<Name>,
    strands: Vec<Strand>,
    max_steps: usize,
}

impl Release {
    fn draw(rng: &mut Rng) -> Self {
        Self {
            variants: (0..rng.usize(3..5)).map(|number| Name::new(format!("V{number}"))).collect(),
            strands: (0..rng.usize(4..8)).map(|number| Strand::draw(number, rng)).collect(),
            max_steps: 16,
        }
    }

    /// `fresh` is a number that no name has had.
    fn edit(&mut self, fresh: usize, rng: &mut Rng) {
        let (variant, place) = (rng.usize(..self.variants.len()), rng.usize(..self.strands.len()));
        let strand = &mut self.strands[place];
        match rng.u8(..15) {
            0 => strand.fact.is_renamed = true,
            1 => strand.action.iter_mut().for_each(|name| name.is_renamed = true),
            2 => strand.goal.iter_mut().for_each(|name| name.is_renamed = true),
            3 => strand.action = None,
            4 => strand.goal = None,
            5 | 6 => strand.ty = Type::draw(rng),
            7 => strand.is_in_capability ^= true,
            8 => self.variants[variant].is_renamed = true,
            9 if self.variants.len() > 2 => _ = self.variants.remove(variant),
            10 => self.variants.insert(variant, Name::new(format!("V{fresh}"))),
            11 if self.strands.len() > 1 => _ = self.strands.remove(place),
            12 => self.strands.insert(place, Strand::draw(fresh, rng)),
            13 => self.max_steps = rng.usize(1..6),
            _ => {
                rng.shuffle(&mut self.strands);
                rng.shuffle(&mut self.variants);
            }
        }
    }

    fn source(&self, name: &str) -> String {
        let variants: Vec<_> = self.variants.iter().map(Name::declared).collect();
        let last_variant = self.variants.last().map(Name::present).unwrap_or_default();
        let strands: Vec<_> = self.strands.iter().map(|strand| strand.source(&last_variant)).collect();
        let skilled = self.strands.iter().filter(|strand| strand.is_in_capability);
        let skills: Vec<_> = skilled.filter_map(|strand| strand.action.as_ref().map(Name::present)).collect();
        format!(
            "goap_core::goap! {{ #[allow(unreachable, unused, dominated, unwritten)] domain {name} {{
    enum E {{ {} }} targets {{ spot }}
    facts {{ woken: bool }} action wake {{ effects: {{ woken = true }} }} goal awake {{ wants: woken }}
    {}
    capability skilled {{ wake, {} }} options {{ max_steps: {} }}
}} }}\n",
            variants.join(", "),
            strands.join("\n    "),
            skills.join(", "),
            self.max_steps
        )
    }
}

/// `count` pairs of domains, and `PATCHES`, which applies the includer's `check` to each pair.
pub fn source(seed: u64, count: usize) -> String {
    let mut rng = Rng::with_seed(seed);
    let (mut source, mut checks) = (String::new(), String::new());
    for index in 0..count {
        let mut release = Release::draw(&mut rng);
        source += &release.source(&format!("before{index}"));
        (100..110).for_each(|fresh| release.edit(fresh, &mut rng));
        source += &release.source(&format!("after{index}"));
        checks += &format!("|| check::<_, after{index}::Domain>(before{index}::SKILLED),\n");
    }
    source + &format!("const PATCHES: &[fn() -> usize] = &[\n{checks}];\n")
}
