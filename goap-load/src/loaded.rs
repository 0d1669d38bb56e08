//! The owners of a loaded domain.

use crate::registry::Lease;
use crate::{Class, Domain, Huge, Large, LoadError, Medium, Report, Small};
use goap_core::__private::Rules;
use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

/// A domain that has been loaded. It has all the methods of its [`Domain`], and its clones share it.
#[derive(Clone)]
pub struct Loaded<C: Class = Medium> {
    domain: Domain<C>,
    any: AnyLoaded,
}

impl<C: Class> Loaded<C> {
    /// What planners, agents and generic code take.
    #[inline]
    pub fn domain(&self) -> Domain<C> {
        self.domain
    }

    /// Its warnings, and the files that it was read from.
    pub fn report(&self) -> &Report {
        self.any.report()
    }
}

impl<C: Class> Deref for Loaded<C> {
    type Target = Domain<C>;

    #[inline]
    fn deref(&self) -> &Domain<C> {
        &self.domain
    }
}

impl<C: Class> fmt::Debug for Loaded<C> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_tuple("Loaded").field(&self.domain).field(&C::default()).finish()
    }
}

/// A domain that has been loaded, but has no size class yet. It is for tools that must take any file.
#[derive(Clone)]
pub struct AnyLoaded {
    lease: Arc<Lease>,
    report: Arc<Report>,
}

/// Code that works on a domain of any size class. It is compiled once for each.
pub trait Visitor {
    /// What it gives.
    type Output;

    /// Does the work.
    fn visit<C: Class>(self, loaded: Loaded<C>) -> Self::Output;
}

impl AnyLoaded {
    pub(crate) fn new(lease: Arc<Lease>, report: Report) -> Result<Self, LoadError> {
        match lease.program().size.excess::<Huge>() {
            Some(excess) => Err(report.refused(format!("{excess}\nmake the domain smaller"))),
            None => Ok(Self { lease, report: report.into() }),
        }
    }

    /// Its warnings, and the files that it was read from.
    pub fn report(&self) -> &Report {
        &self.report
    }

    /// The domain in the size class `C`.
    ///
    /// # Errors
    ///
    /// If it is too large for that.
    pub fn into_class<C: Class>(self) -> Result<Loaded<C>, LoadError> {
        let Some(excess) = self.lease.program().size.excess::<C>() else { return Ok(self.sized()) };
        let cure = format!("make the domain smaller, or load it as `{}`", self.clone().visit(ClassName));
        Err(Arc::unwrap_or_clone(self.report).refused(format!("{excess}\n{cure}")))
    }

    /// Gives `visitor` the domain in the smallest class that it fits.
    pub fn visit<V: Visitor>(self, visitor: V) -> V::Output {
        match self.lease.program() {
            program if program.fits::<Small>() => visitor.visit(self.sized::<Small>()),
            program if program.fits::<Medium>() => visitor.visit(self.sized::<Medium>()),
            program if program.fits::<Large>() => visitor.visit(self.sized::<Large>()),
            _ => visitor.visit(self.sized::<Huge>()),
        }
    }

    fn sized<C: Class>(self) -> Loaded<C> {
        Loaded { domain: Domain::at(self.lease.origin()), any: self }
    }
}

impl fmt::Debug for AnyLoaded {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_tuple("AnyLoaded").field(&self.lease.program().names.domain).finish()
    }
}

struct ClassName;

impl Visitor for ClassName {
    type Output = String;

    fn visit<C: Class>(self, _: Loaded<C>) -> String {
        format!("{:?}", C::default())
    }
}
