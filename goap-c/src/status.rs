//! How a call ends.

use goap_core::{PlanError, ValueError};
use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::fmt::Display;

/// How a call ended.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GoapStatus {
    /// It succeeded.
    Ok = 0,
    /// A pointer that is needed is null.
    NullPointer = 1,
    /// A string is not UTF-8.
    NotUtf8 = 2,
    /// A buffer is too short. Nothing is in it, and the length that it needs has been written.
    ShortBuffer = 3,
    /// A number is outside the range of its fact, list or enum.
    OutOfRange = 4,
    /// An id or a state is of another domain, or of an earlier load.
    OtherDomain = 5,
    /// The domain has no such name, or a text makes no sense in it.
    UnknownName = 6,
    /// The call was made from inside a callback.
    InCallback = 7,
    /// Another call is using the handle.
    Busy = 8,
    /// The agent is not where the call needs it to be.
    WrongPhase = 9,
    /// The domain did not load. The message has each error, with its file and line.
    LoadFailed = 10,
    /// The save is damaged, or does not fit the domain.
    BadSave = 11,
    /// The system refused memory, a port or a thread.
    System = 12,
    /// A fault in the library. Please report it. A handle that it left half changed can only be freed.
    Internal = 13,
    /// It is proved that no plan exists.
    NoPlan = 20,
    /// The search needs more nodes than the planner has.
    OutOfNodes = 21,
    /// The search spent its limit.
    LimitReached = 22,
    /// Every cheapest plan has more steps than the domain's `max_steps`.
    PlanTooLong = 23,
    /// Every plan costs more than 32 bits hold.
    CostOverflow = 24,
}

pub(crate) type Fallible<T = ()> = Result<T, GoapStatus>;

thread_local! {
    static MESSAGE: RefCell<CString> = RefCell::default();
}

impl GoapStatus {
    /// Keeps `message` for `goap_last_error`.
    #[cold]
    #[inline(never)]
    pub(crate) fn because(self, message: impl Display) -> Self {
        let message = CString::new(without_nul(message)).unwrap_or_default();
        // A thread that is ending has nowhere to keep it.
        _ = MESSAGE.try_with(|kept| kept.replace(message));
        self
    }

    /// Says what the message that has just been kept is about.
    #[cold]
    pub(crate) fn about(self, subject: impl Display) -> Self {
        let message = MESSAGE.try_with(RefCell::take).unwrap_or_default();
        self.because(format_args!("{subject}: {}", message.to_string_lossy()))
    }

    pub(crate) fn of_search(error: PlanError) -> Self {
        let status = match error {
            PlanError::NoPlan => Self::NoPlan,
            PlanError::OutOfNodes => Self::OutOfNodes,
            PlanError::LimitReached => Self::LimitReached,
            PlanError::PlanTooLong => Self::PlanTooLong,
            PlanError::CostOverflow => Self::CostOverflow,
            PlanError::OtherDomain => Self::OtherDomain,
            _ => Self::Internal,
        };
        status.because(error)
    }

    pub(crate) fn of_value(fact: goap_load::Fact, error: ValueError) -> Self {
        let status = if error == ValueError::OtherDomain { Self::OtherDomain } else { Self::OutOfRange };
        status.because(format_args!("`{fact}`: {error}"))
    }
}

/// A quoted file may have a zero byte, at which C would stop reading.
pub(crate) fn without_nul(text: impl Display) -> String {
    text.to_string().replace('\0', "\u{fffd}")
}

/// The version of the library, to compare with `GOAP_VERSION`. The string is never freed.
#[unsafe(no_mangle)]
pub extern "C" fn goap_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// Why the latest call that failed on this thread did so. It is never null, and lasts until the next such failure.
#[unsafe(no_mangle)]
pub extern "C" fn goap_last_error() -> *const c_char {
    MESSAGE.try_with(|message| message.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}
