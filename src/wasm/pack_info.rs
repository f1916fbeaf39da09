//! What the page shows of a pack.

use serde::Serialize;

use super::files;
use super::wire::File;
use crate::core::checksum::Checksum;
use crate::core::comparison::TournamentLevel;
use crate::core::games::GameId;
use crate::core::judge::Trial;
use crate::core::pack::{Level, Pack, builtin};
use crate::core::reference;
use crate::core::script::{Api, Entry, Limits, Rulebook, RulesDoc};
use crate::core::text::capitalised;

/// Easier packs come before those that build on them. Any that is not named here comes last in its group.
const TEACHING_ORDER: &str =
    "dungeon tower wilds pit algorithms duel hex yatzy war tictactoe connect4 othello pig dilemma kuhn";

#[derive(Serialize)]
pub struct Listed {
    name: &'static str,
    title: String,
    description: Option<String>,
    levels: usize,
    group: String,
}

/// The built-in packs, without the cost of loading them. A game that has several packs heads a group of its own.
pub fn built_in() -> Vec<Listed> {
    let mut packs = builtin::listings();
    packs.sort_by_key(|pack| TEACHING_ORDER.split(' ').take_while(|name| *name != pack.name).count());
    let group = |game: GameId| match packs.iter().filter(|pack| pack.game == game).count() {
        _ if game == GameId::Custom => "Classic games".to_owned(),
        1 => "More games".to_owned(),
        _ => capitalised(game.name()),
    };
    let listed = |pack: &builtin::Listing| Listed {
        name: pack.name,
        title: pack.title.clone(),
        description: pack.description.clone(),
        levels: pack.levels,
        group: group(pack.game),
    };
    packs.iter().map(listed).collect()
}

#[derive(Serialize)]
pub struct PackInfo {
    name: String,
    title: String,
    /// Tells this pack from another of the same name.
    checksum: String,
    levels: Vec<LevelInfo>,
    /// The level for playing against others.
    arena: Option<String>,
    /// The script first, then its imports.
    starter: Vec<File>,
    bots: Vec<String>,
    api: Vec<ApiSection>,
    example_action: &'static str,
    rules: Option<RulesInfo>,
    ceilings: Limits,
    level_for_tests: String,
}

#[derive(Serialize)]
struct RulesInfo {
    #[serde(flatten)]
    doc: RulesDoc,
    files: Vec<File>,
}

#[derive(Serialize)]
struct LevelInfo {
    id: String,
    title: String,
    brief: String,
    rules: Vec<String>,
    hints: Vec<String>,
    star_hint: Option<String>,
    teaches: Vec<ApiEntry>,
    goal: String,
    par: Option<String>,
    matches: u32,
    opponents: Vec<String>,
    /// Whether it can be played against one opponent of the user's choice.
    takes_a_rival: bool,
    is_exercise: bool,
    /// How many seats two scripts fill when they are compared here, if they can be.
    compared_seats: Option<usize>,
    limits: Limits,
}

#[derive(Serialize)]
struct ApiSection {
    title: String,
    doc: &'static str,
    entries: Vec<ApiEntry>,
}

#[derive(Serialize)]
struct ApiEntry {
    signature: String,
    doc: String,
    example: &'static str,
}

impl PackInfo {
    pub fn new(pack: &Pack) -> Self {
        let api = pack.game.api();
        let starter = pack.starter.clone().or_else(|| builtin::script(pack.game, "starter").ok());
        let mut bots = pack.bot_names();
        bots.retain(|name| name != "starter");
        Self {
            name: pack.name.clone(),
            title: pack.title.clone().unwrap_or_else(|| pack.name.clone()),
            checksum: Checksum::of_parts([pack.checksum(), Checksum::of(&pack.name)]).to_string(),
            levels: pack.levels.iter().map(|level| LevelInfo::new(pack, level, &api)).collect(),
            arena: pack.arena.map(|arena| pack.levels[arena].id.clone()),
            starter: starter.map_or_else(Vec::new, |starter| {
                files::tabs(&starter.script, pack.starter_text(&starter.script, &pack.name))
            }),
            bots,
            api: sections(pack, &api),
            example_action: api.example_action,
            rules: pack.rulebook.as_deref().map(RulesInfo::new),
            ceilings: Limits::CEILING,
            level_for_tests: Trial::level_for_tests(&pack.levels).id.clone(),
        }
    }
}

impl RulesInfo {
    fn new(rulebook: &Rulebook) -> Self {
        let files = rulebook
            .script
            .files
            .iter()
            .map(|file| File { name: file.name.clone(), text: file.text.clone() });
        Self { doc: rulebook.documentation(), files: files.collect() }
    }
}

impl LevelInfo {
    fn new(pack: &Pack, level: &Level, api: &Api) -> Self {
        Self {
            id: level.id.clone(),
            title: level.title.clone(),
            brief: level.brief.clone(),
            rules: level.rules.own.in_words(),
            hints: level.hints.clone(),
            star_hint: level.star_hint.clone(),
            teaches: level
                .teaches
                .iter()
                .flat_map(|name| api.entries_named(name))
                .map(ApiEntry::new)
                .collect(),
            goal: level.goal_in_words(),
            par: level.par_in_words(),
            matches: level.matches,
            opponents: level.opponents.iter().map(|opponent| opponent.name.clone()).collect(),
            takes_a_rival: level.outline.seats.contains(&2),
            is_exercise: level.is_exercise(),
            compared_seats: TournamentLevel::choose(pack, std::slice::from_ref(&level.id), None)
                .ok()
                .map(|it| it.seats),
            limits: level.rules.limits,
        }
    }
}

impl ApiEntry {
    fn new(entry: &Entry) -> Self {
        Self { signature: entry.signature.to_string(), doc: entry.doc.to_owned(), example: entry.example }
    }
}

/// The game's API, without the extras that no level of the pack has on.
fn sections(pack: &Pack, api: &Api) -> Vec<ApiSection> {
    let is_on = |entry: &&Entry| {
        let has_it = |level: &Level| level.rules.terms.extras.iter().any(|name| name == entry.signature.name);
        !entry.extra || pack.levels.iter().any(has_it)
    };
    let decisions = api.decisions.iter().map(|it| ApiEntry {
        signature: it.decision.to_string(),
        doc: it.doc.to_owned(),
        example: "",
    });
    let words = api.word_sets.iter().map(|set| ApiEntry {
        signature: set.noun.to_owned(),
        doc: reference::quoted(&set.words),
        example: "",
    });
    let plain = |title: &str, entries| ApiSection { title: title.to_owned(), doc: "", entries };
    let mut sections = vec![plain("What your script defines", decisions.collect())];
    sections.extend(reference::sections(api).into_iter().map(|section| ApiSection {
        title: section.title,
        doc: section.doc,
        entries: section.entries.into_iter().filter(is_on).map(ApiEntry::new).collect(),
    }));
    sections.push(plain("Names, which are plain strings", words.collect()));
    sections
}
