//! A solved card on disk: a header, a SHA-256 checksum, then the values.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use crate::checksum::Checksum;
use crate::files::write_atomically;
use crate::games::yatzy::scoring::Boxes;

/// Raise it whenever the rules, the numbering of states or the layout change.
const FORMAT: u32 = 1;

pub struct Cache {
    pub path: PathBuf,
    header: String,
}

impl Cache {
    pub fn new(folder: &Path, boxes: Boxes) -> Self {
        let card = format!("{:04x}", boxes.bits());
        Self {
            path: folder.join(format!("yatzy-{card}.solved")),
            header: format!("rhaid yatzy solution, format {FORMAT}, boxes {card}\n"),
        }
    }

    /// Nothing if the file is missing, damaged, or of another format or card.
    pub fn load(&self, count: usize) -> Option<Vec<f64>> {
        let size = self.header.len() + size_of::<Checksum>() + count * size_of::<f64>();
        // Checked before opening, so that a huge file or a pipe is never read.
        self.path.metadata().ok().filter(|file| file.len() == size as u64)?;
        let mut bytes = vec![0; size];
        File::open(&self.path).ok()?.read_exact(&mut bytes).ok()?;
        let (checksum, body) = bytes.strip_prefix(self.header.as_bytes())?.split_at(size_of::<Checksum>());
        let values = body.as_chunks().0.iter().copied().map(f64::from_le_bytes);
        (Checksum::of(body).as_ref() == checksum).then(|| values.collect())
    }

    /// A failure costs only the time of solving again, so it is not reported.
    pub fn store(&self, values: &[f64]) {
        let body: Vec<u8> = values.iter().flat_map(|value| value.to_le_bytes()).collect();
        let _ = write_atomically(
            &self.path,
            [self.header.as_bytes(), Checksum::of(&body).as_ref(), &body].concat(),
        );
    }
}
