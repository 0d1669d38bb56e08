//! The town under `--mod`: it loads its domain with the mods, and takes up their edits as it runs.

use super::actor::skill;
use super::rules::{Rules, namesakes};
use super::{LoadedRules, Options, Person, Town, View};
use crate::runner::{Game, Observer, Scene};
use goap_load::{Folder, Large, Loaded, Loader, Watcher};
use std::collections::BTreeSet;
use std::error::Error;
use std::path::PathBuf;
use std::time::Duration;

const BETWEEN_LOOKS: Duration = Duration::from_millis(200);

/// The town's own files, by the paths that they use.
const FILES: [(&str, &str); 3] = [
    ("src/town/townsfolk.goap", include_str!("townsfolk.goap")),
    ("src/town/items.csv", include_str!("items.csv")),
    ("src/town/recipes.csv", include_str!("recipes.csv")),
];

/// Townsfolk of six trades work, buy and sell, pay their rent, and carry out the player's orders.
#[derive(Clone, Debug, Default, clap::Args)]
pub struct Flags {
    /// Those that it has without mods too.
    #[command(flatten)]
    pub options: Options,
    /// Change the town with this file, and take up its edits while running; it may read the first mod's folder
    #[arg(long = "mod", value_name = "FILE")]
    pub mods: Vec<PathBuf>,
}

/// The town's files, and beyond those the folder of the first mod.
struct Files(Folder);

impl goap_load::Source for Files {
    fn open(&self, path: &str) -> std::io::Result<Box<dyn std::io::Read + '_>> {
        let own = FILES.iter().find(|(name, _)| *name == path);
        own.map_or_else(|| self.0.open(path), |(_, text)| Ok(Box::new(text.as_bytes())))
    }
}

/// A town that follows its mods.
pub struct ModdedTown {
    /// The game.
    pub town: Town<LoadedRules>,
    watcher: Watcher,
    roles: Vec<&'static str>,
}

impl ModdedTown {
    /// A town on its first morning.
    ///
    /// # Errors
    ///
    /// If a mod cannot be read, has an error, or takes away something that the game needs.
    pub fn new(seed: u64, Flags { options, mods }: &Flags) -> Result<Self, Box<dyn Error>> {
        let folder = Folder::new(mods.first().and_then(|first| first.parent()).unwrap_or(".".as_ref()));
        let loader = mods.iter().fold(Loader::new(Files(folder)).file(FILES[0].0), Loader::outside_file);
        let (domain, mut roles) = (loader.load::<Large>()?, Vec::new());
        let watcher = loader.watch(domain.report(), BETWEEN_LOOKS)?;
        Ok(Self { town: Town::with_rules(LoadedRules::new(domain, &mut roles)?, seed, *options), watcher, roles })
    }

    /// Takes up the latest edit, if there is one, and then lets a tick pass.
    pub fn tick(&mut self, observer: &mut impl Observer) {
        match self.watcher.poll().map(|edited| self.take_up(edited?)) {
            Some(Ok(changes)) => {
                observer.news("the town takes up an edit");
                changes.iter().for_each(|change| observer.news(change));
            }
            Some(Err(error)) => observer.news(format_args!("the town ignores a broken edit\n{error}")),
            None => {}
        }
        self.town.play(observer);
    }

    /// Gives each thing that someone could not keep, once.
    fn take_up(&mut self, edited: Loaded<Large>) -> Result<BTreeSet<String>, Box<dyn Error>> {
        let (new, mut changes) = (LoadedRules::new(edited, &mut self.roles)?, BTreeSet::new());
        let Town { rules: old, streets, people, tally, rng, .. } = &mut self.town;
        let trades = new.almanac().trades.len();
        let earlier: Vec<_> = namesakes(&new.almanac().trades, &old.almanac().trades).collect();
        let earlier = |trade| earlier.iter().find(|&&(each, _)| each == trade).map(|&(_, earlier)| earlier);
        for (dealt, Person { agent, body }) in (0..trades).cycle().zip(people) {
            let told = new.domain.adopt(agent, &mut View { rules: old, body, streets, tally });
            changes.extend(told.expect("both domains are alive").to_string().lines().map(str::to_owned));
            // A new trade gets its share of the people, and those of a trade that has gone learn another.
            let kept = (0..trades).find(|&trade| earlier(trade) == Some(body.trade));
            body.trade = kept.filter(|_| earlier(dealt).is_some()).unwrap_or(dealt);
            let is_learnt = |trade| trade == body.trade && kept != Some(trade);
            let known = |trade| earlier(trade).filter(|_| !is_learnt(trade)).map(|earlier| body.skills[earlier]);
            body.skills =
                (0..trades).map(|trade| known(trade).unwrap_or_else(|| skill(is_learnt(trade), rng))).collect();
        }
        streets.rebuild(old.almanac(), new.almanac(), rng);
        *old = new;
        Ok(changes)
    }
}

/// What `cargo run --example town` plays.
pub enum AnyTown {
    /// Without mods, on the compiled domain.
    Plain(Box<Town>),
    /// With mods, on a loaded one.
    Modded(Box<ModdedTown>),
}

impl Game for AnyTown {
    const NAME: &'static str = Town::NAME;
    type Options = Flags;

    fn start(seed: u64, flags: &Flags) -> Result<Self, String> {
        if flags.mods.is_empty() {
            return Ok(Self::Plain(Town::new(seed, flags.options).into()));
        }
        let town = ModdedTown::new(seed, flags).map_err(|error| format!("the town cannot take its mods\n{error}"))?;
        Ok(Self::Modded(town.into()))
    }

    fn tick(&mut self, observer: &mut impl Observer) {
        match self {
            Self::Plain(town) => town.play(observer),
            Self::Modded(modded) => modded.tick(observer),
        }
    }

    fn show(&mut self, scene: &mut impl Scene) {
        match self {
            Self::Plain(town) => town.picture(scene),
            Self::Modded(modded) => modded.town.picture(scene),
        }
    }

    fn counters(&self) -> Vec<(&'static str, usize)> {
        match self {
            Self::Plain(town) => town.figures(),
            Self::Modded(modded) => modded.town.figures(),
        }
    }

    fn time_deciding(&self) -> Option<Duration> {
        match self {
            Self::Plain(town) => town.mean_time_deciding(),
            Self::Modded(modded) => modded.town.mean_time_deciding(),
        }
    }
}
