use std::io::Cursor;

use canteen_files::picture::{Picture, PictureError, prepare};
use image::{DynamicImage, ImageEncoder, ImageFormat, Rgb, RgbImage, Rgba, RgbaImage, codecs::jpeg::JpegEncoder};

fn saved(picture: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Vec::new();
    picture.into().write_to(&mut Cursor::new(&mut bytes), format).unwrap();
    bytes
}

fn pixels(picture: &Picture) -> RgbaImage {
    let format = ImageFormat::from_extension(picture.extension).unwrap();
    image::load_from_memory_with_format(&picture.bytes, format).unwrap().into_rgba8()
}

#[test]
fn each_format_is_shrunk_but_never_enlarged() {
    for format in [ImageFormat::Jpeg, ImageFormat::Png, ImageFormat::WebP] {
        let pictures = prepare(&saved(RgbImage::new(120, 40), format), &[500, 60, 12, 1]).unwrap();
        let sizes: Vec<_> = pictures.iter().map(|picture| (picture.width, picture.height)).collect();
        assert_eq!(sizes, [(120, 40), (60, 20), (12, 4), (1, 1)]);
        for (picture, size) in pictures.iter().zip(sizes) {
            assert_eq!((picture.extension, pixels(picture).dimensions()), ("jpg", size));
        }
    }
}

#[test]
fn only_real_transparency_makes_a_png_and_hidden_colour_does_not_bleed() {
    let opaque = RgbaImage::from_pixel(8, 8, Rgba([9, 9, 9, 255]));
    assert_eq!(prepare(&saved(opaque, ImageFormat::Png), &[8]).unwrap()[0].extension, "jpg");

    let logo = RgbaImage::from_fn(40, 40, |x, _| Rgba(if x < 18 { [255, 0, 0, 255] } else { [0, 255, 0, 0] }));
    let picture = &prepare(&saved(logo, ImageFormat::Png), &[10]).unwrap()[0];
    let Rgba([red, green, _, alpha]) = pixels(picture)[(4, 5)];
    assert_eq!((picture.extension, red, green), ("png", 255, 0));
    assert!((64..192).contains(&alpha));
}

#[test]
fn a_photograph_is_turned_upright_and_loses_its_metadata() {
    let sideways = RgbImage::from_fn(64, 32, |x, _| Rgb([if x < 32 { 255 } else { 0 }; 3]));
    let mut file = Vec::new();
    let mut encoder = JpegEncoder::new(&mut file);
    // One tag: orientation 6, a quarter turn clockwise.
    encoder.set_exif_metadata(b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0\x06\0\0\0\0\0\0\0home".to_vec()).unwrap();
    encoder.encode_image(&sideways).unwrap();

    let picture = &prepare(&file, &[64]).unwrap()[0];

    let upright = pixels(picture);
    assert_eq!(upright.dimensions(), (32, 64));
    assert!(upright[(24, 8)][0] > 240 && upright[(8, 56)][0] < 15);
    assert!(!picture.bytes.windows(4).any(|bytes| bytes == b"Exif" || bytes == b"home"));
}

#[test]
fn too_many_pixels_are_refused_from_the_header() {
    let mut file = saved(RgbImage::new(8, 8), ImageFormat::Jpeg);
    let frame = file.windows(2).position(|bytes| bytes == [0xFF, 0xC0]).unwrap();
    file[frame + 5..frame + 9].copy_from_slice(&[7072u16.to_be_bytes(); 2].concat());
    assert_eq!(prepare(&file, &[100]), Err(PictureError::TooManyPixels));
}

#[test]
fn other_files_are_refused() {
    let png = saved(RgbImage::new(64, 64), ImageFormat::Png);
    for file in [&b""[..], b"<svg xmlns=\"http://www.w3.org/2000/svg\"/>", b"GIF89a", &png[..png.len() / 2]] {
        assert_eq!(prepare(file, &[100]), Err(PictureError::NotAPicture));
    }
}
