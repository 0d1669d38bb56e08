//! The world at any tick of a recording.

use super::block::unpack;
use super::reader::Tape;
use super::stretch::{Facts, Picture};
use crate::record::event::{AnyEvent, Told};
use crate::record::key::AgentKey;
use crate::record::scene::{AgentRecord, Scene};
use crate::record::snapshot::AnySnapshot;
use crate::store::history::{self, Timeline};
use crate::store::load::Load;
use crate::store::lock::lock;
use crate::store::step_times::StepTimes;
use crate::store::story::{Moment, Span, Story};
use std::collections::HashMap;
use std::sync::{Arc, Mutex};

pub struct Playback {
    tape: Tape,
    /// A blank agent of each domain.
    blanks: Vec<Arc<dyn AnySnapshot>>,
    latest: Mutex<Option<Moment>>,
}

impl Playback {
    pub fn new(tape: Tape, blanks: Vec<Arc<dyn AnySnapshot>>) -> Self {
        Self { tape, blanks, latest: Mutex::default() }
    }

    /// The moment of the tick at `place` among all.
    fn seek(&self, place: usize) -> Result<Moment, String> {
        let stretches = &self.tape.stretches[..self.tape.stretches.partition_point(|it| it.first <= place)];
        let stretches = &stretches[stretches.iter().rposition(|it| it.is_opening).unwrap_or(0)..];
        let (mut scene, mut times) =
            (Scene { tick: self.tape.ticks[place].0, ..Scene::default() }, StepTimes::default());
        for stretch in stretches {
            let pictures: Vec<Picture> = unpack(&stretch.pictures).ok_or("its pictures cannot be read")?;
            for picture in pictures.into_iter().take(place + 1 - stretch.first) {
                self.show(picture, &mut scene, &mut times)?;
            }
        }
        (scene.gone, scene.agents) = std::mem::take(&mut scene.agents).into_iter().partition(|agent| agent.is_gone);
        Ok(Moment { scene: Arc::new(scene), times })
    }

    /// It keeps those that have left among the scene's agents.
    fn show(&self, picture: Picture, scene: &mut Scene, times: &mut StepTimes) -> Result<(), String> {
        if let Some(cast) = picture.cast {
            let mut known: HashMap<_, _> = scene.agents.drain(..).map(|agent| (agent.key, agent)).collect();
            for (key, is_gone) in cast {
                let blank = self.blanks.get(key.domain).ok_or("an agent has no domain")?;
                let agent = known.remove(&key).unwrap_or_else(|| AgentRecord::blank(key, &**blank));
                scene.agents.push(AgentRecord { is_gone, ..agent });
            }
        }
        scene.agents.iter_mut().zip(picture.changes).try_for_each(|(agent, changes)| agent.advance(changes))?;
        picture.targets.into_iter().for_each(|targets| scene.targets = targets);
        picture.counters.into_iter().for_each(|counters| scene.counters = counters);
        picture.times.into_iter().for_each(|recorded| *times = recorded);
        Ok(())
    }
}

impl Story for Playback {
    fn span(&self) -> Option<Span> {
        let ticks = &self.tape.ticks;
        let (first, last) = (ticks.first()?.0, ticks.last()?.0);
        Some(Span {
            first,
            last,
            is_cut_off: !self.tape.is_finished,
            left_out: last - first - (ticks.len() as u64 - 1),
        })
    }

    fn moment(&self, tick: u64) -> Result<Moment, String> {
        let place = self.tape.ticks.partition_point(|&(each, _)| each <= tick).saturating_sub(1);
        let tick = self.tape.ticks[place].0;
        if let Some(latest) = lock(&self.latest).clone().filter(|latest| latest.scene.tick == tick) {
            return Ok(latest);
        }
        let moment = self.seek(place).map_err(|fault| format!("the recording is damaged at tick {tick}: {fault}"))?;
        *lock(&self.latest) = Some(moment.clone());
        Ok(moment)
    }

    fn timeline(&self, agent: AgentKey, tick: u64, seen: Option<u64>) -> Timeline {
        let all = self.tape.events.get(&agent).map_or(&[][..], Vec::as_slice);
        let all = &all[..all.partition_point(|(told, _)| told.tick <= tick)];
        let count = all.len() as u64;
        let first = all.len() - history::wanted(count, all.len().min(history::LONGEST), seen);
        let whole = all.iter().take(first + 1).rposition(|(_, facts)| matches!(facts, Facts::All(_))).unwrap_or(0);
        let mut now = Vec::new();
        let events = all.iter().enumerate().skip(whole).filter_map(|(place, (told, facts))| {
            match facts {
                Facts::All(all) => now.clone_from(all),
                Facts::Changed(changes) => changes.iter().for_each(|&(fact, number)| {
                    now.get_mut(fact as usize).into_iter().for_each(|old| *old = number);
                }),
            }
            (place >= first).then(|| Arc::new((told.clone(), now.clone())) as Arc<dyn AnyEvent>)
        });
        Timeline { count, events: events.collect() }
    }

    fn load(&self, tick: u64) -> Load {
        let mut load = Load::default();
        let counted = self.tape.ticks.iter().filter(|(each, _)| (Load::first_tick(tick)..=tick).contains(each));
        counted.for_each(|(tick, tolls)| load.add(*tick, tolls));
        load
    }
}

impl AnyEvent for (Told, Vec<i32>) {
    fn tell(&self) -> Told {
        self.0.clone()
    }

    fn facts(&self) -> Vec<i32> {
        self.1.clone()
    }
}
