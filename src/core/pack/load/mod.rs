//! A pack's document into checked levels.

mod own_keys;

use std::collections::HashSet;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::file::{LevelFile, LimitsFile, PackFile, SeatsFile};
use super::scripts::Scripts;
use super::yaml::Document;
use super::{Entrant, Goal, Level, Pack, PackError, Points, Problem, Rules, heading};
use crate::core::engine::{Game, KeyPath, KeyStep, Outline, SetupError, Terms, UnknownWord};
use crate::core::files::Folder;
use crate::core::games::{GameId, WithGame};
use crate::core::script::{Api, Limits, Rulebook, Scripted};
use crate::core::text;

const MAX_LEVELS: usize = 2000;
const MAX_ROUNDS: u64 = 100_000;
pub const MAX_MATCHES: u32 = 1_000_000;
const MAX_POINTS: f64 = 1_000_000.0;
/// Past this, more messages help nobody.
pub const MAX_PROBLEMS: usize = 100;

/// `wanted` has the ids of the levels that will be played, or none if any may be.
pub fn load(
    document: Document,
    folder: Arc<dyn Folder>,
    shown_as: &str,
    wanted: &[String],
) -> Result<Pack, PackError> {
    let game = heading::read(&document)?;
    game.with(Loader {
        game,
        document: Arc::new(document),
        folder: Arc::clone(&folder),
        scripts: Scripts::new(game, folder.as_ref(), shown_as),
        wanted,
        omitted: Vec::new(),
        problems: Vec::new(),
        flaws: Vec::new(),
        api: None,
    })
}

pub fn is_name(name: &str) -> bool {
    let allowed = |character: char| character.is_alphanumeric() || matches!(character, '-' | '_');
    (1..=100).contains(&name.len()) && name.chars().all(allowed)
}

struct Loader<'a> {
    game: GameId,
    document: Arc<Document>,
    folder: Arc<dyn Folder>,
    scripts: Scripts<'a>,
    wanted: &'a [String],
    /// The keys that could not be read.
    omitted: Vec<KeyPath>,
    problems: Vec<Problem>,
    flaws: Vec<Problem>,
    /// The game's names, once a `without` has needed them.
    api: Option<Api>,
}

/// What a level inherits from its pack.
struct Defaults {
    limits: Limits,
    extras: Vec<String>,
    without: Vec<String>,
    solution: Option<Entrant>,
    rulebook: Option<Arc<Rulebook>>,
}

impl WithGame for Loader<'_> {
    type Output = Result<Pack, PackError>;

    fn run<G: Scripted>(mut self) -> Self::Output {
        if self.document.has(&KeyPath::of("levels").index(MAX_LEVELS)) {
            let message = format!("a pack holds at most {}; split it up", text::count(MAX_LEVELS, "level"));
            return Err(vec![self.document.problem(&"levels".into(), &message)].into());
        }
        let typed = self.document.read::<PackFile<G::Setup>>();
        (self.problems, self.omitted) = (typed.problems, typed.omitted);
        match typed.value.map(|file| self.pack::<G>(file)) {
            Some(pack) if self.problems.is_empty() => Ok(pack),
            pack => Err(PackError {
                inputs: self.scripts.inputs,
                remains: pack.map(Box::new),
                ..self.problems.into()
            }),
        }
    }
}

