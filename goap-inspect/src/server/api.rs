//! The page's requests. They are private to the page, and any release may change them.

use crate::store::Store;
use crate::store::lock::lock;
use crate::store::pace::PaceCommand;
use crate::store::story::Story;
use crate::store::tunings::Edit;
use crate::tape::playback::Playback;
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
    pub store: Arc<Store>,
    pub domains: Domains,
    /// The recording that stands in for a game.
    pub playback: Option<Playback>,
}

impl Api {
    pub fn new(title: String, has_page: bool) -> Self {
        Self { store: Arc::new(Store::new(title, has_page)), domains: Domains::default(), playback: None }
    }

    fn story(&self) -> &dyn Story {
        self.playback.as_ref().map_or(&*self.store, |playback| playback)
    }

    /// The answer as JSON, or what is wrong with the call.
    pub async fn handle(self: Arc<Self>, call: ApiCall) -> Result<String, String> {
        if let ApiCall::View(request) = &call {
            self.store.pace.visit();
            request.agent.inspect(|&key| self.store.watch(key));
            // A page that moves through a recording has no tick to wait for.
            if let Some(tick) = request.after.filter(|&tick| self.playback.is_none() || tick == request.tick) {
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
            if self.playback.is_some() || self.store.scene().tick != tick {
                break;
            }
        }
    }

    fn respond(&self, call: &ApiCall) -> Result<String, String> {
        let Self { store, domains, .. } = self;
        let answer = match *call {
            ApiCall::View(ref request) => return overview::render(store, self.story(), domains, request),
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
        let scene = self.story().moment(question.since)?.scene;
        let copy = copies.get(question.agent, question.since, &scene).ok_or("that agent has left the game")?;
        // A copy keeps its facts, but a question is put under the tuning that the game has now.
        let tuning = scene.find(question.agent).unwrap_or(&copy.agent).snapshot.tuning();
        let tuning = self.store.tunings.foresee(question.agent.domain, tuning);
        let views = self.domains.get(question.agent.domain)?;
        let graph = question.graph.as_ref().map(|focus| views.graph(focus)).transpose()?;
        (views.what_if)(&copy, question, &tuning, graph.as_deref())
    }
}
