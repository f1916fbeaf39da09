//! Made-up classes whose true marks are known, in every platform's layout: each student gets the true
//! mark or is flagged. `RHAID_CLASSES` raises the number of classes for each platform.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use super::*;

const FIRST_NAMES: [&str; 5] = ["Kim", "José", "Anne-Marie", "Sam", "Wei Ling"];
const LAST_NAMES: [&str; 6] = ["Lee", "García", "O'Neil", "van Dam", "Reed", "Okafor"];
const GROUPS: [&str; 6] = ["Red team", "Team_3", "Owls", "Group 12", "The Kites", "Hawks"];
/// Bodies of `fn step(me)`, with their marks.
const STEPS: [(&str, u64); 3] = [
    ("wait()", 0),
    ("move(\"right\")", 2),
    ("for d in DIRECTIONS { for t in me.look(d) { if t.is_exit { return move(d); } } }", 5),
];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Platform {
    Folders,
    Loose,
    Canvas,
    Moodle,
    Blackboard,
    Brightspace,
    Gradescope,
}

struct Dice(Pcg32);

impl Dice {
    fn below(&mut self, bound: usize) -> usize {
        self.0.next_u32() as usize % bound
    }

    fn one_in(&mut self, odds: usize) -> bool {
        self.below(odds) == 0
    }
}

struct Person {
    first: &'static str,
    last: &'static str,
    /// The number that the platform puts into files' names.
    number: usize,
    username: String,
}

impl Person {
    fn name(&self) -> String {
        format!("{} {}", self.first, self.last)
    }
}

type Files = Vec<(String, Vec<u8>)>;

/// What one student or group did.
struct Submission {
    /// Places among the people. The first of them uploaded it.
    members: Vec<usize>,
    group: Option<(&'static str, usize)>,
    /// Oldest first.
    uploads: Vec<Files>,
    /// The true mark, if there is a script.
    mark: Option<u64>,
    /// Every file of the true work holds this.
    marker: String,
    /// Whether the download leaves it open which work is meant.
    is_unclear: bool,
}

struct Course {
    platform: Platform,
    people: Vec<Person>,
    submissions: Vec<Submission>,
    has_sheet: bool,
}

/// The files of one piece of work, in one of the forms in which students hand it in.
fn work(form: usize, step: &str, marker: &str, id: &str) -> Files {
    let top = format!("// student: {id}\n// {marker}\n");
    let whole = format!("{top}fn step(me) {{ {step} }}\nfn turn(me) {{ step(me) }}\n");
    let script = format!("{top}import \"trail\" as trail;\nfn turn(me) {{ trail::step(me) }}\n");
    let import = format!("// {marker}\nfn step(me) {{ {step} }}\n");
    let file = |name: &str, text: &str| (name.to_owned(), text.as_bytes().to_vec());
    let zip = |files: &[(&str, &str)]| {
        zipped(&files.iter().map(|(name, text)| (*name, text.as_bytes())).collect::<Vec<_>>())
    };
    match form {
        0 => vec![file("bot.rhai", &whole)],
        1 => vec![file("bot.rhai", &script), file("trail.rhai", &format!("{top}{import}"))],
        // The playground's two forms.
        2 => vec![file(&format!("{id}.rhai"), &whole)],
        3 => vec![(format!("{id}.zip"), zip(&[("bot.rhai", &script), ("trail.rhai", &import)]))],
        4 => vec![file("my_bot.txt", &whole)],
        _ => {
            let files = [
                ("w/bot.rhai", IDLE),
                ("w/bot (1).rhai", &whole),
                ("w/.git/old.rhai", SEEKER),
                ("w/a.pdf", ""),
            ];
            vec![("work.zip".to_owned(), zip(&files))]
        }
    }
}

impl Course {
    fn new(platform: Platform, dice: &mut Dice) -> Self {
        let person = |place: usize| Person {
            first: FIRST_NAMES[dice.below(FIRST_NAMES.len())],
            last: LAST_NAMES[dice.below(LAST_NAMES.len())],
            number: 401 + place,
            username: format!("u_{}", (b'a' + place as u8) as char),
        };
        let people: Vec<Person> = (0..12).map(person).collect();
        let has_groups = platform != Platform::Loose && dice.one_in(3);
        let places: Vec<usize> = (0..people.len()).collect();
        let submission = |(number, members): (usize, &[usize])| {
            // A group's number is some other student's, too.
            let group = has_groups.then(|| (GROUPS[number], 401 + (number * 2 + 5) % people.len()));
            Submission::new(platform, members, group, &people[members[0]].username, dice)
        };
        let submissions = places.chunks(if has_groups { 2 } else { 1 }).enumerate().map(submission).collect();
        Self { platform, submissions, has_sheet: !dice.one_in(3), people }
    }

