//! The screen for playing by hand.

mod hand_match;
mod layout;
mod menu;

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::mpsc::{self, Sender};

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use ratatui::Frame;
use ratatui::layout::{Position, Rect};

pub use self::hand_match::HandMatch;
use self::menu::Menu;
use super::lesson::Lessons;
use super::lines::Line;
use super::paint::{Room, Viewpoint};
use super::pane::{Pages, Tab};
use super::prompt::Prompt;
use super::terminal::{self, BackgroundTask, Flow, Post, Screen};
use crate::core::engine::{Effect, Pick, Record, Seed, Spot};
use crate::core::error::{Error, Result};
use crate::core::worker::Input;
use crate::host::runner::Runner;
use crate::watch::Snapshot;

/// Offers the snapshot's levels, from the first, until the user quits.
pub fn play(snapshot: Snapshot, runner: Runner) -> Result<()> {
    let runner = Arc::new(runner);
    let screen = terminal::show(|post| Play {
        game: Game::start(&snapshot, 0, snapshot.trials[0].seed, &runner, &post),
        lessons: Lessons::new(snapshot.pack.game),
        snapshot,
        runner,
        post,
        pages: Pages::new(Page::Brief),
        prompt: Prompt::default(),
        typing: false,
        helping: false,
        stage_area: Rect::default(),
        failure: None,
    });
    screen.map_err(terminal::unusable)?.failure.map_or(Ok(()), Err)
}

enum News {
    Asked(Box<crate::core::worker::Prompt>),
    Ended(Result<Box<Record>>),
}

#[derive(Clone, Copy, PartialEq)]
enum Page {
    Brief,
    Moves,
    Sight,
}

fn tabs() -> [Tab<Page>; 3] {
    [
        Tab::new(Page::Brief, "Brief"),
        Tab::new(Page::Moves, "Your moves in Rhai"),
        Tab::new(Page::Sight, "You see"),
    ]
}

struct Play {
    snapshot: Snapshot,
    runner: Arc<Runner>,
    post: Post<News>,
    game: Game,
    lessons: Lessons,
    pages: Pages<Page>,
    prompt: Prompt,
    typing: bool,
    helping: bool,
    /// Where the scene was last drawn.
    stage_area: Rect,
    failure: Option<Error>,
}

/// One match.
struct Game {
    level: usize,
    seed: Seed,
    hand_match: HandMatch,
    inputs: Sender<Input>,
    _errand: BackgroundTask,
    /// The latest question, which stays on show while its answer is being played.
    menu: Option<Menu>,
    /// Keys pressed while the worker is busy; None while it waits for us.
    typed_ahead: Option<VecDeque<KeyEvent>>,
    picks: Vec<Pick>,
    sight: String,
    /// The Rhai of each move made, with its round.
    moves: Vec<(u32, String)>,
    /// Sent, but not yet known to be legal.
    attempt: Option<String>,
    refusal: Option<String>,
    ending: Option<Vec<Line>>,
    /// The most lines that the scene has needed in this room, so that what is below it holds still.
    stage: (Room, usize),
}

impl Game {
    fn start(snapshot: &Snapshot, level: usize, seed: Seed, runner: &Arc<Runner>, post: &Post<News>) -> Self {
        let (trial, runner) = (snapshot.trials[level].clone(), Arc::clone(runner));
        let hand_match = HandMatch::new(trial.seat(seed));
        let (inputs, answers) = mpsc::channel();
        let task = BackgroundTask::start(post, move |post, cancel| {
            let ask = |prompt| {
                post.send(News::Asked(Box::new(prompt)));
                answers.recv().ok()
            };
            post.send(News::Ended(runner.play_by_hand(&trial, seed, cancel, ask).map(Box::new)));
        });
        Self {
            level,
            seed,
            hand_match,
            inputs,
            _errand: task,
            menu: None,
            typed_ahead: Some(VecDeque::new()),
            picks: Vec::new(),
            sight: String::new(),
            moves: Vec::new(),
            attempt: None,
            refusal: None,
            ending: None,
            stage: Default::default(),
        }
    }

    fn send(&mut self, input: Input) {
        self.typed_ahead = Some(VecDeque::new());
        let _ = self.inputs.send(input);
    }

    fn choose(&mut self, effect: Effect) {
        match effect {
            Effect::Pick(pick) => self.keep_picks(|picks| picks.push(pick)),
            Effect::Play(code) => {
                self.picks.clear();
                self.attempt = Some(code.clone());
                self.send(Input::Code(code));
            }
        }
    }

    fn keep_picks(&mut self, change: impl FnOnce(&mut Vec<Pick>)) {
        change(&mut self.picks);
        self.send(Input::Picks(self.picks.clone()));
    }

    /// Takes in the recording from frame `first` on. Its first new frame is the attempt's, if that was played.
    fn advance(&mut self, first: usize, frames: Vec<crate::core::engine::Frame>) {
        let round = self.hand_match.extend(first, frames).first().map(|frame| frame.round);
        self.moves.extend(round.zip(self.attempt.take()));
    }