impl Loader<'_> {
    /// Holds only the levels that have no problem.
    fn pack<G: Scripted>(&mut self, file: PackFile<G::Setup>) -> Pack {
        let top = KeyPath::default();
        if !is_name(&file.name) {
            self.refuse(
                &top.key("name"),
                "this is not a pack's name; use up to 100 letters, digits, - and _",
            );
        }
        if file.levels.is_empty() {
            self.refuse(&top.key("levels"), "the pack has no levels; add one, starting with `- id: first`");
        }
        let ids: Vec<String> = file.levels.iter().map(|level| level.id.clone()).collect();
        self.check_ids(&ids);
        file.arena.iter().for_each(|arena| self.check_arena(arena, &ids));
        let starter = self.optional_script(file.starter, &top.key("starter"));

        let before = self.problems.len();
        let rules_file = (self.game == GameId::Custom)
            .then(|| self.required_script(&file.game, &top.key("game")))
            .flatten();
        let seats = self.seats(file.seats);
        let defaults = Defaults {
            rulebook: rules_file.as_ref().map(|file| Rulebook::new(Arc::clone(&file.script), seats).into()),
            limits: self.limits(file.limits, Limits::DEFAULT, &top),
            extras: self.extras::<G>(file.extras, &top),
            without: self.without(file.without, &top),
            solution: self.optional_script(file.solution, &top.key("solution")),
        };
        // A key that levels inherit may have been left out for its value, or for its spelling.
        let is_inherited = |gap: &KeyPath| matches!(gap.0.first(), Some(KeyStep::Key(key)) if text::nearest(key, ["limits", "extras", "without", "solution", "seats"]).is_some());
        let sound_defaults = self.problems.len() == before && !self.omitted.iter().any(is_inherited);
        let mut levels = Vec::new();
        for (index, level) in file.levels.into_iter().enumerate() {
            let (key, before) = (top.key("levels").index(index), self.problems.len());
            if before >= MAX_PROBLEMS {
                break;
            }
            let whole = sound_defaults && !self.has_gap(&key);
            let level = self.level::<G>(level, key, &defaults);
            levels.extend(level.filter(|_| whole && self.problems.len() == before));
        }
        Pack {
            name: file.name,
            game: self.game,
            title: file.title,
            version: file.version,
            description: file.description,
            starter,
            solution: defaults.solution,
            rulebook: defaults.rulebook,
            rules_file,
            arena: levels.iter().position(|level| Some(&level.id) == file.arena.as_ref()),
            levels,
            flaws: self.flaws.clone(),
            inputs: self.scripts.inputs.clone(),
            document: Arc::clone(&self.document),
            folder: Arc::clone(&self.folder),
        }
    }

    fn level<G: Scripted>(
        &mut self,
        file: LevelFile<G::Setup>,
        key: KeyPath,
        defaults: &Defaults,
    ) -> Option<Level> {
        self.check_range(&key, "matches", file.matches.map(u64::from), MAX_MATCHES.into());
        let rounds_fit = self.check_range(&key, "max_rounds", file.max_rounds.map(u64::from), MAX_ROUNDS);
        let points = file.points.unwrap_or(1.0);
        if !(0.0..=MAX_POINTS).contains(&points) {
            self.refuse(&key.key("points"), "`points` is out of range; give a number from 0 to 1,000,000");
        }
        self.check_goal(file.goal, &key.key("goal"));
        self.check_goal(file.par, &key.key("par"));
        let (own, marker) = self.own_rules(&file, &key, &defaults.without);
        let limits = self.limits(file.limits, defaults.limits, &key);
        let mut extras = [self.extras::<G>(file.extras, &key), defaults.extras.clone()].concat();
        extras.sort();
        extras.dedup();
        let solution = match file.solution {
            Some(own) => self.optional_script(Some(own), &key.key("solution")),
            None => defaults.solution.clone(),
        };
        let opponents = file.opponents.iter().enumerate();
        let opponents: Vec<Entrant> = opponents
            .filter_map(|(index, name)| self.required_script(name, &key.key("opponents").index(index)))
            .collect();

        let setup_key = key.key("setup");
        if let Some(problem) = self.document.misread_rows(&setup_key) {
            self.problems.push(problem);
            return None;
        }
        // Without one of its keys, a setup would be blamed for what it does say.
        if !rounds_fit || self.has_gap(if file.setup.is_some() { &setup_key } else { &key }) {
            return None;
        }
        let needs_plan = file.setup.is_some() || file.tests.is_none();
        let setup = file.setup.unwrap_or_default();
        let setup_json = serde_json::to_string(&setup).unwrap_or_default();
        let terms = Terms { max_rounds: file.max_rounds, extras };
        let rulebook = defaults.rulebook.clone();
        if self.game == GameId::Custom && rulebook.is_none() {
            return None;
        }
        let mut outline = Outline::new(1..=1, 1, false);
        if needs_plan {
            let plan = G::plan_with(setup, &terms, rulebook.as_ref())
                .map_err(|errors| self.refuse_setup(&setup_key, &errors))
                .ok()?;
            if file.tests.is_none() && (self.wanted.is_empty() || self.wanted.contains(&file.id)) {
                G::check_playable(&plan).map_err(|error| self.refuse_setup(&setup_key, &[error])).ok()?;
            }
            // An exercise's `setup` only gives its tests a `me`.
            let of_game = G::outline(&plan);
            outline =
                if file.tests.is_none() { of_game } else { Outline { chance: of_game.chance, ..outline } };
        }
        let most = outline.seats.end() - 1;
        if file.opponents.len() > most && file.tests.is_none() {
            let room = if rulebook.is_some() { "with the pack's `seats`" } else { "in `setup`" };
            let message = format!(
                "this level has room for {}; remove the rest, or make room {room}",
                text::count(most, "opponent")
            );
            self.refuse(&key.key("opponents"), &message);
        }
        let units = outline.unit_scripts.iter();
        let units: Vec<Entrant> = units
            .filter_map(|unit| self.required_script(&unit.reference, &setup_key.join(&unit.key)))
            .collect();
        let unit_scripts = units.iter().map(|unit| Arc::clone(&unit.script)).collect();
        Some(Level {
            title: file.title.unwrap_or_else(|| file.id.clone()),
            id: file.id,
            brief: file.brief.unwrap_or_default(),
            teaches: file.teaches,
            hints: file.hints,
            star_hint: file.par.map(|par| file.star_hint.unwrap_or_else(|| par.advice(file.tests.is_some()))),
            points: Points::from(points),
            partial: file.partial,
            hidden: file.hidden,
            matches: file.matches.unwrap_or(outline.default_matches),
            goal: file.goal.unwrap_or_default().or_winning(),
            par: file.par,
            opponents,
            rotate_seats: file.rotate_seats,
            solution,
            units,
            marker,
            rules: Arc::new(Rules {
                game: self.game,
                setup: setup_json,
                terms,
                limits,
                unit_scripts,
                rulebook,
                own,
            }),
            outline,
            key,
        })
    }

    fn seats(&mut self, file: Option<SeatsFile>) -> RangeInclusive<usize> {
        let usual = 2..=2;
        let [least, most] = match file {
            None => return usual,
            Some(SeatsFile::Exactly(seats)) => [seats; 2],
            Some(SeatsFile::Between(both)) => both,
        };
        let message = if self.game != GameId::Custom {
            format!(
                "`seats` is for a pack that brings its own rules, and {} has its own seating; remove it",
                self.game
            )
        } else if least > most {
            format!("the least comes first; write `[{most}, {least}]`")
        } else if least == 0 || most > Rulebook::MOST_SEATS {
            format!("`seats` is out of range; give a number from 1 to {}", Rulebook::MOST_SEATS)
        } else {
            return least..=most;
        };
        self.refuse(&"seats".into(), &message);
        usual
    }

    fn check_ids(&mut self, ids: &[String]) {
        let mut seen = HashSet::new();
        for (index, id) in ids.iter().enumerate() {
            let key = KeyPath::of("levels").index(index).key("id");
            if id.trim().is_empty() || id.len() > 100 || id.contains(char::is_control) {
                self.refuse(&key, "this is not a level's id; use a short name on one line");
            } else if !seen.insert(id) {
                self.refuse(&key, &format!("duplicate level id `{id}`; give each level its own"));
            }
        }
    }

    fn check_arena(&mut self, arena: &String, ids: &[String]) {
        if !ids.contains(arena) {
            let guess = text::suggestion(arena, ids.iter().map(String::as_str));
            let message = format!("there is no level `{arena}`; {guess}`arena` takes a level's id");
            self.refuse(&"arena".into(), &message);
        }
    }

    fn has_gap(&self, key: &KeyPath) -> bool {
        self.omitted.iter().any(|gap| gap.0.starts_with(&key.0))
    }

    fn check_range(&mut self, parent: &KeyPath, name: &str, value: Option<u64>, most: u64) -> bool {
        let fits = value.is_none_or(|value| (1..=most).contains(&value));
        if !fits {
            self.refuse(
                &parent.key(name),
                &format!("`{name}` is out of range; give a number from 1 to {}", text::grouped(most)),
            );
        }
        fits
    }

    fn check_goal(&mut self, goal: Option<Goal>, key: &KeyPath) {
        let Goal { win_rate, mean_score, mean_rounds, mean_ops, tokens } = goal.unwrap_or_default();
        let rules = [
            (
                "win_rate",
                win_rate.is_none_or(|rate| (0.0..=1.0).contains(&rate)),
                "a share from 0 to 1, such as 0.8",
            ),
            ("mean_score", mean_score.is_none_or(f64::is_finite), "a number"),
            (
                "mean_rounds",
                mean_rounds.is_none_or(|rounds| rounds.is_finite() && rounds > 0.0),
                "a number above 0",
            ),
            ("mean_ops", mean_ops.is_none_or(|ops| ops.is_finite() && ops >= 1.0), "a number from 1 up"),
            ("tokens", tokens != Some(0), "a number from 1 up"),
        ];
        for (name, _, wanted) in rules.into_iter().filter(|(_, fits, _)| !fits) {
            self.refuse(&key.key(name), &format!("`{name}` is out of range; give {wanted}"));
        }
    }

    fn limits(&mut self, file: Option<LimitsFile>, inherited: Limits, parent: &KeyPath) -> Limits {
        let (file, key) = (file.unwrap_or_default(), parent.key("limits"));
        let mut limit = |name, value: Option<u64>, field: fn(Limits) -> u64| {
            self.check_range(&key, name, value, field(Limits::CEILING));
            value.unwrap_or(field(inherited))
        };
        Limits {
            turn_ops: limit("turn_ops", file.turn_ops, |limits| limits.turn_ops),
            match_ops: limit("match_ops", file.match_ops, |limits| limits.match_ops),
            memory_mb: limit("memory_mb", file.memory_mb, |limits| limits.memory_mb),
        }
    }

    fn extras<G: Game>(&mut self, names: Vec<String>, parent: &KeyPath) -> Vec<String> {
        let is_known = |name: &String| G::EXTRAS.contains(&name.as_str());
        let is_wrong = |name: &String| !is_known(name) && !G::STANDING_EXTRAS.contains(&name.as_str());
        for (index, name) in names.iter().enumerate().filter(|(_, name)| is_wrong(name)).take(MAX_PROBLEMS) {
            let message = match G::EXTRAS {
                [] => format!("{} has no extras; remove `{name}`", G::NAME),
                known => UnknownWord::new("extra", name, known.iter().copied()).into(),
            };
            self.refuse(&parent.key("extras").index(index), &message);
        }
        names.into_iter().filter(is_known).collect()
    }

    fn required_script(&mut self, reference: &str, key: &KeyPath) -> Option<Entrant> {
        if self.problems.len() >= MAX_PROBLEMS {
            return None;
        }
        self.scripts.get(reference).map_err(|message| self.refuse(key, &message)).ok()
    }

    /// A pack still plays without its starter or solution, which its author may have held back.
    fn optional_script(&mut self, reference: Option<String>, key: &KeyPath) -> Option<Entrant> {
        let reference = reference?;
        match self.scripts.get(&reference) {
            Ok(entrant) => return Some(entrant),
            Err(message) if self.scripts.is_past_limit() || self.scripts.leads_outside(&reference) => {
                self.refuse(key, &message);
            }
            Err(message) => self.flaws.push(self.document.problem(key, &message)),
        }
        None
    }

    fn refuse_setup(&mut self, setup: &KeyPath, errors: &[SetupError]) {
        for error in errors.iter().take(MAX_PROBLEMS) {
            let key = setup.join(&error.key);
            self.problems.push(match error.spot {
                Some(spot) => self.document.problem_in_text(&key, spot, &error.message),
                None => self.document.problem(&key, &error.message),
            });
        }
    }

    fn refuse(&mut self, key: &KeyPath, message: &str) {
        if self.problems.len() < MAX_PROBLEMS {
            self.problems.push(self.document.problem(key, message));
        }
    }
}
