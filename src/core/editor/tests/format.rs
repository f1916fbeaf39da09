use super::*;

#[test]
fn spacing_and_indentation_are_set_and_line_breaks_kept() {
    let messy = "\
const  A=#{a:1,\"b\" :[ 1,-2 ]} ;   // Aligned.
fn turn( me ){// Here.


let n=-me . health+A[ \"a\" ]*2;
\tlet f=|a,b|a-b;let g=||!true;
for i in 0 .. n{print( `a  ${ i+1 }  b` );}
if n>1
&&n !in [1]{
let near=me.look(\"up\")
// Only these.
.filter(|t|{
t.is_wall
});
}else{ }
let sum=
1+
2;
switch n{1|2=>f.call(
1,/* one */2,
),_=>u::f!(n)}   
}

";
    let tidy = "\
const A = #{ a: 1, \"b\": [1, -2] };   // Aligned.
fn turn(me) { // Here.


    let n = -me.health + A[\"a\"] * 2;
    let f = |a, b| a - b; let g = || !true;
    for i in 0..n { print(`a  ${ i+1 }  b`); }
    if n > 1
        && n !in [1] {
        let near = me.look(\"up\")
            // Only these.
            .filter(|t| {
                t.is_wall
            });
    } else {}
    let sum =
        1 +
        2;
    switch n { 1 | 2 => f.call(
        1,/* one */2,
    ), _ => u::f!(n) }
}
";
    assert_eq!(format(messy).unwrap(), tidy);
}

#[test]
fn what_would_change_the_meaning_is_left_alone() {
    for code in [
        "let a = - 1 ** 2;\n",
        "let a = 1. ..2;\n",
        "  let  a = \"one \\\n            two\";\n",
        "let a = `one\n  two ${b}${c}`;\n",
        "let a = #\"  \"x\"  \"#;\n",
        "/* one\n      /* two */ */\n",
        "if a {}\n-1\n",
        "if a {}\n|b, c| b\n",
        "let a = if b { 1 } else { 2 } | c;\n",
        "\u{feff}#!/usr/bin/env rhaid\r\nfn f() {\r\n    1\r\n}\r\n",
        "",
    ] {
        assert_eq!(format(code).as_deref(), Ok(code));
    }
}

#[test]
fn broken_code_is_refused_with_its_line() {
    for code in ["\nfn f() {", "\nlet a = \"b;", "\ndef turn(me):\n    return 1", "\nlet a = “b”;", "\n}"]
    {
        assert!(format(code).unwrap_err().contains("line 2"), "{code}");
    }
}

#[test]
fn the_layout_is_that_of_the_shipped_scripts() {
    // Some of them write `#{a: 1}`.
    let tight = |line: &str| line.replace("#{ ", "#{").replace(" }", "}");
    let mut changes = Vec::new();
    for File { name, text } in shipped_scripts() {
        let formatted = format(&text).unwrap();
        let changed = text.lines().zip(formatted.lines()).filter(|(old, new)| tight(old) != tight(new));
        changes.extend(changed.map(|(old, new)| format!("{name}\n{old}\n{new}")));
    }
    assert!(changes.is_empty(), "{}", changes.join("\n"));
}
