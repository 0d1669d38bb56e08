//! A case as `goap!` source. Nothing of the queries' start states goes into it.

use crate::case::{Action, CANDIDATES, Case, Clause, Kind, Literal};

pub fn domain(case: &Case, name: &str, table_bytes: Option<usize>) -> String {
    with_items(case, name, table_bytes, Vec::new(), |action| case.actions[action].cost.to_string())
}

/// Each cost is a tunable, in the order of the actions, whose default is wrong by a factor of two or three.
pub fn mistuned(case: &Case, name: &str) -> String {
    let mut rng = fastrand::Rng::with_seed(1);
    let tunable = |action: &Action| {
        let (cost, factor) = (action.cost, rng.u32(2..=3));
        let default = if rng.bool() && cost > 1 { cost.div_ceil(factor) } else { cost.max(1) * factor };
        format!("#[tunable(0..={})] const cost_of_{} = {default};", cost.max(1) * 3, action.name)
    };
    let tunables = case.actions.iter().map(tunable).collect();
    with_items(case, name, None, tunables, |action| format!("cost_of_{}", case.actions[action].name))
}

fn with_items(
    case: &Case,
    name: &str,
    table_bytes: Option<usize>,
    mut items: Vec<String>,
    cost_of: impl Fn(usize) -> String,
) -> String {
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
    for (number, action) in case.actions.iter().enumerate() {
        let effects: Vec<_> = action.eff.iter().map(clause).collect();
        let (name, cost, requires, effects) =
            (&action.name, cost_of(number), conditions(&action.pre), effects.join("; "));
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
    wrapped(name, &items.join("\n    "))
}

/// The macro's call for the inside of a domain.
pub fn wrapped(name: &str, inside: &str) -> String {
    // The defaults are seldom a case's start, so what the compiler concludes from them does not apply.
    let allow = "#[allow(unreachable, unused, dominated, unwritten)]";
    format!("goap_core::goap! {{\n{allow}\ndomain {name} {{\n    {inside}\n}}\n}}\n")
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
