//! The page's requests. They are private to the page, and any release may change them.

use crate::catalog::Format;
use crate::pace::Command;
use crate::shared::{LazyCatalog, Shared, lock};
use crate::view;
use crate::what_if::Question;
use serde::Deserialize;
use serde_json::json;
use std::sync::Arc;
use std::time::Duration;

/// A page asks for a view as soon as it has one, so the wait here sets its frame rate. It needs no
/// timer then, which a browser would slow in a hidden tab until the game's pause ran out.
const BETWEEN_VIEWS: Duration = Duration::from_millis(50);
const MOST_WAITS: usize = 8;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Request {
    View(view::Request),
    Catalog { domain: usize },
    Graph { domain: usize, goal: Option<usize> },
    Export { domain: usize, format: Format },
    WhatIf(Question),
    Pace(Command),
}

/// The answer as JSON, or what is wrong with the request.
pub async fn handle(shared: Arc<Shared>, request: Request) -> Result<String, String> {
    if let Request::View(view) = &request {
        shared.pace.visit();
        view.agent.inspect(|&key| shared.watch(key));
        for _ in (0..MOST_WAITS).filter(|_| view.after.is_some()) {
            tokio::time::sleep(BETWEEN_VIEWS).await;
            if view.after != Some(shared.scene().tick) {
                break;
            }
        }
    }
    let answer = tokio::task::spawn_blocking(move || respond(&shared, &request)).await;
    answer.unwrap_or_else(|error| Err(format!("the inspector failed: {error}")))
}

fn respond(shared: &Shared, request: &Request) -> Result<String, String> {
    let catalog = |domain: usize| -> Result<LazyCatalog, String> {
        shared.catalogs().get(domain).cloned().ok_or_else(|| format!("there is no domain number {domain}"))
    };
    let answer = match *request {
        Request::View(ref view) => return view::render(shared, view),
        Request::Catalog { domain } => catalog(domain)?.to_json(),
        Request::Graph { domain, goal } => json!(*catalog(domain)?.graph(goal)?),
        Request::Export { domain, format } => (catalog(domain)?.export)(format).into(),
        Request::Pace(command) => shared.pace.command(command).map(|()| json!(shared.pace.clock()))?,
        Request::WhatIf(ref question) => {
            let mut copies = lock(&shared.copies);
            let row =
                copies.get(question.agent, question.since, &shared.scene()).ok_or("that agent has left the game")?;
            let graph = question.graph.map(|focus| catalog(row.key.domain)?.graph(focus.goal)).transpose()?;
            row.mind.what_if(question, graph.as_deref())?
        }
    };
    Ok(answer.to_string())
}
