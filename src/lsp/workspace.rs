//! The open documents, and the files that each must be read with.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use gen_lsp_types::Uri;

use super::packs::Packs;
use super::uri::uri_of;
use crate::core::editor::{File, Query, Question, imports_of};
use crate::core::files::{self, Folder, InnerPath, MemoryFolder};
use crate::core::games::GameId;
use crate::core::pack::{Pack, PackError};
use crate::core::script::{FILE_BYTES, Script};
use crate::host::disk::{self, DiskFolder};

/// How far above a file the scripts that import it are looked for.
const FOLDERS_UP: usize = 3;
/// These bound the work in a folder such as Downloads.
const MOST_ENTRIES: usize = 5000;
const MOST_FILES: usize = 500;

pub struct Document {
    /// As the editor spells it.
    pub uri: Uri,
    pub version: i32,
    pub text: String,
}

#[derive(Default)]
pub struct Workspace {
    pub documents: BTreeMap<PathBuf, Document>,
    packs: Packs,
    /// For each file that has been asked about, the scripts that import it. Finding them reads whole folders.
    importers: HashMap<PathBuf, Vec<PathBuf>>,
}

/// A script and its imports, as the editor has them.
#[derive(Clone)]
pub struct Project {
    /// The script first.
    pub files: Vec<File>,
    pub paths: Vec<PathBuf>,
    /// The file that it was put together for.
    pub file: usize,
    pub pack: Result<Arc<Pack>, Arc<PackError>>,
}

impl Project {
    pub fn query(&self, question: Question) -> Query {
        let pack = self.pack.as_deref().ok().or_else(|| self.pack.as_ref().err()?.remains.as_deref());
        let levels =
            pack.iter().flat_map(|pack| &pack.levels).map(|level| Arc::clone(&level.rules)).collect();
        let game = pack.map_or(GameId::DEFAULT, |pack| pack.game);
        Query { game, levels, files: self.files.clone(), file: self.file, question }
    }

    pub fn script(&self) -> Script {
        let named = |file: &File| Some((InnerPath::new(&file.name).ok()?, file.text.clone().into_bytes()));
        let (folder, File { name, text }) =
            (MemoryFolder(self.files.iter().filter_map(named).collect()), &self.files[0]);
        Script::with_imports_from(&folder, "", name, Ok(text.clone().into_bytes()))
            .unwrap_or_else(|_| Script::from_text(name, text))
    }

    fn folder(&self) -> &Path {
        self.paths[0].parent().unwrap_or(Path::new(""))
    }

    /// Adds a file of the script's folder, unless it is there already.
    fn add(&mut self, path: PathBuf, text: impl FnOnce(&Path) -> Option<String>) {
        let name = path
            .strip_prefix(self.folder())
            .ok()
            .and_then(|name| InnerPath::new(&name.to_string_lossy()).ok());
        if !self.paths.contains(&path)
            && let Some((name, text)) = name.zip(text(&path))
        {
            self.files.push(File { name: name.to_string(), text });
            self.paths.push(path);
        }
    }
}

impl Workspace {
    pub fn uri(&self, path: &Path) -> Uri {
        self.documents.get(path).map_or_else(|| uri_of(path), |document| document.uri.clone())
    }

    /// Files may have come, gone or changed what they import.
    pub fn forget_links(&mut self) {
        self.importers.clear();
        self.packs.forget_failures();
    }

    /// The script that a file is part of, which may be itself. None if the file can't be read.
    pub fn project(&mut self, path: &Path) -> Option<Project> {
        let (files, paths) = self.with_imports(path)?;
        let stands_alone =
            files[0].text.contains("fn turn") && header_of(&files[0].text).header("pack").is_some();
        let importers = if stands_alone { Vec::new() } else { self.importers_of(path) };
        let imported = importers
            .iter()
            .filter_map(|script| self.with_imports(script))
            .find_map(|(files, paths)| Some((paths.iter().position(|it| it == path)?, files, paths)));
        let (file, files, paths) = imported.unwrap_or((0, files, paths));
        let pack = self.packs.for_script(&header_of(&files[0].text), &paths[0]);
        Some(Project { files, paths, file, pack })
    }

    /// The other scripts that share one of the project's files.
    fn sharers(&mut self, project: &Project) -> Vec<PathBuf> {
        let mut scripts: Vec<PathBuf> =
            project.paths.iter().flat_map(|path| self.importers_of(path)).collect();
        scripts.retain(|script| !project.paths.contains(script));
        scripts.sort();
        scripts.dedup();
        scripts
    }

