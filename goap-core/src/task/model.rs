//! What a task holds.

use super::detours::Detours;
use super::timing::{Timing, TimingRoom};
use super::ways::{Ways, WaysRoom};
use crate::memory::{records, room};
use goap_shared::structure::{Span, Structure};

records! {
    /// How to read a resource's level from a state.
    pub struct Gauge {
        pub(super) mask: u32,
        /// What the stored value is flipped by and then raised by, or for a variant the one that counts.
        pub(super) flip: u32,
        pub(super) base: u32,
        pub(super) word: u16,
        pub(super) shift: u8,
        pub(super) is_variant: bool,
    }

    pub struct Resource {
        pub gauge: Gauge,
        /// In [`Task::producers`].
        pub producers: Span,
        /// In [`Task::users`].
        pub users: Span,
        /// In [`Task::terms`], if it is a sum.
        pub terms: Span,
        /// The domain's number for it.
        pub(super) source: u32,
        /// Whether it can help the goal. The others only limit operators.
        pub is_wanted: bool,
        /// Whether any amount of it may help.
        pub is_unlimited: bool,
        /// Whether the limits on it count in the relaxed task.
        pub is_enforced: bool,
        /// Whether it is an amount, and not something that merely holds or does not.
        pub is_count: bool,
        /// Whether it is the room above a fact, or a sum: something that using things up can raise.
        pub is_room: bool,
        pub is_sum: bool,
        /// Whether it is a count that no operator requires without taking some.
        pub is_used_up: bool,
        /// Whether it is a variant that operators may take away without asking for it.
        pub is_volatile: bool,
        /// Whether it is a sum that some operator moves by no fixed amount.
        pub is_irregular: bool,
        /// Whether journeys change its fact, and whether they may raise it.
        pub is_travelled: bool,
        pub rises_on_the_way: bool,
    }

    /// What an operator asks of one resource, and how far it lowers it.
    pub struct Input {
        pub gauge: Gauge,
        pub resource: u32,
        pub operator: u32,
        /// The level that it requires.
        pub needs: u32,
        /// It lowers the level by at least this much, which is at most `needs`.
        pub least_taken: u32,
        pub most_taken: u32,
        /// A guess at how much, for each run.
        pub usually_taken: u32,
        /// A resource that is at the operator's ceiling wherever `needs` is not met, or `NONE`.
        pub mirror: u32,
        /// Whether it is a limit, and not a need.
        pub(super) is_limit: bool,
        /// See [`Operator::batch`].
        pub is_scaled: bool,
    }

    /// How far an operator raises one resource.
    pub struct Output {
        pub resource: u32,
        pub operator: u32,
        /// The least gain, where there is any. At least 1.
        pub least: u32,
        pub most: u32,
        /// A guess at the gain of each run. At least 1.
        pub usual: u32,
        /// A level from which it gains nothing, or `NONE`.
        pub ceiling: u32,
        /// See [`Operator::batch`].
        pub is_scaled: bool,
    }

    /// An action under one of its alternative conditions.
    pub struct Operator {
        /// Its target's bit, if it has one that tours keep track of.
        pub place: u64,
        /// In [`Task::inputs`]: the levels that every plan must see to.
        pub needs: Span,
        /// Next in [`Task::inputs`]: the room that its gains require, and what it lowers without requiring.
        pub limits: Span,
        /// In [`Task::outputs`]: its gains of wanted resources, products first.
        pub outputs: Span,
        /// In [`Task::reads`]: resources of which more can make it cheaper, or its gains greater.
        pub reads: Span,
        /// In [`Task::tests`].
        pub tests: Span,
        pub(super) changes: Span,
        pub(super) assignments: Span,
        /// In [`Task::sites`]; empty if it takes no journey.
        pub sites: Span,
        /// The domain's numbers for it.
        pub action: u32,
        pub rule: u32,
        /// The least that it costs, with what the hooks add but without travel.
        pub least_cost: u32,
        /// What it costs at the start, likewise.
        pub usual_cost: u32,
        pub(super) added_cost: u32,
        /// Its own cost, unless it has a formula, which is then in the domain's table.
        pub(super) own_cost: u32,
        pub(super) cost_formula: Option<u32>,
        /// Where one step moves any number of units, as in putting down all that is held, this is the most. The
        /// scaled amounts are then all the same share of their greatest, and a run is one unit. Otherwise it is 1.
        pub batch: u32,
        /// Whether each effect moves its fact by a fixed amount.
        pub is_exact: bool,
        /// Whether, beside that, its inputs are all its conditions and its cost is fixed.
        pub(super) is_steady: bool,
        pub(super) recounts_sums: bool,
        pub(super) is_supposed: bool,
        pub is_owed: bool,
        /// Whether something that the relaxed task leaves out, beside its limits, can stop it.
        pub is_guarded: bool,
        pub may_break_never: bool,
        /// Whether it [waits](super::waits) for something that journeys raise.
        pub is_a_wait: bool,
    }

    /// A level that a goal or `never` asks for.
    pub struct Want {
        pub resource: u32,
        pub level: u32,
    }

    /// A goal under one of its alternative conditions.
    pub struct Goal {
        /// In [`Task::wants`].
        pub wants: Span,
        /// In [`Task::tests`].
        pub tests: Span,
        /// The domain's number for it; past the last if it is made up.
        pub number: u32,
    }

    /// A condition that is no level: a row of the domain's limits or of its formulas.
    pub struct Test {
        pub(super) row: u32,
        pub(super) is_limit: bool,
    }

    /// The constant effects on one word, as `(word & keep) + add`.
    pub struct Change {
        pub(super) keep: u64,
        pub(super) add: u64,
        pub(super) word: u32,
    }

    /// Any other effect.
    pub struct Assignment {
        pub(super) fact: u32,
        pub(super) expression: u32,
    }

    /// A fact's share in a sum.
    pub struct Term {
        pub(super) weight: i64,
        pub(super) stored: Gauge,
        /// The task's resources that are the sum, and that raise this term if it is wanted.
        pub sum: u32,
        pub helper: Option<u32>,
        /// The fact's next term, in another sum.
        pub(super) next: Option<u32>,
    }

    /// A target that operators of the task happen at.
    pub struct Place {
        /// In [`Task::sites`].
        pub sites: Span,
    }

    /// One of a target's candidates.
    pub struct Site {
        /// The bit of its target, if tours keep track of that.
        pub place: u64,
        /// The domain's number for it, counted from 1.
        pub(super) number: u32,
        /// Whether going by way of it may beat going direct.
        pub(super) is_stopover: bool,
        pub(super) is_reached: bool,
    }

    pub struct Summary {
        /// The words of a state.
        pub width: u32,
        /// The operators of the action that the plan owes.
        pub owed: Span,
        pub owes: bool,
        /// What every step must leave true.
        pub(super) never: Goal,
        /// Whether the goal has made-up conditions that are no levels.
        pub has_loose_conditions: bool,
        /// Whether some target is past those that tours keep track of. A journey by way of it may lead anywhere.
        pub has_untracked_places: bool,
        /// Whether a journey is more than its distance, or facts have a say in that.
        pub has_journeys: bool,
        pub detours: Detours,
    }
}