    fn download(&self, dice: &mut Dice) -> Files {
        let mut files: Files = vec![(".DS_Store".into(), vec![0]), ("__MACOSX/._bot.rhai".into(), vec![0])];
        let mut metadata = String::new();
        let mut uses: BTreeMap<String, usize> = BTreeMap::new();
        let mut file_id = 90_000;
        let (is_flat, has_space) = (dice.one_in(2), dice.one_in(2));
        for (place, submission) in self.submissions.iter().enumerate() {
            let person = &self.people[submission.members[0]];
            let (name, number) =
                submission.group.map_or((person.name(), person.number), |(name, id)| (name.into(), id));
            let owner = submission.group.map_or(person.username.as_str(), |(name, _)| name);
            for (attempt, upload) in submission.uploads.iter().enumerate() {
                let blackboard = format!("Lab_1_{owner}_attempt_2026-10-{:02}-10-00-00", 9 + attempt);
                if self.platform == Platform::Blackboard {
                    files.push((format!("{blackboard}.txt"), format!("Name: {name} ({owner})\n").into()));
                }
                for (file, bytes) in upload {
                    let (stem, ending) = file.rsplit_once('.').unwrap();
                    let mut earlier_uses = |key: String| {
                        std::mem::replace(uses.entry(key).or_default(), attempt + place * 9 + 1)
                    };
                    let path = match self.platform {
                        Platform::Folders => format!("{owner}/{file}"),
                        Platform::Loose => match earlier_uses(file.clone()) {
                            0 => file.clone(),
                            copy => format!("{stem}({copy}).{ending}"),
                        },
                        Platform::Canvas => {
                            file_id += 1;
                            let name = submission
                                .group
                                .map_or(format!("{}{}", person.last, person.first), |it| it.0.into());
                            let name = name.to_lowercase().replace([' ', '\'', '-'], "");
                            let again = match earlier_uses(format!("{place}/{file}")) {
                                0 if !dice.one_in(4) => String::new(),
                                _ if is_flat => format!("-{}", attempt + 1),
                                _ => format!("-3f2a9c1e-77b0-4c1d-9e55-{file_id:012}"),
                            };
                            format!("{name}_{}_{file_id}_{stem}{again}.{ending}", person.number)
                        }
                        Platform::Moodle => {
                            let joint = if is_flat { "_" } else { "/" };
                            format!("{}_{number}_assignsubmission_file{joint}{file}", name.replace('_', " "))
                        }
                        Platform::Blackboard => format!("{blackboard}_{file}"),
                        Platform::Brightspace => {
                            let group =
                                submission.group.map_or(String::new(), |(name, _)| format!("{name} - "));
                            let (space, joint) =
                                (if has_space { " " } else { "" }, if is_flat { " - " } else { "/" });
                            let time = ["959 AM", "1001 AM", "1205 PM"][attempt];
                            format!(
                                "{number}-88210 - {group}{}{space}- Oct 5, 2026 {time}{joint}{file}",
                                person.name()
                            )
                        }
                        Platform::Gradescope => format!("submission_{place}/{file}"),
                    };
                    files.push((path, bytes.clone()));
                }
            }
            if !submission.uploads.is_empty() {
                metadata += &format!("submission_{place}:\n  :submitters:\n");
                for member in submission.members.iter().map(|&member| &self.people[member]) {
                    metadata += &format!("  - :name: {}\n    :sid: '{}'\n", member.name(), member.number);
                }
                metadata += "  :results:\n    output: 'Cleared 1 of 2\n\n'\n...\n";
            }
        }
        files.extend(
            (self.platform == Platform::Gradescope)
                .then(|| ("submission_metadata.yml".into(), metadata.into())),
        );
        files
    }

