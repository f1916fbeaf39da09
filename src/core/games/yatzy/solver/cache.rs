//! A solved card as bytes: a header, a SHA-256 checksum, then the values.

use crate::core::checksum::Checksum;
use crate::core::engine::Resources;
use crate::core::games::yatzy::scoring::Boxes;

/// Raise it whenever the rules, the numbering of states or the layout change.
const FORMAT: u32 = 1;

pub struct Cache<'a> {
    resources: &'a dyn Resources,
    pub name: String,
    header: String,
}

impl<'a> Cache<'a> {
    pub fn new(resources: &'a dyn Resources, boxes: Boxes) -> Self {
        let card = format!("{:04x}", boxes.bits());
        Self {
            resources,
            name: format!("yatzy-{card}.solved"),
            header: format!("rhaid yatzy solution, format {FORMAT}, boxes {card}\n"),
        }
    }

    /// Nothing if the file is missing, damaged, or of another format or card.
    pub fn load(&self, count: usize) -> Option<Vec<f64>> {
        let size = self.header.len() + size_of::<Checksum>() + count * size_of::<f64>();
        let bytes = self.resources.load(&self.name, size).filter(|bytes| bytes.len() == size)?;
        let (checksum, body) = bytes.strip_prefix(self.header.as_bytes())?.split_at(size_of::<Checksum>());
        let values = body.as_chunks().0.iter().copied().map(f64::from_le_bytes);
        (Checksum::of(body).as_ref() == checksum).then(|| values.collect())
    }

    pub fn store(&self, values: &[f64]) {
        let body: Vec<u8> = values.iter().flat_map(|value| value.to_le_bytes()).collect();
        self.resources
            .store(&self.name, &[self.header.as_bytes(), Checksum::of(&body).as_ref(), &body].concat());
    }
}
