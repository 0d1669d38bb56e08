//! `goap plan`.

use crate::files::Files;
use crate::start::Start;
use crate::{Status, output};
use goap_core::explain::{Explainer, Lack};
use goap_core::{HeapPlanner, MAX_NODES, Plan, PlanError, Query};
use goap_load::{Class, Domain, Loaded, State, Visitor};
use serde_json::json;
use std::error::Error;

/// Without `--nodes` a planner has so many, or as many as fit in [`NODE_BYTES`].
const NODES: usize = 1 << 18;
const NODE_BYTES: usize = 128 << 20;

/// Find a plan, or say why there is none
///
/// The plan is a cheapest one, unless the search has an effort. Every journey costs nothing. The status is 0 for a
/// plan, 1 for no plan and 2 for bad input.
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("aim").required(true))]
pub(crate) struct Planning {
    #[command(flatten)]
    files: Files,

    /// The goal to reach
    #[arg(long, value_name = "NAME", group = "aim")]
    goal: Option<String>,

    /// A condition to reach in place of a goal, such as "stock[Log] >= 3"; repeat it for more
    #[allow(rustdoc::broken_intra_doc_links, reason = "this is the text of --help")]
    #[arg(long, value_name = "CONDITION", group = "aim")]
    want: Vec<String>,

    #[command(flatten)]
    start: Start,

    /// Settle for the best plan that is found in about so many expansions
    #[arg(long, value_name = "N")]
    effort: Option<u32>,

    /// Stop after about so many expansions, plan or no plan
    #[arg(long, value_name = "N")]
    limit: Option<u32>,

    /// The planner's room for search nodes [default: 262144, or fewer for a very large state]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=MAX_NODES as i64))]
    nodes: Option<u32>,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    /// Say what is missing for a plan in the JSON too, and also where the search has only given up
    #[arg(long)]
    missing: bool,
}

impl Planning {
    pub fn run(&self) -> Status {
        match self.files.loader().load_any() {
            Ok(loaded) => {
                output::show_diagnostics(loaded.report());
                loaded.visit(self).unwrap_or_else(output::refuse)
            }
            Err(error) => {
                output::show_diagnostics(error.report());
                Status::BadInput
            }
        }
    }

    fn show_plan<C: Class>(&self, plan: &Plan<Domain<C>>, expansions: u32) {
        let (cost, lower_bound) = (plan.cost(), plan.lower_bound());
        let steps: Vec<_> = plan.actions().iter().map(ToString::to_string).collect();
        if self.json {
            return output::say(
                json!({ "steps": steps, "cost": cost, "lower_bound": lower_bound, "expansions": expansions }),
            );
        }
        let width = steps.len().to_string().len();
        (1..).zip(&steps).for_each(|(number, step)| output::say(format_args!("{number:>width$}. {step}")));
        let verdict = match steps.len() {
            0 => "nothing to do: it holds at the start".to_owned(),
            _ if lower_bound == cost => format!("cost {cost}, and no plan is cheaper"),
            _ => format!("cost {cost}, and no plan costs less than {lower_bound}"),
        };
        output::say(format_args!("{verdict} ({})", output::count(expansions as usize, "expansion")));
    }

    fn show_failure<C: Class>(
        &self,
        error: PlanError,
        planner: &mut HeapPlanner<Domain<C>>,
        query: Query<'_, Domain<C>>,
    ) {
        let expansions = planner.expansions();
        let mut explainer = Explainer::new(planner, query);
        let wants_list = self.missing || !self.json && error == PlanError::NoPlan;
        let shortfall = wants_list.then(|| explainer.what_is_missing()).flatten();
        if self.json {
            let mut failure = json!({ "error": format!("{error:?}"), "expansions": expansions });
            if self.missing {
                failure["missing"] = shortfall.map(|list| list.lacks().map(lack_as_json).collect::<Vec<_>>()).into();
            }
            return output::say(failure);
        }
        output::say(format_args!("{} ({})", self.verdict(error), output::count(expansions as usize, "expansion")));
        if error == PlanError::NoPlan {
            explainer.why_no_plan().filter(|why| !why.findings().is_empty()).into_iter().for_each(output::say);
        }
        shortfall.inspect(|list| output::say(format_args!("missing: {list}")));
    }

    /// The cures that `PlanError` names are a programmer's. Here they are flags.
    fn verdict(&self, error: PlanError) -> String {
        let effort = if self.effort.is_none() { ", or settle for a good plan with `--effort 2000`" } else { "" };
        match error {
            PlanError::NoPlan => "there is no plan".to_owned(),
            PlanError::OutOfNodes => format!("the search ran out of nodes: raise `--nodes`{effort}"),
            PlanError::LimitReached => format!("the search reached its limit: raise `--limit`{effort}"),
            _ => error.to_string(),
        }
    }
}

/// Its `set` is what `--set` takes.
fn lack_as_json<C: Class>(lack: Lack<Domain<C>>) -> serde_json::Value {
    json!({ "text": lack.to_string(), "set": format!("{}={}", lack.fact(), lack.value()) })
}

impl Visitor for &Planning {
    type Output = Result<Status, Box<dyn Error>>;

    fn visit<C: Class>(self, domain: Loaded<C>) -> Self::Output {
        let start = self.start.state(&domain)?;
        let wanted = self.want.iter().map(|text| domain.condition(text)).collect::<Result<Vec<_>, _>>()?;
        let query = match &self.goal {
            Some(goal) => Query::new(start, domain.goal(goal)?),
            None => Query::conditions(start, &wanted),
        };
        let query = self.effort.map_or(query, |effort| query.effort(effort));
        let query = self.limit.map_or(query, |limit| query.limit(limit));
        let nodes = self.nodes.map_or(NODES.min(NODE_BYTES / size_of::<State<C>>()), |nodes| nodes as usize);
        let mut planner = domain.planner(nodes)?;
        Ok(match planner.solve(&query) {
            Ok(plan) => {
                self.show_plan(&plan, planner.expansions());
                Status::Success
            }
            Err(error) => {
                self.show_failure(error, &mut planner, query);
                Status::NoPlan
            }
        })
    }
}
