//! The domain as cards, with a link from each action to the conditions that it can meet.

mod card;
mod layout;
mod link;
mod outline;
mod reading;

pub use outline::Subject;
pub use reading::Situation;

use crate::record::order::OrderData;
use crate::record::pick;
use crate::views::json::nth;
use card::Card;
use goap_core::{Domain, FactType, Value};
use layout::lay_out;
use link::Link;
use outline::{Clause, Outline};
use reading::Reading;
use serde::{Deserialize, Serialize};

/// Larger graphs are neither readable nor quick to lay out. The cards nearest to the goals are kept.
const MOST_CARDS: usize = 80;
const MOST_GOALS: usize = 24;
const MOST_ROUTED_LINKS: usize = 200;

/// Which graph a page shows.
#[derive(Clone, PartialEq, Eq, Hash, Deserialize)]
pub struct Focus {
    /// `None` for the whole domain.
    goal: Option<usize>,
    /// The order that the goal after the last stands for.
    order: Option<OrderData>,
    /// The only actions to show, such as those of a plan.
    actions: Option<Vec<usize>>,
    /// An action to show with what it needs, in place of any goal.
    action: Option<usize>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Graph {
    cards: Vec<Card>,
    links: Vec<Link>,
    is_abridged: bool,
    #[serde(skip)]
    order: Option<OrderData>,
}

pub fn draw<D: Domain>(domain: D, focus: &Focus) -> Result<Graph, String> {
    let declared = domain.goals().len();
    let order = focus.order.as_ref().map(|order| order.wants(domain).map(|_| declared)).transpose()?;
    let goals: Vec<_> = match focus.goal {
        _ if focus.action.is_some() => Vec::new(),
        Some(goal) if goal < declared || Some(goal) == order => vec![goal],
        Some(_) => return Err(format!("`{}` has no such goal", domain.name())),
        None => order.into_iter().chain(0..declared.min(MOST_GOALS)).collect(),
    };
    let is_whole = focus.goal.is_none() && focus.action.is_none();
    let is_abridged = is_whole && declared > MOST_GOALS;
    let mut graph = Graph { cards: Vec::new(), links: Vec::new(), is_abridged, order: focus.order.clone() };
    goals.into_iter().for_each(|goal| graph.add_card(domain, Subject::Goal(goal)));
    if let Some(action) = focus.action {
        pick(domain.actions(), action, "action")?;
        graph.add_card(domain, Subject::Action(action));
    }
    // Whatever uses up planks makes room for more, and would bring in the whole book.
    let floor = Some(domain).filter(|_| !is_whole && focus.actions.is_none()).map(with_least_amounts);

    let is_wanted = |action: &usize| focus.actions.as_ref().is_none_or(|actions| actions.contains(action));
    let actions: Vec<_> = (0..domain.actions().len()).filter(is_wanted).collect();
    let mut unlinked = actions.iter().filter(|_| is_whole || focus.actions.is_some());
    let mut next = 0;
    // Breadth first from the goals, and then from whatever serves none of them.
    while next < graph.cards.len() || unlinked.any(|&action| graph.card_of(domain, action) == Some(next)) {
        graph.link_helpers(domain, next, &actions, floor);
        next += 1;
    }
    graph.choose_routes();
    lay_out(&mut graph.cards, &mut graph.links);
    Ok(graph)
}

fn with_least_amounts<D: Domain>(domain: D) -> D::State {
    let mut state = domain.__unpack(domain.defaults());
    for fact in domain.facts().iter() {
        if let FactType::Int { low, .. } = D::fact_type(fact) {
            D::set_value(&mut state, fact, Value::Int(low)).expect("a fact can take its least value");
        }
    }
    state
}

impl Graph {
    pub(super) fn read<D: Domain>(&self, situation: &impl Situation<D>) -> Vec<Reading> {
        let domain = D::of_state(situation.state());
        self.cards
            .iter()
            .map(|card| Reading::of(card.subject, &self.outline(domain, card.subject), situation))
            .collect()
    }

    fn outline<D: Domain>(&self, domain: D, subject: Subject) -> Outline<D> {
        Outline::of(domain, subject, self.order.as_ref())
    }

    fn add_card<D: Domain>(&mut self, domain: D, subject: Subject) {
        self.cards.push(Card::of(domain, subject, &self.outline(domain, subject)));
    }

    /// The action's card, which is added if there is room.
    fn card_of<D: Domain>(&mut self, domain: D, action: usize) -> Option<usize> {
        let (subject, count) = (Subject::Action(action), self.cards.len());
        let known = self.cards.iter().position(|card| card.subject == subject);
        if known.is_some() || count == MOST_CARDS {
            self.is_abridged |= known.is_none();
            return known;
        }
        self.add_card(domain, subject);
        Some(count)
    }

    /// Those of `actions` that have a card or may yet get one.
    fn candidates(&self, actions: &[usize]) -> Vec<usize> {
        if !self.is_abridged || self.cards.len() < MOST_CARDS {
            return actions.to_vec();
        }
        let action_of = |card: &Card| if let Subject::Action(action) = card.subject { Some(action) } else { None };
        self.cards.iter().filter_map(action_of).collect()
    }

    /// An implied condition that holds in the `floor` only asks for room, and is passed over.
    fn link_helpers<D: Domain>(&mut self, domain: D, to: usize, actions: &[usize], floor: Option<D::State>) {
        let requirements = self.outline(domain, self.cards[to].subject).requirements;
        let needs = requirements.iter().enumerate().filter(|(_, each)| match each.clause {
            Clause::Implied => floor.is_none_or(|floor| !each.expression.holds(floor)),
            clause => clause == Clause::Needs,
        });
        for (line, need) in needs {
            let helps = |&action: &usize| need.expression.is_helped_by(nth(domain.actions(), action));
            for action in self.candidates(actions).into_iter().filter(helps) {
                let Some(from) = self.card_of(domain, action).filter(|&from| from != to) else { continue };
                self.links.push(Link { from, to, line, route: None });
            }
        }
    }

    /// Picks the links that shape the layout, those nearest to the goals first.
    ///
    /// Lining up `walk(Home)` behind `walk(Shop)` would stretch the graph and say nothing, so a link
    /// within one declaration is picked only for a card that has no other.
    fn choose_routes(&mut self) {
        let family = |card: usize| self.cards[card].name.split_once('(').map(|(family, _)| family);
        let is_inward = |link: &Link| family(link.from).is_some() && family(link.from) == family(link.to);
        let mut order: Vec<_> = self.links.iter().map(is_inward).zip(0..).collect();
        order.sort_unstable();
        let (mut is_placed, mut routed) = (vec![false; self.cards.len()], 0);
        for (is_inward, index) in order {
            let Link { from, to, .. } = self.links[index];
            if routed < MOST_ROUTED_LINKS && !(is_inward && is_placed[from]) && !self.leads_to(to, from) {
                (self.links[index].route, is_placed[from]) = (Some(Vec::new()), true);
                routed += 1;
            }
        }
    }

    fn leads_to(&self, start: usize, end: usize) -> bool {
        let (mut seen, mut pending) = (vec![false; self.cards.len()], vec![start]);
        let routed: Vec<_> = self.links.iter().filter(|link| link.route.is_some()).collect();
        while let Some(card) = pending.pop() {
            if !std::mem::replace(&mut seen[card], true) {
                pending.extend(routed.iter().filter(|link| link.from == card).map(|link| link.to));
            }
        }
        seen[end]
    }
}
