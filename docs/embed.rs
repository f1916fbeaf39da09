// Usage: embed PATH_TO_RHAID SCRIPT
fn main() -> Result<(), rhaid::Error> {
    let mut arguments = std::env::args().skip(1);
    let runner = rhaid::Runner::new(arguments.next().expect("the path of the rhaid binary"));
    let script = arguments.next().expect("a script");

    let pack = rhaid::Pack::find("dungeon")?;
    let report = runner.run(&pack, &[script], &rhaid::RunOptions::default())?;
    for level in &report.scripts[0].levels {
        println!("{}: {}", level.id, level.why.as_deref().unwrap_or("cleared"));
    }
    Ok(())
}
