//! The bundle for Gradescope, unpacked and run as Gradescope runs it.
#![cfg(target_os = "linux")]

use std::process::Command;

use super::*;

#[test]
fn the_bundle_grades_a_submission() {
    let sandbox = classroom();
    let arguments = [
        "autograder",
        "gradescope",
        "--pack",
        "maze",
        "--out",
        "a.zip",
        "--scale",
        "10",
        "--entry",
        "it's $x",
    ];
    sandbox.run_args(&arguments).exits(0).says("--hidden-seed");
    std::fs::remove_dir_all(sandbox.path("maze")).unwrap();
    let bundle = std::fs::File::open(sandbox.path("a.zip")).unwrap();
    zip::ZipArchive::new(bundle).unwrap().extract(sandbox.path("box/source")).unwrap();
    let run = |script: &str| {
        let output = Command::new("sh").arg(sandbox.path(script)).output().unwrap();
        assert!(output.status.success(), "{output:?}");
    };
    run("box/source/setup.sh");

    sandbox.write("box/submission/essay.pdf", "");
    run("box/source/run_autograder");
    let results = json(&sandbox, "box/results/results.json");
    assert_eq!(results["score"], 0);
    assert!(results["output"].as_str().unwrap().contains("no .rhai script was handed in"));

    sandbox.write("box/submission/it's $x.rhai", RIGHT).write("box/submission/bot.rhai", IDLE);
    sandbox.write("box/run_autograder", sandbox.read("box/source/run_autograder"));
    run("box/run_autograder");
    let results = json(&sandbox, "box/results/results.json");
    assert_eq!((&results["score"], &results["output_format"]), (&4.into(), &"text".into()));
    assert_eq!(
        rows(&results["tests"], &["name", "score", "max_score", "status", "visibility", "output_format"]),
        ["hall|2|2|passed|visible|text", "vault|0|3|failed|after_published|text"]
    );
    assert!(results["output"].as_str().unwrap().contains("Hidden levels are worth 3 more"));
    assert_eq!(results["leaderboard"][0]["value"], 2);
}

#[test]
fn a_binary_for_another_system_is_refused() {
    let sandbox = classroom();
    sandbox.write("rhaid.exe", "MZ").write("arm", b"\x7fELF");
    let bundle = |rest: &str| sandbox.run(&format!("autograder gradescope --pack maze {rest}"));
    bundle("--out a.zip --binary rhaid.exe").exits(2).says("is not a Linux program");
    bundle("--out maze/pack.yaml --binary arm").exits(2).says("goes into the bundle");
    bundle("--out a.zip --binary arm").exits(0).says("is not for x86-64");
}
