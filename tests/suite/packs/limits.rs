//! A stranger's pack: nothing in it is without bounds, and nothing leads outside it.

use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::{HEADING, expect, pack_with, pack_with_setup, workshop, zip_of};
use crate::common::{Sandbox, WALKER};

const MIB: usize = 1 << 20;

fn map_of(rows: impl IntoIterator<Item = String>) -> String {
    pack_with_setup(&format!("map: |\n  {}", Vec::from_iter(rows).join("\n  ")))
}

/// Loads the pack and plays nothing.
fn load(sandbox: &Sandbox, pack: &str) -> crate::common::Ran {
    sandbox.run(&format!("pack build {pack} --out built.zip"))
}

#[test]
fn each_limit_admits_its_figure_and_refuses_one_more() {
    let levels =
        |count| (0..count).map(|id| format!("- {{id: {id}, setup: {{map: '@>'}}}}\n")).collect::<String>();
    let crowd = |units: usize| {
        let cells = format!("@{}", "d".repeat(units - 1));
        map_of(cells.as_bytes().chunks(200).map(|row| String::from_utf8_lossy(row).into_owned()))
    };
    let level_key = |key: &'static str| move |n| pack_with("", &format!("{key}: {n}"));
    let budget = |key: &'static str| move |n| pack_with(&format!("limits: {{{key}: {n}}}"), "");
    let padded = |bytes: usize| {
        let pack = pack_with("", "");
        format!("{pack}{}\n", "#".repeat(bytes - pack.len() - 1))
    };
    type Case<'a> = (usize, &'a dyn Fn(usize) -> String, &'a str);
    let cases: [Case<'_>; 12] = [
        (4 * MIB, &padded, "4 MiB of YAML"),
        (2000, &|n| format!("{HEADING}levels:\n{}", levels(n)), "at most 2,000 levels"),
        (256, &|n| map_of([format!("@{}", ".".repeat(n - 1))]), "the limit is 256"),
        (
            256,
            &|n| map_of((0..n).map(|row| if row == 0 { "@" } else { "." }.to_owned())),
            "more than 256 rows",
        ),
        (256, &|n| pack_with_setup(&format!("generate: {{style: maze, width: {n}}}")), "to 256"),
        (1000, &crowd, "the limit is 1,000"),
        (10_000, &|n| format!("{}    max_rounds: {n}\n", crowd(500)), "5,000,000 for units × rounds"),
        (100_000, &level_key("max_rounds"), "from 1 to 100,000"),
        (1_000_000, &level_key("matches"), "from 1 to 1,000,000"),
        (100_000_000, &budget("turn_ops"), "from 1 to 100,000,000"),
        (2_000_000_000, &budget("match_ops"), "from 1 to 2,000,000,000"),
        (512, &budget("memory_mb"), "from 1 to 512"),
    ];
    let sandbox = Sandbox::new();
    for (limit, pack, message) in cases {
        load(sandbox.write("pack.yaml", pack(limit)), ".").exits(0);
        load(sandbox.write("pack.yaml", pack(limit + 1)), ".").exits(2).says(message);
    }
}

#[test]
fn yaml_bombs_are_refused_before_they_are_expanded() {
    let laughs = (1..40).map(|n| format!("a{n}: &a{n} [*a{0}, *a{0}, *a{0}]\n", n - 1)).collect::<String>();
    let long = format!("title: &t {}\nauthors: [{}]", "x".repeat(MIB), "*t, ".repeat(16));
    let sandbox = Sandbox::new();
    for (top, message) in [
        (format!("a0: &a0 lol\n{laughs}"), "larger than 16 MiB"),
        (long, "larger than 16 MiB"),
        ("authors: &me [*me]".to_owned(), "names no earlier `&me`"),
        (format!("authors: {}", "[".repeat(MIB)), "nested more than 40 deep"),
        (format!("authors:\n  {}a", "- ".repeat(100_000)), "nested more than 40 deep"),
    ] {
        let ran = load(sandbox.write("pack.yaml", pack_with(&top, "")), ".").exits(2).says(message);
        assert!(ran.stderr.len() < 2000, "{}", ran.stderr);
    }
}

#[test]
fn a_flood_of_mistakes_gets_a_hundred_messages() {
    let names = (0..20_000).map(|n| format!("x{n}, ")).collect::<String>();
    let sandbox = Sandbox::new();
    for key in ["opponents", "extras", "teaches"] {
        sandbox.write("pack.yaml", pack_with("", &format!("{key}: [{names}]")));
        let report = sandbox.run("pack check . --json").exits(1).json();
        assert_eq!(report["errors"].as_array().unwrap().len(), 100, "{key}");
    }
}

#[test]
fn a_zip_past_the_limits_is_refused() {
    let (sandbox, manifest) = (Sandbox::new(), pack_with("", ""));
    let names: Vec<String> = (0..10_000).map(|n| n.to_string()).collect();
    let files =
        |count| names[1..count].iter().map(|name| (name.as_str(), "")).chain([("pack.yaml", &*manifest)]);
    load(sandbox.write("a.zip", zip_of(files(10_000))), "a.zip").exits(0);
    load(sandbox.write("a.zip", zip_of(files(10_000).chain([("more", "")]))), "a.zip")
        .exits(2)
        .says("10,000 files");

    let mut one = ZipWriter::new(Cursor::new(Vec::new()));
    one.start_file("0", SimpleFileOptions::default()).unwrap();
    one.write_all(&vec![0; MIB]).unwrap();
    names[1..65].iter().for_each(|name| one.deep_copy_file("0", name).unwrap());
    let honest = one.finish().unwrap().into_inner();
    let mut lying = honest.clone();
    for place in (0..honest.len()).filter(|&place| honest[place..].starts_with(&(MIB as u32).to_le_bytes())) {
        lying[place + 2] = 1;
    }
    load(sandbox.write("a.zip", honest), "a.zip").exits(2).says("64 MiB");
    let refusal = load(sandbox.write("a.zip", lying), "a.zip").exits(2).stderr;
    assert!(refusal.contains("64 MiB") || refusal.contains("damaged"), "{refusal}");

    std::fs::File::create(sandbox.path("a.zip")).unwrap().set_len(80 << 20).unwrap();
    load(&sandbox, "a.zip").exits(2).says("64 MiB");
}

