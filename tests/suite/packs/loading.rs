//! Packs as people type them: each loads like a clean one, or the message names the cause and the place.

use super::{HEADING, expect, pack_with, pack_with_setup, workshop};

fn refused(cases: &[(String, &str)]) {
    let sandbox = workshop();
    for (yaml, message) in cases {
        expect(&sandbox, "errors", yaml, &[message]);
    }
}

#[test]
fn a_misspelling_gets_its_place_and_the_nearest_spelling() {
    refused(&[
        (pack_with("→titel: Crypt", ""), "unknown key `titel`; did you mean `title`?"),
        (pack_with("", "→hint: [Walk.]"), "did you mean `hints`?"),
        (pack_with("", "goal: {→winrate: 1}"), "did you mean `win_rate`?"),
        (pack_with("limits:\n  →turnops: 5", ""), "did you mean `turn_ops`?"),
        (pack_with("extras: [shoot, →lissen]", ""), "did you mean \"listen\"?"),
        (pack_with("arena: →hal", ""), "did you mean `hall`?"),
        (pack_with_setup("→mpa: '@>'"), "did you mean `map`?"),
        (pack_with_setup("map: '@>'\nwin: →claer"), "did you mean `clear`?"),
        (pack_with_setup("map: '@B>'\nlegend: {B: {name: Gé, →helth: 3}}"), "did you mean `health`?"),
        (pack_with("", "").replace("setup", "→setpu"), "did you mean `setup`?"),
        (pack_with("", "").replace("levels", "→level"), "did you mean `levels`?"),
        (pack_with("", "").replace("- id", "- →ID"), "did you mean `id`?"),
        (format!("{HEADING}levels:\n  - →idd: a\n"), "did you mean `id`?"),
        (pack_with("", "").replace("format", "→fromat"), "did you mean `format`?"),
        (pack_with("", "").replace("game", "→Game"), "did you mean `game`?"),
        (pack_with("", "").replace("dungeon", "→dungoen"), "did you mean \"dungeon\"?"),
    ]);
}

#[test]
fn a_wrong_value_says_what_is_wanted() {
    refused(&[
        (pack_with("", "matches: →0"), "from 1 to 1,000,000"),
        (pack_with("", "matches: →-3"), "expected a whole number"),
        (pack_with("", "max_rounds: →1,000"), "no quotes, units or separators"),
        (pack_with("", "points: →-1"), "from 0 to 1,000,000"),
        (pack_with("", "points: →.nan"), "from 0 to 1,000,000"),
        (pack_with("", "goal: {win_rate: →80}"), "a share from 0 to 1"),
        (pack_with("", "goal: {win_rate: →80%}"), "0.8 for 80%"),
        (pack_with("", "par: {mean_rounds: →0}"), "a number above 0"),
        (pack_with("", "par: →12"), "expected keys such as"),
        (pack_with("", "hidden: →yes"), "expected `true` or `false`"),
        (pack_with("", "hints: →Walk."), "write it in brackets"),
        (pack_with("", "hints:\n  - →Note: walk."), "needs quotes"),
        (pack_with("", "→opponents: [idler.rhai]"), "room for 0 opponents"),
        (pack_with("", "").replace("crypt", "→my crypt"), "letters, digits, - and _"),
        (pack_with("", "").replace("id: hall", "→title: Hall"), "the key `id` is missing"),
        (format!("{HEADING}→levels: []"), "the pack has no levels"),
        (format!("{HEADING}levels:\n  - →id: bare\n"), "a dungeon level needs a map"),
        (format!("→{}", pack_with("", "").replace("game: dungeon", "")), "the pack has no `game`"),
        ("→just some notes".to_owned(), "the pack has no `format`"),
        ("→".to_owned(), "the file is empty"),
    ]);
}

#[test]
fn nothing_is_given_twice() {
    refused(&[
        (pack_with("→name: other", ""), "duplicate key `name`, first given on line 2"),
        (pack_with_setup("map: '@B>'\nlegend: {B: {}, →'B': {}}"), "duplicate key `B`"),
        (pack_with("", "") + "  - {id: →hall, setup: {map: '@>'}}\n", "duplicate level id `hall`"),
        (pack_with("title: &a A\ndescription: →&a B", ""), "duplicate anchor `&a`"),
        (pack_with("", "") + "→---\nformat: 1\n", "a second YAML document"),
    ]);
}

#[test]
fn a_newer_pack_asks_for_a_newer_rhaid_whatever_else_it_holds() {
    refused(&[
        ("format: →2\ngame: chess\nworlds: []".to_owned(), "install a newer rhaid"),
        (pack_with("requires: →99.1\nweather: fog", ""), "needs rhaid 99.1.0"),
        (pack_with("requires: →latest", ""), "not a version"),
    ]);
}

