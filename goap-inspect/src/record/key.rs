//! What an agent goes by.

use serde::{Deserialize, Serialize, Serializer};

/// In JSON it is the text `domain:id`, since JavaScript's numbers cannot hold every id.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
#[serde(try_from = "String")]
pub struct AgentKey {
    pub domain: usize,
    pub id: u64,
}

impl Serialize for AgentKey {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&format_args!("{}:{}", self.domain, self.id))
    }
}

impl TryFrom<String> for AgentKey {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let parse = |(domain, id): (&str, &str)| Some(Self { domain: domain.parse().ok()?, id: id.parse().ok()? });
        text.split_once(':').and_then(parse).ok_or("an agent goes by two numbers, as in `0:17`")
    }
}
