//! Refuses a workbook that would cost far more than its size, before it is parsed.

use std::io::{self, Cursor, Read};

use zip::{ZipArchive, result::ZipError};

use super::ReadError;

/// Excel allows a number format 255 characters, each of which may be escaped.
const MOST_STYLE_VALUE_BYTES: usize = 2048;

/// By unpacking, since the sizes that an archive declares can be false.
pub fn check(bytes: &[u8], unpacked_bytes: u64) -> Result<(), ReadError> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut left = unpacked_bytes;
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(|error| match error {
            ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED) => ReadError::OldOrEncrypted,
            _ => ReadError::NotASpreadsheet,
        })?;
        let is_styles = part.name_raw().to_ascii_lowercase().ends_with(b"styles.xml");
        let (mut part, mut styles) = (part.take(left.saturating_add(1)), Vec::new());
        let size = if is_styles { io::copy(&mut part, &mut styles) } else { io::copy(&mut part, &mut io::sink()) };
        left = left.checked_sub(size.map_err(damaged)?).ok_or(ReadError::TooLargeUnpacked)?;
        // The library copies a format or a font's name into every style that uses it.
        if has_long_value(&styles, b'"') || has_long_value(&styles, b'\'') {
            return Err(ReadError::TooLargeUnpacked);
        }
    }
    Ok(())
}

pub fn damaged<E>(_: E) -> ReadError {
    ReadError::NotASpreadsheet
}

fn has_long_value(xml: &[u8], quote: u8) -> bool {
    let pieces = xml.split(|byte| *byte == quote);
    let mut pairs = pieces.clone().zip(pieces.skip(1));
    pairs.any(|(before, value)| value.len() > MOST_STYLE_VALUE_BYTES && before.trim_ascii_end().ends_with(b"="))
}