#[test]
fn a_slip_in_the_yaml_is_named() {
    refused(&[
        (format!("{HEADING}levels:\n→\t- id: a\n"), "indented with a tab"),
        (pack_with("", "hints:\n  - 'there'→s a wall'"), "this apostrophe ends the text"),
        (pack_with("", "par: {→mean_rounds:4}"), "write `mean_rounds: 4`"),
        (pack_with_setup("map: |\n  #####\n  #@→\t>#"), "row 2, column 3 of the map is a tab"),
        (pack_with_setup("map: |\n  #####\n  #@→X>#"), "unknown symbol `X` at row 2, column 3"),
        (pack_with_setup("map: |\n  @→…>"), "type three dots"),
        (pack_with_setup("map: →@...>"), "unquoted `@`"),
        (pack_with_setup("map:\n  →@...>"), "unquoted `@`"),
        (pack_with_setup("map: →#@..>#"), "unquoted `#` row"),
        (pack_with_setup("map:\n  →######\n  #@..>#"), "unquoted `#` row"),
        (pack_with_setup("map: |\n    @.>\n  →#####"), "unquoted `#` row"),
        (pack_with_setup("→map: >\n  .@.\n  ..>"), "joins these rows"),
        (pack_with_setup("generate: {style: maze, place: {→! : 1}}"), "unquoted `!`"),
        (pack_with("title: Ünder→: the hill", ""), "put the text in quotes"),
        (pack_with("title: →*Bold*", ""), "put it in quotes"),
        (format!("→```yaml\n{}```\n", pack_with("", "")), "a Markdown fence"),
        (pack_with("", "").replace("format: ", "format:→\u{a0}"), "a non-breaking space"),
        (pack_with("title:→\u{a0}Crypt", ""), "a non-breaking space"),
        (format!("→// My pack\n{}", pack_with("", "")), "use `#`"),
        (pack_with("", "brief: →'Walk."), "never closed"),
        (pack_with("", "brief: →\"Walk.\\").trim_end().to_owned(), "never closed"),
        (pack_with_setup("map: '@!>'\nwarrior: {items: [→!, /]}"), "unquoted `!`"),
        (pack_with("title: a→\u{1b}[2J", ""), "invisible character"),
        (pack_with("limits: &low {turn_ops: 9}", "limits: {→<<: *low}"), "no merge key"),
    ]);
}

#[test]
fn every_command_shows_a_problem_in_its_line_and_refuses_the_pack() {
    let sandbox = workshop();
    sandbox.write("crypt/pack.yaml", pack_with("", "hint: [Walk.]"));
    for command in
        ["run walker.rhai --pack crypt", "new --pack crypt", "pack add crypt", "pack build crypt --out a"]
    {
        let ran = sandbox.run(command).exits(2).says("crypt/pack.yaml:8:5").says("8 |     hint: [Walk.]");
        assert_eq!(ran.stdout, "");
    }
    sandbox.run("pack check crypt").exits(1).says("crypt fails its check: 1 error");
    sandbox.run("pack check dungoen").exits(2).says("did you mean `dungeon`?");
    sandbox.run("pack check .").exits(2).says("has no pack.yaml");
}

#[test]
fn a_pack_loads_the_same_however_it_was_saved() {
    let clean = "format: 1\nname: crypt\ngame: dungeon\nversion: 1.10\nlevels:\n  - id: 1\n    title: Café\n    \
        setup:\n      map: |\n        #####\n        #@.>#\n        #####\n  - id: 02.50\n    setup:\n      map: \"@é>\"\n      \
        legend: {é: {unit: captive}}\n    max_rounds: 3\n";
    let utf16 = |bytes: fn(u16) -> [u8; 2]| -> Vec<u8> {
        format!("\u{feff}{}", clean.replace('\n', "\r\n")).encode_utf16().flat_map(bytes).collect()
    };
    let json = r######"{"format": 1, "name": "crypt", "game": "dungeon", "version": "1.10", "levels": [
        {"id": 1, "title": "\ud83d\udc1d \\ud83d\/", "setup": {"map": "#####\n#@.>#\n#####"}},
        {"id":"02.50","max_rounds":3,"par":null,"setup":{"map":"@\u00e9>","legend":{"é":{"unit":"captive"}}}}]}"######;
    let saved: [(&str, Vec<u8>); 12] = [
        ("BOM", format!("\u{feff}{clean}").into()),
        ("CRLF", clean.replace('\n', "\r\n").into()),
        ("CR", clean.replace('\n', "\r").into()),
        ("UTF-16LE", utf16(u16::to_le_bytes)),
        ("UTF-16BE", utf16(u16::to_be_bytes)),
        ("Windows-1252", clean.chars().map(|character| character as u8).collect()),
        ("trailing spaces", clean.replace('\n', "  \n").into()),
        ("trailing tabs", clean.replace('\n', "\t\n").into()),
        ("no last line end", clean.trim_end().into()),
        ("markers and comments", format!("# Crypt\n---\n{clean}    hints:\n    #hints: [a]\n...\n\n").into()),
        ("indented", format!("  {}", clean.replace('\n', "\n  ")).into()),
        ("JSON with tabs", json.replace("        ", "\t").into()),
    ];
    let sandbox = workshop();
    let report = |bytes: &[u8]| sandbox.write("pack.yaml", bytes).run("run walker.rhai --pack . --json");
    let expected = report(clean.as_bytes()).json();
    assert_eq!(expected["pack"]["version"], "1.10");
    let levels = &expected["scripts"][0]["levels"];
    assert_eq!([&levels[0]["id"], &levels[1]["id"]], ["1", "02.50"]);
    for (how, bytes) in saved {
        assert_eq!(report(&bytes).json(), expected, "{how}");
    }
    let ending_in_a_map = pack_with_setup("map: |\n  @.>");
    report(ending_in_a_map.trim_end().as_bytes()).exits(0);
}
