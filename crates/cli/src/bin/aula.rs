//! The `aula` command.

fn main() -> std::process::ExitCode {
    aula_cli::main()
}
