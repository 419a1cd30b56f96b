//! Compressing files, and listing them as Rust source.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use flate2::Compression;
use flate2::write::GzEncoder;

use crate::{Result, files};

/// A folder of gzipped files, and beside it `<folder>.rs`: a slice of `Asset`s that embeds them.
pub struct Table {
    folder: PathBuf,
    rows: Vec<String>,
}

impl Table {
    pub fn create(folder: &Path) -> Result<Self> {
        fs::create_dir_all(folder)?;
        Ok(Self { folder: folder.to_owned(), rows: Vec::new() })
    }

    pub fn add_page(&mut self, paths: &[&str], html: &[u8]) -> Result<()> {
        paths.iter().try_for_each(|path| self.add(path, "html", false, html))
    }

    pub fn add_folder(&mut self, folder: &Path, mount: &str) -> Result<()> {
        for file in files::under(folder)? {
            let name = file.strip_prefix(folder)?.to_string_lossy().replace('\\', "/");
            let extension = file.extension().unwrap_or_default().to_string_lossy();
            // Whatever is in `assets` is named after its content.
            let immutable = name.starts_with("assets/");
            self.add(&format!("{}/{name}", mount.trim_end_matches('/')), &extension, immutable, &fs::read(&file)?)?;
        }
        Ok(())
    }

    pub fn finish(self) -> Result<()> {
        Ok(fs::write(self.folder.with_extension("rs"), format!("&[\n{}]\n", self.rows.concat()))?)
    }

    fn add(&mut self, path: &str, extension: &str, immutable: bool, content: &[u8]) -> Result<()> {
        let content_type = content_type(extension);
        // Weak, because the gzipped and the plain form share it.
        let etag = format!("W/\"{}\"", files::fingerprint(&content));
        let stored = self.folder.join(format!("{}.gz", self.rows.len()));
        let mut encoder = GzEncoder::new(File::create(&stored)?, Compression::default());
        encoder.write_all(content)?;
        encoder.finish()?;
        self.rows.push(format!(
            "Asset {{ path: {path:?}, content_type: {content_type:?}, etag: {etag:?}, immutable: {immutable}, \
             gzipped: include_bytes!({stored:?}) }},\n"
        ));
        Ok(())
    }
}

fn content_type(extension: &str) -> &'static str {
    match extension {
        "html" => "text/html; charset=utf-8",
        "js" => "text/javascript; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "json" => "application/json",
        "svg" => "image/svg+xml",
        "png" => "image/png",
        "ttf" => "font/ttf",
        "woff2" => "font/woff2",
        _ => "application/octet-stream",
    }
}
