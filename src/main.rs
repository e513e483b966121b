//! The `whowins` command.

fn main() -> std::process::ExitCode {
    whowins::run_command_line()
}
