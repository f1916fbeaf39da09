//! `rhaid fmt`.

use crate::common::Sandbox;

const MESSY: &str = "// é\nfn turn(me){\nwait( )\n}";
const TIDY: &str = "// é\nfn turn(me) {\n    wait( )\n}\n";

#[test]
fn check_only_tells_and_formatting_settles_it() {
    let sandbox = Sandbox::new();
    sandbox.write("a.rhai", MESSY).write("b.rhai", TIDY);
    assert_eq!(sandbox.run("fmt --check a.rhai b.rhai").exits(1).stdout, "a.rhai is not formatted\n");
    assert_eq!(sandbox.read("a.rhai"), MESSY);
    sandbox.run("fmt a.rhai b.rhai").exits(0);
    assert_eq!(sandbox.read("a.rhai"), TIDY);
    sandbox.run("fmt --check a.rhai b.rhai").exits(0).says("2 files already formatted");
}

#[test]
fn a_file_keeps_its_encoding_and_line_ends() {
    fn marked(text: &str) -> String {
        format!("\u{feff}{}", text.replace('\n', "\r\n"))
    }
    let forms: [fn(&str) -> Vec<u8>; 5] = [
        |text| marked(text).into_bytes(),
        |text| text.replace('\n', "\r").into_bytes(),
        |text| text.chars().map(|character| character as u8).collect(),
        |text| marked(text).encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| marked(text).encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    let sandbox = Sandbox::new();
    for saved in forms {
        sandbox.write("a.rhai", saved(MESSY)).run("fmt a.rhai").exits(0);
        assert_eq!(std::fs::read(sandbox.path("a.rhai")).unwrap(), saved(TIDY));
    }
}

#[test]
fn what_cannot_be_formatted_is_left_alone_and_the_rest_is_done() {
    let sandbox = Sandbox::corridor();
    let broken = "fn turn(me){\nmove(\n}";
    sandbox.write("broken.rhai", broken).write("a.rhai", MESSY);
    let ran = sandbox.run("fmt broken.rhai absent.rhai pack.yaml a.rhai").exits(2);
    ran.says("broken.rhai: there is a syntax error on or before line 3")
        .says("absent.rhai does not exist")
        .says("pack.yaml is not a script");
    assert_eq!([sandbox.read("broken.rhai"), sandbox.read("a.rhai")], [broken, TIDY]);
}

#[test]
#[cfg(unix)]
fn links_and_permissions_stay() {
    use std::os::unix::fs::PermissionsExt;
    let sandbox = Sandbox::new();
    let set_mode =
        |mode| std::fs::set_permissions(sandbox.path("a.rhai"), PermissionsExt::from_mode(mode)).unwrap();
    std::os::unix::fs::symlink("a.rhai", sandbox.write("a.rhai", MESSY).path("link.rhai")).unwrap();
    set_mode(0o444);
    sandbox.run("fmt link.rhai").exits(2).says("read-only");
    set_mode(0o700);
    sandbox.run("fmt link.rhai").exits(0);
    assert!(sandbox.path("link.rhai").is_symlink() && sandbox.read("a.rhai") == TIDY);
    assert_eq!(sandbox.path("a.rhai").metadata().unwrap().permissions().mode() & 0o777, 0o700);
}
