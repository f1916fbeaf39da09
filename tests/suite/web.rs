//! `rhaid web`. The page's own tests need a browser and Node.js, and are in `web/tests`.

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use serde_json::Value;

use crate::common::{Sandbox, WALKER, repository, shipped};

const PACKS_BEGIN: &str = r#"<script type="application/json" id="packs">"#;
const TITLE: &str = "</script><!-- é";

/// The page's frame, with no engine in it, and a pack that has something to hide.
fn teachers_folder() -> Sandbox {
    let frame = shipped("web/playground/page.html");
    let levels = "[{id: open, setup: {map: \"@.>\"}}, {id: secret, hidden: true, setup: {map: \"@..>\"}}]";
    let pack = format!(
        "{{format: 1, name: crypt, title: \"{TITLE}\", game: dungeon, solution: key.rhai, levels: {levels}}}"
    );
    let sandbox = Sandbox::new();
    sandbox.write("frame.html", frame.replace("{{release}}", env!("CARGO_PKG_VERSION")));
    sandbox.write("crypt/pack.yaml", pack).write("crypt/key.rhai", WALKER);
    sandbox
}

fn packs_in(sandbox: &Sandbox, page: &str) -> Vec<Value> {
    let page = sandbox.read(page);
    let (_, rest) = page.split_once(PACKS_BEGIN).unwrap();
    serde_json::from_str(rest.split_once("</script>").unwrap().0).unwrap()
}

#[test]
fn the_page_holds_the_student_builds_in_order_and_nothing_else() {
    let sandbox = teachers_folder();
    sandbox.run("web --template frame.html --pack crypt --pack duel").exits(0);
    let packs = packs_in(&sandbox, "playground.html");
    assert_eq!(packs.iter().map(|pack| &pack["title"]).collect::<Vec<_>>(), [TITLE, "The Duel"]);

    sandbox.run("pack build crypt --student --out crypt.zip").exits(0);
    let zip = BASE64.decode(packs[0]["zip"].as_str().unwrap()).unwrap();
    assert_eq!(zip, std::fs::read(sandbox.path("crypt.zip")).unwrap());
}

#[test]
fn a_written_page_is_a_template_too_even_for_itself() {
    let sandbox = teachers_folder();
    sandbox.run("web --template frame.html --pack crypt").exits(0);
    sandbox.run("web --template playground.html --pack war").exits(0);
    assert_eq!(packs_in(&sandbox, "playground.html").len(), 1);
    sandbox.run("web --template playground.html").exits(0);
    assert_eq!(sandbox.read("playground.html"), sandbox.read("frame.html"));
}

#[test]
fn a_page_of_another_release_gets_a_warning() {
    let sandbox = teachers_folder();
    assert_eq!(sandbox.run("web --template frame.html").exits(0).stderr, "");
    sandbox.write("old.html", sandbox.read("frame.html").replace(env!("CARGO_PKG_VERSION"), "0.0.1"));
    let warning = sandbox.run("web --template old.html").exits(0).stderr;
    assert!(warning.contains("the page is from rhaid 0.0.1"), "{warning}");
}

#[test]
fn a_refusal_names_the_way_out_and_writes_nothing() {
    let sandbox = teachers_folder();
    let frame = sandbox.read("frame.html");
    sandbox.write("cut.html", &frame[..frame.len() - 20]).write("index.html", "<html>My site</html>");
    for (flags, says) in [
        ("--template cut.html", "is not a whole playground; download playground.html"),
        ("--template index.html", "is not a whole playground"),
        ("--template lost.html", "does not exist; download playground.html"),
        ("--template frame.html --pack crypt --pack crypt", "two of the packs are named `crypt`"),
        ("--template frame.html --pack cript", "there is no pack `cript`"),
        ("--template frame.html --out index.html", "index.html"),
    ] {
        let refusal = sandbox.run(&format!("web {flags}")).exits(2).stderr;
        assert!(refusal.contains(says), "{flags}: {refusal}");
    }
    assert!(!sandbox.path("playground.html").exists());
    assert_eq!(sandbox.read("index.html"), "<html>My site</html>");
}

#[test]
fn with_no_template_it_writes_the_built_page_or_says_how_to_get_one() {
    let sandbox = Sandbox::new();
    match std::fs::read_to_string(repository("web/dist/playground.html")) {
        Ok(built) => {
            sandbox.run("web").exits(0);
            assert!(sandbox.read("playground.html") == built);
        }
        Err(_) => assert!(sandbox.run("web").exits(2).stderr.contains("run `web/build`")),
    }
}
