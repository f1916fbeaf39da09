//! Reads the manual's pages.

/// A listing between fences.
pub struct Block<'a> {
    /// What the page says between the block before and this one.
    pub prose: &'a str,
    pub language: &'a str,
    pub text: &'a str,
}

pub fn blocks(page: &str) -> Vec<Block<'_>> {
    let parts: Vec<&str> = page.split("```").collect();
    let pairs = parts.chunks_exact(2).map(|pair| {
        let (language, text) = pair[1].split_once('\n').unwrap();
        Block { prose: pair[0].trim(), language, text }
    });
    pairs.collect()
}

/// The text of each block in that language.
pub fn listings<'a>(page: &'a str, language: &str) -> Vec<&'a str> {
    blocks(page).into_iter().filter(|block| block.language == language).map(|block| block.text).collect()
}

/// All but the blocks.
pub fn prose(page: &str) -> String {
    page.split("```").step_by(2).collect()
}
