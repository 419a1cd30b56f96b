//! Uploaded pictures, made safe to publish: only their pixels are kept.

use std::io::Cursor;

use image::{
    DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Limits,
    codecs::{jpeg::JpegEncoder, png::PngEncoder},
    imageops::FilterType,
    metadata::Orientation,
};

pub const MOST_PIXELS: u64 = 50_000_000;
/// The largest picture at four bytes a pixel. One with deeper colour must be smaller.
const MOST_DECODED_BYTES: u64 = MOST_PIXELS * 4;
/// What a decoder may use beside the pixels.
const WORKING_BYTES: u64 = 32 << 20;
const JPEG_QUALITY: u8 = 85;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    pub bytes: Vec<u8>,
    /// "jpg" or "png".
    pub extension: &'static str,
    pub width: u32,
    pub height: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PictureError {
    #[error("not a JPEG, PNG or WebP picture")]
    NotAPicture,
    #[error("the picture has too many pixels")]
    TooManyPixels,
}

/// One picture for each longest side asked for, never enlarged, and all with the same extension.
pub fn prepare(bytes: &[u8], longest_sides: &[u32]) -> Result<Vec<Picture>, PictureError> {
    let (original, orientation) = decode(bytes)?;
    let original = for_resizing(original);
    let sized = |&side: &u32| {
        let mut picture = shrink(&original, side);
        // After shrinking, when there is less to turn.
        picture.apply_orientation(orientation);
        encode(picture)
    };
    longest_sides.iter().map(sized).collect()
}

fn decode(bytes: &[u8]) -> Result<(DynamicImage, Orientation), PictureError> {
    let Ok(format @ (ImageFormat::Jpeg | ImageFormat::Png | ImageFormat::WebP)) = image::guess_format(bytes) else {
        return Err(PictureError::NotAPicture);
    };
    let mut limits = Limits::default();
    limits.max_alloc = Some(WORKING_BYTES);
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    reader.limits(limits);
    let mut decoder = reader.into_decoder().map_err(refusal)?;
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > MOST_PIXELS || decoder.total_bytes() > MOST_DECODED_BYTES {
        return Err(PictureError::TooManyPixels);
    }
    // Damaged metadata is no reason to refuse good pixels.
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    Ok((DynamicImage::from_decoder(decoder).map_err(refusal)?, orientation))
}

fn refusal(error: ImageError) -> PictureError {
    match error {
        ImageError::Limits(_) => PictureError::TooManyPixels,
        _ => PictureError::NotAPicture,
    }
}

/// RGB, or RGBA if any pixel shows through.
fn for_resizing(picture: DynamicImage) -> DynamicImage {
    if !picture.color().has_alpha() {
        return picture.into_rgb8().into();
    }
    let mut picture = picture.into_rgba8();
    if picture.pixels().all(|pixel| pixel[3] == u8::MAX) {
        return DynamicImage::from(picture).into_rgb8().into();
    }
    // Premultiplied, or the colour of invisible pixels would bleed into the edges. `encode` undoes it.
    for [colour @ .., alpha] in picture.pixels_mut().map(|pixel| &mut pixel.0) {
        *colour = colour.map(|channel| ((u32::from(channel) * u32::from(*alpha) + 127) / 255) as u8);
    }
    picture.into()
}

fn shrink(picture: &DynamicImage, side: u32) -> DynamicImage {
    let (side, longest) = (side.max(1), picture.width().max(picture.height()));
    if longest <= side {
        return picture.clone();
    }
    let scale = |length: u32| ((f64::from(length) * f64::from(side) / f64::from(longest)).round() as u32).max(1);
    let (width, height) = (scale(picture.width()), scale(picture.height()));
    if longest / side < 3 {
        return picture.resize_exact(width, height, FilterType::CatmullRom);
    }
    // Averaging does most of the way cheaply, and leaves the good filter enough pixels to work from.
    picture.thumbnail_exact(width * 2, height * 2).resize_exact(width, height, FilterType::CatmullRom)
}

fn encode(mut picture: DynamicImage) -> Result<Picture, PictureError> {
    let mut bytes = Vec::new();
    let extension = if let Some(pixels) = picture.as_mut_rgba8() {
        for [colour @ .., alpha] in pixels.pixels_mut().map(|pixel| &mut pixel.0) {
            *colour = colour.map(|channel| (u32::from(channel) * 255 / u32::from(*alpha).max(1)).min(255) as u8);
        }
        picture.write_with_encoder(PngEncoder::new(&mut bytes)).map_err(refusal)?;
        "png"
    } else {
        picture.write_with_encoder(JpegEncoder::new_with_quality(&mut bytes, JPEG_QUALITY)).map_err(refusal)?;
        "jpg"
    };
    Ok(Picture { bytes, extension, width: picture.width(), height: picture.height() })
}
