//! Finding Node and installing the npm packages.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fmt, io};

use crate::{Result, files};

const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };
/// npm's own record of what is installed, which it writes last.
const INSTALLED: &str = "node_modules/.package-lock.json";

/// Why the bundles cannot be built on this computer.
pub enum Obstacle {
    Missing(&'static str),
    Unsupported(String),
    InstallFailed(PathBuf),
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const REMEDY: &str = "Install Node.js 20.19+ or 22.12+, with npm, from https://nodejs.org and build again.";
        match self {
            Self::Missing(program) => write!(f, "`{program}` was not found on PATH. {REMEDY}"),
            Self::Unsupported(version) => write!(f, "Node.js {version} is too old. {REMEDY}"),
            Self::InstallFailed(folder) => {
                write!(f, "`npm ci` failed. Run it in {} to see why, and build again.", folder.display())
            }
        }
    }
}

/// `packages` are the folders that have lock files.
pub fn prepare(packages: BTreeSet<PathBuf>) -> std::result::Result<(), Obstacle> {
    check_programs().inspect_err(|_| watch_for_programs())?;
    packages.iter().try_for_each(|package| {
        install(package).map_err(|error| {
            eprintln!("{error}");
            // The file is missing after a failed install, so the next build tries again.
            files::watch(&package.join(INSTALLED));
            Obstacle::InstallFailed(package.clone())
        })
    })
}

pub fn npm(folder: &Path) -> Command {
    let mut npm = Command::new(NPM);
    // Cargo reads this script's standard output as instructions.
    npm.current_dir(folder).stdout(io::stderr());
    npm
}

pub fn run(command: &mut Command) -> Result<()> {
    let status = command.status()?;
    if status.success() { Ok(()) } else { Err(format!("{command:?} ended with {status}").into()) }
}

fn check_programs() -> std::result::Result<(), Obstacle> {
    let version = version_of("node")?;
    if !runs_vite(&version) {
        return Err(Obstacle::Unsupported(version));
    }
    version_of(NPM).map(drop)
}

fn version_of(program: &'static str) -> std::result::Result<String, Obstacle> {
    let output = Command::new(program).arg("--version").output().ok().filter(|output| output.status.success());
    Ok(String::from_utf8_lossy(&output.ok_or(Obstacle::Missing(program))?.stdout).trim().to_owned())
}

fn runs_vite(version: &str) -> bool {
    let mut numbers = version.trim_start_matches('v').split('.').map(|number| number.parse::<u32>().unwrap_or(0));
    matches!((numbers.next(), numbers.next()), (Some(20), Some(19..)) | (Some(22), Some(12..)) | (Some(23..), _))
}

/// Installing Node changes either PATH or a folder on it.
fn watch_for_programs() {
    println!("cargo::rerun-if-env-changed=PATH");
    for folder in env::split_paths(&env::var_os("PATH").unwrap_or_default()) {
        if folder.is_absolute() && folder.is_dir() {
            files::watch(&folder);
        }
    }
}

fn install(root: &Path) -> Result<()> {
    // Builds in different target folders share node_modules. Where a folder cannot be locked, go on without.
    let _lock = File::open(root).and_then(|folder| folder.lock().map(|()| folder));

    let installed = root.join(INSTALLED);
    let locked_at = fs::metadata(root.join("package-lock.json"))?.modified()?;
    if fs::metadata(&installed).and_then(|file| file.modified()).is_ok_and(|installed_at| installed_at >= locked_at) {
        return Ok(());
    }
    // The bundles need none of the test tools, but whoever installed those keeps them.
    let had_tools = fs::read_to_string(&installed).is_ok_and(|record| record.contains(r#""dev": true"#));
    run(npm(root).args(["ci", if had_tools { "--include=dev" } else { "--omit=dev" }, "--no-audit", "--no-fund"]))
}
