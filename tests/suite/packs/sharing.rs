//! `pack build`, `add`, `list` and `remove`.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::process::Command;

use sha2::{Digest, Sha256};

use super::{HEADING, IDLER, pack_with, zip_of};
use crate::common::{Ran, Sandbox, WALKER};

/// All that students must not see says `secret`, in its name and in its text.
const COURSE: &str = "version: 1.10  # secret comment
starter: starter.rhai
solution: secret/all.rhai
arena: secret-exam
# secret remark
levels:
  - id: secret-exam
    hidden: true
    brief: A secret brief.
    hints: &shared [Walk.]
    opponents: [secret/rival.rhai]
    setup: {map: \"@.>\\n@#B\", legend: {B: {name: secret, script: secret/boss.rhai}}}
  - id: 1
    brief: 'Room #1: walk.'
    hints: *shared
    title: >-
      Two
        lines
    solution: secret/first.rhai
    opponents: [bots/rival.rhai]
    setup:
      map: |  # secret route
        #####
        #@.>#
        #@###
";

/// In the folder `crypt`, with `walker.rhai` beside it.
fn course() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("walker.rhai", WALKER).write("crypt/pack.yaml", format!("{HEADING}{COURSE}"));
    for (name, script) in [
        ("starter", IDLER),
        ("bots/rival", "import \"tools\" as tools; fn turn(me) { tools::rest() }"),
        ("bots/tools", "fn rest() { wait() }"),
        ("secret/all", "import \"way\" as way; fn turn(me) { move(way::secret()) }"),
        ("secret/way", "fn secret() { \"right\" }"),
        ("secret/first", WALKER),
        ("secret/rival", IDLER),
        ("secret/boss", IDLER),
        ("secret-draft", WALKER),
    ] {
        sandbox.write(&format!("crypt/{name}.rhai"), script);
    }
    sandbox.write("crypt/LICENSE", "Free to share.");
    sandbox
}

fn bytes(sandbox: &Sandbox, name: &str) -> Vec<u8> {
    std::fs::read(sandbox.path(name)).unwrap()
}

fn file_url(sandbox: &Sandbox, name: &str) -> String {
    format!("file:///{}", sandbox.path(name).to_str().unwrap().replace('\\', "/").trim_start_matches('/'))
}

fn unzipped(sandbox: &Sandbox, name: &str) -> BTreeMap<String, String> {
    let mut zip = zip::ZipArchive::new(std::io::Cursor::new(bytes(sandbox, name))).unwrap();
    let indices = 0..zip.len();
    let read = |index| {
        let mut entry = zip.by_index(index).unwrap();
        let mut text = String::new();
        entry.read_to_string(&mut text).unwrap();
        (String::from_utf8(entry.name_raw().to_vec()).unwrap(), text)
    };
    indices.map(read).collect()
}

/// Builds the course as `crypt.zip`, and gives what `pack add` must say of it.
fn built(sandbox: &Sandbox) -> String {
    sandbox.run("pack build crypt --out crypt.zip").exits(0);
    let sum: String =
        Sha256::digest(bytes(sandbox, "crypt.zip")).iter().map(|byte| format!("{byte:02x}")).collect();
    format!("Installed crypt 1.10 (dungeon, 2 levels)\nsha256 {sum}\n")
}

/// With no proxy between it and the loopback server.
fn add(sandbox: &Sandbox, source: &str) -> Ran {
    let mut command = sandbox.command(&["pack", "add", source]);
    command.env("GIT_CONFIG_GLOBAL", sandbox.path("gitconfig"));
    Ran::of(command.env("NO_PROXY", "*").env("no_proxy", "*"))
}

#[track_caller]
fn installs(sandbox: &Sandbox, source: &str, announcement: &str) {
    add(sandbox, source).exits(0).says(announcement);
    assert!(bytes(sandbox, ".home/packs/crypt.zip") == bytes(sandbox, "crypt.zip"));
    sandbox.run("pack remove crypt").exits(0);
}

fn git(sandbox: &Sandbox, arguments: &str) {
    let mut git = Command::new("git");
    git.args(["-c", "user.name=test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"]);
    let output = git.args(arguments.split(' ')).current_dir(sandbox.path("crypt")).output().unwrap();
    assert!(output.status.success(), "{output:?}");
}