    /// The project with those scripts too, so that a rename reaches all of them. Names then start from
    /// the highest folder that holds one.
    pub fn widened(&mut self, project: Project) -> Project {
        let sharers = self.sharers(&project);
        let highest = sharers.iter().filter(|it| {
            it.parent().is_some_and(|it| it != project.folder() && project.folder().starts_with(it))
        });
        let mut wide =
            match highest.min_by_key(|it| it.components().count()).and_then(|it| self.with_imports(it)) {
                Some((files, paths)) => Project { files, paths, ..project.clone() },
                None => project.clone(),
            };
        let others = sharers.iter().filter_map(|script| self.with_imports(script));
        for (files, paths) in [(project.files, project.paths.clone())].into_iter().chain(others) {
            files.into_iter().zip(paths).for_each(|(file, path)| wide.add(path, |_| Some(file.text)));
        }
        wide.file = wide.paths.iter().position(|path| *path == project.paths[project.file]).unwrap_or(0);
        wide
    }

    /// Adds the files that the script could import, by name alone.
    pub fn add_neighbours(&self, project: &mut Project) {
        let folder = project.folder().to_owned();
        let below = entries(&folder).filter(|path| path.is_dir()).flat_map(|inner| scripts_in(&inner));
        for path in scripts_in(&folder).chain(below).take(MOST_FILES) {
            project.add(path, |_| Some(String::new()));
        }
    }

    fn with_imports(&self, script: &Path) -> Option<(Vec<File>, Vec<PathBuf>)> {
        let open = |path: &Path| self.documents.get(path).map(|document| document.text.clone());
        let text =
            open(script).or_else(|| Some(files::decode(&disk::read_file(script, FILE_BYTES).ok()?)))?;
        let name = script.file_name()?.to_string_lossy().into_owned();
        let (mut files, mut paths) = (vec![File { name, text }], vec![script.to_owned()]);
        let Some(folder) = script.parent().filter(|folder| folder.is_absolute()) else {
            return Some((files, paths));
        };
        let mut next = 0;
        while let Some(importer) = files.get(next).filter(|_| files.len() < MOST_FILES) {
            for candidates in imports_of(importer) {
                for name in candidates {
                    let path = folder.join(name.as_str());
                    if paths.contains(&path) {
                        break;
                    }
                    let saved =
                        || Some(files::decode(&DiskFolder::new(folder).read(&name, FILE_BYTES).ok()?));
                    if let Some(text) = open(&path).or_else(saved) {
                        files.push(File { name: name.to_string(), text });
                        paths.push(path);
                        break;
                    }
                }
            }
            next += 1;
        }
        Some((files, paths))
    }

    /// The best first: one that nothing else imports, then one that is open.
    fn importers_of(&mut self, path: &Path) -> Vec<PathBuf> {
        if let Some(known) = self.importers.get(path) {
            return known.clone();
        }
        let folders: Vec<&Path> =
            path.ancestors().skip(1).take(1 + FOLDERS_UP).filter(|it| it.is_absolute()).collect();
        let unsaved = self.documents.keys().filter(|it| it.parent().is_some_and(|it| folders.contains(&it)));
        let mut scripts: Vec<PathBuf> =
            folders.iter().flat_map(|it| scripts_in(it)).chain(unsaved.cloned()).collect();
        scripts.sort();
        scripts.dedup();
        let reaches = scripts.iter().filter_map(|script| Some(self.with_imports(script)?.1));
        let reaches: Vec<Vec<PathBuf>> =
            reaches.filter(|paths| paths[1..].iter().any(|it| it == path)).collect();
        let mut importers: Vec<PathBuf> = reaches.iter().map(|paths| paths[0].clone()).collect();
        importers.sort_by_cached_key(|script| {
            (reaches.iter().any(|paths| paths[1..].contains(script)), !self.documents.contains_key(script))
        });
        self.importers.insert(path.to_owned(), importers.clone());
        importers
    }
}

/// Enough of a script to read its `// pack:` line from, even if it is too large to play.
fn header_of(text: &str) -> Script {
    Script::from_text("", crate::core::text::prefix(text, 16 << 10))
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    folder.read_dir().into_iter().flatten().flatten().take(MOST_ENTRIES).map(|entry| entry.path())
}

fn scripts_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    entries(folder).filter(|path| path.extension().is_some_and(|it| it == "rhai")).take(MOST_FILES)
}
