//! Where everything goes on the screen for playing by hand.

use ratatui::Frame;
use ratatui::layout::{Position, Rect};

use super::{Page, Play, tabs};
use crate::core::engine::Effect;
use crate::tui::lines::{self, KeyHint, Line, key_bar, line, span, wrapped};
use crate::tui::pane::{Anchor, Pane, side_by_side, take_bottom, take_top};
use crate::tui::style::{BAD, MUTED, PLAIN, STRONG};
use crate::tui::{help, paint, viewer};

const KEYS: [KeyHint<'static>; 9] = [
    (":", "type an action as a script would; esc goes back"),
    ("← ↑ ↓ →", "move the cursor, where there is one"),
    ("space", "choose what the cursor is on; a click does too"),
    ("bksp esc", "take back the last choice, or all of this turn's"),
    ("tab", "the next page"),
    ("pgup pgdn", "scroll the page"),
    ("ctrl-r", "start this match again"),
    ("ctrl-o", "another match, with the next seed"),
    ("ctrl-n -p", "the next level, the previous one"),
];

/// The question keeps this many lines, so that the panes above it hold still.
const QUESTION_LINES: usize = 3;

impl Play {
    pub(super) fn lay_out(&mut self, frame: &mut Frame<'_>) {
        let mut area = frame.area();
        let width = area.width.into();
        let bottom = take_bottom(&mut area, 1);
        if self.typing {
            let suggestion = format!("an action, such as {}; esc goes back", self.lessons.example_action());
            self.prompt.draw(frame, bottom, &suggestion);
        } else {
            lines::draw(frame.buffer_mut(), bottom, [&key_bar(&self.hints(), &help::ESSENTIALS, width)]);
        }
        let buffer = frame.buffer_mut();
        lines::draw(buffer, take_top(&mut area, 1), [&self.heading(width)]);

        let game = &mut self.game;
        let room = viewer::stage_room(area);
        let stage = paint::scene(&game.hand_match.scene, &game.viewpoint(), room);
        game.stage = (room, stage.len().max(if game.stage.0 == room { game.stage.1 } else { 0 }));
        self.stage_area = take_top(&mut area, game.stage.1);
        lines::draw(buffer, self.stage_area, &stage);

        let question = self.question(width);
        lines::draw(buffer, take_top(&mut area, question.len().max(1 + QUESTION_LINES)), &question);
        let [left, right] = side_by_side(area);
        let log = viewer::log_pane(&self.game.hand_match.frames, right, self.pages.reach(right));
        let panes = vec![self.page(left), log];
        self.pages.draw(buffer, panes, &tabs());
        if self.helping {
            help::draw(frame, &KEYS);
        }
    }

    /// What a click chooses: a spot of the scene, or one of the keys that the question lists.
    pub(super) fn clicked(&self, at: Position) -> Option<Effect> {
        let (game, stage) = (&self.game, self.stage_area);
        let menu = game.menu.as_ref()?;
        let (x, y) = (at.x.checked_sub(stage.x)?.into(), at.y.checked_sub(stage.y)?.into());
        if stage.contains(at) {
            let spot = paint::spot_at(&game.hand_match.scene, &game.viewpoint(), game.stage.0, (x, y))?;
            return menu.at_spot(spot).map(|choice| choice.effect.clone());
        }
        let width = stage.width.into();
        let above_the_end = (usize::from(stage.height) + self.question(width).len()).checked_sub(y + 1)?;
        menu.hinted_at(width, x, above_the_end).map(|choice| choice.effect.clone())
    }

    fn hints(&self) -> Vec<KeyHint<'static>> {
        let next = |key| (self.snapshot.levels.len() > 1).then_some((key, "next level"));
        let (hints, last) = match (&self.game.ending, self.game.picks.is_empty()) {
            (Some(_), _) => ([("r", "play again"), ("o", "another match"), ("tab", "page")], next("n")),
            (None, true) => ([(":", "type an action"), ("tab", "page"), ("^r", "restart")], next("^n")),
            (None, false) => {
                ([(":", "type an action"), ("bksp", "take back"), ("esc", "start the turn again")], None)
            }
        };
        hints.into_iter().chain(last).collect()
    }

    fn heading(&self, width: usize) -> Line {
        let level = &self.snapshot.levels[self.game.level];
        let mut title = line(&level.title, STRONG);
        if self.snapshot.levels.len() > 1 {
            title.push_span(span(
                format!("  level {} of {}", self.game.level + 1, self.snapshot.levels.len()),
                MUTED,
            ));
        }
        lines::rule(
            title,
            line(format!("{}, seed {}", self.game.hand_match.viewer, self.game.seed), MUTED),
            width,
        )
    }

    fn question(&self, width: usize) -> Vec<Line> {
        let game = &self.game;
        let mut lines = vec![lines::rule(Line::default(), Line::default(), width)];
        lines.extend(game.ending.iter().flatten().flat_map(|ending| wrapped(ending.clone(), width, 2)));
        lines.extend(game.refusal.iter().flat_map(|why| wrapped(line(format!("✗ {why}"), BAD), width, 2)));
        lines.extend(game.menu.iter().flat_map(|menu| menu.lines(width, !self.typing)));
        lines
    }

    fn page(&self, area: Rect) -> Pane {
        let (game, width) = (&self.game, area.width.into());
        let (lines, anchor) = match self.pages.current() {
            Page::Brief => {
                let level = &self.snapshot.levels[game.level];
                (
                    [lines::prose(&level.briefing(), width), self.lessons.teachings(level, width)].concat(),
                    Anchor::Top,
                )
            }
            Page::Sight => (lines::paragraphs(&game.sight, PLAIN, width), Anchor::Top),
            Page::Moves => {
                let numbered = |(round, code): &(u32, String)| {
                    let mut line = viewer::highlighted(code);
                    line.spans.insert(0, span(format!("{round:>3} "), MUTED));
                    wrapped(line, width, 6)
                };
                let unseen = game.moves.len().saturating_sub(self.pages.reach(area));
                (game.moves[unseen..].iter().flat_map(numbered).collect(), Anchor::Bottom)
            }
        };
        Pane::new(area, "", lines, anchor)
    }
}
