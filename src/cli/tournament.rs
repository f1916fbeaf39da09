//! `rhaid tournament`.

use std::path::{Path, PathBuf};

use clap::value_parser;

use super::options::{Playing, entrant, is_script_path, scripts_and_pack};
use super::{Status, output};
use crate::class::roster::Roster;
use crate::class::{Class, Container, Reading};
use crate::core::engine::Seed;
use crate::core::error::{Error, Result};
use crate::core::pack::Pack;
use crate::core::script::guard::Scrutiny;
use crate::core::text::{self, printable_line};
use crate::host::output::{Kind, OutputFile};
use crate::host::packs;
use crate::host::runner::Runner;
use crate::tournament::{
    Contender, Entrants, OutFolder, ResultStore, Shard, Standings, Tournament, TournamentLevel, pairing_page,
};

const MATCHES_A_PAIR: u32 = 20;

/// Rate scripts against each other
///
/// Each pair plays the same seeds from both seats, on the pack's arena level. --matches counts
/// matches for each pair, 20 by default.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  rhaid tournament mine.rhai gambler scholar --pack duel
  rhaid tournament submissions.zip --pack hex --roster class.csv --out cup --pseudonyms
  parallel rhaid tournament bots --pack duel --out cup --shard {}/4 ::: 1 2 3 4
  rhaid tournament bots --pack duel --out cup --merge")]
