//! The places that a plan leads through.

use crate::journeys::OpenRoutes;
use crate::site::Sites;
use crate::{Domain, Named, Site};
use core::fmt;

/// Where a step happens: a kind of target and, if that has `#[candidates]`, which one.
///
/// It prints as `tree 17`, or as the target alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Waypoint<D: Domain> {
    target: D::Target,
    candidate: Option<u64>,
    routes: OpenRoutes,
}

impl<D: Domain> Waypoint<D> {
    /// The `candidate` of `target`, or any one of that kind.
    #[inline]
    pub const fn new(target: D::Target, candidate: Option<u64>) -> Self {
        Self { target, candidate, routes: OpenRoutes(0) }
    }

    /// With a bit for each route fact that holds.
    #[doc(hidden)]
    #[inline(always)]
    #[must_use]
    pub fn __with_routes(self, open: u8) -> Self {
        Self { routes: OpenRoutes(open), ..self }
    }

    #[doc(hidden)]
    #[inline(always)]
    pub fn __routes(self) -> u8 {
        self.routes.0
    }

    /// As [`Site::is_open`].
    pub fn is_open(self, fact: D::Fact) -> bool {
        self.routes.contain(D::of(self.target), fact)
    }

    /// Its kind.
    #[inline]
    pub const fn target(self) -> D::Target {
        self.target
    }

    /// The id under which the actor [offered](super::Offer::add) it. `None` stands for whichever the claim will find.
    #[inline]
    pub const fn candidate(self) -> Option<u64> {
        self.candidate
    }
}

impl<D: Domain> fmt::Display for Waypoint<D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.target)?;
        self.candidate.map_or(Ok(()), |id| write!(f, " {id}"))
    }
}

/// The id that was offered for `site`.
#[inline(always)]
pub(super) fn offered_as<D: Domain>(offered: &D::SiteIds, site: Site<D>) -> Option<u64> {
    offered.as_ref().get(Sites(D::of(site.target())).first(site.target().__index()).wrapping_add(site.slot()))?.get()
}

/// The actor's costs for a plan that is made already, whose candidates need not be on offer any more.
pub(super) trait Prices<D: Domain> {
    fn added_cost(&mut self, action: D::Action) -> Option<u32>;
    fn travel(&mut self, from: Option<Waypoint<D>>, to: Waypoint<D>) -> Option<u32>;
}
