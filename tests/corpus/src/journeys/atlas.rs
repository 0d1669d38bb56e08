//! The game's side of a round, and the right answers on it.

use crate::{Spec, State, Verdict, dijkstra};
use fastrand::Rng;

/// An action's number, and the target and the candidate at which it happens.
pub type Step = (usize, Option<(usize, usize)>);

/// Place 0 is where the agent stands, and the others are the sites.
pub struct Atlas<'a> {
    spec: &'a Spec,
    /// By the open routes, the origin and the destination. No detour is shorter than going direct.
    distances: Vec<Vec<Vec<Option<u32>>>>,
    pub added_costs: Vec<Option<u32>>,
    /// How many candidates each target has.
    pub offers: Vec<usize>,
}

impl<'a> Atlas<'a> {
    /// As without hooks.
    pub fn flat(spec: &'a Spec) -> Self {
        let places = 1 + spec.targets * spec.candidates.unwrap_or(1);
        Self {
            spec,
            distances: vec![vec![vec![Some(0); places]; places]; 1 << spec.route_facts.len()],
            added_costs: vec![Some(0); spec.actions.len()],
            offers: vec![1; spec.targets],
        }
    }

    pub fn draw(spec: &'a Spec, rng: &mut Rng) -> Self {
        let mut atlas = Self::flat(spec);
        let places = atlas.distances[0].len();
        let roads: Vec<Vec<u32>> =
            (0..places).map(|_| (0..places).map(|_| rng.u32(..40).div_ceil(4)).collect()).collect();
        let doors = spec.route_facts.iter().map(|_| [rng.usize(..places), rng.usize(1..places)]).collect::<Vec<_>>();
        // Where journeys only cost their distance, a hook that vetoes one promises that there is no way round.
        let may_veto = spec.travel.is_some() || !doors.is_empty();
        let (vetoes, is_walled_in) = (usize::from(may_veto) * [0, 0, 1, 3][rng.usize(..4)], rng.u8(..4) == 0);
        let vetoed: Vec<_> = (0..vetoes).map(|_| [rng.usize(..places), rng.usize(1..places)]).collect();
        // Of many doors, some are like a swing bridge, which is a way only while it is shut.
        let inverted = if doors.len() > 2 && rng.bool() { rng.usize(..1 << doors.len()) } else { 0 };
        for (open, distances) in atlas.distances.iter_mut().enumerate() {
            let open = open ^ inverted;
            let mut roads = roads.clone();
            for (_, &[from, to]) in doors.iter().enumerate().filter(|(door, _)| open >> door & 1 == 1) {
                (roads[from][to], roads[to][from]) = (roads[from][to].min(1), roads[to][from].min(1));
            }
            *distances = shortest(roads).into_iter().map(|row| row.into_iter().map(Some).collect()).collect();
            let walled = doors.first().filter(|_| is_walled_in && open & 1 == 0);
            let into_walls = walled.into_iter().flat_map(|&[_, to]| (0..places).map(move |from| [from, to]));
            into_walls
                .chain(vetoed.iter().copied())
                .filter(|[from, to]| from != to)
                .for_each(|[from, to]| distances[from][to] = None);
        }
        for added in &mut atlas.added_costs {
            *added = match rng.u8(..24) {
                0 => None,
                1..=3 => Some(rng.u32(1..6)),
                _ => Some(0),
            };
        }
        if let Some(most) = spec.candidates {
            atlas.offers.fill_with(|| rng.usize(1..=most));
        }
        atlas
    }

    pub fn place(&self, (target, slot): (usize, usize)) -> usize {
        1 + target * self.spec.candidates.unwrap_or(1) + slot
    }

    pub fn distance(&self, open_routes: usize, from: usize, to: usize) -> Option<u32> {
        self.distances[open_routes][from][to]
    }

    fn target(&self, action: usize, state: &[i64]) -> Option<usize> {
        self.spec.actions[action].target.as_ref().map(|target| self.spec.scope(state, &[]).value(target) as usize)
    }

    /// The state after a journey, and its cost.
    pub fn journey(&self, state: &[i64], distance: u32) -> Option<(State, u64)> {
        let Some(travel) = self.spec.travel.as_ref().filter(|_| distance > 0) else {
            return Some((state.to_vec(), distance.into()));
        };
        let (arrival, cost) = self.spec.scope(state, &[distance.into()]).run(travel)?;
        Some((arrival, if travel.cost.is_some() { cost } else { distance.into() }))
    }

    fn take(&self, (state, here): &(State, usize), (action, site): Step) -> Option<((State, usize), u64)> {
        let is_offered = site.is_none_or(|(target, slot)| slot < self.offers[target]);
        (is_offered && self.target(action, state) == site.map(|(target, _)| target)).then_some(())?;
        let there = site.map(|site| self.place(site));
        let open = self.spec.route_facts.iter().rfold(0, |open, &fact| open << 1 | state[fact] as usize);
        let (arrival, fare) = self.journey(state, there.map_or(Some(0), |there| self.distance(open, *here, there))?)?;
        let (next, cost) = self.spec.scope(&arrival, &[]).run(&self.spec.actions[action])?;
        Some(((next, there.unwrap_or(*here)), fare + cost + u64::from(self.added_costs[action]?)))
    }

    /// Where `steps` lead and what they cost, if they can be taken and reach the goal.
    pub fn replay(&self, start: &State, steps: &[Step], goal: usize) -> Option<(State, u64)> {
        let take = |(situation, total), &step| self.take(&situation, step).map(|(next, cost)| (next, total + cost));
        let ((end, _), cost) = steps.iter().try_fold(((start.clone(), 0), 0), take)?;
        self.spec.scope(&end, &[]).meets(&self.spec.goals[goal]).then_some((end, cost))
    }

    /// `None` if it meets more than `most` situations.
    pub fn solve(&self, start: &State, goal: usize, most: usize) -> Option<Verdict> {
        let successors = |situation: &(State, usize)| {
            let steps = (0..self.spec.actions.len()).flat_map(|action| match self.target(action, &situation.0) {
                Some(target) => (0..self.offers[target]).map(|slot| (action, Some((target, slot)))).collect(),
                None => vec![(action, None)],
            });
            steps.filter_map(|step| self.take(situation, step)).collect()
        };
        let is_goal = |(state, _): &(State, usize)| self.spec.scope(state, &[]).meets(&self.spec.goals[goal]);
        dijkstra::search((start.clone(), 0), most, is_goal, successors)
    }
}

fn shortest(mut roads: Vec<Vec<u32>>) -> Vec<Vec<u32>> {
    let places = 0..roads.len();
    places.clone().for_each(|place| roads[place][place] = 0);
    for by in places.clone() {
        for (from, to) in places.clone().flat_map(|from| places.clone().map(move |to| (from, to))) {
            roads[from][to] = roads[from][to].min(roads[from][by] + roads[by][to]);
        }
    }
    roads
}
