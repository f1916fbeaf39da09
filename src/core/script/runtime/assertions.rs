//! The assertions of the test that is running. A failed one fails the test, even if a `try` catches its error.

use rhai::NativeCallContext;

use crate::core::engine::{Fault, FaultKind};
use crate::core::script::Script;
use crate::core::text;

/// Rhai's call level in a native function that the host's own callee has called.
const TEST_BODY_LEVEL: usize = 3;
const MESSAGE_BYTES: usize = 2000;

#[derive(Default)]
pub struct Assertions {
    /// Whether any has been made, in any file.
    pub any_made: bool,
    /// The first of the test's own that failed.
    pub failure: Option<Fault>,
}

impl Assertions {
    pub fn note(&mut self, script: &Script, context: &NativeCallContext<'_>, failure: Option<&str>) {
        self.any_made = true;
        let Some(message) = failure.filter(|_| self.failure.is_none()) else { return };
        let file = script.file_index(context.call_source());
        // A test may well catch an assertion of the code that it tests, to see that bad input is refused.
        let is_the_tests = match script.files.iter().any(|file| file.of_level) {
            true => script.files[file].of_level,
            false => context.call_level() <= TEST_BODY_LEVEL,
        };
        self.failure = is_the_tests.then(|| {
            Fault::new(FaultKind::Runtime, text::shortened(message, MESSAGE_BYTES))
                .at(script.locate_position(file, context.call_position()))
        });
    }
}
