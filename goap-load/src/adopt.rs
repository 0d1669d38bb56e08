//! Carrying agents and states over to another load. It goes through a save, so that a patch has one set of rules.

use crate::stack::on_deep_stack;
use crate::{Class, Domain, State, Target};
use goap_core::__private::{Load, is_or_was_called};
use goap_core::{Actor, Agent, Change, Changes, Checked, Migrated, Outcome, Phase};
use serde::Serialize;
use std::{fmt, mem};

/// Why an agent or a state could not be carried over. It is then unchanged.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AdoptError(String);

impl fmt::Display for AdoptError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for AdoptError {}

impl<C: Class> Domain<C> {
    /// Moves `agent` to this domain from the one it is of, and says what could not be kept. It then looks for a cheaper plan.
    ///
    /// A running step keeps its claim if its action is still there, at the same target. Otherwise `actor` gets
    /// `exit` and `release` for it, with the old domain's ids.
    ///
    /// # Errors
    ///
    /// If either domain has been dropped.
    pub fn adopt<T, A: Actor<Self, T> + ?Sized>(
        self,
        agent: &mut Agent<Self, T>,
        actor: &mut A,
    ) -> Result<Changes, AdoptError> {
        let (mut moved, mut changes) = self.migrate_without_handle(agent)?;
        if let Some(step) = agent.step() {
            let (name, was_entered) = (step.action().to_string(), step.phase() == Phase::Acting);
            let is_kept = moved.step().map(|kept| is_same_target(step.target(), kept.target()));
            if is_kept != Some(true) {
                agent.finish(actor, Outcome::Interrupted);
            }
            if is_kept == Some(false) {
                (moved, changes) = self.migrate_without_handle(agent)?;
                changes.__add(Change::StepDropped { name: &name, was_entered });
            }
        }
        moved.__reprice(agent);
        let (_, handle) = take_apart(agent);
        put_together(agent, moved, handle);
        agent.reconsider();
        Ok(changes)
    }

    /// `state` as one of this domain, and what could not be kept. New facts have their defaults.
    ///
    /// # Errors
    ///
    /// If either domain has been dropped.
    pub fn adopt_state(self, state: State<C>) -> Result<(State<C>, Changes), AdoptError> {
        self.migrate(&state).map(|(state, changes)| (*state, changes))
    }

    /// Reading a value copies it a few dozen times in a debug build.
    fn migrate<V: Migrant>(self, value: &V) -> Result<(Box<V>, Changes), AdoptError> {
        const MOST_BYTES_IN_PLACE: usize = 16 << 10;
        let refusal = |which| AdoptError(format!("the {which} domain is gone; keep its `Loaded` until this is done"));
        self.ask(|_| Some(())).ok_or_else(|| refusal("new"))?;
        let save = postcard::to_allocvec(value).map_err(|_| refusal("old"))?;
        if size_of::<V>() > MOST_BYTES_IN_PLACE { on_deep_stack(|| self.reread(&save)) } else { self.reread(&save) }
    }

    #[inline(never)]
    fn reread<V: Migrant>(self, save: &[u8]) -> Result<(Box<V>, Changes), AdoptError> {
        let read = self.restore::<Checked<Migrated<V>>, _>(&mut postcard::Deserializer::from_bytes(save));
        let migrated = read.map_err(|error| AdoptError(error.to_string()))?.into_result();
        let (value, mut changes) = migrated.map_err(|why| AdoptError(why.to_string()))?.into_parts();
        changes.take_handle();
        Ok((value.into(), changes))
    }

    /// A game's handles need not be such as can be saved.
    fn migrate_without_handle<T>(self, agent: &mut Agent<Self, T>) -> Result<(Bare<C>, Changes), AdoptError> {
        let (bare, handle) = take_apart(agent);
        let outcome = self.migrate(&*bare);
        put_together(agent, bare, handle);
        outcome
    }
}

trait Migrant: Serialize + for<'de> Load<'de, Handle = ()> + Send {}

impl<V: Serialize + for<'de> Load<'de, Handle = ()> + Send> Migrant for V {}

/// An agent without its handle. It may be too large for many to be on the stack.
type Bare<C> = Box<Agent<Domain<C>>>;

#[inline(never)]
fn take_apart<C: Class, T>(agent: &mut Agent<Domain<C>, T>) -> (Bare<C>, Option<T>) {
    let mut handle = None;
    let bare = mem::take(agent).__map_handle(|taken| {
        handle = Some(taken);
        Some(())
    });
    (bare.into(), handle)
}

#[inline(never)]
#[expect(clippy::boxed_local, reason = "unboxing it would put a copy in the frame of each caller")]
fn put_together<C: Class, T>(agent: &mut Agent<Domain<C>, T>, bare: Bare<C>, handle: Option<T>) {
    *agent = bare.__map_handle(|()| handle);
}

fn is_same_target(old: Option<Target>, new: Option<Target>) -> bool {
    match (old, new) {
        (Some(old), Some(new)) => is_or_was_called(new, &old.to_string()),
        _ => old.is_none() && new.is_none(),
    }
}
