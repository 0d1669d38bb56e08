//! An actor as the planner sees it.

use super::waypoint::{Prices, offered_as};
use super::{Actor, Agent, Offer, Phase, Waypoint};
use crate::__private::{Array, Id};
use crate::site::Sites;
use crate::{Domain, Hooks, Named, Site};
use core::fmt;
use core::marker::PhantomData;

/// An actor's costs and candidates as [`Hooks`], from [`Agent::hooks`].
pub struct ActorHooks<'a, D: Domain, T, A: ?Sized> {
    actor: &'a mut A,
    /// What each site stands for.
    pub(super) offered: D::SiteIds,
    /// Whether the actor has ruled out an action, a journey or a target.
    pub(super) has_vetoed: bool,
    held: D::StepChoice,
    handle: PhantomData<T>,
}

impl<D: Domain, T> Agent<D, T> {
    /// `actor` as this agent's searches see it, for a query or an [explanation](crate::explain) of your own.
    #[inline(always)]
    pub fn hooks<'a, A: Actor<D, T> + ?Sized>(&self, actor: &'a mut A) -> ActorHooks<'a, D, T, A> {
        ActorHooks::__new(actor, self.__held())
    }

    /// For the inspector, which meets the actor once it has let go of the agent.
    #[doc(hidden)]
    #[inline(always)]
    pub fn __held(&self) -> D::StepChoice {
        self.step.as_ref().filter(|step| step.phase != Phase::Claiming).map_or(Array::ZERO, |step| step.choice)
    }
}

impl<'a, D: Domain, T, A: ?Sized> ActorHooks<'a, D, T, A> {
    #[doc(hidden)]
    #[inline(always)]
    pub fn __new(actor: &'a mut A, held: D::StepChoice) -> Self {
        Self { actor, offered: Array::ZERO, has_vetoed: false, held, handle: PhantomData }
    }

    /// What `site` stands for, going by the latest answer of [`Hooks::candidates`] for its target.
    #[inline(always)]
    pub fn waypoint(&self, site: Site<D>) -> Waypoint<D> {
        Waypoint::new(site.target(), offered_as(&self.offered, site)).__with_routes(site.__routes())
    }

    #[inline]
    fn noting_veto(&mut self, cost: Option<u32>) -> Option<u32> {
        self.has_vetoed |= cost.is_none();
        cost
    }
}

impl<D: Domain, T, A: Actor<D, T> + ?Sized> Hooks<D> for ActorHooks<'_, D, T, A> {
    fn added_cost(&mut self, action: D::Action) -> Option<u32> {
        let cost = self.actor.added_cost(action);
        self.noting_veto(cost)
    }

    fn travel(&mut self, from: Option<D::Target>, to: D::Target) -> Option<u32> {
        let cost = self.actor.travel_between(from.map(|from| Waypoint::new(from, None)), Waypoint::new(to, None));
        self.noting_veto(cost)
    }

    fn candidates(&mut self, target: D::Target) -> usize {
        let (domain, number) = (D::of(target), target.__index());
        if !domain.is_offered(number) {
            return 1;
        }
        let mut offer = Offer::new(D::candidates(target));
        self.actor.candidates(target, &mut offer);
        let held = self.held.as_ref().first().filter(|choice| usize::from(choice.target) == number);
        if let Some(id) = held.and_then(|choice| choice.id.get()) {
            offer.include(id);
        }
        let sites = self.offered.as_mut().iter_mut().skip(Sites(domain).first(number));
        sites.zip(offer.ids()).for_each(|(site, id)| *site = Id::new(id));
        self.has_vetoed |= offer.ids().len() == 0;
        offer.ids().len()
    }

    fn travel_between(&mut self, from: Option<Site<D>>, to: Site<D>) -> Option<u32> {
        let cost = self.actor.travel_between(from.map(|from| self.waypoint(from)), self.waypoint(to));
        self.noting_veto(cost)
    }
}

impl<D: Domain, T, A: ?Sized> fmt::Debug for ActorHooks<'_, D, T, A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ActorHooks").finish_non_exhaustive()
    }
}

pub(super) struct ActorPrices<'a, A: ?Sized, T>(&'a mut A, PhantomData<T>);

impl<'a, A: ?Sized, T> ActorPrices<'a, A, T> {
    pub fn of(actor: &'a mut A) -> Self {
        Self(actor, PhantomData)
    }

    /// For following a plan, which takes the actor's say only where the state has one in journeys.
    #[inline(always)]
    pub fn for_journeys<D: Domain>(&mut self) -> Option<&mut dyn Prices<D>>
    where
        A: Actor<D, T>,
    {
        if D::MAY_HAVE_JOURNEYS { Some(self) } else { None }
    }
}

impl<D: Domain, T, A: Actor<D, T> + ?Sized> Prices<D> for ActorPrices<'_, A, T> {
    fn added_cost(&mut self, action: D::Action) -> Option<u32> {
        self.0.added_cost(action)
    }

    fn travel(&mut self, from: Option<Waypoint<D>>, to: Waypoint<D>) -> Option<u32> {
        self.0.travel_between(from, to)
    }
}
