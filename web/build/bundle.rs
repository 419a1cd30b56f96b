//! Building one web client.

use std::fs;
use std::path::{Path, PathBuf};

use crate::{Result, files, node};

/// What tools write inside a client's folder, and what no bundle is built from.
const NOT_SOURCES: [&str; 6] = ["node_modules", "dist", "generated", ".swc", "tests", "project.private.config.json"];

#[derive(PartialEq)]
pub enum Tool {
    /// In a workspace of the root's package.
    Vite,
    /// In a package of its own, since it needs an older React.
    Taro,
}

pub struct Bundle {
    /// From the root of the repository.
    pub folder: &'static str,
    pub tool: Tool,
    /// The URL path of its files.
    pub mount: &'static str,
    /// Each built page, with the paths that show it.
    pub pages: &'static [(&'static str, &'static [&'static str])],
}

fn is_source(path: &Path) -> bool {
    !NOT_SOURCES.iter().any(|name| path.ends_with(name))
}

/// The folder's entries one by one, and those of its `src` too, since tools write into both.
fn sources_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let of_child = |child: PathBuf| if child.ends_with("src") { sources_in(&child) } else { Ok(vec![child]) };
    Ok(files::children(folder)?
        .into_iter()
        .filter(|child| is_source(child))
        .map(of_child)
        .collect::<Result<Vec<_>>>()?
        .concat())
}

impl Bundle {
    /// The folder of its lock file.
    pub fn package(&self, root: &Path) -> PathBuf {
        if self.tool == Tool::Taro { root.join(self.folder) } else { root.to_owned() }
    }

    pub fn sources(&self, root: &Path) -> Result<Vec<PathBuf>> {
        let mut sources = sources_in(&root.join(self.folder))?;
        sources
            .extend(["package.json", "package-lock.json", "tsconfig.json"].map(|name| self.package(root).join(name)));
        sources.push(root.join("schema/schema.graphql"));
        Ok(sources)
    }

    /// Returns the folder of built files. A change to one bundle leaves the others as they were built.
    pub fn build(&self, root: &Path, out: &Path) -> Result<PathBuf> {
        let built = out.join("built").join(self.folder);
        let stamp = built.with_extension("stamp");
        let fingerprint = self.fingerprint(root)?;
        if fs::read_to_string(&stamp).is_ok_and(|last| last == fingerprint) {
            return Ok(built);
        }
        // The folder is emptied first, so a failed run must not leave the old stamp standing.
        fs::remove_file(&stamp).ok();
        fs::remove_dir_all(&built).ok();
        let mut npm = node::npm(&root.join(self.folder));
        match self.tool {
            Tool::Vite => npm
                .args(["run", "build", "--", &format!("--base={}/", self.mount), "--emptyOutDir", "--outDir"])
                .arg(&built),
            Tool::Taro => npm.args(["run", "build:h5"]).env("OUT_DIR_H5", &built),
        };
        node::run(&mut npm)?;
        fs::write(stamp, fingerprint)?;
        Ok(built)
    }

    fn fingerprint(&self, root: &Path) -> Result<String> {
        let mut contents = Vec::new();
        for source in self.sources(root)? {
            for file in files::under(&source)? {
                contents.push((fs::read(&file)?, file));
            }
        }
        Ok(files::fingerprint(&(self.mount, contents)))
    }
}
