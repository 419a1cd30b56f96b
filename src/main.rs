// An optimised build lays out the whole chain of futures from here, which can be deeper than the default allows.
#![recursion_limit = "256"]

use std::process::ExitCode;

use clap::Parser;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[tokio::main]
async fn main() -> ExitCode {
    canteen_providers::install_cryptography();
    canteen::commands::Command::parse().run().await
}
