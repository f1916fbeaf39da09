//! `rhaid pack show`.

use std::num::NonZeroUsize;
use std::sync::Arc;

use super::picture::Picture;
use crate::cli::output;
use crate::core::engine::{Seed, Timeline};
use crate::core::error::Result;
use crate::core::judge::{Options, Trial};
use crate::core::pack::{Entrant, Level, Pack};
use crate::core::script::Script;
use crate::core::text::{self, printable, printable_line};
use crate::host::packs;
use crate::host::runner::{Cancel, Runner};

/// Print a pack's briefs, goals and maps, for a worksheet or a screen reader
#[derive(clap::Args)]
#[command(after_help = "Examples:
  rhaid pack show dungeon
  rhaid pack show crypt --hints --markdown > worksheet.md")]
pub struct Show {
    /// A pack's folder, YAML file or zip, or its name
    #[arg(value_name = "P")]
    pack: String,
    /// Print each level's hints too
    #[arg(long)]
    hints: bool,
    /// Print Markdown
    #[arg(long)]
    markdown: bool,
}

/// A part of the page. Its text is a user's, in which backticks mark code.
enum Block {
    Title(String),
    Heading(String),
    Paragraph(String),
    Items(Vec<String>),
    Picture(String),
}

impl Show {
    pub fn run(self) -> Result<()> {
        let pack = packs::find(&self.pack)?;
        let runner = Runner::new(None, Some(NonZeroUsize::MIN));
        let mut blocks = vec![Block::Title(pack.title.clone().unwrap_or_else(|| pack.name.clone()))];
        blocks.extend(pack.description.clone().map(Block::Paragraph));
        for (index, level) in pack.levels.iter().filter(|level| !level.hidden).enumerate() {
            blocks.push(Block::Heading(format!("{}. {}", index + 1, level.title)));
            blocks.extend([Block::Paragraph(level.briefing()), Block::Items(facts(level))]);
            blocks.extend(map(level, &runner)?);
            let hints = level.hints.iter().enumerate().filter(|_| self.hints);
            let star_hint = level.star_hint.iter().filter(|_| self.hints);
            blocks.extend(hints.map(|(index, hint)| Block::Paragraph(format!("Hint {}: {hint}", index + 1))));
            blocks.extend(star_hint.map(|hint| Block::Paragraph(format!("Star hint: {hint}"))));
        }
        let write = if self.markdown { Block::as_markdown } else { Block::as_text };
        let written: Vec<String> = blocks.iter().map(write).filter(|text| !text.trim().is_empty()).collect();
        output::print(&(written.join("\n\n") + "\n"))?;
        note_hidden(&pack);
        Ok(())
    }
}

fn note_hidden(pack: &Pack) {
    let hidden = pack.levels.iter().filter(|level| level.hidden).count();
    if hidden > 0 {
        output::note(&format!("note: this leaves out {}", text::count(hidden, "hidden level")));
    }
}

fn facts(level: &Level) -> Vec<String> {
    let code = |name: &String| format!("`{name}`");
    let opponents = level.opponents.iter().map(|opponent| code(&opponent.name));
    let company = if level.outline.team { "Allies" } else { "Opponents" };
    let credit = if level.partial { ", with partial credit" } else { "" };
    let facts = [
        Some(format!("Level: {}", code(&level.id))),
        Some(format!("Goal: {}", level.goal_in_words())),
        level.par_in_words().map(|par| format!("Star: {par}")),
        (level.matches > 1).then(|| format!("Matches: {}", text::grouped(level.matches.into()))),
        (!level.opponents.is_empty()).then(|| format!("{company}: {}", text::list(opponents, "and"))),
        Some(format!("Points: {}{credit}", level.points)),
        (!level.teaches.is_empty())
            .then(|| format!("Teaches: {}", text::list(level.teaches.iter().map(code), "and"))),
    ];
    facts.into_iter().flatten().collect()
}

