//! The memory in which the estimates work. The compiler sizes it, and a planner holds it inline.

use super::demand::Trial;
use super::legs::{Legs, Offers};
use super::memo::Memo;
use super::needs::Needs;
use super::relaxed::Guess;
use super::set::Set;
use super::split::{DEEPEST_SPLIT, Decision, Split};
use super::survey::{Journeys, Want};
use super::tour::{Paths, Tours};
use super::tree::Tolls;
use crate::__private::structure::{Gauge, Span, TOURED_TARGETS};
use crate::planner::{Drafts, Move};

/// A domain's [`Room`], or `()` if it has no structure.
pub trait Workspace: Copy + Send + Sync + 'static {
    /// All zero bytes.
    const EMPTY: Self;
    /// A pair of empty ones, to copy to the heap.
    const PAIR: &'static [Self; 2];
    /// Whether the domain has a structure.
    const EXISTS: bool;
    /// What each node adds to the open list's heap: one entry, or none.
    type HeapEntry: Copy + Send + Sync + 'static;
    /// An unused entry.
    const NO_ENTRY: Self::HeapEntry;

    /// The entries as the heap uses them.
    fn heap(entries: &mut [Self::HeapEntry]) -> &mut [u64];
    /// Its arrays, without their sizes.
    fn parts(&mut self) -> Option<(Parts<'_>, Drafts<'_>)>;

    /// Only the room for plans that are being improved.
    fn drafts(&mut self) -> Option<Drafts<'_>> {
        Some(self.parts()?.1)
    }
}

impl Workspace for () {
    const EMPTY: Self = ();
    const PAIR: &'static [Self; 2] = &[(); 2];
    const EXISTS: bool = false;
    type HeapEntry = ();
    const NO_ENTRY: () = ();

    fn heap(_: &mut [()]) -> &mut [u64] {
        &mut []
    }

    fn parts(&mut self) -> Option<(Parts<'_>, Drafts<'_>)> {
        None
    }
}

/// What a query knows of one resource.
#[derive(Clone, Copy)]
pub struct Stock {
    pub gauge: Gauge,
    /// In [`Parts::sources`]: the live actions that give it.
    pub sources: Span,
    /// The most of it that a live action requires and does not use up.
    pub kept: u32,
    /// Whether the room that actions require of it counts in the relaxed problem.
    pub is_enforced: bool,
    pub tally: Tally,
    pub guess: Guess,
    /// The least price of a relaxed plan from a state that had any of it.
    pub least_price_held: u32,
}

/// What one pass has asked of a resource so far.
#[derive(Clone, Copy)]
pub struct Tally {
    pub pass: u32,
    /// What actions use up, in all.
    pub drawn: u64,
    /// The most that an action or the goal requires at once.
    pub peak: u32,
    /// What must be left over, or for the needs what chosen actions bring in.
    pub spare: u32,
    pub visits: u8,
    pub is_tool: bool,
}

/// An action as a way to get one resource.
#[derive(Clone, Copy)]
pub struct Source {
    pub action: u32,
    pub least: u32,
    pub most: u32,
    pub ceiling: u32,
    /// The row of an input that can run out for good, as a pile does, counted from 1; zero for none.
    pub scarce: u32,
    /// Whether it uses up something that comes before this resource in their order.
    pub is_circular: bool,
    pub pass: u32,
    pub runs: u32,
}

/// What a query knows of one action.
#[derive(Clone, Copy)]
pub struct Usage {
    /// The least that it costs, with what the hooks add but without travel.
    pub cost: u32,
    pub needs: Span,
    /// Its target's bit, if it has one that tours keep track of.
    pub place: u64,
    /// The most times that it can run, going by the piles that it draws on.
    pub most_runs: u32,
    pub can_wait: bool,
    /// Whether what it uses up can be had back, so that the needs count it as only required.
    pub borrows: bool,
    /// In the case that is being looked into: the runs that a plan has at least, and whether it has no more.
    pub taken: u8,
    pub is_banned: bool,
    /// For the relaxed plan: its needs that are yet to be reached, and its price with those that are.
    pub unmet: u32,
    pub price: u32,
    pub pass: u32,
    pub runs: u32,
}

