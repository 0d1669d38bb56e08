//! The domain as cards, with a link from each action to the conditions that it can meet.

mod card;
mod layout;
mod link;
mod reading;

pub use card::Subject;
pub use reading::Reading;

use card::{Card, Clause};
use goap_core::Domain;
use layout::lay_out;
use link::Link;
use serde::{Deserialize, Serialize};

/// Larger graphs are neither readable nor quick to lay out. The cards nearest to the goals are kept.
const MOST_CARDS: usize = 80;
const MOST_GOALS: usize = 24;
const MOST_ROUTED_LINKS: usize = 200;

/// Which graph a page shows: a goal's, or the whole domain's.
#[derive(Clone, Copy, Deserialize)]
pub struct Focus {
    pub goal: Option<usize>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Graph {
    cards: Vec<Card>,
    links: Vec<Link>,
    is_abridged: bool,
}

/// The graph behind one goal, or of the whole domain.
pub fn draw<D: Domain>(goal: Option<usize>) -> Graph {
    let goals = goal.map_or(0..D::GOALS.len().min(MOST_GOALS), |goal| goal..goal + 1);
    let is_abridged = goal.is_none() && D::GOALS.len() > MOST_GOALS;
    let cards = goals.map(|goal| Card::of::<D>(Subject::Goal(goal))).collect();
    let mut graph = Graph { cards, links: Vec::new(), is_abridged };
    let mut others = (0..D::ACTIONS.len()).filter(|_| goal.is_none());
    let mut next = 0;
    // Breadth first from the goals, and then from whatever serves none of them.
    while next < graph.cards.len() || others.any(|action| graph.card_of::<D>(action) == Some(next)) {
        graph.link_helpers::<D>(next);
        next += 1;
    }
    graph.choose_routes();
    lay_out(&mut graph.cards, &mut graph.links);
    graph
}

impl Graph {
    pub fn subjects(&self) -> impl Iterator<Item = Subject> {
        self.cards.iter().map(|card| card.subject)
    }

    /// The action's card, which is added if there is room.
    fn card_of<D: Domain>(&mut self, action: usize) -> Option<usize> {
        let (subject, count) = (Subject::Action(action), self.cards.len());
        let known = self.subjects().position(|each| each == subject);
        if known.is_some() || count == MOST_CARDS {
            self.is_abridged |= known.is_none();
            return known;
        }
        self.cards.push(Card::of::<D>(subject));
        Some(count)
    }

    /// The actions that have a card or may yet get one.
    fn candidates<D: Domain>(&self) -> Vec<usize> {
        if self.is_abridged && self.cards.len() == MOST_CARDS {
            self.subjects()
                .filter_map(|each| if let Subject::Action(action) = each { Some(action) } else { None })
                .collect()
        } else {
            (0..D::ACTIONS.len()).collect()
        }
    }

    fn link_helpers<D: Domain>(&mut self, to: usize) {
        let conditions = self.cards[to].subject.conditions::<D>().enumerate();
        for (line, (_, condition)) in
            conditions.filter(|(_, (clause, _))| matches!(clause, Clause::Needs | Clause::Implied))
        {
            for action in
                self.candidates::<D>().into_iter().filter(|&action| condition.is_helped_by(D::ACTIONS[action]))
            {
                let Some(from) = self.card_of::<D>(action).filter(|&from| from != to) else { continue };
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
