//! The one true name of a file, by which two paths can be compared.

use std::ffi::{OsStr, OsString};
use std::io;
use std::path::{Component, Path, PathBuf};

/// As many as Linux follows.
const MOST_LINKS: u32 = 40;

/// The absolute path of something that exists, with every link followed.
///
/// Use it in place of [`Path::canonicalize`], which fails for every file on some of Windows' virtual drives,
/// such as RAM disks and the shared folders of virtual machines.
pub fn real_path(path: &Path) -> io::Result<PathBuf> {
    path.canonicalize().or_else(|error| if path.exists() { step_by_step(path) } else { Err(error) })
}

fn step_by_step(path: &Path) -> io::Result<PathBuf> {
    let mut real = PathBuf::new();
    walk(&mut real, &std::path::absolute(path)?, &mut 0)?;
    Ok(real)
}

/// Moves `real` along `path`. `links` counts those that have been followed.
fn walk(real: &mut PathBuf, path: &Path, links: &mut u32) -> io::Result<()> {
    for part in path.components() {
        match part {
            Component::Prefix(_) | Component::RootDir => real.push(part),
            Component::CurDir => {}
            Component::ParentDir => _ = real.pop(),
            Component::Normal(name) if real.join(name).symlink_metadata()?.is_symlink() => {
                *links += 1;
                if *links > MOST_LINKS {
                    return Err(io::Error::other("its links lead in a circle"));
                }
                let target = real.join(name).read_link()?;
                walk(real, &target, links)?;
            }
            Component::Normal(name) => real.push(as_stored(real, name)),
        }
    }
    Ok(())
}

/// How `folder` spells a name, which on a drive that ignores case may not be how it was typed.
fn as_stored(folder: &Path, name: &OsStr) -> OsString {
    let lower = |name: &OsStr| name.to_string_lossy().to_lowercase();
    let stored = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.file_name());
    let alike: Vec<OsString> = stored.filter(|stored| lower(stored) == lower(name)).collect();
    match &alike[..] {
        [only] => only.clone(),
        _ => name.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_of_a_file_leads_to_one_path() {
        let folder = tempfile::tempdir().unwrap();
        let top = step_by_step(folder.path()).unwrap();
        std::fs::create_dir_all(top.join("Marks/old")).unwrap();
        assert_eq!(step_by_step(&top.join("./Marks/old/..")).unwrap(), top.join("Marks"));
        assert_eq!(as_stored(&top, "marks".as_ref()), "Marks");
        assert_eq!(real_path(&top.join("gone")).unwrap_err().kind(), io::ErrorKind::NotFound);
    }

    #[cfg(unix)]
    #[test]
    fn links_are_followed_as_the_system_follows_them() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name| folder.path().join(name);
        std::fs::create_dir_all(path("a/b")).unwrap();
        for (link, target) in
            [("deep", "a/b".into()), ("a/up", "..".into()), ("far", path("deep")), ("self", "self".into())]
        {
            std::os::unix::fs::symlink::<PathBuf, _>(target, path(link)).unwrap();
        }
        for name in ["deep", "deep/..", "a/up/far", "far/../up/a"] {
            assert_eq!(step_by_step(&path(name)).unwrap(), path(name).canonicalize().unwrap(), "{name}");
        }
        assert!(step_by_step(&path("self")).unwrap_err().to_string().contains("circle"));
    }
}
