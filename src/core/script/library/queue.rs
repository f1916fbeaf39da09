//! The stable priority queue that searches use.

use std::cmp::Ordering;
use std::collections::BinaryHeap;
use std::fmt;

use rhai::Dynamic;

use crate::core::script::runtime::moves;
use crate::core::script::{Api, ScriptResult};
use crate::core::text;

#[derive(Clone, Default)]
pub struct Queue {
    items: BinaryHeap<Item>,
    pushed: u64,
}

#[derive(Clone)]
struct Item {
    priority: f64,
    /// What rounding a large whole priority to a float lost.
    remainder: i64,
    order: u64,
    value: Dynamic,
}

impl Queue {
    pub fn push(&mut self, priority: &Dynamic, value: Dynamic) -> ScriptResult<()> {
        let (priority, remainder) = match (priority.as_int(), priority.as_float()) {
            (Ok(whole), _) => (whole as f64, (i128::from(whole) - whole as f64 as i128) as i64),
            // Adding zero turns -0.0 into 0.0, so that the two tie.
            (_, Ok(float)) if !float.is_nan() => (float + 0.0, 0),
            _ => return Err("a queue's priority must be a number; write `push(priority, value)`".into()),
        };
        self.items.push(Item { priority, remainder, order: self.pushed, value });
        self.pushed += 1;
        Ok(())
    }

    /// Gives `()` if the queue is empty.
    pub fn pop(&mut self) -> Dynamic {
        self.items.pop().map_or(Dynamic::UNIT, |item| item.value)
    }
}

impl Ord for Item {
    /// Reversed, since the heap gives up its greatest item first.
    fn cmp(&self, other: &Self) -> Ordering {
        let ties = || (other.remainder, other.order).cmp(&(self.remainder, self.order));
        other.priority.total_cmp(&self.priority).then_with(ties)
    }
}

impl PartialOrd for Item {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Item {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Item {}

impl fmt::Display for Queue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "queue of {}", text::count(self.items.len(), "item"))
    }
}

pub fn declare(api: &mut Api) {
    api.value_type::<Queue>(
        "queue",
        "Values waiting in order of priority. Equal priorities leave in the order they came.",
    );
    api.declare("queue() -> queue", "An empty priority queue.", "let open = queue();")
        .function(Queue::default);
    api.declare(
        "queue.push(priority: any, value: any)",
        "Adds a value. The priority is a whole number or a float.",
        "let open = queue(); open.push(3, \"far\");",
    )
    .mutator(|queue: &mut Queue, priority: Dynamic, value: Dynamic| queue.push(&priority, value));
    api.declare(
        "queue.pop() -> any",
        "Removes and returns the value with the lowest priority, or `()` if there is none.",
        "let open = queue(); open.push(3, \"far\"); open.push(1, \"near\"); let next = open.pop();",
    )
    .mutator(|queue: &mut Queue| moves::counted(queue.pop()));
    api.declare("queue.len -> int", "How many values are waiting.", "let waiting = queue().len;")
        .property(|queue: &Queue| queue.items.len() as i64);
    api.declare("queue.is_empty -> bool", "Whether no value is waiting.", "let done = queue().is_empty;")
        .property(|queue: &Queue| queue.items.is_empty());
}