#[test]
fn a_build_is_the_same_wherever_and_whenever_it_is_made() {
    let (first, second) = (course(), course());
    let starter = std::fs::File::options().write(true).open(second.path("crypt/starter.rhai")).unwrap();
    starter.set_modified(std::time::UNIX_EPOCH).unwrap();
    second.write("crypt/.DS_Store", "clutter");
    assert_eq!(built(&first), built(&second));
    first.run("pack build crypt.zip --out again.zip").exits(0);
    assert!(bytes(&first, "again.zip") == bytes(&first, "crypt.zip"));
    first.run("pack check crypt.zip").exits(0).says("0 errors, 0 warnings");
    assert!(!unzipped(&first, "crypt.zip").contains_key("secret-draft.rhai"));

    first.run("pack build crypt --out crypt/pack.yaml").exits(2).says("part of the pack itself");
    first.run("pack build crypt --out walker.rhai").exits(2).says("is a script");
    assert_eq!(first.read("walker.rhai"), WALKER);
}

#[test]
fn a_student_build_holds_no_secret_and_marks_as_the_whole_does() {
    let sandbox = course();
    let ran = sandbox.run("pack build crypt --out handout.zip --student").exits(0);
    assert!(
        ran.stdout
            .ends_with("  pack.yaml\n  LICENSE\n  bots/rival.rhai\n  bots/tools.rhai\n  starter.rhai\n")
    );
    let files = unzipped(&sandbox, "handout.zip");
    assert_eq!(files.len(), 5);
    assert!(!format!("{files:?}").contains("secret"), "{files:?}");
    for kept in
        ["version: 1.10\n", "'Room #1: walk.'", "- Walk.\n", "    Two\n      lines\n", "      #@.>#\n"]
    {
        assert!(files["pack.yaml"].contains(kept), "no {kept:?} in {}", files["pack.yaml"]);
    }
    let report =
        |pack| sandbox.run(&format!("run walker.rhai --pack {pack} --level 1 --json")).exits(0).json();
    assert_eq!(report("handout.zip"), report("crypt"));
    sandbox.run("new --pack handout.zip").exits(0);
    sandbox.run("run warrior.rhai").exits(1);
}

#[test]
fn a_student_build_says_when_it_can_not_keep_a_secret() {
    let sandbox = course();
    sandbox.write("crypt/pack.yaml", format!("{HEADING}{}", COURSE.replace("bots/rival", "./secret/all")));
    let student = "pack build crypt --out handout.zip --student";
    sandbox.run(student).exits(0).says("the solution secret/all.rhai is in the zip");
    sandbox.write("crypt/pack.yaml", pack_with("", "hidden: true"));
    sandbox.run(student).exits(2).says("every level is hidden");
}

#[test]
fn an_installed_pack_is_listed_played_replaced_and_removed() {
    let sandbox = course();
    sandbox.run("pack add crypt").exits(0).says(&built(&sandbox));
    std::fs::rename(sandbox.path("crypt"), sandbox.path("draft")).unwrap();
    sandbox.run("run walker.rhai --pack crypt").exits(0);
    let listed = || {
        let listing = sandbox.run("pack list").exits(0).stdout;
        let row = listing.lines().find(|line| line.starts_with("crypt"));
        row.map(|row| row.split_whitespace().collect::<Vec<_>>().join(" "))
    };

    sandbox.write("draft/pack.yaml", pack_with("version: 2", "matches: 0"));
    sandbox.run("pack add draft --replace").exits(2);
    sandbox.write("draft/pack.yaml", pack_with("version: 2", ""));
    sandbox.run("pack add draft").exits(2).says("add --replace");
    assert_eq!(listed().unwrap(), "crypt 1.10 dungeon 2 installed");
    sandbox.run("pack add draft --replace").exits(0).says("Replaced crypt 2");
    assert_eq!(listed().unwrap(), "crypt 2 dungeon 1 installed");
    assert_eq!(std::fs::read_dir(sandbox.path(".home/packs")).unwrap().count(), 1);

    sandbox.write(".home/packs/crypt.zip", "torn");
    assert!(listed().unwrap().contains("does not load"));
    sandbox.run("pack remove cript").exits(2).says("did you mean `crypt`?");
    sandbox.run("pack remove ../../crypt").exits(2);
    assert!(sandbox.path("crypt.zip").exists());
    sandbox.run("pack remove crypt").exits(0);
    assert_eq!(listed(), None);
}

