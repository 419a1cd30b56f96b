//! Running Vite for one web client.

use std::fs;
use std::path::{Path, PathBuf};

use crate::{Result, files, node};

/// Files at the root that every bundle is built from.
const SHARED_SOURCES: [&str; 3] = ["package.json", "package-lock.json", "tsconfig.json"];

pub struct Bundle {
    /// From the root of the repository.
    pub folder: &'static str,
    /// The URL path of its page.
    pub mount: &'static str,
}

impl Bundle {
    /// The folder's entries one by one, since npm and Vite write inside the folder itself.
    pub fn sources(&self, root: &Path) -> Result<Vec<PathBuf>> {
        let mut sources = files::children(&root.join(self.folder))?;
        sources.retain(|path| !path.ends_with("node_modules") && !path.ends_with("dist"));
        sources.extend(SHARED_SOURCES.map(|name| root.join(name)));
        Ok(sources)
    }

    /// Returns the folder of built files. A change to one bundle leaves the others as they were built.
    pub fn build(&self, root: &Path, out: &Path) -> Result<PathBuf> {
        let built = out.join("vite").join(self.folder);
        let stamp = built.with_extension("stamp");
        let fingerprint = self.fingerprint(root)?;
        if fs::read_to_string(&stamp).is_ok_and(|last| last == fingerprint) {
            return Ok(built);
        }
        // Vite empties the folder first, so a failed run must not leave the old stamp standing.
        fs::remove_file(&stamp).ok();
        let base = format!("--base={}/", self.mount.trim_end_matches('/'));
        let out_dir = format!("--outDir={}", built.display());
        node::npm(root, &["run", "build", "--workspace", self.folder, "--", &base, &out_dir, "--emptyOutDir"])?;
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
