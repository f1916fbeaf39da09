//! How much of what scripts print is kept over a whole match.

use crate::core::text;

const MATCH_BYTES: usize = 256 << 10;

/// The budget of one player, or of all a level's scripted units together.
#[derive(Debug, Default)]
pub struct PrintBudget {
    bytes: usize,
    /// How many prints have been dropped or cut. Once there is one, so are all that follow.
    dropped: u64,
}

impl PrintBudget {
    /// What to keep of one call's prints. Those of a call that faulted are always kept.
    pub fn keep(&mut self, mut prints: Vec<String>, faulted: bool) -> Vec<String> {
        let rule = || format!("a match keeps {} KiB of prints", MATCH_BYTES >> 10);
        if faulted {
            if self.dropped > 0 {
                let dropped = text::count(self.dropped, "earlier print");
                prints.insert(0, format!("({dropped} dropped: {})", rule()));
            }
            return prints;
        }
        if self.dropped > 0 {
            self.dropped += prints.len() as u64;
            return Vec::new();
        }
        if let Some(first_dropped) = prints.iter().position(|print| !self.pay_for(print)) {
            self.dropped = (prints.len() - first_dropped) as u64;
            let start = text::prefix(&prints[first_dropped], MATCH_BYTES - self.bytes).to_owned();
            prints.truncate(first_dropped);
            prints.extend(Some(start).filter(|start| !start.is_empty()));
            prints.push(format!("(the rest is dropped: {})", rule()));
        }
        prints
    }

    fn pay_for(&mut self, print: &str) -> bool {
        // An empty line counts too, or any number of them could be kept.
        let total = self.bytes + print.len().max(1);
        if total <= MATCH_BYTES {
            self.bytes = total;
        }
        total <= MATCH_BYTES
    }
}
