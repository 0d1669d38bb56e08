//! Names, states and sets in `serde`'s terms, without allocating. Everything is saved by name, so a
//! save outlives a reordering of its domain.

use crate::__private::Bits;
use crate::{ActionSet, Domain, FactType, Named, Value};
use core::fmt::{self, Display, Formatter};
use core::marker::PhantomData;
use serde::de::{DeserializeSeed, Error, MapAccess, SeqAccess, Visitor};
use serde::ser::SerializeSeq;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Reads a member of the generated enum called `kind`.
pub fn load_name<'de, N: Named, R: Deserializer<'de>>(reader: R, kind: &'static str) -> Result<N, R::Error> {
    struct Name<N>(&'static str, PhantomData<N>);
    impl<N: Named> Visitor<'_> for Name<N> {
        type Value = N;

        fn expecting(&self, f: &mut Formatter<'_>) -> fmt::Result {
            write!(f, "the name of one of `{}::ALL`", self.0)
        }

        fn visit_str<E: Error>(self, name: &str) -> Result<N, E> {
            let unknown = |_| {
                E::custom(format_args!(
                    "the domain has no {} `{name}`: declare it again, or take it out of the save",
                    self.0
                ))
            };
            name.parse().map_err(unknown)
        }
    }

    reader.deserialize_str(Name(kind, PhantomData))
}

/// Lets generic code save a name, for which [`Named`] cannot demand `serde`'s traits.
macro_rules! by_name {
    ($($wrapper:ident for $kind:ident),*) => {$(
        pub(crate) struct $wrapper<D: Domain>(pub D::$kind);

        impl<D: Domain> Serialize for $wrapper<D> {
            fn serialize<W: Serializer>(&self, writer: W) -> Result<W::Ok, W::Error> {
                writer.collect_str(&self.0)
            }
        }

        impl<'de, D: Domain> Deserialize<'de> for $wrapper<D> {
            fn deserialize<R: Deserializer<'de>>(reader: R) -> Result<Self, R::Error> {
                load_name(reader, stringify!($kind)).map(Self)
            }
        }
    )*};
}

by_name!(ActionName for Action, GoalName for Goal, FactName for Fact);

/// Writes a map from each fact to its value.
pub fn save_state<D: Domain, W: Serializer>(state: D::State, writer: W) -> Result<W::Ok, W::Error> {
    writer.collect_map(D::FACTS.iter().map(|&fact| (FactName::<D>(fact), SavedValue(D::value(state, fact)))))
}

/// Reads what [`save_state`] wrote. Facts that it does not list keep their defaults.
pub fn load_state<'de, D: Domain, R: Deserializer<'de>>(reader: R) -> Result<D::State, R::Error> {
    struct Facts<D>(PhantomData<D>);
    impl<'de, D: Domain> Visitor<'de> for Facts<D> {
        type Value = D::State;

        fn expecting(&self, f: &mut Formatter<'_>) -> fmt::Result {
            write!(f, "a map from the facts of `{}` to their values", D::NAME)
        }

        fn visit_map<M: MapAccess<'de>>(self, mut map: M) -> Result<D::State, M::Error> {
            let (mut state, mut listed) = (D::State::default(), D::Bits::ZERO);
            while let Some(FactName::<D>(fact)) = map.next_key()? {
                let bits = D::FIELDS.get(fact.__index()).map_or(Bits::ZERO, |field| field.bits());
                if !listed.and(bits).is_zero() {
                    return Err(damaged(format_args!("a state lists the fact `{fact}` twice")));
                }
                listed = listed.or(bits);
                state = map.next_value_seed(Assignment::<D> { state, fact })?;
            }
            Ok(state)
        }
    }

    reader.deserialize_map(Facts::<D>(PhantomData))
}