/// What a query knows of itself.
#[derive(Clone, Copy)]
pub struct Summary {
    pub pass: u32,
    pub survey: u32,
    /// The bounds that it has sharpened.
    pub sharpened: u32,
    /// How many entries of [`Parts::wants`] are in use.
    pub wants: usize,
    pub journeys: Journeys,
    /// Whether a step and its undoing cancel out in all that the query wants.
    pub undoing_cancels: bool,
    /// How often the search has found a condition in its way.
    pub obstacles: u8,
    /// Whether the relaxed problem leaves nothing out.
    pub enforces_all: bool,
    /// The targets of the live actions, and those at which a plan can end; none if that is unknown.
    pub places: u64,
    pub ends: u64,
    /// The targets among which [`Parts::edges`] are known.
    pub edged: u64,
    /// The needs in the situation that was last bounded, and in the one that is being expanded.
    pub recent: Needs,
    pub around: Needs,
    /// `None` if the demand is always worked out.
    pub trial: Option<Trial>,
    pub has_alternatives: bool,
    pub split: Split,
    /// Whether the search is for one case of it, where so few choices are left that the bounds can follow them all.
    pub is_in_case: bool,
}

impl Stock {
    pub const BLANK: Self = Self {
        gauge: Gauge { word: 0, shift: 0, mask: 0, reading: 0, base: 0 },
        sources: Span::EMPTY,
        kept: 0,
        is_enforced: false,
        tally: Tally::at(0),
        guess: Guess::BLANK,
        least_price_held: 0,
    };

    /// The tally of this pass.
    #[inline(always)]
    pub fn tally(&mut self, pass: u32) -> &mut Tally {
        if self.tally.pass != pass {
            self.tally = Tally::at(pass);
        }
        &mut self.tally
    }
}

impl Tally {
    const fn at(pass: u32) -> Self {
        Self { pass, drawn: 0, peak: 0, spare: 0, visits: 0, is_tool: false }
    }
}

impl Source {
    pub const BLANK: Self =
        Self { action: 0, least: 0, most: 0, ceiling: 0, scarce: 0, is_circular: false, pass: 0, runs: 0 };
}

impl Usage {
    pub const BLANK: Self = Self {
        cost: 0,
        needs: Span::EMPTY,
        place: 0,
        most_runs: 0,
        can_wait: false,
        borrows: false,
        taken: 0,
        is_banned: false,
        unmet: 0,
        price: 0,
        pass: 0,
        runs: 0,
    };
}

impl Summary {
    pub const BLANK: Self = Self {
        pass: 0,
        survey: 0,
        sharpened: 0,
        wants: 0,
        journeys: Journeys::Free,
        undoing_cancels: false,
        obstacles: 0,
        enforces_all: false,
        places: 0,
        ends: 0,
        edged: 0,
        recent: Needs::NONE,
        around: Needs::NONE,
        trial: None,
        has_alternatives: false,
        split: Split::FRESH,
        is_in_case: false,
    };
}

/// A [`Room`] without its sizes.
pub struct Parts<'a> {
    pub(super) summary: &'a mut Summary,
    pub(super) stocks: &'a mut [Stock],
    pub(super) usages: &'a mut [Usage],
    pub(super) sources: &'a mut [Source],
    /// Each goal's levels, and after each goal [`Want::END`].
    pub(super) wants: &'a mut [Want],
    /// The resources that can help the query.
    pub(super) wanted: Set<'a>,
    /// Those of which any amount may help.
    pub(super) unlimited: Set<'a>,
    /// Those that a pass has yet to look at.
    pub(super) pending: Set<'a>,
    /// The actions that some cheapest relaxed plan keeps to.
    pub(super) live: Set<'a>,
    /// Those with a condition that the relaxed problem leaves out, and that can get in the way.
    pub(super) watched: Set<'a>,
    /// Those that are worth trying in the state that was last asked about.
    pub(super) useful: Set<'a>,
    pub(super) decisions: &'a mut [Decision; DEEPEST_SPLIT],
    pub(super) memos: &'a mut [Memo],
    pub(super) offers: &'a mut Offers,
    pub(super) legs: Legs<'a>,
    pub(super) edges: &'a mut [u32],
    pub(super) tolls: &'a mut Tolls,
    pub(super) tours: Tours<'a>,
    /// For the relaxed plan's prices: two entries for each resource.
    pub(super) queue: &'a mut [u64],
}

/// `PLACES` is the targets that tours keep track of, `ORIGINS` and `COLUMNS` the shape of the `Legs`, and
/// `TOURS` and `TOUR_WIDTH` that of the tours.
#[derive(Clone, Copy)]
pub struct Room<
    const RESOURCES: usize,
    const RESOURCE_WORDS: usize,
    const ACTIONS: usize,
    const ACTION_WORDS: usize,
    const OUTPUTS: usize,
    const WANTS: usize,
    const PLACES: usize,
    const ORIGINS: usize,
    const COLUMNS: usize,
    const TOUR_WIDTH: usize,
    const STEPS: usize,
    const TOURS: usize,