#[test]
fn a_pack_that_shadows_a_built_in_one_says_so() {
    let sandbox = course();
    sandbox.write("mine.yaml", pack_with("", "").replace("crypt", "yatzy"));
    let game = || sandbox.run("run walker.rhai --pack yatzy --json").json()["pack"]["game"].take();
    sandbox.run("pack add mine.yaml").exits(0).says("shadows the built-in pack `yatzy`");
    sandbox.run("pack list").says("built in, shadowed");
    assert_eq!(game(), "dungeon");
    sandbox.run("pack remove yatzy").exits(0);
    assert_eq!(game(), "yatzy");
    sandbox.run("pack remove yatzy").exits(2).says("is built in");
}

#[test]
fn a_zip_made_by_other_means_installs_or_says_why_not() {
    let sandbox = course();
    let announcement = built(&sandbox);
    installs(&sandbox, "crypt.zip", &announcement);
    for name in ["crypt.zip", "crypt"] {
        installs(&sandbox, &file_url(&sandbox, name), &announcement);
    }
    let mut files = unzipped(&sandbox, "crypt.zip");
    files.insert("notes.txt".into(), "unused".into());
    for (folder, separator) in [("crypt-main/", "/"), ("crypt\\", "\\")] {
        let names: Vec<String> =
            files.keys().map(|name| format!("{folder}{}", name.replace('/', separator))).collect();
        let entries = names.iter().zip(files.values()).map(|(name, text)| (name.as_str(), text.as_str()));
        sandbox.write("other.zip", zip_of(entries.chain([("__MACOSX/pack.yaml", "\0")])));
        installs(&sandbox, "other.zip", &announcement);
    }
    for (zip, why) in [
        (bytes(&sandbox, "crypt.zip")[..300].to_vec(), "the zip is damaged"),
        (zip_of([("notes.txt", "")]), "the zip has no pack.yaml"),
        (zip_of([("a/pack.yaml", ""), ("b/pack.yaml", "")]), "several packs"),
    ] {
        sandbox.write("other.zip", zip).run("pack add other.zip").exits(2).says(why);
    }
    sandbox.run("pack add absent").exits(2).says("absent does not exist");
}

/// Starts a web server on loopback that offers `zip` in several ways, and gives its address.
fn serve(zip: Vec<u8>) -> String {
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    let site = format!("http://{}", server.local_addr().unwrap());
    std::thread::spawn(move || {
        for mut stream in server.incoming().flatten() {
            let lines = BufReader::new(&stream).lines().map_while(Result::ok);
            let request: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
            let has_cookie = request.iter().any(|line| line.eq_ignore_ascii_case("cookie: guest=7"));
            let nothing = Box::new(std::io::empty());
            let (status, mut body): (&str, Box<dyn Read>) = match request[0].split(' ').nth(1).unwrap() {
                "/crypt.zip" | "/download?id=7" => ("200 OK", Box::new(&zip[..])),
                "/latest.zip" | "/ada/public/raw/main/crypt.zip" => {
                    ("302 Found\r\nLocation: /crypt.zip", nothing)
                }
                "/shared/link" => {
                    ("302 Found\r\nSet-Cookie: guest=7; Path=/\r\nLocation: for-guests", nothing)
                }
                "/shared/for-guests" if has_cookie => ("200 OK", Box::new(&zip[..])),
                "/shared/for-guests" => ("403 Forbidden", nothing),
                "/circle.zip" => ("302 Found\r\nLocation: circle.zip", nothing),
                "/cut.zip" => ("200 OK\r\nContent-Length: 99999", Box::new(&zip[..])),
                "/login.zip"
                | "/preview"
                | "/ada/public/blob/main/crypt.zip"
                | "/ada/packs/tree/main/week%201" => ("200 OK", Box::new(&b"<html>Sign in</html>"[..])),
                "/endless.zip" => ("200 OK", Box::new(std::io::repeat(0))),
                _ => ("404 Not Found", nothing),
            };
            write!(stream, "HTTP/1.1 {status}\r\nConnection: close\r\n\r\n").unwrap();
            let _hung_up = std::io::copy(&mut body, &mut stream);
        }
    });
    site
}

