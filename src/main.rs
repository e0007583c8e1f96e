//! The `mazeprint` command.

mod cli;

fn main() -> std::process::ExitCode {
    // Once glibc has freed a block of this size, it reuses smaller ones and does not unmap each (mallopt(3)).
    // Their page faults would take up to a third of a run.
    drop(std::hint::black_box(Vec::<u8>::with_capacity(16 << 20)));
    cli::main()
}
