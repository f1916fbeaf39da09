//! `rhaid pack add`, `list` and `remove`.

use crate::cli::output;
use crate::core::columns::{Cell, columns};
use crate::core::error::Result;
use crate::core::pack::{Pack, builtin};
use crate::core::style::{BAD, BOLD, DIM};
use crate::core::text;
use crate::host::packs;
use crate::host::packs::install::{self, Installed};

/// Install a pack, so that its name works from any folder
#[derive(clap::Args)]
#[command(after_help = "Examples:
  rhaid pack add crypt.zip
  rhaid pack add https://example.org/crypt.zip
  rhaid pack add https://example.org/crypt.git --replace")]
pub struct Add {
    /// A folder, a zip, a zip's URL, a git URL, or the address of a pack's page on GitHub or GitLab
    source: String,
    /// Replace an installed pack of the same name
    #[arg(long)]
    replace: bool,
}

impl Add {
    pub fn run(self) -> Result<()> {
        let built = packs::fetch(&self.source)?;
        let verb = if install::add(&built, self.replace)? { "Replaced" } else { "Installed" };
        let name = &built.pack.name;
        output::print(&format!(
            "{verb} {}\nsha256 {}\n",
            output::describe_pack(&built.pack),
            built.checksum()
        ))?;
        if builtin::pack_names().contains(&name.as_str()) {
            output::print(&format!(
                "It shadows the built-in pack `{name}`, until `rhaid pack remove {name}`.\n"
            ))?;
        }
        output::print(&format!("Start with `rhaid new --pack {name}`.\n"))
    }
}

/// List the installed and the built-in packs
#[derive(clap::Args)]
#[command(after_help = "Examples:
  rhaid pack list")]
pub struct List {}

impl List {
    pub fn run(self) -> Result<()> {
        let installed = install::list();
        let mut rows = vec![
            ["Name", "Version", "Game", "Levels", "From", "About"]
                .map(|title| Cell::new(BOLD, title))
                .to_vec(),
        ];
        for Installed { name, pack } in &installed {
            rows.push(pack.as_ref().map_or_else(
                |_| {
                    vec![
                        Cell::plain(name),
                        Cell::new(BAD, format!("does not load; see `rhaid pack check {name}`")),
                    ]
                },
                |pack| row(name, pack, "installed"),
            ));
        }
        for name in builtin::pack_names() {
            let shadowed = installed.iter().any(|installed| installed.name == name);
            rows.extend(
                Pack::built_in(name)
                    .transpose()?
                    .map(|pack| row(name, &pack, if shadowed { "built in, shadowed" } else { "built in" })),
            );
        }
        output::print(&columns(&rows))
    }
}

fn row(name: &str, pack: &Pack, from: &str) -> Vec<Cell> {
    let about = pack.title.as_ref().or(pack.description.as_ref()).map_or("", |about| about.trim());
    vec![
        Cell::plain(name),
        Cell::plain(text::shortened(pack.version.as_deref().unwrap_or_default(), 20)),
        Cell::plain(pack.game),
        Cell::plain(pack.levels.len()).right(),
        Cell::new(DIM, from),
        Cell::plain(text::shortened(about, 60)),
    ]
}

/// Uninstall a pack
#[derive(clap::Args)]
#[command(after_help = "Examples:
  rhaid pack remove crypt")]
pub struct Remove {
    /// As `rhaid pack list` shows it
    name: String,
}

impl Remove {
    pub fn run(self) -> Result<()> {
        install::remove(&self.name)?;
        output::print(&format!("Removed {}.\n", self.name))
    }
}
