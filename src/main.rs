//! The `rootward` command.

#[cfg(target_os = "linux")]
#[path = "machine/allocator.rs"]
mod allocator;

fn main() -> std::process::ExitCode {
    #[cfg(target_os = "linux")]
    allocator::tune();
    rootward::cli::main()
}
