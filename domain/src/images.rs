//! Uploaded pictures. Each is drawn afresh in two sizes and named after its content, so a name never changes meaning.

use async_graphql::SimpleObject;
use bytes::Bytes;
use canteen_files::picture::{self, PictureError};
use sha2::{Digest, Sha256};

use crate::{
    App, Error, Result,
    accounts::access::{Grant, can},
    check, sheets, text,
};

/// What an item's `imageUrl` starts with. It is a path, so that it outlives a move to another store or domain.
pub const PATH: &str = "/images/";
const LONGEST_SIDES: [u32; 2] = [1280, 320];
const SMALL: &str = "-small";
const HASH_BYTES: usize = 16;

/// A picture that has been stored.
#[derive(Clone, SimpleObject)]
pub struct Image {
    /// A path on this server. Give it as an item's `imageUrl`.
    pub url: String,
    /// The same, at most 320 pixels long.
    pub thumbnail_url: String,
    /// In pixels, at most 1,280.
    pub width: u32,
    /// In pixels, at most 1,280.
    pub height: u32,
}

pub async fn upload(app: &App, grant: Grant<can::ManageCatalog, ()>, bytes: Bytes) -> Result<Image> {
    sheets::take_turn(app, grant.by()).await?;
    let most = picture::MOST_PIXELS / 1_000_000;
    let pictures = app.file_work.run(move || picture::prepare(&bytes, &LONGEST_SIDES)).await.map_err(|error| {
        check::invalid(
            "file",
            match error {
                PictureError::NotAPicture => {
                    text!("This is not a JPEG, PNG or WebP picture.", "不是 JPEG、PNG 或 WebP 图片。")
                }
                PictureError::TooManyPixels => {
                    text!("The picture has more than {most} million pixels.", "图片超过 {most} 百万像素。")
                }
            },
        )
    })?;
    let large = pictures.first().ok_or_else(|| Error::internal("no picture came back"))?;
    let url = format!("{PATH}{}.{}", hex::encode(&Sha256::digest(&large.bytes)[..HASH_BYTES]), large.extension);
    let image = Image { thumbnail_url: thumbnail(&url), url, width: large.width, height: large.height };
    for (url, picture) in [&image.url, &image.thumbnail_url].into_iter().zip(pictures) {
        let name = &url[PATH.len()..];
        let media_type = media_type(name).ok_or_else(|| Error::internal("a picture has a name that is not served"))?;
        app.uploads
            .put(&format!("images/{name}"), media_type, picture.bytes.into())
            .await
            .map_err(Error::unavailable)?;
    }
    Ok(image)
}

/// The small form of an upload. Any other address is its own.
pub fn thumbnail(url: &str) -> String {
    let is_large = url.strip_prefix(PATH).is_some_and(|name| media_type(name).is_some() && !name.contains(SMALL));
    if is_large { url.replace('.', &format!("{SMALL}.")) } else { url.to_owned() }
}

/// None unless the name is one that an upload could have.
pub fn media_type(name: &str) -> Option<&'static str> {
    let (stem, extension) = name.split_once('.')?;
    hex::decode(stem.strip_suffix(SMALL).unwrap_or(stem)).ok().filter(|hash| hash.len() == HASH_BYTES)?;
    [("jpg", "image/jpeg"), ("png", "image/png")]
        .iter()
        .find(|(known, _)| *known == extension)
        .map(|(_, media_type)| *media_type)
}

pub async fn get(app: &App, name: &str) -> Result<Option<Bytes>> {
    match media_type(name) {
        Some(_) => app.uploads.get(&format!("images/{name}")).await.map_err(Error::unavailable),
        None => Ok(None),
    }
}
