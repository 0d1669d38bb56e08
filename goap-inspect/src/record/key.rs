//! What an agent goes by.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// In JSON it is the text `domain:id`, since JavaScript's numbers cannot hold every id.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Default)]
pub struct AgentKey {
    pub domain: usize,
    pub id: u64,
}

impl Serialize for AgentKey {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            serializer.collect_str(&format_args!("{}:{}", self.domain, self.id))
        } else {
            (self.domain, self.id).serialize(serializer)
        }
    }
}

impl<'de> Deserialize<'de> for AgentKey {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if !deserializer.is_human_readable() {
            return Deserialize::deserialize(deserializer).map(|(domain, id)| Self { domain, id });
        }
        let parse = |(domain, id): (&str, &str)| Some(Self { domain: domain.parse().ok()?, id: id.parse().ok()? });
        let key = String::deserialize(deserializer)?.split_once(':').and_then(parse);
        key.ok_or_else(|| de::Error::custom("an agent goes by two numbers, as in `0:17`"))
    }
}