> {
    summary: Summary,
    stocks: [Stock; RESOURCES],
    usages: [Usage; ACTIONS],
    sources: [Source; OUTPUTS],
    wants: [Want; WANTS],
    resource_sets: [[u64; RESOURCE_WORDS]; 3],
    action_sets: [[u64; ACTION_WORDS]; 3],
    decisions: [Decision; DEEPEST_SPLIT],
    memos: [Memo; TOURS],
    offers: Offers,
    legs: [[u32; COLUMNS]; ORIGINS],
    edges: [[u32; TOURED_TARGETS]; PLACES],
    tolls: Tolls,
    tours: [Paths; TOURS],
    are_tours_long: bool,
    tour_lengths: [[u32; TOUR_WIDTH]; TOURS],
    queue: [[u64; RESOURCES]; 2],
    drafts: [[Move; STEPS]; 3],
}

impl<
    const RESOURCES: usize,
    const RESOURCE_WORDS: usize,
    const ACTIONS: usize,
    const ACTION_WORDS: usize,
    const OUTPUTS: usize,
    const WANTS: usize,
    const PLACES: usize,
    const ORIGINS: usize,
    const COLUMNS: usize,
    const TOUR_WIDTH: usize,
    const STEPS: usize,
    const TOURS: usize,
> Workspace
    for Room<
        RESOURCES,
        RESOURCE_WORDS,
        ACTIONS,
        ACTION_WORDS,
        OUTPUTS,
        WANTS,
        PLACES,
        ORIGINS,
        COLUMNS,
        TOUR_WIDTH,
        STEPS,
        TOURS,
    >
{
    const EMPTY: Self = Self {
        summary: Summary::BLANK,
        stocks: [Stock::BLANK; RESOURCES],
        usages: [Usage::BLANK; ACTIONS],
        sources: [Source::BLANK; OUTPUTS],
        wants: [Want { resource: 0, level: 0 }; WANTS],
        resource_sets: [[0; RESOURCE_WORDS]; 3],
        action_sets: [[0; ACTION_WORDS]; 3],
        decisions: [Decision::BLANK; DEEPEST_SPLIT],
        memos: [Memo::BLANK; TOURS],
        offers: [[0; 2]; TOURED_TARGETS],
        legs: [[0; COLUMNS]; ORIGINS],
        edges: [[0; TOURED_TARGETS]; PLACES],
        tolls: [0; TOURED_TARGETS],
        tours: [Paths::BLANK; TOURS],
        are_tours_long: false,
        tour_lengths: [[0; TOUR_WIDTH]; TOURS],
        queue: [[0; RESOURCES]; 2],
        drafts: [[Move::BLANK; STEPS]; 3],
    };
    const PAIR: &'static [Self; 2] = &[Self::EMPTY; 2];
    const EXISTS: bool = true;
    type HeapEntry = u64;
    const NO_ENTRY: u64 = 0;

    fn heap(entries: &mut [u64]) -> &mut [u64] {
        entries
    }

    fn parts(&mut self) -> Option<(Parts<'_>, Drafts<'_>)> {
        let [wanted, unlimited, pending] = &mut self.resource_sets;
        let [live, watched, useful] = &mut self.action_sets;
        let [best, current, trial] = &mut self.drafts;
        let parts = Parts {
            summary: &mut self.summary,
            stocks: &mut self.stocks,
            usages: &mut self.usages,
            sources: &mut self.sources,
            wants: &mut self.wants,
            wanted: Set(wanted),
            unlimited: Set(unlimited),
            pending: Set(pending),
            live: Set(live),
            watched: Set(watched),
            useful: Set(useful),
            decisions: &mut self.decisions,
            memos: &mut self.memos,
            offers: &mut self.offers,
            legs: Legs {
                lengths: self.legs.as_flattened_mut(),
                columns: COLUMNS,
                first_site_column: if COLUMNS > PLACES { PLACES } else { 0 },
                covers_all_targets: PLACES < TOURED_TARGETS,
            },
            edges: self.edges.as_flattened_mut(),
            tolls: &mut self.tolls,
            tours: Tours {
                paths: &mut self.tours,
                lengths: self.tour_lengths.as_flattened_mut(),
                width: TOUR_WIDTH,
                are_long: &mut self.are_tours_long,
            },
            queue: self.queue.as_flattened_mut(),
        };
        Some((parts, Drafts { best, current, trial }))
    }
}
