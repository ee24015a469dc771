//! The `rootward` command.

#[cfg(target_os = "linux")]
mod allocator;

fn main() -> std::process::ExitCode {
    #[cfg(target_os = "linux")]
    allocator::tune();
    rootward::cli::main()
}
