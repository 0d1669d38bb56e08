//! A case as `goap!` source. Nothing of the queries' start states goes into it.

use crate::case::{CANDIDATES, Case, Clause, Kind, Literal};

pub fn domain(case: &Case, name: &str, table_bytes: Option<usize>) -> String {
    let mut items = Vec::new();
    for fact in &case.facts {
        let name = &fact.name;
        items.push(match &fact.kind {
            Kind::Bool => format!("facts {{ {name}: bool }}"),
            Kind::Int { min, max } => format!("facts {{ {name}: {min}..={max} }}"),
            Kind::Enum { values } => {
                format!("enum {name}_value {{ {} }} facts {{ {name}: {name}_value }}", values.join(", "))
            }
        });
    }
    if !case.targets.is_empty() {
        let declared = case.targets.iter().map(|target| match case.with_candidates.contains(target) {
            true => format!("#[candidates({CANDIDATES})] {target}"),
            false => target.clone(),
        });
        items.push(format!("targets {{ {} }}", declared.collect::<Vec<_>>().join(", ")));
    }
    for action in &case.actions {
        let effects: Vec<_> = action.eff.iter().map(clause).collect();
        let (name, cost, requires, effects) = (&action.name, action.cost, conditions(&action.pre), effects.join("; "));
        let at = action.at.as_ref().map(|target| format!("at: {target}, ")).unwrap_or_default();
        items.push(format!("action {name} {{ {at}cost: {cost}, requires: {requires}, effects: {{ {effects} }} }}"));
    }
    for (number, wants) in case.goals().into_iter().enumerate() {
        items.push(format!("goal goal_{number} {{ wants: {} }}", conditions(wants)));
    }
    // Some plans outrun the default `max_steps`, but none has more steps than cost unless some are free.
    let dearest = case.queries.iter().filter_map(|query| query.optimal_cost).max();
    let max_steps = match dearest {
        Some(dearest) if case.actions.iter().all(|action| action.cost > 0) => dearest.clamp(32, 256),
        None if case.queries.iter().any(|query| query.best_known_cost.is_some()) => 512,
        _ => 256,
    };
    let table_bytes = table_bytes.map(|bytes| format!(", table_bytes: {bytes}")).unwrap_or_default();
    items.push(format!("options {{ max_steps: {max_steps}{table_bytes} }}"));
    // The defaults are no case's start, so what the compiler concludes from them does not apply.
    let allow = "#[allow(unreachable, unused, dominated, unwritten)]";
    format!("goap_core::goap! {{\n{allow}\ndomain {name} {{\n    {}\n}}\n}}\n", items.join("\n    "))
}

fn conditions(all: &[Clause]) -> String {
    all.iter().map(clause).reduce(|left, right| format!("{left} && {right}")).unwrap_or_else(|| "true".to_owned())
}

fn clause((fact, operator, value): &Clause) -> String {
    match value {
        Literal::Variant(value) => format!("{fact} {operator} {fact}_value::{value}"),
        _ => format!("{fact} {operator} {value}"),
    }
}