/// The board as the first match begins, if the game has one. A worker draws it, since its rules may be a script.
fn map(level: &Level, runner: &Runner) -> Result<Vec<Block>> {
    if level.is_exercise() {
        return Ok(Vec::new());
    }
    // Empty scripts leave the match before its first round.
    let nobody = Arc::new(Script::from_text("nobody", ""));
    let others = level.opponents.len().max(level.outline.seats.start() - 1);
    let options = Options {
        opponents: vec![Entrant::new("nobody", Arc::clone(&nobody)); others],
        ..Options::default()
    };
    let record = runner.record_match(&Trial::new(level, &nobody, &options)?, Seed(0), &Cancel::default())?;
    if let Some(fault) = record.rules_fault() {
        output::note(&printable_line(&format!(
            "warning: level `{}` has no map here: {}",
            level.id,
            fault.summary()
        )));
        return Ok(Vec::new());
    }
    let scene = Timeline::new(record.recording.unwrap_or_default()).scene(0);
    let mut blocks = Vec::new();
    for Picture { rows, legend } in scene.panels.iter().filter_map(|panel| Picture::of(&panel.body)) {
        blocks.extend([Block::Picture(rows.join("\n")), Block::Paragraph(legend.join(" "))]);
    }
    if level.outline.chance && level.matches > 1 && !blocks.is_empty() {
        blocks.push(Block::Paragraph("Other matches may begin differently.".to_owned()));
    }
    Ok(blocks)
}

impl Block {
    fn as_text(&self) -> String {
        match self {
            Self::Title(text) | Self::Heading(text) => printable_line(text),
            Self::Paragraph(text) => printable(text.trim_end()).into_owned(),
            Self::Items(items) => {
                items.iter().map(|item| printable_line(item)).collect::<Vec<_>>().join("\n")
            }
            Self::Picture(picture) => textwrap::indent(&printable(picture), "    "),
        }
    }

    fn as_markdown(&self) -> String {
        match self {
            Self::Title(text) => format!("# {}", escaped(&printable_line(text))),
            Self::Heading(text) => format!("## {}", escaped(&printable_line(text))),
            Self::Paragraph(text) => paragraphs(&printable(text.trim_end())),
            Self::Items(items) => items
                .iter()
                .map(|item| format!("- {}", escaped(&printable_line(item))))
                .collect::<Vec<_>>()
                .join("\n"),
            Self::Picture(picture) => fenced(&printable(picture)),
        }
    }
}

/// Keeps the line breaks. As in a hint, the lines after one that ends in a colon are code, and so are indented ones.
fn paragraphs(text: &str) -> String {
    let lines: Vec<&str> = text.lines().collect();
    let mut written = Vec::new();
    for run in lines.split(|line| line.trim().is_empty()) {
        let starts_code =
            |at: &usize| run[*at].starts_with("  ") || *at > 0 && run[at - 1].trim_end().ends_with(':');
        let (prose, code) = run.split_at((0..run.len()).find(starts_code).unwrap_or(run.len()));
        let prose: Vec<String> = prose.iter().map(|line| escaped(line.trim())).collect();
        written.extend((!prose.is_empty()).then(|| prose.join("\\\n")));
        written.extend((!code.is_empty()).then(|| fenced(&textwrap::dedent(&code.join("\n")))));
    }
    written.join("\n\n")
}

fn fenced(code: &str) -> String {
    let longest = code.split(|it| it != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}text\n{}\n{fence}", code.trim_end())
}

/// One line, in which nothing but paired backticks means anything to Markdown.
fn escaped(line: &str) -> String {
    let is_paired = line.matches('`').count().is_multiple_of(2) && !line.contains("``");
    let (mut out, mut in_code) = (String::new(), false);
    for character in line.chars() {
        in_code ^= is_paired && character == '`';
        let starts_block = out.is_empty() && "-+=".contains(character);
        if !in_code && (starts_block || "\\*_[]<>#&|~".contains(character) || character == '`' && !is_paired)
        {
            out.push('\\');
        }
        out.push(character);
    }
    out
}
