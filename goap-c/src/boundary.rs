//! The checks on all that crosses from C.
//!
//! A pointer given to an unsafe function here is null, or valid for as long as the result is used.

use crate::status::{Fallible, GoapStatus, without_nul};
use std::any::Any;
use std::cell::Cell;
use std::ffi::{CStr, c_char};
use std::fmt::Display;
use std::panic::{self, AssertUnwindSafe};
use std::ptr::{self, NonNull};
use std::sync::{RwLock, RwLockReadGuard, RwLockWriteGuard, TryLockError};

thread_local! {
    static IS_IN_CALLBACK: Cell<bool> = const { Cell::new(false) };
}

/// The body of a function that a callback may not call.
#[inline(always)]
pub(crate) fn call(body: impl FnOnce() -> Fallible) -> GoapStatus {
    if IS_IN_CALLBACK.get() {
        return GoapStatus::InCallback.because("a callback cannot make this call; make it before or after");
    }
    call_anywhere(body)
}

#[inline(always)]
pub(crate) fn call_anywhere(body: impl FnOnce() -> Fallible) -> GoapStatus {
    // A panic poisons the handles that were being changed, so nothing half done is seen again.
    match panic::catch_unwind(AssertUnwindSafe(body)) {
        Ok(result) => result.err().unwrap_or(GoapStatus::Ok),
        Err(payload) => panicked(&*payload),
    }
}

#[cold]
fn panicked(payload: &(dyn Any + Send)) -> GoapStatus {
    let text = payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref::<&str>().copied());
    GoapStatus::Internal.because(format_args!("libgoap panicked; please report this: {}", text.unwrap_or_default()))
}

/// Runs the game's code, which cannot unwind.
pub(crate) fn call_back<R>(callback: impl FnOnce() -> R) -> R {
    IS_IN_CALLBACK.set(true);
    let answer = callback();
    IS_IN_CALLBACK.set(false);
    answer
}

#[cold]
pub(crate) fn null(name: &str) -> GoapStatus {
    GoapStatus::NullPointer.because(format_args!("`{name}` is null"))
}

#[inline(always)]
pub(crate) unsafe fn given<'a, T>(pointer: *const T, name: &str) -> Fallible<&'a T> {
    unsafe { pointer.as_ref() }.ok_or_else(|| null(name))
}

/// An empty list may be null.
pub(crate) unsafe fn list<'a, T>(first: *const T, count: usize, name: &str) -> Fallible<&'a [T]> {
    if count > isize::MAX as usize / size_of::<T>() {
        return Err(GoapStatus::OutOfRange.because(format_args!("`{name}` cannot have {count} items")));
    }
    match count {
        0 => Ok(&[]),
        _ if first.is_null() => Err(null(name)),
        _ => Ok(unsafe { std::slice::from_raw_parts(first, count) }),
    }
}

pub(crate) unsafe fn text<'a>(text: *const c_char, name: &str) -> Fallible<&'a str> {
    if text.is_null() {
        return Err(null(name));
    }
    let refuse = |error| GoapStatus::NotUtf8.because(format_args!("`{name}` is not UTF-8: {error}"));
    unsafe { CStr::from_ptr(text) }.to_str().map_err(refuse)
}

/// Where a result goes. It is checked before the work, so that a call that is refused has changed nothing.
pub(crate) struct Out<T>(NonNull<T>);

impl<T> Out<T> {
    #[inline(always)]
    pub unsafe fn new(place: *mut T, name: &str) -> Fallible<Self> {
        NonNull::new(place).map(Self).ok_or_else(|| null(name))
    }

    #[inline(always)]
    pub fn put(&self, value: T) -> Fallible {
        unsafe { self.0.write(value) };
        Ok(())
    }
}

impl<T> Out<*mut T> {
    /// For a new handle, which is null unless the call succeeds.
    pub unsafe fn handle(place: *mut *mut T, name: &str) -> Fallible<Self> {
        let out = unsafe { Self::new(place, name) }?;
        out.put(ptr::null_mut()).map(|()| out)
    }

    pub fn give(&self, value: T) -> Fallible {
        self.put(Box::into_raw(Box::new(value)))
    }
}

/// The caller's room for a list or a string.
pub(crate) struct Buffer<T> {
    first: *mut T,
    capacity: usize,
    length: Option<Out<usize>>,
}

