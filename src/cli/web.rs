//! `rhaid web`.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use super::{Status, output};
use crate::core::error::{Error, Result};
use crate::core::pack::{Audience, Built};
use crate::core::replay::RELEASE;
use crate::core::text::printable_line;
use crate::host::output::{Kind, OutputFile};
use crate::host::{disk, packs};
use crate::html::Playground;

/// Room for a page that already holds the largest packs.
const TEMPLATE_BYTES: usize = 512 << 20;
const HOW_TO_GET_ONE: &str =
    "download playground.html from rhaid's release, or run `web/build` in rhaid's sources";

/// Write the playground: the editor, the levels and the engine in one HTML file
#[derive(clap::Args)]
#[command(after_help = "Examples:
  rhaid web
  rhaid web --pack crypt --out week-1.html
  rhaid web --pack crypt --pack duel --template playground.html --out term.html")]
pub struct Args {
    /// Offer this pack, without its solutions and hidden levels (repeatable) [default: the built-in packs]
    #[arg(long = "pack", value_name = "P")]
    packs: Vec<String>,
    /// Where to write the page
    #[arg(long, value_name = "FILE.html", default_value = "playground.html")]
    out: PathBuf,
    /// A playground to copy, for a rhaid that was built without one
    #[arg(long, value_name = "FILE.html")]
    template: Option<PathBuf>,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let out = OutputFile::claim(&self.out, Kind::Page)?;
        let template =
            self.template.as_deref().map(|path| Ok::<_, Error>((path, read(path)?))).transpose()?;
        let playground = match &template {
            Some((path, html)) => Playground::parse(html).ok_or_else(|| {
                Error::input(format!("{} is not a whole playground; {HOW_TO_GET_ONE}", path.display()))
            })?,
            None => Playground::embedded().ok_or_else(|| {
                Error::input(format!(
                    "this rhaid was built without the playground; {HOW_TO_GET_ONE}, and give it with --template"
                ))
            })?,
        };
        let builds = self.student_builds()?;
        out.write(playground.with_packs(&builds))?;

        if let Some(release) = playground.release().filter(|&release| release != RELEASE) {
            output::note(&format!(
                "warning: the page is from rhaid {}, and this is {RELEASE}; open it to check that it plays your packs",
                printable_line(release)
            ));
        }
        let mut summary = format!("Wrote {}, which holds", printable_line(&self.out.to_string_lossy()));
        summary.push_str(if builds.is_empty() { " the built-in packs.\n" } else { ":\n" });
        builds.iter().for_each(|built| _ = writeln!(summary, "  {}", output::describe_pack(&built.pack)));
        output::print(&format!(
            "{summary}Open it in a browser, or post it for a class. It needs no other file.\n"
        ))?;
        Ok(Status::Done)
    }

    fn student_builds(&self) -> Result<Vec<Built>> {
        let mut builds: Vec<Built> = Vec::new();
        for reference in &self.packs {
            let pack = packs::find(reference)?;
            if builds.iter().any(|built| built.pack.name == pack.name) {
                return Err(Error::input(format!(
                    "two of the packs are named `{}`; give each pack once, and each its own `name`",
                    pack.name
                )));
            }
            let built = pack.build(Audience::Student)?;
            output::warn_of_flaws(&pack, &built, "page");
            builds.push(built);
        }
        Ok(builds)
    }
}

fn read(path: &Path) -> Result<String> {
    let bytes = disk::read_file(path, TEMPLATE_BYTES)
        .map_err(|error| Error::input(format!("{} {error}; {HOW_TO_GET_ONE}", path.display())))?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
