//! Locks that outlive a panic.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// No update here can be left half done, so a panic elsewhere does not spoil the data.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
