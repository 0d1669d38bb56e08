//! One instance of a target, and how a search numbers them.

use crate::journeys::{Journeys, OpenRoutes};
use crate::{Domain, Named};
use core::fmt;

/// One of the candidates that the game offers for a target. It prints as `tree#2`, or as the target alone if that has no
/// candidates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Site<D: Domain> {
    target: D::Target,
    slot: u8,
    routes: OpenRoutes,
}

impl<D: Domain> Site<D> {
    #[doc(hidden)]
    #[inline]
    pub fn __new(target: D::Target, slot: usize) -> Self {
        Self { target, slot: slot as u8, routes: OpenRoutes(0) }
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

    /// Whether a fact with `#[opens_routes]` holds for the journey that a travel hook is asked about. It is false for any
    /// other fact, and has no say in whether two sites are equal.
    pub fn is_open(self, fact: D::Fact) -> bool {
        self.routes.contain(D::of(self.target), fact)
    }

    /// Its kind.
    #[inline]
    pub fn target(self) -> D::Target {
        self.target
    }

    /// Which of the target's candidates it is, from 0.
    #[inline]
    pub fn slot(self) -> usize {
        self.slot.into()
    }

    /// Whether its target has `#[candidates]`.
    #[inline(always)]
    pub(crate) fn is_offered(self) -> bool {
        D::of(self.target).is_offered(self.target.__index())
    }

    /// The one that a plan has as `slot` for `action`.
    #[inline(always)]
    pub(crate) fn planned(domain: D, action: usize, slot: usize) -> Option<Self> {
        let target = usize::from(domain.target_code(action)?).wrapping_sub(1);
        let own = Self::__new(domain.targets().get(target)?, slot);
        match Journeys::of(domain) {
            Some(_) if slot > 0 => {
                Self::numbered(domain, Sites(domain).first(target).wrapping_add(slot).wrapping_add(1))
            }
            _ => Some(own),
        }
    }

    pub(crate) fn number(self) -> usize {
        Sites(D::of(self.target)).first(self.target.__index()).wrapping_add(self.slot()).wrapping_add(1)
    }

    /// The site with this `number`, counted from 1.
    #[inline(always)]
    pub(crate) fn numbered(domain: D, number: usize) -> Option<Self> {
        let (target, slot) = Sites(domain).locate(number.checked_sub(1)?);
        Some(Self::__new(domain.targets().get(target)?, slot))
    }
}

impl<D: Domain> fmt::Display for Site<D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.target)?;
        if self.is_offered() { write!(f, "#{}", self.slot) } else { Ok(()) }
    }
}

/// A domain's numbering of its sites: target by target, and then slot by slot. All counts here are from 0.
#[derive(Clone, Copy)]
pub struct Sites<D>(pub D);

impl<D: Domain> Sites<D> {
    #[inline(always)]
    pub fn count(self) -> usize {
        if self.0.has_candidates() { self.first(self.0.targets().len()) } else { self.0.targets().len() }
    }

    #[inline(always)]
    pub fn first(self, target: usize) -> usize {
        self.0.with_first_sites(
            #[inline(always)]
            |firsts| firsts.get(target).map_or(target, |&first| first.into()),
        )
    }

    /// How many sites lie between the first at which `action` can happen and the first of `target`, which facts have picked.
    /// A plan adds that to the step's slot.
    pub fn offset(self, action: usize, target: usize) -> usize {
        let own = usize::from(self.0.target_code(action).unwrap_or(0)).saturating_sub(1);
        self.first(target).saturating_sub(self.first(own))
    }

    /// The most candidates that `target` can have.
    #[inline(always)]
    pub fn room(self, target: usize) -> usize {
        self.0.with_first_sites(
            #[inline(always)]
            |firsts| match firsts.get(target..) {
                Some(&[first, next, ..]) => next.wrapping_sub(first).into(),
                _ => 1,
            },
        )
    }

    /// The target and the slot of a site.
    #[inline(always)]
    pub fn locate(self, site: usize) -> (usize, usize) {
        if !self.0.has_candidates() {
            return (site, 0);
        }
        let later = self.0.with_first_sites(
            #[inline(always)]
            |firsts| firsts.partition_point(|&first| usize::from(first) <= site),
        );
        let target = later.wrapping_sub(1);
        (target, site.wrapping_sub(self.first(target)))
    }
}