room! {
    /// One query's task.
    pub struct Task in TaskRoom {
        borrows {
            /// What it was made from, for its tests and assignments.
            pub structure: Structure = Structure::ABSENT,
        }
        values {
            pub summary: Summary,
        }
        tables {
            /// Per word of the domain's state: where the task's state keeps it, or zero.
            pub(super) word_places: [u32; Words],
            /// Per resource of the domain: the task's number for it, if it has that one.
            pub(super) numbers: [u32; Resources],
            /// Per sum: its level where all its terms are zero.
            pub(super) sum_offsets: [i64; Sums],
        }
        lists {
            pub resources: [Resource; Resources],
            pub operators: [Operator; Rules],
            pub inputs: [Input; Inputs],
            pub outputs: [Output; Outputs],
            /// Rows of `outputs`, by resource.
            pub producers: [u32; Outputs],
            /// Rows of `inputs` that are needs, by resource.
            pub users: [u32; Inputs],
            pub reads: [u32; Reads],
            /// The resources of which any amount may help.
            pub unlimited: [u32; Resources],
            pub goals: [Goal; Goals],
            pub wants: [Want; Levels],
            pub tests: [Test; Tests],
            pub terms: [Term; Terms],
            pub places: [Place; Places],
            pub sites: [Site; Sites],
            pub start: [u64; StateWords],
            /// The domain's numbers for the words that a state keeps.
            pub kept_words: [u32; Words],
            pub(super) whole_start: [u64; Words],
            pub(super) changes: [Change; Changes],
            pub(super) assignments: [Assignment; Formulas],
        }
        parts {
            pub timing: Timing in TimingRoom,
            pub ways: Ways in WaysRoom,
        }
    }
}