    /// The platform's own list of the class, with an empty column for the mark.
    fn sheet(&self) -> String {
        let header = match self.platform {
            Platform::Moodle => "Identifiant,Nom complet,Statut,Équipe,Note,Note maximale,Modifiable",
            Platform::Canvas => "Student,ID,SIS Login ID,Group,Maze (7)\n    Points Possible,,,,5.00",
            Platform::Brightspace => {
                "Username,Last Name,First Name,Group,Maze Points Grade <Numeric MaxPoints:5>"
            }
            _ => "Last Name,First Name,Username,Student ID,Group,Maze [Total Pts: 5 Score] |7",
        };
        let mut sheet = format!("{header}\n");
        for submission in &self.submissions {
            let group = submission.group.map_or("", |(name, _)| name);
            for Person { first, last, number, username } in
                submission.members.iter().map(|&at| &self.people[at])
            {
                sheet += &match self.platform {
                    Platform::Moodle => {
                        format!("Participant {number},{first} {last},Remis,{group},,\"5,00\",Oui\n")
                    }
                    Platform::Canvas => format!("\"{last}, {first}\",{number},{username},{group},\n"),
                    Platform::Brightspace => format!("#{username},{last},{first},{group},\n"),
                    _ => format!("{last},{first},{username},{number},{group},\n"),
                };
            }
        }
        sheet
    }