/// Binary formats do not say what type a value has, so there it goes as text. Otherwise a fact whose
/// type has changed would be misread, not refused.
struct SavedValue(Value<'static>);

impl Serialize for SavedValue {
    fn serialize<W: Serializer>(&self, writer: W) -> Result<W::Ok, W::Error> {
        match self.0 {
            Value::Bool(value) if writer.is_human_readable() => writer.serialize_bool(value),
            Value::Int(value) if writer.is_human_readable() => writer.serialize_i32(value),
            value => writer.collect_str(&value),
        }
    }
}

/// Reads the value of `fact`, and gives `state` with it.
struct Assignment<D: Domain> {
    state: D::State,
    fact: D::Fact,
}

impl<D: Domain> Assignment<D> {
    fn assign<E: Error>(mut self, value: Option<Value<'_>>, saved: impl Display) -> Result<D::State, E> {
        if value.is_some_and(|value| D::set_value(&mut self.state, self.fact, value).is_ok()) {
            return Ok(self.state);
        }
        let (fact, takes) = (self.fact, D::fact_type(self.fact));
        Err(E::custom(format_args!("the fact `{fact}` was saved as `{saved}`, but it takes {takes}")))
    }
}

impl<'de, D: Domain> DeserializeSeed<'de> for Assignment<D> {
    type Value = D::State;

    fn deserialize<R: Deserializer<'de>>(self, reader: R) -> Result<D::State, R::Error> {
        if reader.is_human_readable() { reader.deserialize_any(self) } else { reader.deserialize_str(self) }
    }
}

impl<D: Domain> Visitor<'_> for Assignment<D> {
    type Value = D::State;

    fn expecting(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{} for the fact `{}`", D::fact_type(self.fact), self.fact)
    }

    fn visit_bool<E: Error>(self, value: bool) -> Result<D::State, E> {
        self.assign(Some(value.into()), value)
    }

    fn visit_i64<E: Error>(self, value: i64) -> Result<D::State, E> {
        self.assign(value.try_into().ok().map(Value::Int), value)
    }

    fn visit_u64<E: Error>(self, value: u64) -> Result<D::State, E> {
        self.assign(value.try_into().ok().map(Value::Int), value)
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<D::State, E> {
        let value = match D::fact_type(self.fact) {
            FactType::Bool => text.parse().ok().map(Value::Bool),
            FactType::Int { .. } => text.parse().ok().map(Value::Int),
            FactType::Enum(_) => Some(Value::Variant(text)),
        };
        self.assign(value, text)
    }
}

/// A list of the actions' names.
impl<D: Domain> Serialize for ActionSet<D> {
    fn serialize<W: Serializer>(&self, writer: W) -> Result<W::Ok, W::Error> {
        save_list(writer, || self.iter().map(ActionName::<D>))
    }
}

impl<'de, D: Domain> Deserialize<'de> for ActionSet<D> {
    fn deserialize<R: Deserializer<'de>>(reader: R) -> Result<Self, R::Error> {
        let mut set = Self::empty();
        load_list(reader, |ActionName::<D>(action)| {
            set = set.with(action);
            Ok(())
        })?;
        Ok(set)
    }
}

/// Counts the items first, since binary formats put the length in front.
pub(crate) fn save_list<W: Serializer, I: Iterator<Item: Serialize>>(
    writer: W,
    items: impl Fn() -> I,
) -> Result<W::Ok, W::Error> {
    let mut list = writer.serialize_seq(Some(items().count()))?;
    items().try_for_each(|item| list.serialize_element(&item))?;
    list.end()
}

/// Hands each item of a list to `take`, which may refuse it and say why.
pub(crate) fn load_list<'de, R: Deserializer<'de>, I: Deserialize<'de>>(
    reader: R,
    take: impl FnMut(I) -> Result<(), &'static str>,
) -> Result<(), R::Error> {
    struct Items<I, F>(F, PhantomData<I>);
    impl<'de, I: Deserialize<'de>, F: FnMut(I) -> Result<(), &'static str>> Visitor<'de> for Items<I, F> {
        type Value = ();

        fn expecting(&self, f: &mut Formatter<'_>) -> fmt::Result {
            f.write_str("a list")
        }

        fn visit_seq<L: SeqAccess<'de>>(mut self, mut list: L) -> Result<(), L::Error> {
            while let Some(item) = list.next_element()? {
                self.0(item).map_err(Error::custom)?;
            }
            Ok(())
        }
    }

    reader.deserialize_seq(Items(take, PhantomData))
}

pub(crate) fn damaged<E: Error>(fault: impl Display) -> E {
    E::custom(format_args!("the save is damaged: {fault}"))
}