impl<T> Buffer<T> {
    pub unsafe fn new(first: *mut T, capacity: usize, length: *mut usize) -> Fallible<Self> {
        if first.is_null() && capacity > 0 {
            return Err(GoapStatus::NullPointer.because("the buffer is null, and its capacity is not 0"));
        }
        Ok(Self { first, capacity, length: NonNull::new(length).map(Out) })
    }

    /// Writes all of `items`, of which `length` are reported, or none.
    fn write(self, length: usize, needed: usize, items: impl Iterator<Item = T>) -> Fallible {
        self.length.map_or(Ok(()), |out| out.put(length))?;
        if needed > self.capacity {
            let message = format!("the buffer has room for {}, and needs {needed}", self.capacity);
            return Err(GoapStatus::ShortBuffer.because(message));
        }
        items.zip(0..needed).for_each(|(item, position)| unsafe { self.first.add(position).write(item) });
        Ok(())
    }

    pub fn fill(self, count: usize, items: impl Iterator<Item = T>) -> Fallible {
        self.write(count, count, items)
    }
}

impl Buffer<c_char> {
    pub fn print(self, text: impl Display) -> Fallible {
        let text = without_nul(text);
        if self.capacity > 0 {
            unsafe { self.first.write(0) };
        }
        self.write(text.len(), text.len() + 1, text.bytes().chain([0]).map(|byte| byte as c_char))
    }
}

/// What C holds a pointer to. Its lock is never waited for: it turns a race into an error.
pub(crate) trait Handle: Sized {
    type Content: Send + Sync;
    const NAME: &str;

    fn lock(&self) -> &RwLock<Self::Content>;
}

macro_rules! handle {
    ($handle:ty, $content:ty, $name:literal) => {
        impl $crate::boundary::Handle for $handle {
            type Content = $content;
            const NAME: &str = $name;

            #[inline(always)]
            fn lock(&self) -> &std::sync::RwLock<$content> {
                &self.0
            }
        }
    };
}
pub(crate) use handle;

#[inline(always)]
pub(crate) unsafe fn read<'a, H: Handle + 'a>(handle: *const H) -> Fallible<RwLockReadGuard<'a, H::Content>> {
    unsafe { given(handle, H::NAME) }?.lock().try_read().map_err(|error| unavailable(H::NAME, &error))
}

#[inline(always)]
pub(crate) unsafe fn write<'a, H: Handle + 'a>(handle: *mut H) -> Fallible<RwLockWriteGuard<'a, H::Content>> {
    unsafe { given(handle, H::NAME) }?.lock().try_write().map_err(|error| unavailable(H::NAME, &error))
}

/// A callback may free a handle that is not in use, so that destructors work there.
pub(crate) unsafe fn free<H: Handle>(handle: *mut H) -> GoapStatus {
    call_anywhere(|| {
        let Some(live) = (unsafe { handle.as_ref() }) else { return Ok(()) };
        if let Err(error @ TryLockError::WouldBlock) = live.lock().try_write() {
            return Err(unavailable(H::NAME, &error));
        }
        drop(unsafe { Box::from_raw(handle) });
        Ok(())
    })
}

#[cold]
fn unavailable<G>(name: &str, error: &TryLockError<G>) -> GoapStatus {
    match error {
        TryLockError::WouldBlock => {
            GoapStatus::Busy.because(format_args!("another call is using the {name}; use it from one thread at a time"))
        }
        TryLockError::Poisoned(_) => {
            GoapStatus::Internal.because(format_args!("an earlier fault left the {name} half changed; free it"))
        }
    }
}

// No known input makes the library panic, so the tests in C cannot show this.
#[cfg(test)]
mod tests {
    use super::*;
    use crate::status::goap_last_error;

    struct Counter(RwLock<u32>);
    handle!(Counter, u32, "counter");

    #[test]
    fn a_panic_is_a_status_and_its_handle_can_only_be_freed() {
        let last_error = || unsafe { CStr::from_ptr(goap_last_error()) }.to_string_lossy().into_owned();
        let counter = Box::into_raw(Box::new(Counter(RwLock::new(7))));
        let fault = || unsafe { write(counter) }.map(|count| panic!("at {count}"));
        assert_eq!(call(fault), GoapStatus::Internal);
        assert!(last_error().ends_with("at 7"));
        assert_eq!(call(|| unsafe { read(counter) }.map(drop)), GoapStatus::Internal);
        assert!(last_error().contains("free it"));
        assert_eq!(unsafe { free(counter) }, GoapStatus::Ok);
    }
}