    /// Returns how many students got their true mark.
    fn check(&self, dice: &mut Dice, case: &str) -> usize {
        let sandbox = classroom();
        let files = self.download(dice);
        let download = if dice.one_in(2) { "class" } else { "class.zip" };
        sandbox.write(
            "class.zip",
            zipped(&files.iter().map(|(name, bytes)| (&**name, &**bytes)).collect::<Vec<_>>()),
        );
        files.iter().for_each(|(name, bytes)| _ = sandbox.write(&format!("class/{name}"), bytes));
        sandbox.write("sheet.csv", self.sheet());
        let (option, filled, column) = match self.platform {
            _ if !self.has_sheet => ("", None, 0),
            Platform::Moodle => ("--worksheet sheet.csv", Some("out/moodle.csv"), 4),
            Platform::Canvas | Platform::Brightspace => {
                ("--gradebook sheet.csv", Some("out/gradebook.csv"), 4)
            }
            _ => ("--gradebook sheet.csv", Some("out/gradebook.csv"), 5),
        };
        let ran = grade(&sandbox, &format!("{download} {option}")).exits(0);
        let grades = grades(&sandbox);
        let rows = grades["students"].as_array().unwrap();
        let uploaded: Vec<String> = filled
            .into_iter()
            .flat_map(|file| {
                let records = csv::Reader::from_path(sandbox.path(file)).unwrap().into_records();
                records.map(move |record| record.unwrap()[column].to_owned())
            })
            .collect();
        let uploaded = &uploaded[uploaded.len().saturating_sub(self.people.len())..];
        let names: Vec<&String> = files.iter().map(|(name, _)| name).collect();
        let case = format!("{case}\n{names:#?}\n{}\n{}\n{}", self.sheet(), ran.stdout, ran.stderr);
        assert!(!self.has_sheet || rows.len() == self.people.len(), "someone is listed twice: {case}");

        let mut right = 0;
        for (submission, &place) in
            self.submissions.iter().flat_map(|it| it.members.iter().map(move |at| (it, at)))
        {
            let person = &self.people[place];
            let has_id = |row: &&Value, id: &str| {
                row["id"] == id || row["other_ids"].as_array().unwrap().contains(&id.into())
            };
            // Without a sheet, Brightspace's number for a group is no student's, and no gradebook has it.
            let by_number =
                self.platform != Platform::Brightspace || (!self.has_sheet && submission.group.is_none());
            let row = rows.iter().find(|row| {
                has_id(row, &person.username) || (by_number && has_id(row, &person.number.to_string()))
            });
            let case = format!("{} ({}) in {case}", person.username, person.number);
            let Some(row) = row else {
                let may_be_unknown = submission.group.is_some() || submission.mark.is_none();
                assert!(!self.has_sheet && may_be_unknown, "there is no row for {case}");
                continue;
            };
            let mark = (row["status"] == "graded").then(|| row["points"].as_u64().unwrap());
            let is_flagged = !row["attention"].as_array().unwrap().is_empty();
            let is_true_work = mark.is_some() && {
                let folder = sandbox.path("out").join(row["script"].as_str().unwrap()).with_file_name("");
                tree(&folder).values().all(|text| String::from_utf8_lossy(text).contains(&submission.marker))
            };
            // With no id in common, only a name can tie a submission to a row.
            let has_namesake = self.people.iter().filter(|other| other.name() == person.name()).count() > 1;
            let is_unclear =
                submission.is_unclear || (self.platform == Platform::Brightspace && has_namesake);
            if is_true_work && mark == submission.mark {
                right += 1;
            } else {
                assert!(is_flagged, "a wrong mark in silence for {case}");
                assert!(is_unclear || (mark, submission.mark) == (None, None), "no true mark for {case}");
            }
            if let Some(cell) = uploaded.get(place) {
                assert_eq!(
                    *cell,
                    mark.map_or_else(String::new, |mark| mark.to_string()),
                    "the export for {case}"
                );
            }
        }
        right
    }
}

impl Submission {
    fn new(
        platform: Platform,
        members: &[usize],
        group: Option<(&'static str, usize)>,
        id: &str,
        dice: &mut Dice,
    ) -> Self {
        let (form, (step, mark)) = (dice.below(6), STEPS[dice.below(STEPS.len())]);
        let marker = format!("final work of {id}");
        let (mut newest, draft) =
            (work(form, step, &marker, id), work(form, STEPS[dice.below(3)].0, "draft", id));
        let essay = vec![(format!("essay {id}.pdf"), b"%PDF".to_vec())];
        let is_dated = matches!(platform, Platform::Blackboard | Platform::Brightspace);
        let keeps_drafts = is_dated || matches!(platform, Platform::Canvas | Platform::Loose);
        let (uploads, mark, is_unclear) = match dice.below(10) {
            0 => (vec![], None, false),
            1 => (vec![essay], None, false),
            2..=4 if keeps_drafts => (vec![draft, newest], Some(mark), platform == Platform::Loose),
            5 if is_dated && newest.len() == 2 => {
                (vec![draft, newest.split_off(1), newest], Some(mark), false)
            }
            5 | 6 => (vec![newest, essay], Some(mark), false),
            _ => (vec![newest], Some(mark), false),
        };
        Self { members: members.to_vec(), group, uploads, mark, marker, is_unclear }
    }
}

fn check(platform: Platform) {
    let classes = std::env::var("RHAID_CLASSES").map_or(12, |classes| classes.parse().unwrap());
    let right = (0..classes).map(|seed| {
        let mut dice = Dice(Pcg32::new(seed, platform as u64));
        Course::new(platform, &mut dice).check(&mut dice, &format!("{platform:?}, seed {seed}"))
    });
    // Flagging everyone would be safe, and useless.
    let right: usize = right.sum();
    assert!(right as u64 >= classes * 5, "only {right} true marks in {classes} classes of 12");
}

#[test]
fn folders() {
    check(Platform::Folders);
}

#[test]
fn loose_files() {
    check(Platform::Loose);
}

#[test]
fn canvas() {
    check(Platform::Canvas);
}

#[test]
fn moodle() {
    check(Platform::Moodle);
}

#[test]
fn blackboard() {
    check(Platform::Blackboard);
}

#[test]
fn brightspace() {
    check(Platform::Brightspace);
}

#[test]
fn gradescope() {
    check(Platform::Gradescope);
}
