#[global_allocator]
static ALLOCATOR: rhaid::Allocator = rhaid::Allocator;

fn main() -> std::process::ExitCode {
    rhaid::main()
}
