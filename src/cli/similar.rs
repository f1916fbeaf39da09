//! `rhaid similar`.

use std::path::PathBuf;

use serde::Serialize;

use super::class::{Comparing, PACK_HELP, Submissions};
use super::{Status, output};
use crate::class::Work;
use crate::core::columns::{Cell, columns};
use crate::core::error::Result;
use crate::core::style::{BOLD, DIM};
use crate::core::text::{self, printable_line};
use crate::grade::similar::{CAUTION, Group, Likenesses, Pair, Search};
use crate::host::output::{Kind, OutputFile};
use crate::host::packs;

const FORMAT: u32 = 1;

/// Find pairs of submissions that look alike
#[derive(clap::Args)]
#[command(after_help = "Examples:
  rhaid similar submissions.zip --pack maze
  rhaid similar submissions.zip --pack maze --earlier last-year.zip --html similar.html")]
pub struct Args {
    #[command(flatten)]
    submissions: Submissions,
    #[arg(long, value_name = "P", help = PACK_HELP)]
    pack: String,
    #[command(flatten)]
    comparing: Comparing,
    /// The least score to list, from 0 to 1
    #[arg(long, value_name = "SCORE", default_value_t = Search::DEFAULT.threshold, value_parser = parse_score)]
    threshold: f64,
    /// The most pairs to list
    #[arg(long, value_name = "N", default_value_t = Search::DEFAULT.limit)]
    limit: usize,
    /// Write a page with the matching passages side by side
    #[arg(long, value_name = "OUT")]
    html: Option<PathBuf>,
    /// Print the pairs as JSON
    #[arg(long)]
    json: bool,
}

fn parse_score(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|score| (0.0..=1.0).contains(score)).ok_or("a score is a number from 0 to 1")
}

impl Args {
    pub fn run(self) -> Result<Status> {
        #[derive(Serialize)]
        struct Report<'a> {
            format: u32,
            #[serde(flatten)]
            likenesses: &'a Likenesses<'a>,
        }
        let page = self.html.as_deref().map(|path| OutputFile::claim(path, Kind::Page)).transpose()?;
        let pack = packs::find(&self.pack)?;
        let class = self.submissions.read(&pack, None, &[])?;
        let sources = self.comparing.sources(&pack)?;
        let likenesses = Search { threshold: self.threshold, limit: self.limit }.run(&pack, &class, &sources);
        for student in &class.students {
            if let Work::Missing(why) | Work::Ambiguous(why) = &student.work {
                output::note(&printable_line(&format!("{} is not compared: {why}", student.id)));
            }
        }
        if let Some(page) = page {
            page.write(likenesses.page())?;
        }
        if self.json {
            output::print_json(&Report { format: FORMAT, likenesses: &likenesses })?;
        } else {
            output::print(&listing(&likenesses))?;
        }
        Ok(Status::Done)
    }
}

fn listing(likenesses: &Likenesses<'_>) -> String {
    let gaps = likenesses.gaps().into_iter().map(|(why, ids)| format!("{why}: {}.", text::list(ids, "and")));
    let gaps: String = gaps.map(|gap| paragraph(&gap)).collect();
    if likenesses.count() == 0 {
        return paragraph(&likenesses.all_clear()) + gaps.as_str();
    }
    let groups: String = likenesses.groups.iter().map(group_lines).collect();
    let rows: Vec<_> = likenesses.pairs.iter().chain(&likenesses.sources).flat_map(pair_rows).collect();
    let more = match likenesses.unlisted {
        0 => String::new(),
        unlisted => format!("{unlisted} more are not listed; raise --limit to see them.\n"),
    };
    let caution = paragraph(&format!("{CAUTION} --html OUT shows the passages side by side."));
    let parts = [groups, columns(&rows) + more.as_str(), gaps, caution];
    parts.into_iter().filter(|part| !part.trim().is_empty()).collect::<Vec<_>>().join("\n")
}

fn group_lines(group: &Group<'_>) -> String {
    let members = paragraph(&format!("{}.", text::list(&group.labels, "and")));
    let sets = group.identical.iter().filter(|_| !group.is_all_identical());
    let sets = sets.map(|ids| format!("Of these, {} have the same script.", text::list(ids, "and")));
    let sets: String = sets.map(|line| paragraph(&printable_line(&line))).collect();
    let why = "Most of the class has this code: it may be from a lecture, or passed round.";
    format!("{BOLD}{}:{BOLD:#}\n{members}{sets}{DIM}{why}{DIM:#}\n", group.heading())
}

fn pair_rows(pair: &Pair<'_>) -> Vec<Vec<Cell>> {
    let heading = [&format!("{:.2}", pair.score), &pair.labels[0], &pair.labels[1]];
    let mut rows = vec![heading.map(|text| Cell::new(BOLD, text)).to_vec()];
    let passages = pair.passages.iter();
    rows.extend(
        passages.map(|passage| vec![Cell::default(), Cell::new(DIM, passage.a), Cell::new(DIM, passage.b)]),
    );
    if pair.more_passages > 0 {
        rows.push(vec![Cell::default(), Cell::new(DIM, format!("and {} shorter", pair.more_passages))]);
    }
    rows
}

fn paragraph(text: &str) -> String {
    textwrap::fill(text, 80) + "\n"
}
