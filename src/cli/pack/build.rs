//! `rhaid pack build`.

use std::fmt::Write;
use std::path::PathBuf;

use crate::cli::output;
use crate::core::error::{Error, Result};
use crate::core::pack::Audience;
use crate::core::text::printable_line;
use crate::host::output::{Kind, OutputFile};
use crate::host::packs;
use crate::host::real_path;

/// Zip a pack for sharing
#[derive(clap::Args)]
#[command(after_help = "Examples:
  rhaid pack build crypt --out crypt.zip
  rhaid pack build crypt --out handout.zip --student")]
pub struct Build {
    /// A pack's folder, YAML file or zip, or its name
    #[arg(value_name = "P")]
    pack: String,
    /// Where to write the zip
    #[arg(long, value_name = "FILE.zip")]
    out: PathBuf,
    /// Leave out solutions, hidden levels, the files that only they use, and YAML comments
    #[arg(long)]
    student: bool,
}

impl Build {
    pub fn run(self) -> Result<()> {
        let pack = packs::find(&self.pack)?;
        let out = printable_line(&self.out.to_string_lossy());
        let target = real_path(&self.out).ok();
        if target.is_some() && pack.inputs.iter().any(|input| real_path(input).ok() == target) {
            return Err(Error::input(format!("{out} is part of the pack itself; choose another --out")));
        }
        let file = OutputFile::claim(&self.out, Kind::Pack)?;
        let built = pack.build(if self.student { Audience::Student } else { Audience::Author })?;
        file.write(&built.zip)?;

        output::warn_of_flaws(&pack, &built, "zip");
        let mut summary = format!(
            "Wrote {out}: {}\nsha256 {}\nIt holds:\n  pack.yaml\n",
            output::describe_pack(&built.pack),
            built.checksum()
        );
        built.files.iter().for_each(|file| _ = writeln!(summary, "  {}", printable_line(file.as_str())));
        output::print(&summary)
    }
}
