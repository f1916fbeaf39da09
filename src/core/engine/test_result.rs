//! How one `fn test_*` went.

use serde::{Deserialize, Serialize};

use super::Fault;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TestResult {
    /// The function's name. It is empty for a test of a hidden exercise.
    pub name: String,
    /// The file that defines it, as messages show it.
    pub file: String,
    /// Why it failed, or nothing if it passed.
    pub fault: Option<Fault>,
    pub prints: Vec<String>,
    pub ops: u64,
}

impl TestResult {
    pub fn passed(&self) -> bool {
        self.fault.is_none()
    }

    pub fn is_hidden(&self) -> bool {
        self.name.is_empty()
    }

    /// Its fault, with a message that names the test.
    pub fn failure(&self) -> Option<Fault> {
        let fault = self.fault.as_ref().filter(|_| !self.is_hidden())?;
        Some(Fault { message: format!("`{}` failed: {}", self.name, fault.message), ..fault.clone() })
    }
}
