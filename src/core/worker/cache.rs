//! The scripts that a worker has compiled.

use std::collections::HashMap;
use std::rc::Rc;

use crate::core::script::{Compiled, Interpreter, Script};

/// The cache is emptied once its scripts have this much source text.
const SOURCE_BYTES: usize = 1 << 20;
/// What a file counts as beside its text, so that empty ones fill the cache too.
const FILE_BYTES: usize = 200;

#[derive(Default)]
pub struct Cache {
    /// By the script's own text. Others may share that and differ in path or imports.
    compiled: HashMap<String, Vec<Rc<Compiled>>>,
    bytes: usize,
}

impl Cache {
    pub fn compile(&mut self, interpreter: &Interpreter, script: &Script) -> Rc<Compiled> {
        let mut alike = self.compiled.get(script.text()).into_iter().flatten();
        if let Some(known) = alike.find(|known| *known.script == *script) {
            return Rc::clone(known);
        }
        if self.bytes > SOURCE_BYTES {
            *self = Self::default();
        }
        self.bytes += script.files.iter().map(|file| file.text.len() + FILE_BYTES).sum::<usize>();
        let compiled = Rc::new(Compiled::new(interpreter, script.clone()));
        self.compiled.entry(script.text().to_owned()).or_default().push(Rc::clone(&compiled));
        compiled
    }
}
