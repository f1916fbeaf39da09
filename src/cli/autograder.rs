//! `rhaid autograder`.

use std::path::PathBuf;

use super::class::PACK_HELP;
use super::grade::Marking;
use super::options::parse_seed;
use super::{Status, output};
use crate::core::engine::Seed;
use crate::core::error::{Error, Result};
use crate::core::style::NOTABLE;
use crate::core::text::{self, printable_line};
use crate::grade::bundle::{self, Binary};
use crate::grade::{Assignment, draw_seed};
use crate::host::output::{Kind, OutputFile};
use crate::host::packs;
use crate::host::real_path;

/// Bundle an assignment for a service that grades each upload
#[derive(clap::Args)]
#[command(mut_arg("hidden_seed", |seed| seed.help("The seed of the hidden levels [default: drawn at random]")))]
#[command(after_help = "Examples:
  rhaid autograder gradescope --pack maze --out autograder.zip
  rhaid autograder gradescope --pack maze --out autograder.zip --binary linux/rhaid --scale 100")]
pub struct Args {
    /// The service
    service: Service,
    #[arg(long, value_name = "P", help = PACK_HELP)]
    pack: String,
    /// The zip to write
    #[arg(long, value_name = "FILE.zip")]
    out: PathBuf,
    /// The static Linux build of rhaid [default: this program]
    #[arg(long, value_name = "PATH")]
    binary: Option<PathBuf>,
    /// The seed of the visible levels
    #[arg(long, value_name = "N", default_value = "0", value_parser = parse_seed)]
    seed: Seed,
    #[command(flatten)]
    marking: Marking,
    /// The script that counts, where a submission has several
    #[arg(long, value_name = "NAME")]
    entry: Option<String>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Service {
    Gradescope,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let pack = packs::find(&self.pack)?;
        let mut assignment = Assignment {
            pack: &pack,
            levels: pack.levels.iter().collect(),
            seed: self.seed,
            hidden_seed: self.marking.hidden_seed,
            matches: None,
            scale: self.marking.scale,
        };
        assignment.check()?;
        if assignment.hidden_seed.is_none() && assignment.has_hidden_levels() {
            assignment.hidden_seed = Some(draw_seed()?);
        }
        let unknown =
            |error| Error::input(format!("can't find this program ({error}); name it with --binary"));
        let path = self.binary.map_or_else(std::env::current_exe, Ok).map_err(unknown)?;
        let real = real_path(&self.out).ok();
        if real.is_some() && pack.inputs.iter().chain([&path]).any(|input| real_path(input).ok() == real) {
            return Err(Error::input(format!(
                "{} goes into the bundle; give --out another name",
                self.out.display()
            )));
        }
        let file = OutputFile::claim(&self.out, Kind::Autograder)?;
        let binary = Binary::open(&path)?;
        let zip = match self.service {
            Service::Gradescope => bundle::gradescope(&assignment, self.entry.as_deref(), &binary)?,
        };
        file.write(zip)?;

        if let Some(doubt) = binary.doubt() {
            output::note(&format!(
                "{NOTABLE}warning{NOTABLE:#}: {} {doubt}, so it may not run on Gradescope; \
                 give --binary the static x86-64 Linux build of rhaid",
                printable_line(&path.to_string_lossy())
            ));
        }
        let seed = assignment
            .hidden_seed
            .map(|seed| format!("Give `--hidden-seed {seed}` to get the same marks again.\n"));
        output::print(&format!(
            "Wrote {}, for a programming assignment of {}. Keep it from students.\n{}",
            printable_line(&self.out.to_string_lossy()),
            text::amount(assignment.max_mark(), "point"),
            seed.unwrap_or_default()
        ))?;
        Ok(Status::Done)
    }
}
