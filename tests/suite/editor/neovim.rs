//! A session in a real editor.

use std::process::{Command, Stdio};

use crate::common::{RHAID, Sandbox, repository, skip};

#[test]
fn neovim_completes_mends_renames_formats_and_gets_the_verdict() {
    let sandbox = Sandbox::corridor();
    sandbox.write("util.rhai", "fn ahead() { \"right\" }\n");
    sandbox.write(
        "a.rhai",
        "import \"util\" as util;\nfn turn(me){\nprint(\"😀日本\");mvoe(util::ahead())\n}\n",
    );
    let mut neovim = Command::new("nvim");
    neovim.args(["--headless", "--clean", "-n", "a.rhai", "-c", "lua dofile(vim.env.SESSION)"]);
    neovim.env("SESSION", repository("tests/suite/editor/neovim.lua")).env("RHAID", RHAID);
    for variable in ["RHAID_HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME"] {
        neovim.env(variable, sandbox.path(".home"));
    }
    let Ok(output) = neovim.current_dir(sandbox.path("")).stdin(Stdio::null()).output() else {
        return skip("Neovim is not installed");
    };
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let expected =
        "import \"util\" as util;\nfn turn(me) {\n    print(\"😀日本\"); move(util::onward())\n}\n";
    assert_eq!(sandbox.read("a.rhai"), expected);
    assert_eq!(sandbox.read("util.rhai"), "fn onward() { \"right\" }\n");
}
