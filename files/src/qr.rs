//! QR codes to print.

use std::io::Cursor;

use image::{ImageFormat, Luma};
use qrcode::{EcLevel, QrCode, render::svg};

/// Five centimetres at 300 dots an inch.
const LEAST_SIDE: u32 = 600;

#[derive(Debug, thiserror::Error)]
pub enum QrError {
    #[error("the text does not fit a QR code: {0}")]
    Text(#[from] qrcode::types::QrError),
    #[error("the QR code could not be saved: {0}")]
    Picture(#[from] image::ImageError),
}

pub fn svg(text: &str) -> Result<String, QrError> {
    Ok(code(text)?.render::<svg::Color>().quiet_zone(true).min_dimensions(LEAST_SIDE, LEAST_SIDE).build())
}

pub fn png(text: &str) -> Result<Vec<u8>, QrError> {
    let picture = code(text)?.render::<Luma<u8>>().quiet_zone(true).min_dimensions(LEAST_SIDE, LEAST_SIDE).build();
    let mut bytes = Vec::new();
    picture.write_to(&mut Cursor::new(&mut bytes), ImageFormat::Png)?;
    Ok(bytes)
}

fn code(text: &str) -> Result<QrCode, QrError> {
    Ok(QrCode::with_error_correction_level(text, EcLevel::M)?)
}
