//! Sizing a planner's memory for a loaded domain.

use super::{AnyPlanner, Storage};
use crate::__private::{TableStore, Workspace};
use crate::{Domain, PlanError};

impl<D: Domain, S: Storage<D> + ?Sized> AnyPlanner<D, S> {
    /// Readies it for queries of `domain`. That allocates if its last was of another loaded domain.
    #[doc(hidden)]
    #[inline(always)]
    pub fn __serve(&mut self, domain: D) -> Result<(), PlanError> {
        if !D::IS_LOADED || domain == self.domain && domain != D::ANY { Ok(()) } else { self.fit(domain) }
    }

    #[cold]
    fn fit(&mut self, domain: D) -> Result<(), PlanError> {
        let keeper = domain.keeper();
        if !domain.exists() {
            return Err(PlanError::OtherDomain);
        }
        (self.domain, self.keeper, self.rebuilt) = (domain, keeper, TableStore::EMPTY);
        self.budget.drop_paused();
        self.answers.fit(domain);
        self.spare_answers.fit(domain);
        self.storage.memory().workspace.fit(&|name| domain.length(name));
        self.storage.spare_workspace().fit(&|name| domain.length(name));
        #[cfg(feature = "alloc")]
        crate::tuning::reserve(domain, &mut self.rebuilt);
        Ok(())
    }
}