#[test]
fn a_pack_installs_from_a_url() {
    let sandbox = course();
    let (announcement, zip) = (built(&sandbox), bytes(&sandbox, "crypt.zip"));
    let site = serve(zip);
    for path in ["crypt.zip", "latest.zip", "download?id=7", "shared/link", "ada/public/blob/main/crypt.zip"]
    {
        installs(&sandbox, &format!("{site}/{path}"), &announcement);
    }
    for (path, why) in [
        ("gone.zip", "404"),
        ("gone", "404"),
        ("cut.zip", "can't download"),
        ("login.zip", "is not a zip"),
        ("preview", "download button"),
        ("shared/for-guests", "download the pack in a browser"),
        ("circle.zip", "too many redirects"),
        ("endless.zip", "64 MiB"),
    ] {
        add(&sandbox, &format!("{site}/{path}")).exits(2).says(why);
    }
    assert_eq!(std::fs::read_dir(sandbox.path(".home/packs")).unwrap().count(), 0);
}

#[test]
fn a_pack_installs_from_git() {
    let sandbox = course();
    let announcement = built(&sandbox);
    let url = file_url(&sandbox, "crypt");
    let commit = || ["add --all", "commit --message=change"].map(|command| git(&sandbox, command));
    git(&sandbox, "init");
    commit();
    git(&sandbox, "clone --bare . ../crypt.git");
    sandbox.write("crypt/pack.yaml", pack_with("starter: link.rhai", ""));
    installs(&sandbox, &url, &announcement);
    installs(&sandbox, "crypt.git", &announcement);
    add(&sandbox, &format!("{url}-gone")).exits(2).says("can't clone");

    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(sandbox.path("walker.rhai"), sandbox.path("crypt/link.rhai")).unwrap();
        commit();
        add(&sandbox, &url).exits(2).says("leads outside");
    }
    git(&sandbox, "rm --force pack.yaml");
    commit();
    add(&sandbox, &url).exits(2).says("the repository has no pack.yaml");
    (0..65).for_each(|n| _ = sandbox.write(&format!("crypt/{n}.bin"), vec![0; 1 << 20]));
    commit();
    add(&sandbox, &url).exits(2).says("64 MiB");
}

#[test]
fn a_pack_installs_from_its_page_in_a_repository() {
    let sandbox = course();
    let announcement = built(&sandbox);
    let site = serve(Vec::new());
    // The pack moves into a folder of the repository, and git is told where the site keeps that.
    std::fs::rename(sandbox.path("crypt"), sandbox.path("week 1")).unwrap();
    sandbox.write("crypt/private.zip", bytes(&sandbox, "crypt.zip"));
    std::fs::rename(sandbox.path("week 1"), sandbox.path("crypt/week 1")).unwrap();
    let folder = file_url(&sandbox, "crypt");
    sandbox.write("gitconfig", format!("[url \"{folder}\"]\ninsteadOf = {site}/ada/packs\n"));
    for command in ["init --initial-branch=main", "add --all", "commit --message=first", "branch term/two"] {
        git(&sandbox, command);
    }
    let commit = sandbox.read("crypt/.git/refs/heads/main");
    for page in [
        "tree/main/week%201",
        "tree/term/two/week%201/?tab=readme",
        &format!("blob/{}/week%201/pack.yaml#L3", commit.trim()),
        "blob/main/private.zip",
        "-/tree/main/week%201?ref_type=heads",
    ] {
        installs(&sandbox, &format!("{site}/ada/packs/{page}"), &announcement);
    }
    for (page, why) in [
        ("tree/main", "has no pack.yaml at its top; give the address of the pack's own folder"),
        ("tree/main/week%202", "has no pack.yaml in week 2"),
        ("tree/main/%2E%2E/crypt", "has no pack.yaml in ../crypt"),
        ("tree/gone/week%201", "can't clone"),
    ] {
        add(&sandbox, &format!("{site}/ada/packs/{page}")).exits(2).says(why);
    }
}
