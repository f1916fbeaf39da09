//! A document written out again, with parts of it left out.

use libyaml_safer::{Emitter, Encoding, Event, MappingStyle, ScalarStyle, SequenceStyle};

use super::{Document, NodeId, Value};
use crate::core::engine::{KeyPath, KeyStep};

impl Document {
    /// The same values but for those at `omitted`. Comments go, and aliases are expanded.
    pub fn without(&self, omitted: &[KeyPath]) -> Result<String, libyaml_safer::Error> {
        let mut events = vec![Event::stream_start(Encoding::Utf8), Event::document_start(None, &[], true)];
        self.push_events(self.root, &omitted.iter().map(|key| &key.0[..]).collect::<Vec<_>>(), &mut events);
        events.extend([Event::document_end(true), Event::stream_end()]);

        let mut bytes = Vec::new();
        let mut emitter = Emitter::new();
        emitter.set_output_string(&mut bytes);
        emitter.set_unicode(true);
        emitter.set_width(-1);
        events.into_iter().try_for_each(|event| emitter.emit(event))?;
        drop(emitter);
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }

    /// `omitted` starts from `node`.
    fn push_events(&self, node: NodeId, omitted: &[&[KeyStep]], events: &mut Vec<Event>) {
        match &self.nodes[node].value {
            Value::Scalar { text, style } => {
                // The emitter does not always fold line breaks so that they read back the same.
                let style = match style {
                    ScalarStyle::Folded | ScalarStyle::Literal => ScalarStyle::Literal,
                    _ if text.contains('\n') => ScalarStyle::DoubleQuoted,
                    _ => *style,
                };
                events.push(Event::scalar(None, None, text, style == ScalarStyle::Plain, true, style));
            }
            Value::List(items) => {
                events.push(Event::sequence_start(None, None, true, SequenceStyle::Block));
                for (index, &item) in items.iter().enumerate() {
                    if let Some(omitted) = below(omitted, &KeyStep::Index(index)) {
                        self.push_events(item, &omitted, events);
                    }
                }
                events.push(Event::sequence_end());
            }
            Value::Map(fields) => {
                events.push(Event::mapping_start(None, None, true, MappingStyle::Block));
                for field in fields {
                    let step = KeyStep::Key(self.text_of(field.key).unwrap_or_default().to_owned());
                    if let Some(omitted) = below(omitted, &step) {
                        self.push_events(field.key, &[], events);
                        self.push_events(field.value, &omitted, events);
                    }
                }
                events.push(Event::mapping_end());
            }
        }
    }
}

/// What is omitted from `step` down, or none if all of it is.
fn below<'a>(omitted: &[&'a [KeyStep]], step: &KeyStep) -> Option<Vec<&'a [KeyStep]>> {
    let rests = omitted.iter().filter_map(|path| path.strip_prefix(std::slice::from_ref(step)));
    rests.map(|rest| (!rest.is_empty()).then_some(rest)).collect()
}
