//! The assertions of the test that is running. A failed one fails the test, even if a `try` catches its error.

use rhai::NativeCallContext;

use super::MESSAGE_BYTES;
use crate::core::engine::{Fault, FaultKind};
use crate::core::script::Script;
use crate::core::text;

/// Rhai's call level in a native function that the host's own callee has called.
const TEST_BODY_LEVEL: usize = 3;

/// The test's own. Those of the code that it tests don't count: a test may well catch one, to see that bad input
/// is refused, and a player must not be able to vouch for their own answer.
#[derive(Default)]
pub struct Assertions {
    pub any_made: bool,
    /// The first that failed.
    pub failure: Option<Fault>,
}

impl Assertions {
    pub fn note(&mut self, script: &Script, context: &NativeCallContext<'_>, failure: Option<&str>) {
        let file = script.file_index(context.call_source());
        let is_the_tests = match script.files.iter().any(|file| file.of_level) {
            true => script.files[file].of_level,
            false => context.call_level() <= TEST_BODY_LEVEL,
        };
        self.any_made |= is_the_tests;
        if let Some(message) = failure.filter(|_| is_the_tests && self.failure.is_none()) {
            let fault = Fault::new(FaultKind::Runtime, text::shortened(message, MESSAGE_BYTES));
            self.failure = Some(fault.at(script.locate_position(file, context.call_position())));
        }
    }
}
