//! The arguments that give the facts to start from.

use goap_load::{Class, Loaded, State, TextError};

#[derive(clap::Args)]
pub struct Start {
    /// Start with a fact or a tunable at another value than its default, such as "gold=12"; repeat it for more
    #[arg(long, value_name = "FACT=VALUE")]
    set: Vec<String>,
}

impl Start {
    pub fn state<C: Class>(&self, domain: &Loaded<C>) -> Result<State<C>, TextError> {
        let mut state = domain.state();
        self.set.iter().try_for_each(|text| state.assign(text))?;
        Ok(state)
    }
}
