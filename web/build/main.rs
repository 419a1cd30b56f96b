//! Builds the web clients into `OUT_DIR`, and writes the tables of assets that `src/lib.rs` includes.

mod bundle;
mod embed;
mod files;
mod node;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

use bundle::{Bundle, Tool};
use embed::Table;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const BUNDLES: &[Bundle] = &[
    Bundle {
        folder: "playground",
        tool: Tool::Vite,
        mount: "/playground",
        pages: &[("index.html", &["/playground", "/playground/"])],
    },
    Bundle {
        folder: "clients/staff",
        tool: Tool::Vite,
        mount: "/staff",
        pages: &[
            ("admin.html", &["/admin", "/admin/", "/admin/{*page}"]),
            ("kitchen.html", &["/kitchen", "/kitchen/"]),
            ("board.html", &["/board", "/board/"]),
        ],
    },
    Bundle { folder: "clients/diner", tool: Tool::Taro, mount: "/app", pages: &[("index.html", &["/", "/t/{token}"])] },
];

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
    match node::prepare(BUNDLES.iter().map(|bundle| bundle.package(root)).collect()) {
        Ok(()) => {
            for bundle in BUNDLES {
                let built = bundle.build(root, out)?;
                for (file, paths) in bundle.pages {
                    table.add_page(paths, &fs::read(built.join(file))?)?;
                }
                table.add_folder(&built, bundle.mount)?;
            }
        }
        Err(obstacle) => {
            println!("cargo::warning=The web pages were left out; the API is complete without them. {obstacle}");
            let page = include_str!("not_built.html").replace("{obstacle}", &obstacle.to_string());
            for (_, paths) in BUNDLES.iter().flat_map(|bundle| bundle.pages) {
                table.add_page(paths, page.as_bytes())?;
            }
        }
    }
    Ok(())
}
