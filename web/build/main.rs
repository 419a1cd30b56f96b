//! Builds the web clients into `OUT_DIR`, and writes the tables of assets that `src/lib.rs` includes.

mod bundle;
mod embed;
mod files;
mod node;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

use bundle::Bundle;
use embed::Table;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Each folder is an npm workspace whose `build` script runs Vite.
const BUNDLES: &[Bundle] = &[Bundle { folder: "playground", mount: "/playground" }];

fn main() -> Result<()> {
    let here = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?);
    let root = here.parent().ok_or("the crate is not inside the repository")?;
    let out = PathBuf::from(env::var("OUT_DIR")?);

    let pictures = here.join("pictures");
    files::watch(&pictures);
    let mut table = Table::create(&out.join("pictures"))?;
    table.add_folder(&pictures, "/demo/pictures")?;
    table.finish()?;

    let mut table = Table::create(&out.join("bundles"))?;
    add_bundles(&mut table, root, &out)?;
    table.finish()
}

fn add_bundles(table: &mut Table, root: &Path, out: &Path) -> Result<()> {
    for source in BUNDLES.iter().map(|bundle| bundle.sources(root)).collect::<Result<Vec<_>>>()?.concat() {
        files::watch(&source);
    }
    match node::prepare(root) {
        Ok(()) => {
            for bundle in BUNDLES {
                let built = bundle.build(root, out)?;
                table.add_page(bundle.mount, &fs::read(built.join("index.html"))?)?;
                table.add_folder(&built, bundle.mount)?;
            }
        }
        Err(obstacle) => {
            println!("cargo::warning=The web pages were left out; the API is complete without them. {obstacle}");
            let page = include_str!("not_built.html").replace("{obstacle}", &obstacle.to_string());
            for bundle in BUNDLES {
                table.add_page(bundle.mount, page.as_bytes())?;
            }
        }
    }
    Ok(())
}
