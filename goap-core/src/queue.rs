//! Scarce things that agents share.

use crate::Claim;
use arrayvec::ArrayVec;
use core::fmt;

/// Up to `N` things of type `T` in the order they came, each held by at most one owner of type `O`.
///
/// Beds, chargers and waiting patients are all queues. Claim in [`Actor::claim`](crate::Actor::claim)
/// and release in [`Actor::release`](crate::Actor::release), and nothing stays held. A thing keeps
/// its place while it is held. Up to `LINE` owners can wait their turn. Operations take time in
/// proportion to the length.
///
/// ```
/// use goap_core::{Claim, Queue};
///
/// let mut chargers = Queue::<char, &str, 4>::new();
/// chargers.push('a')?;
/// assert_eq!(chargers.claim_or_wait("ada"), Claim::Granted('a'));
/// assert_eq!(chargers.claim_or_wait("bo"), Claim::Wait);
/// chargers.release("ada");
/// assert_eq!(chargers.claim_or_wait("ada"), Claim::Wait);
/// assert_eq!(chargers.claim_or_wait("bo"), Claim::Granted('a'));
/// # Ok::<(), goap_core::QueueError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Queue<T, O, const N: usize, const LINE: usize = 32> {
    things: ArrayVec<(T, Option<O>), N>,
    line: ArrayVec<O, LINE>,
}

impl<T: Copy + PartialEq, O: Copy + PartialEq, const N: usize, const LINE: usize> Queue<T, O, N, LINE> {
    /// An empty queue.
    pub const fn new() -> Self {
        Self { things: ArrayVec::new_const(), line: ArrayVec::new_const() }
    }

    /// Adds a free thing at the back.
    ///
    /// # Errors
    ///
    /// If the queue is full, or has the thing already.
    pub fn push(&mut self, thing: T) -> Result<(), QueueError> {
        if self.contains(thing) {
            return Err(QueueError::Duplicate);
        }
        self.things.try_push((thing, None)).map_err(|_| QueueError::Full)
    }

    /// Takes a thing out, held or not, and says whether it was there.
    pub fn remove(&mut self, thing: T) -> bool {
        let place = self.things.iter().position(|&(each, _)| each == thing);
        place.and_then(|place| self.things.pop_at(place)).is_some()
    }

    /// Gives `owner` the first free thing that passes `filter`. Nobody jumps the line: it is `None`
    /// also if those who wait need all that is free.
    pub fn claim(&mut self, owner: O, mut filter: impl FnMut(T) -> bool) -> Option<T> {
        self.claim_nearest(owner, |thing| filter(thing).then_some(()))
    }

    /// Like [`claim`](Self::claim), for the free thing at the least `distance`. `None` rules a thing out.
    pub fn claim_nearest<K: Ord>(&mut self, owner: O, mut distance: impl FnMut(T) -> Option<K>) -> Option<T> {
        let place = self.line.iter().position(|&each| each == owner);
        if self.free().count() <= place.unwrap_or(self.line.len()) {
            return None;
        }
        let free = self.things.iter_mut().filter(|(_, holder)| holder.is_none());
        let measured = free.filter_map(|entry| Some((distance(entry.0)?, entry)));
        let (_, (thing, holder)) = measured.min_by(|(one, _), (other, _)| one.cmp(other))?;
        *holder = Some(owner);
        place.and_then(|place| self.line.pop_at(place));
        Some(*thing)
    }

    /// Gives `owner` the first free thing, or else a place in the line, which is served in order.
    /// It is refused only if the line is full.
    pub fn claim_or_wait(&mut self, owner: O) -> Claim<T> {
        match self.claim(owner, |_| true) {
            Some(thing) => Claim::Granted(thing),
            None if self.line.contains(&owner) || self.line.try_push(owner).is_ok() => Claim::Wait,
            None => Claim::Refused,
        }
    }

    /// Frees all that `owner` holds here, and takes it out of the line.
    pub fn release(&mut self, owner: O) {
        self.things.iter_mut().filter(|(_, holder)| *holder == Some(owner)).for_each(|(_, holder)| *holder = None);
        let place = self.line.iter().position(|&each| each == owner);
        place.and_then(|place| self.line.pop_at(place));
    }

    /// Passes a thing to another owner, or frees it with `None`, and says whether it was there.
    pub fn hand_over(&mut self, thing: T, to: Option<O>) -> bool {
        self.things.iter_mut().find(|(each, _)| *each == thing).map(|(_, holder)| *holder = to).is_some()
    }

    /// Whether the thing is here, held or not.
    pub fn contains(&self, thing: T) -> bool {
        self.iter().any(|(each, _)| each == thing)
    }

    /// Who holds the thing.
    pub fn holder(&self, thing: T) -> Option<O> {
        self.iter().find(|&(each, _)| each == thing)?.1
    }

    /// The first thing that `owner` holds.
    pub fn held_by(&self, owner: O) -> Option<T> {
        self.iter().find(|&(_, holder)| holder == Some(owner)).map(|(thing, _)| thing)
    }

    /// Every thing with its holder, front first.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (T, Option<O>)> {
        self.things.iter().copied()
    }

    /// The things that nobody holds, front first.
    pub fn free(&self) -> impl Iterator<Item = T> {
        self.iter().filter(|(_, holder)| holder.is_none()).map(|(thing, _)| thing)
    }

    /// The owners who wait, front first.
    pub fn line(&self) -> &[O] {
        &self.line
    }
}

impl<T: Copy + PartialEq, O: Copy + PartialEq, const N: usize, const LINE: usize> Default for Queue<T, O, N, LINE> {
    fn default() -> Self {
        Self::new()
    }
}

#[cfg(feature = "serde")]
impl<'de, T, O, const N: usize, const LINE: usize> serde::Deserialize<'de> for Queue<T, O, N, LINE>
where
    T: PartialEq + serde::Deserialize<'de>,
    O: PartialEq + serde::Deserialize<'de>,
{
    fn deserialize<R: serde::Deserializer<'de>>(reader: R) -> Result<Self, R::Error> {
        #[derive(serde::Deserialize)]
        #[serde(rename = "Queue", deny_unknown_fields)]
        struct Unchecked<T, O, const N: usize, const LINE: usize> {
            things: ArrayVec<(T, Option<O>), N>,
            line: ArrayVec<O, LINE>,
        }

        fn repeats(items: impl Iterator<Item: PartialEq> + Clone) -> bool {
            items.clone().enumerate().any(|(place, item)| items.clone().take(place).any(|earlier| earlier == item))
        }

        let Unchecked { things, line } = Unchecked::deserialize(reader)?;
        if repeats(things.iter().map(|(thing, _)| thing)) || repeats(line.iter()) {
            return Err(serde::de::Error::custom(
                "the save is damaged: a queue lists a thing or a waiting owner twice",
            ));
        }
        Ok(Self { things, line })
    }
}

/// Why a [`Queue`] did not take a thing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum QueueError {
    /// It holds `N` things.
    Full,
    /// It has this one already.
    Duplicate,
}

impl fmt::Display for QueueError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Full => "the queue is full: remove something, or raise its `N`",
            Self::Duplicate => "the thing is in the queue already: remove it first to send it to the back",
        })
    }
}

impl core::error::Error for QueueError {}