impl Gauge {
    #[inline]
    pub fn level(self, state: &[u64]) -> u32 {
        let word = state.get(usize::from(self.word)).copied().unwrap_or(0);
        let stored = word.wrapping_shr(self.shift.into()) as u32 & self.mask;
        if self.is_variant { (stored == self.base).into() } else { (stored ^ self.flip).wrapping_add(self.base) }
    }

    #[inline]
    pub(super) fn store(self, state: &mut [u64], stored: u32) {
        let placed = |bits: u32| u64::from(bits).wrapping_shl(self.shift.into());
        if let Some(word) = state.get_mut(usize::from(self.word)) {
            *word = *word & !placed(self.mask) | placed(stored & self.mask);
        }
    }
}

impl Input {
    /// The level at which a run does what it usually does.
    #[inline]
    pub fn usual_need(&self) -> u32 {
        if self.is_scaled { self.needs.max(self.usually_taken) } else { self.needs }
    }
}

impl Operator {
    /// Its needs and its limits.
    #[inline]
    pub fn inputs(&self) -> Span {
        Span { start: self.needs.start, end: self.limits.end }
    }

    /// Its candidate `slot`, counted from 1 among the task's sites.
    #[inline]
    pub fn site(&self, slot: u32) -> u32 {
        self.sites.start.wrapping_add(slot).wrapping_add(1)
    }

    /// How many sites it can happen at; 1 if it takes no journey.
    #[inline]
    pub fn slots(&self) -> u32 {
        self.sites.end.wrapping_sub(self.sites.start).max(1)
    }
}

impl Task<'_> {
    #[inline]
    pub(super) fn structure(&self) -> &Structure<'_> {
        self.structure
    }

    #[inline]
    pub fn level(&self, resource: u32, state: &[u64]) -> u32 {
        self.resources[resource].gauge.level(state)
    }

    /// The task's number for one of the domain's resources, if it has that one.
    pub(super) fn number_of(&self, resource: u32) -> Option<u32> {
        let number = self.numbers[resource];
        (number < self.resources.count() && self.resources[number].source == resource).then_some(number)
    }

    /// The words of `state` that hold facts.
    #[inline]
    pub fn facts<'s>(&self, state: &'s [u64]) -> &'s [u64] {
        state.get(1..=self.kept_words.count() as usize).unwrap_or_default()
    }

    /// The operators of which a plan from `state` has yet to take one.
    #[inline]
    pub fn owed(&self, state: &[u64]) -> Option<Span> {
        (self.summary.owes && !super::position::has_paid(state)).then_some(self.summary.owed)
    }

    /// Whether an operator only makes things that are there to be used up, so that it does no harm to make them early.
    pub fn makes_goods(&self, operator: &Operator) -> bool {
        let mut products = self.outputs.span(operator.outputs).iter().map(|output| &self.resources[output.resource]);
        operator.is_exact
            && products.clone().all(|product| product.is_count)
            && products.any(|product| product.is_used_up && !product.is_room)
    }

    /// How much of `room` each unit of `stock` takes up: as a term of a sum, or as the fact that it is the room above.
    pub fn room_taken(&self, room: u32, stock: Gauge) -> u32 {
        let room = &self.resources[room];
        let is_same_fact = |other: Gauge| (other.word, other.shift) == (stock.word, stock.shift) && stock.flip == 0;
        let mut terms = self.terms.span(room.terms).iter().filter(|term| term.weight < 0);
        match terms.find(|term| is_same_fact(term.stored)) {
            Some(term) => super::fitted(term.weight.unsigned_abs()),
            None => (room.is_room && is_same_fact(room.gauge)).into(),
        }
    }

    pub fn links(&self) -> u32 {
        self.inputs.count().wrapping_add(self.outputs.count())
    }
}
