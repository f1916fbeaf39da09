//! Players' names in place of their numbers.
//!
//! A game tells its match in the third person, by seat: "Seat 0 hits Seat 1". That is what a replay
//! stores. A page says "You hit grudge".

use crate::core::engine::scene::{Body, Panel, Text, Tone};
use crate::core::engine::{Change, Seat};
use crate::core::text::capitalised;

/// What games put before a player's number.
const TITLES: [&str; 4] = ["Seat ", "seat ", "Warrior ", "warrior "];
/// What games call someone who plays alone.
const LONE_PLAYER: &str = "The player";
/// The rest of such a line is the script's own words.
const QUOTATION: &str = "The script stops: ";

pub struct Names {
    /// By seat, no two alike.
    names: Vec<String>,
    /// The reader's seat, unless the reader is a spectator.
    you: Option<Seat>,
}

/// For a screen that knows no names: "Seat 0 has won" becomes "You have won" for the viewer in that seat.
pub fn addressed_to(viewer: Seat, text: &str) -> Option<String> {
    let name = |seat: Seat| capitalised(&seat.to_string());
    text.strip_prefix(&name(viewer)).filter(|rest| rest.is_empty() || rest.starts_with(' '))?;
    let players: Vec<String> = Seat::all(viewer.0 + 1).map(name).collect();
    Some(Names::new(&players, Some(viewer)).sentence(text))
}

impl Names {
    pub fn new(players: &[String], you: Option<Seat>) -> Self {
        let others = || Seat::all(players.len()).filter(|&seat| Some(seat) != you);
        let name = |seat: Seat| {
            let name = &players[seat.0];
            let namesakes: Vec<Seat> = others().filter(|other| players[other.0] == *name).collect();
            match namesakes.iter().position(|&other| other == seat) {
                None => "You".to_owned(),
                Some(_) if namesakes.len() == 1 => name.clone(),
                Some(place) => format!("{name} {}", place + 1),
            }
        };
        Self { names: Seat::all(players.len()).map(name).collect(), you }
    }

    pub fn by_seat(&self) -> &[String] {
        &self.names
    }

    pub fn sentence(&self, text: &str) -> String {
        if let Some(quoted) = text.strip_prefix(QUOTATION) {
            return format!("{} script stops: {quoted}", if self.you.is_some() { "Your" } else { "The" });
        }
        let stopped = text.strip_prefix("The script in ").and_then(|rest| self.mention(rest));
        if let Some((seat, _)) = stopped.filter(|(_, rest)| rest.starts_with(" stops with a fault")) {
            return format!("{}'s script stops with an error.", self.names[seat.0]);
        }
        let mut told = String::new();
        // Whether the verbs that follow have "you" as their subject.
        let mut is_about_you = false;
        let mut rest = text;
        while !rest.is_empty() {
            let opens_sentence = told.trim().is_empty() || told.ends_with(". ") || told.ends_with("! ");
            let (piece, after) = match self.mention(rest) {
                Some((seat, after)) if Some(seat) == self.you => {
                    let (word, after) =
                        after.strip_prefix("'s").map_or(("ou", after), |after| ("our", after));
                    is_about_you = word == "ou";
                    told.push(if opens_sentence { 'Y' } else { 'y' });
                    told.push_str(word);
                    if is_about_you { second_person(after) } else { (String::new(), after) }
                }
                Some((seat, after)) => {
                    is_about_you = false;
                    (self.names[seat.0].clone(), after)
                }
                None if is_about_you && rest.starts_with("and ") => {
                    told.push_str("and");
                    second_person(&rest["and".len()..])
                }
                None => {
                    let (word, after) = rest.split_at(rest.find(' ').map_or(rest.len(), |space| space + 1));
                    is_about_you &= !word.ends_with(". ");
                    (word.to_owned(), after)
                }
            };
            told.push_str(&piece);
            rest = after;
        }
        told
    }

    /// As a sentence. A game explains a defeat in the past tense, and calls the script "it".
    pub fn explanation(&self, why: &str) -> String {
        let clauses = why.split("; ").map(|clause| match clause.split_once(' ') {
            Some(("it", rest)) => format!("you {rest}"),
            Some(("its", rest)) => format!("your {rest}"),
            _ => clause.to_owned(),
        });
        let told = self.sentence(&clauses.collect::<Vec<_>>().join("; ")) + ".";
        let begins_with_code = why.split(' ').next().is_some_and(|word| word.contains('('));
        if begins_with_code { told } else { capitalised(&told) }
    }

