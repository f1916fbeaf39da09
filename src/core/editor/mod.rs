//! What an editor needs to know about a script, finished or not. The language server and the playground
//! both ask here, and nothing here knows either of them.
//!
//! | Modules | Job |
//! |---|---|
//! | `protocol` | The questions and the answers |
//! | `syntax`, `imports` | Tokens and a tree for any text; the files that it asks for |
//! | `catalogue`, `model` | The names that a script is given; what its own names mean, and their likely types |
//! | `completion`, `describe`, `navigation`, `rename` | Answers that come from the model |
//! | `diagnostics`, `marks` | The findings of `rhaid check`, with their ranges and fixes |
//! | `format`, `constants` | The layout; the values that `--set` replaces |

mod catalogue;
mod completion;
mod constants;
mod describe;
mod diagnostics;
mod format;
mod imports;
mod marks;
mod model;
mod navigation;
mod protocol;
mod rename;
mod syntax;
#[cfg(test)]
mod tests;

use self::catalogue::Catalogue;
pub use self::catalogue::Demands;
pub use self::constants::constants;
pub use self::format::format;
pub use self::imports::imports_of;
pub use self::marks::span_of;
use self::model::Model;
pub use self::protocol::*;
pub use self::syntax::Lines;
use self::syntax::Tree;
use crate::core::script::Interpreter;

/// It runs none of the script, but Rhai's compiler recurses deeply, so it needs a worker's stack.
/// An error is a fault of the caller's.
pub fn answer(interpreter: &Interpreter, demands: &Demands, query: &Query) -> Result<Answer, String> {
    let (files, file) = (query.files.as_slice(), query.file);
    let text = &files.get(file).ok_or("an editor asked about a file that it did not give")?.text;
    let clamped = |at: &usize| text.floor_char_boundary(*at);
    let catalogue = Catalogue::new(interpreter.api(), demands);
    let with_model = |read: &dyn Fn(&Model<'_>) -> Answer| {
        let trees: Vec<Tree> = files.iter().map(|file| syntax::parse(&file.text)).collect();
        read(&model::infer(&catalogue, files, &trees))
    };
    Ok(match &query.question {
        Question::Diagnostics => {
            Answer::Diagnostics(diagnostics::diagnose(interpreter, demands, files, file))
        }
        Question::Completion { at } => {
            Answer::Completion(completion::complete(&catalogue, files, file, clamped(at)))
        }
        Question::Hover { at } => {
            with_model(&|model| Answer::Hover(describe::hover(model, file, clamped(at))))
        }
        Question::Signature { at } => {
            with_model(&|model| Answer::Signature(describe::signature(model, file, clamped(at))))
        }
        Question::Definition { at } => {
            with_model(&|model| Answer::Definition(navigation::definition(model, file, clamped(at))))
        }
        Question::References { at } => {
            with_model(&|model| Answer::References(navigation::references(model, file, clamped(at))))
        }
        Question::PrepareRename { at } => {
            with_model(&|model| Answer::PrepareRename(rename::prepare(model, file, clamped(at))))
        }
        Question::Rename { at, name } => {
            with_model(&|model| Answer::Rename(rename::rename(model, file, clamped(at), name)))
        }
        Question::Outline => with_model(&|model| Answer::Outline(navigation::outline(model, file))),
        Question::Format => Answer::Format(format::edits(file, text)),
    })
}