#[test]
fn a_folder_of_too_many_scripts_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("bot.rhai", format!("{WALKER}//{}", "x".repeat(250 << 10)));
    let levels =
        (0..300).map(|n| format!("- {{id: {n}, solution: {n}/../bot.rhai, setup: {{map: '@>'}}}}\n"));
    sandbox.write("pack.yaml", format!("{HEADING}levels:\n{}", levels.collect::<String>()));
    load(&sandbox, ".").exits(2).says("past the limit of 64 MiB");
}

#[test]
fn no_path_leads_outside() {
    let sandbox = workshop();
    let absolute = sandbox.path("walker.rhai").display().to_string();
    for path in ["../walker.rhai", "a/../../walker.rhai", "..\\walker.rhai", "C:\\walker.rhai", &absolute] {
        for yaml in [
            pack_with(&format!("starter: →'{path}'"), ""),
            pack_with("", &format!("solution: →'{path}'")),
            pack_with("", &format!("opponents: [→'{path}']")).replace("@...>", "@@>"),
            pack_with_setup(&format!("map: '@B>'\nlegend: {{B: {{script: →'{path}'}}}}")),
        ] {
            expect(&sandbox, "errors", &yaml, &["leads outside"]);
        }
    }
}

#[cfg(unix)]
#[test]
fn no_link_or_import_leads_outside() {
    use std::os::unix::fs::symlink;

    let sandbox = Sandbox::new();
    sandbox
        .write("private/bot.rhai", format!("// PRIVATE\n{WALKER}"))
        .write("private/pack.yaml", "PRIVATE: 1");
    sandbox.write("crypt/own.rhai", WALKER).write("crypt/imports.rhai", "import \"../private/bot\" as bot;");
    symlink("../private/bot.rhai", sandbox.path("crypt/file.rhai")).unwrap();
    symlink("../private", sandbox.path("crypt/folder")).unwrap();
    symlink("own.rhai", sandbox.path("crypt/inner.rhai")).unwrap();
    symlink("../private/bot.rhai", sandbox.path("crypt/README.md")).unwrap();
    let with_solution =
        |name: &str| sandbox.write("crypt/pack.yaml", pack_with(&format!("solution: {name}"), ""));
    for name in ["file.rhai", "folder/bot.rhai"] {
        load(with_solution(name), "crypt").exits(2).says("leads outside");
    }
    with_solution("imports.rhai").run("pack check crypt").exits(1).says("leads outside");
    load(&sandbox, "crypt").exits(0).says("It holds:\n  pack.yaml\n  imports.rhai\n");
    with_solution("inner.rhai").run("pack check crypt").exits(0);

    std::fs::remove_file(sandbox.path("crypt/pack.yaml")).unwrap();
    symlink("../private/pack.yaml", sandbox.path("crypt/pack.yaml")).unwrap();
    assert!(!load(&sandbox, "crypt").exits(2).says("leads outside").stderr.contains("PRIVATE"));
}

#[test]
fn no_zip_entry_leads_outside() {
    let (sandbox, manifest) = (Sandbox::new(), pack_with("", ""));
    let absolute = sandbox.path("stray").display().to_string();
    for name in ["../stray", "a/../../stray", "..\\stray", "C:\\stray", &absolute] {
        sandbox.write("a.zip", zip_of([("pack.yaml", &*manifest), (name, "x")]));
        sandbox.run("pack add a.zip").exits(2).says("leads outside the pack");
    }
    let mut zip = ZipWriter::new_append(Cursor::new(zip_of([("pack.yaml", &*manifest)]))).unwrap();
    zip.add_symlink("bot.rhai", "../stray", SimpleFileOptions::default()).unwrap();
    sandbox
        .write("a.zip", zip.finish().unwrap().into_inner())
        .run("pack add a.zip")
        .exits(2)
        .says("is a link");
    assert_eq!(std::fs::read_dir(sandbox.path(".")).unwrap().count(), 1, "something was written");
}

#[test]
fn a_packs_words_can_not_steer_the_terminal() {
    let sandbox = workshop();
    let code = r#""\e[2J\u009b""#;
    let top = format!("title: {code}\nversion: {code}\nstarter: {code}");
    sandbox.write("pack.yaml", pack_with(&top, &format!("teaches: [{code}]")));
    for command in ["check .", "build . --out a.zip", "add .", "list"] {
        let ran =
            sandbox.command(&[]).arg("pack").args(command.split(' ')).env("CLICOLOR_FORCE", "1").output();
        let ran = ran.unwrap();
        let shown = String::from_utf8([ran.stdout, ran.stderr].concat()).unwrap();
        assert!(
            shown.contains("\\u{1b}[2J") && !shown.contains("\x1b[2J") && !shown.contains('\u{9b}'),
            "{shown}"
        );
    }
}