    fn cursor(&self) -> Option<Spot> {
        self.menu.as_ref()?.cursor
    }

    fn viewpoint(&self) -> Viewpoint {
        let controls = || self.menu.iter().map(|menu| &menu.controls);
        Viewpoint {
            viewer: self.hand_match.viewer,
            cursor: self.cursor(),
            chosen: controls().flat_map(|controls| controls.marked.clone()).collect(),
            offered: controls()
                .flat_map(|controls| &controls.choices)
                .filter_map(|choice| choice.spot)
                .collect(),
            ..Viewpoint::default()
        }
    }
}

impl Play {
    fn restart(&mut self, level: usize, seed: Seed) {
        if level != self.game.level {
            self.pages.open(Page::Brief);
        }
        self.typing = false;
        self.game = Game::start(&self.snapshot, level, seed, &self.runner, &self.post);
    }

    /// These need Ctrl until the match is over, since a game may use any letter.
    fn switch_match(&mut self, letter: char) {
        let (level, seed) = (self.game.level, self.game.seed);
        let other = |step| (level + step) % self.snapshot.levels.len();
        let (level, seed) = match letter {
            'r' => (level, seed),
            'o' => (level, seed.plus(1)),
            'n' => (other(1), self.snapshot.trials[0].seed),
            'p' => (other(self.snapshot.levels.len() - 1), self.snapshot.trials[0].seed),
            _ => return,
        };
        self.restart(level, seed);
    }

    fn match_key(&mut self, key: KeyEvent) {
        if let Some(waiting) = &mut self.game.typed_ahead {
            waiting.push_back(key);
            return;
        }
        let game = &mut self.game;
        match key.code {
            KeyCode::Esc if self.typing => self.typing = false,
            _ if self.typing => {
                self.prompt.key(key).into_iter().for_each(|code| game.choose(Effect::Play(code)))
            }
            KeyCode::Char(letter) if game.ending.is_some() => self.switch_match(letter),
            _ if game.ending.is_some() => {}
            KeyCode::Char(':') => self.typing = true,
            KeyCode::Backspace => game.keep_picks(|picks| _ = picks.pop()),
            KeyCode::Esc => game.keep_picks(Vec::clear),
            key => {
                if let Some(effect) =
                    game.menu.as_mut().and_then(|menu| menu.key(key, &game.hand_match.scene))
                {
                    game.choose(effect);
                }
            }
        }
    }
}

impl Screen for Play {
    type News = News;

    fn draw(&mut self, frame: &mut Frame<'_>) {
        self.lay_out(frame);
    }

    fn key(&mut self, key: KeyEvent) -> Flow {
        let was_helping = std::mem::take(&mut self.helping);
        // What follows a `:` that is still waiting is text.
        let opens_prompt = |key: &KeyEvent| key.code == KeyCode::Char(':');
        let typing = self.typing || self.game.typed_ahead.iter().flatten().any(opens_prompt);
        match key.code {
            KeyCode::Char('q') if !typing => return Flow::Quit,
            _ if was_helping => {}
            KeyCode::Char('?') if !typing => self.helping = true,
            KeyCode::Char(letter) if !typing && key.modifiers == KeyModifiers::CONTROL => {
                self.switch_match(letter)
            }
            KeyCode::Tab | KeyCode::BackTab | KeyCode::PageUp | KeyCode::PageDown => {
                self.pages.key(key.code, &tabs())
            }
            _ => self.match_key(key),
        }
        Flow::Continue
    }

    fn takes_clicks(&self) -> bool {
        self.game.cursor().is_some() && !self.typing
    }

    fn click(&mut self, at: Position) {
        let was_helping = std::mem::take(&mut self.helping);
        // A click that came while the worker was busy was aimed at a scene that has gone.
        if let Some(effect) = self.clicked(at).filter(|_| !was_helping && self.game.typed_ahead.is_none()) {
            self.game.choose(effect);
        }
    }

    fn paste(&mut self, text: &str) {
        self.typing = self.game.ending.is_none();
        self.prompt.insert(text);
    }

    fn news(&mut self, news: News) -> Flow {
        let game = &mut self.game;
        let (typed_ahead, moves_before) = (game.typed_ahead.take(), game.moves.len());
        match news {
            News::Asked(prompt) => {
                game.advance(prompt.first_frame, prompt.frames);
                game.menu = Some(Menu::new(prompt.controls, game.cursor(), &game.hand_match.scene));
                (game.sight, game.refusal) = (prompt.sight, prompt.refusal);
                typed_ahead.into_iter().flatten().for_each(|key| self.match_key(key));
            }
            News::Ended(Ok(record)) => {
                game.ending = Some(hand_match::ending(&self.snapshot.levels[game.level], &record));
                game.advance(0, record.recording.unwrap_or_default().frames);
                (game.menu, game.refusal, self.typing) = (None, None, false);
            }
            News::Ended(Err(error)) => {
                self.failure = Some(error);
                return Flow::Quit;
            }
        }
        if moves_before == 0 && !self.game.moves.is_empty() {
            self.pages.open(Page::Moves);
        }
        Flow::Continue
    }
}
