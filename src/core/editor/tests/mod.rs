//! Each case is a script with `§` at the cursor. A line `--- name.rhai` starts another file.

mod any_text;
mod completion;
mod diagnostics;
mod format;
mod names;

use std::cell::RefCell;
use std::collections::HashMap;

use super::*;
use crate::core::games::GameId;
use crate::core::pack::{Pack, builtin};
use crate::core::script::Script;
use crate::core::worker::{Reply, Request, Sink, Worker};

struct Silence;

impl Sink for Silence {
    fn send(&self, reply: &Reply) {
        panic!("an analysis sent {reply:?}");
    }
}

fn ask_about(files: &[File], file: usize, question: Question) -> Answer {
    thread_local! {
        static WORKER: RefCell<Worker> = RefCell::new(Worker::new());
        static PACKS: RefCell<HashMap<String, Pack>> = RefCell::default();
    }
    // The bots for any pack's own game name no pack.
    let usual = if files[0].name.starts_with("custom-") { "tictactoe" } else { "dungeon" };
    let name = Script::from_text("", &files[0].text).header("pack").unwrap_or(usual).to_owned();
    let query = PACKS.with_borrow_mut(|packs| {
        let load = |name: &String| Pack::built_in(name).or(Pack::built_in("dungeon")).unwrap().unwrap();
        let pack = packs.entry(name).or_insert_with_key(load);
        let levels = pack.levels.iter().map(|level| level.rules.clone()).collect();
        Query { game: pack.game, levels, files: files.to_vec(), file, question }
    });
    match WORKER.with_borrow_mut(|worker| worker.serve(&Request::Edit(query.into()), &Silence)) {
        Reply::Answered(answer) => *answer,
        other => panic!("{other:?}"),
    }
}

struct Case {
    files: Vec<File>,
    file: usize,
    at: usize,
}

impl Case {
    fn new(text: &str) -> Self {
        let mut case = Self { files: Vec::new(), file: 0, at: 0 };
        for (index, part) in format!("bot.rhai\n{text}").split("\n--- ").enumerate() {
            let (name, text) = part.split_once('\n').unwrap();
            if let Some(at) = text.find('§') {
                (case.file, case.at) = (index, at);
            }
            case.files.push(File { name: name.to_owned(), text: text.replace('§', "") });
        }
        case
    }

    fn ask(&self, question: Question) -> Answer {
        ask_about(&self.files, self.file, question)
    }

    fn text(&self, file: usize, span: Span) -> &str {
        &self.files[file].text[span.range()]
    }

    /// In the form that the case was written in.
    fn after(&self, edits: &[Edit]) -> String {
        let files = self.files.iter().enumerate().map(|(index, file)| {
            format!("{}\n{}", file.name, edited(&file.text, edits.iter().filter(|edit| edit.file == index)))
        });
        files.collect::<Vec<_>>().join("\n--- ").replacen("bot.rhai\n", "", 1)
    }
}

/// Every script of every game, by name.
fn shipped_scripts() -> Vec<File> {
    let of_game = |&game| {
        builtin::script_names(game).into_iter().map(move |name| {
            let text = builtin::script(game, &name).unwrap().script.text().to_owned();
            File { name: format!("{game}-{}.rhai", name.replace('/', "-")), text }
        })
    };
    GameId::ALL.iter().flat_map(of_game).collect()
}
