//! `to_string` for sets, tables and grids, whose items print as they do in an array.

use rhai::{Dynamic, EvalAltResult, FuncRegistration, ImmutableString, NativeCallContext};

use super::nesting::Level;
use crate::core::script::runtime::meter;
use crate::core::script::runtime::preview::{Collection, Listing};
use crate::core::script::{Api, ScriptResult};

pub fn declare<T: Collection>(api: &mut Api) {
    for name in [rhai::FUNC_TO_STRING, rhai::FUNC_TO_DEBUG] {
        FuncRegistration::new(name).set_into_module(&mut api.module, to_string::<T>);
    }
}

fn to_string<T: Collection>(context: NativeCallContext<'_>, collection: &mut T) -> ScriptResult<String> {
    let Some(_level) = Level::enter() else { return Ok("…".to_owned()) };
    let mut writer = Writer { context, text: String::new(), failure: None };
    collection.list(&mut writer);
    writer.failure.map_or(Ok(writer.text), Err)
}

struct Writer<'a> {
    context: NativeCallContext<'a>,
    text: String,
    failure: Option<Box<EvalAltResult>>,
}

impl Listing for Writer<'_> {
    fn write_text(&mut self, text: &str) {
        self.text.push_str(text);
    }

    fn write_value(&mut self, value: &Dynamic) {
        let shown = meter::check().and_then(|()| {
            self.context.call_native_fn::<ImmutableString>(rhai::FUNC_TO_DEBUG, (value.clone(),))
        });
        match shown {
            Ok(shown) => self.text.push_str(self.context.engine().map_type_name(&shown)),
            Err(error) => self.failure = Some(error),
        }
    }

    fn is_full(&self) -> bool {
        self.failure.is_some()
    }
}