    /// The player that `text` begins with, and the rest of it.
    fn mention<'a>(&self, text: &'a str) -> Option<(Seat, &'a str)> {
        if let (Some(rest), [_]) = (text.strip_prefix(LONE_PLAYER), &self.names[..]) {
            return Some((Seat(0), rest));
        }
        let numbered = TITLES.iter().find_map(|title| text.strip_prefix(title))?;
        let rest = numbered.trim_start_matches(|letter: char| letter.is_ascii_digit());
        let seat =
            numbered[..numbered.len() - rest.len()].parse().ok().filter(|&seat| seat < self.names.len())?;
        Some((Seat(seat), rest))
    }

    /// Also knows the short labels that fit a terminal's columns: `you`, `you (0)` and `#1`.
    fn text(&self, text: &mut Text) {
        let labelled = match text.tone {
            Tone::Seat(Seat(seat))
                if ["you".to_owned(), format!("you ({seat})"), format!("#{seat}")].contains(&text.text) =>
            {
                self.names.get(seat)
            }
            _ => None,
        };
        text.text = labelled.cloned().unwrap_or_else(|| self.sentence(&text.text));
    }

    pub fn texts(&self, texts: &mut [Text]) {
        texts.iter_mut().for_each(|text| self.text(text));
    }

    pub fn change(&self, change: &mut Change) {
        match change {
            Change::Scene(scene) => scene.panels.iter_mut().for_each(|panel| self.panel(panel)),
            Change::Panel { to, .. } => self.panel(to),
            Change::Rows { rows, .. } => rows.items.iter_mut().for_each(|(_, row)| self.texts(row)),
            Change::Grid { .. } | Change::Hexes { .. } | Change::Board { .. } => {}
        }
    }

    fn panel(&self, panel: &mut Panel) {
        panel.title = self.sentence(&panel.title);
        match &mut panel.body {
            Body::Tokens(tokens) => tokens.iter_mut().for_each(|token| self.text(&mut token.caption)),
            Body::Table(table) => {
                table.rows.iter_mut().chain([&mut table.header]).for_each(|row| self.texts(row))
            }
            Body::Fighters(fighters) => {
                fighters.iter_mut().for_each(|fighter| fighter.name = self.sentence(&fighter.name))
            }
            Body::Piles(piles) => piles.iter_mut().for_each(|pile| self.text(&mut pile.owner)),
            Body::Grid(_) | Body::Hexes(_) | Body::Meter(_) | Body::Board(_) => {}
        }
    }
}

/// If `text` is a space and then a verb in the third person, both with the verb as "you" takes it, and the rest.
fn second_person(text: &str) -> (String, &str) {
    let Some(words) = text.strip_prefix(' ') else { return (String::new(), text) };
    let (word, rest) =
        words.split_at(words.find(|letter: char| !letter.is_ascii_lowercase()).unwrap_or(words.len()));
    let verb = match word {
        "is" => "are",
        "has" => "have",
        "as" => return (String::new(), text),
        _ if ["ches", "shes", "sses", "goes"].iter().any(|ending| word.ends_with(ending)) => {
            &word[..word.len() - 2]
        }
        _ => match word.strip_suffix('s') {
            Some(stem) => stem,
            None => return (String::new(), text),
        },
    };
    (format!(" {verb}"), rest)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(players: &[&str], you: Option<usize>) -> Names {
        Names::new(&players.iter().map(|&name| name.to_owned()).collect::<Vec<_>>(), you.map(Seat))
    }

    #[test]
    fn the_reader_is_you_and_the_verbs_agree() {
        let cases = [
            ("Seat 0's strike beats Seat 1's guard.", "Your strike beats grudge's guard."),
            ("Seat 1 attacks; Seat 0 blocks and takes 36.", "grudge attacks; you block and take 36."),
            ("Seat 0 attacks; Seat 1 blocks and takes 36.", "You attack; grudge blocks and takes 36."),
            ("Seat 1 hits Seat 0 for 56.", "grudge hits you for 56."),
            ("Seat 1 falls. Seat 0 wins!", "grudge falls. You win!"),
            ("Seat 0 marches 10 knights and 5 archers.", "You march 10 knights and 5 archers."),
            (
                "  Archers shoot: seat 0 loses 3 archers and seat 1 loses 1.",
                "  Archers shoot: you lose 3 archers and grudge loses 1.",
            ),
            ("Seat 0 is out of cards.", "You are out of cards."),
            ("seat 0 has won", "You have won"),
            ("Seat 0's K♣ beats 9♣, and takes 10 cards.", "Your K♣ beats 9♣, and takes 10 cards."),
            ("Only seat 0 can play on, and takes 4 cards.", "Only you can play on, and take 4 cards."),
            ("Seat 0 crosses out ones.", "You cross out ones."),
            ("The script in seat 1 stops with a fault (limit).", "grudge's script stops with an error."),
            ("Warrior 0 dies.", "You die."),
            ("Seat 7 and the loveseat 0 are nobody.", "Seat 7 and the loveseat 0 are nobody."),
            ("The script stops: seat 0 is mine", "Your script stops: seat 0 is mine"),
        ];
        for (stored, shown) in cases {
            assert_eq!(names(&["bot", "grudge"], Some(0)).sentence(stored), shown);
        }
        assert_eq!(
            names(&["bot"], Some(0)).sentence("The player keeps 3 and rerolls: 1."),
            "You keep 3 and reroll: 1."
        );
    }

    #[test]
    fn an_explanation_speaks_to_the_reader() {
        let told = |why| names(&["bot", "plain"], Some(0)).explanation(why);
        assert_eq!(
            told("its last stack fell; it never deployed"),
            "Your last stack fell; you never deployed."
        );
        assert_eq!(told("held 3 cards, and seat 1 held 9"), "Held 3 cards, and plain held 9.");
        assert_eq!(told("points(1) returned 0"), "points(1) returned 0.");
    }

    #[test]
    fn without_names_only_the_viewer_is_renamed() {
        let told =
            ["Seat 1 has 5 at stake", "Seat 1", "Seat 10", "Seat 0 bets"].map(|it| addressed_to(Seat(1), it));
        assert_eq!(
            told.each_ref().map(Option::as_deref),
            [Some("You have 5 at stake"), Some("You"), None, None]
        );
    }

    #[test]
    fn spectators_read_names_and_namesakes_are_numbered() {
        assert_eq!(names(&["ada", "bo"], None).sentence("Seat 0 hits Seat 1."), "ada hits bo.");
        assert_eq!(names(&["plain", "plain", "plain"], Some(1)).by_seat(), ["plain 1", "You", "plain 2"]);
    }
}