pub struct Args {
    /// Scripts, built-in bots, and folders or zips of submissions
    #[arg(value_name = "SCRIPT_OR_DIR", required = true)]
    entrants: Vec<String>,
    /// Print the standings as JSON
    #[arg(long)]
    json: bool,
    /// Save results here as they come, to resume from, and then a CSV and a web page
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Give each script this many opponents, drawn by the seed [default: all]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    opponents: Option<u32>,
    /// How many seats each pair fills, in turn [default: the level's usual number]
    #[arg(long, value_name = "N")]
    seats: Option<usize>,
    /// A class list, for names and for who handed in nothing
    #[arg(long, value_name = "CSV")]
    roster: Option<PathBuf>,
    /// The script to play, in a submission that has several
    #[arg(long, value_name = "NAME")]
    entry: Option<String>,
    /// Show made-up names in the table and the page; the CSV and JSON say who is who
    #[arg(long)]
    pseudonyms: bool,
    /// Play only the I-th of N parts, and save it in --out
    #[arg(long, value_name = "I/N", requires = "out")]
    shard: Option<Shard>,
    /// Play nothing, but put together the shards in --out
    #[arg(long, requires = "out", conflicts_with = "shard")]
    merge: bool,
    /// Rate nothing, but write a page of two scripts' matches that shows neither's source
    #[arg(long, value_name = "OUT", conflicts_with_all = ["json", "out", "opponents", "roster", "entry", "pseudonyms"])]
    pairing: Option<PathBuf>,
    #[command(flatten)]
    playing: Playing,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let runner = self.playing.runner();
        match &self.pairing {
            Some(out) => self.show_pairing(&runner, out),
            None => self.rate(&runner),
        }?;
        Ok(Status::Done)
    }

    fn rate(&self, runner: &Runner) -> Result<()> {
        let inputs: Vec<PathBuf> =
            self.entrants.iter().map(PathBuf::from).chain(self.roster.clone()).collect();
        let out = self.out.as_deref().map(|out| OutFolder::claim(out, inputs.iter())).transpose()?;
        let (mut entrants, pack) = self.entrants_and_pack()?;
        self.note_who_is_left_out(&entrants);
        entrants.require_rivals()?;
        if self.pseudonyms {
            entrants.give_pseudonyms();
        }
        let level = TournamentLevel::choose(&pack, &self.playing.levels, self.seats)?;
        let level = TournamentLevel { scrutiny: Scrutiny::Organiser, ..level };
        let is_dealt = pack.rulebook.as_ref().is_some_and(|rules| rules.has_secrets && rules.has_chance);
        if is_dealt && self.playing.seed == Seed(0) {
            output::note(
                "warning: anyone with the pack can learn what these seeds deal; for a contest that counts, give a \
                 large --seed that the entrants can't guess",
            );
        }
        let matches = self.playing.matches.unwrap_or(MATCHES_A_PAIR);
        let opponents = self.opponents.map(|opponents| opponents as usize);
        let tournament = Tournament::new(level, &entrants.contenders, self.playing.seed, matches, opponents);

        let store = ResultStore::open(self.out.as_deref(), self.shard)?;
        match &self.out {
            Some(folder) if self.merge => tournament.merge(&store, folder)?,
            _ => self.play(runner, &tournament, &store)?,
        }
        if let Some((shard, folder)) = self.shard.zip(self.out.as_deref()) {
            let path = printable_line(&shard.path(folder).to_string_lossy());
            output::note(&format!(
                "shard {shard} is in {path}; when all are, give --merge in place of --shard"
            ));
            return Ok(());
        }

        let standings = tournament.standings(&store)?;
        self.note_faults(&standings);
        if self.json { output::print_json(&standings) } else { output::print(&standings.to_table()) }?;
        output::note(&standings.caveat().unwrap_or_default());
        if let Some(out) = out {
            let pack = &self.playing.pack.clone().unwrap_or_else(|| packs::reference(&pack));
            let page = out.write(&tournament, &standings, pack, runner)?;
            output::note(&format!(
                "wrote {}, with standings.csv beside it",
                printable_line(&page.to_string_lossy())
            ));
        }
        Ok(())
    }

    /// It prints no fault, and takes no name from inside a script, since either could give an author away.
    fn show_pairing(&self, runner: &Runner, out: &Path) -> Result<()> {
        let [first, second] = &self.entrants[..] else {
            return Err(Error::input("--pairing shows two scripts; name exactly two files or built-in bots"));
        };
        let page = OutputFile::claim(out, Kind::Page)?;
        let files: Vec<PathBuf> =
            self.entrants.iter().filter(|name| is_script_path(name)).map(Into::into).collect();
        let (_, pack) = scripts_and_pack(&files, &self.playing)?;
        let level = TournamentLevel::choose(&pack, &self.playing.levels, self.seats)?;
        let contender = |name| entrant(name, &pack).map(|it| Contender::new(&short_name(name), it.script));
        let pair = [contender(first)?, contender(second)?];
        let matches = self.playing.matches.unwrap_or(MATCHES_A_PAIR);
        let tournament = Tournament::new(level, &pair, self.playing.seed, matches, None);
        page.write(pairing_page(&tournament, pair.each_ref(), runner)?)?;
        output::note(&printable_line(&format!("Wrote {}; open it in a browser.", out.display())));
        Ok(())
    }

    fn play(&self, runner: &Runner, tournament: &Tournament<'_>, store: &ResultStore) -> Result<()> {
        let shard = self.shard.unwrap_or(Shard::WHOLE);
        // Two entrants with the same script share results even in a first run.
        let (all, is_resumed) = (tournament.matches(shard), !store.is_empty());
        let bar = output::progress_bar(all, "matches");
        let played = tournament.play(runner, store, shard, |matches| bar.inc(matches))?;
        drop(bar);
        if is_resumed && played < all {
            let (played, kept) = (text::count(played, "match"), text::grouped(all - played));
            output::note(&format!("played {played}; the other {kept} were already saved"));
        }
        Ok(())
    }

    fn entrants_and_pack(&self) -> Result<(Entrants, Pack)> {
        let is_download = |path: &Path| path.exists() && Container::of(path) != Container::LoneFile;
        let (downloads, rest): (Vec<_>, Vec<_>) =
            self.entrants.iter().partition(|name| is_download(name.as_ref()));
        let (files, bots): (Vec<_>, Vec<_>) = rest.into_iter().partition(|name| is_script_path(name));
        let [downloads, files] =
            [downloads, files].map(|names| names.iter().map(PathBuf::from).collect::<Vec<_>>());
        let (scripts, mut pack) = scripts_and_pack(&files, &self.playing)?;
        let roster = self.roster.as_deref().map(Roster::open).transpose()?;
        let (entry, ignored) = (self.entry.as_deref(), self.out.as_slice());
        let read = |pack: &Pack| {
            Class::read(
                &downloads,
                &Reading { entry, roster: roster.as_ref(), ignored, ..Reading::for_pack(pack) },
            )
        };
        if self.playing.pack.is_none() && scripts.iter().all(|script| script.header("pack").is_none()) {
            pack = pack_named_by(&read(&pack)?, &downloads)?.unwrap_or(pack);
        }
        let bots = bots.into_iter().map(|name| {
            let help = |error| format!("there is no file or folder `{name}`, and {error}");
            entrant(name, &pack).map_err(|error| Error::input(help(error)))
        });
        let files: Vec<_> = files.into_iter().zip(scripts).collect();
        Ok((Entrants::gather(read(&pack)?, &files, bots.collect::<Result<_>>()?, roster.as_ref())?, pack))
    }

    fn note_who_is_left_out(&self, entrants: &Entrants) {
        if self.pseudonyms && !(entrants.absent.is_empty() && entrants.skipped.is_empty()) {
            let (absent, skipped) =
                (text::count(entrants.absent.len(), "student"), text::count(entrants.skipped.len(), "file"));
            return output::note(&format!(
                "left out {absent} and {skipped}; without --pseudonyms they are named"
            ));
        }
        let absent =
            entrants.absent.iter().map(|(student, why)| format!("{} does not play: {why}", student.id));
        let skipped = entrants.skipped.iter().map(|file| format!("skipped {}: {}", file.file, file.why));
        absent.chain(skipped).for_each(|line| output::note(&printable_line(&line)));
    }

    fn note_faults(&self, standings: &Standings<'_>) {
        for row in standings.rows.iter().filter(|row| row.faults > 0) {
            let mut line =
                format!("{} faulted in {}", row.contender.label(), text::count(row.faults, "match"));
            if row.review {
                line += " (a clock stopped it, so another machine may differ)";
            }
            // A message may quote the script, and so give its author away.
            line.extend(
                row.first_fault
                    .iter()
                    .filter(|_| !self.pseudonyms)
                    .map(|fault| format!(", first on {fault}")),
            );
            output::note(&printable_line(&line));
        }
        if standings.has_other_builds {
            output::note(
                "another version of rhaid played some shards; leave out --merge to play those again",
            );
        }
    }
}

/// `Nimble Okapi` for the copy `cup/entrants/Nimble-Okapi/bot.rhai`, and `mine` for `mine.rhai`.
fn short_name(script: &str) -> String {
    let path = Path::new(script);
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    match path.parent().and_then(Path::file_name).filter(|_| stem.trim_start_matches('_') == "bot") {
        Some(folder) => folder.to_string_lossy().replace('-', " "),
        None => stem.into_owned(),
    }
}

/// The pack that a class's scripts name, if they agree.
fn pack_named_by(class: &Class, downloads: &[PathBuf]) -> Result<Option<Pack>> {
    let scripts = class.students.iter().filter_map(|student| student.script().zip(student.file.as_ref()));
    let mut naming = scripts.filter(|(script, _)| script.header("pack").is_some());
    let Some((first, file)) = naming.next() else { return Ok(None) };
    if let Some((_, other)) = naming.find(|(other, _)| other.header("pack") != first.header("pack")) {
        return Err(Error::input(format!("{file} and {other} name different packs; choose one with --pack")));
    }
    // A file's path includes its download's only when there are several.
    let path = if let [only] = downloads { only.join(file) } else { file.into() };
    Ok(Some(packs::for_script(None, first, &path, &[])?))
}
