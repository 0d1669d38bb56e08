//! The page's requests. They are private to the page, and any release may change them.

use crate::store::Store;
use crate::store::lock::lock;
use crate::store::pace::PaceCommand;
use crate::store::tunings::Edit;
use crate::views::domains::{Domains, ExportFormat};
use crate::views::graph::Focus;
use crate::views::overview::{self, OverviewRequest};
use crate::views::what_if::Question;
use serde::Deserialize;
use serde_json::{Value as Json, json};
use std::sync::Arc;
use std::time::Duration;

/// A page asks for a view as soon as it has one, so the wait here sets its frame rate. It needs no
/// timer then, which a browser would slow in a hidden tab until the game's pause ran out.
const BETWEEN_VIEWS: Duration = Duration::from_millis(50);
const MOST_WAITS: usize = 8;

/// Less than a connection's life, so that the page is told why it gets no answer.
const TIME_FOR_ANSWER: Duration = Duration::from_secs(25);
const TOO_SLOW: &str = "this takes the inspector too long to work out: try a release build of the game";

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum ApiCall {
    View(OverviewRequest),
    Catalog {
        domain: usize,
    },
    Graph {
        domain: usize,
        #[serde(flatten)]
        focus: Focus,
    },
    Export {
        domain: usize,
        format: ExportFormat,
    },
    WhatIf(Question),
    Pace(PaceCommand),
    Tune {
        tuning: usize,
        edit: Edit,
    },
}

/// All that the requests are answered from.
pub struct Api {
    pub store: Store,
    pub domains: Domains,
}

impl Api {
    /// The answer as JSON, or what is wrong with the call.
    pub async fn handle(self: Arc<Self>, call: ApiCall) -> Result<String, String> {
        if let ApiCall::View(request) = &call {
            self.store.pace.visit();
            request.agent.inspect(|&key| self.store.watch(key));
            if let Some(tick) = request.after {
                self.wait_for_tick_after(tick).await;
            }
        }
        let work = tokio::task::spawn_blocking(move || self.respond(&call));
        let answer = tokio::time::timeout(TIME_FOR_ANSWER, work).await.map_err(|_| TOO_SLOW)?;
        answer.unwrap_or_else(|error| Err(format!("the inspector failed: {error}")))
    }

    async fn wait_for_tick_after(&self, tick: u64) {
        for _ in 0..MOST_WAITS {
            tokio::time::sleep(BETWEEN_VIEWS).await;
            if self.store.scene().tick != tick {
                break;
            }
        }
    }

    fn respond(&self, call: &ApiCall) -> Result<String, String> {
        let Self { store, domains } = self;
        let answer = match *call {
            ApiCall::View(ref request) => return overview::render(store, domains, request),
            ApiCall::Catalog { domain } => domains.get(domain)?.catalog.to_json(),
            ApiCall::Graph { domain, ref focus } => json!(*domains.get(domain)?.graph(focus)?),
            ApiCall::Export { domain, format } => (domains.get(domain)?.export)(format).into(),
            ApiCall::Pace(command) => store.pace.command(command).map(|()| json!(store.pace.clock()))?,
            ApiCall::WhatIf(ref question) => self.what_if(question)?,
            ApiCall::Tune { tuning, edit } => self.tune(tuning, edit).map(|()| Json::Null)?,
        };
        Ok(answer.to_string())
    }

    fn tune(&self, tuning: usize, edit: Edit) -> Result<(), String> {
        let tunings = &self.store.tunings;
        match edit {
            Edit::Set { tunable, value } => {
                let views = self.domains.get(tunings.with(tuning, |open| open.domain())?)?;
                let value = views.catalog.tunable_value(tunable, value)?;
                tunings.with(tuning, |open| open.set(tunable, value))
            }
            Edit::Undo => tunings.with(tuning, |open| open.undo(1)),
            Edit::UndoAll => tunings.with(tuning, |open| open.undo(usize::MAX)),
        }
    }

    fn what_if(&self, question: &Question) -> Result<Json, String> {
        let mut copies = lock(&self.store.copies);
        let copy =
            copies.get(question.agent, question.since, &self.store.scene()).ok_or("that agent has left the game")?;
        let views = self.domains.get(question.agent.domain)?;
        let graph = question.graph.as_ref().map(|focus| views.graph(focus)).transpose()?;
        (views.what_if)(&copy, question, graph.as_deref())
    }
}
