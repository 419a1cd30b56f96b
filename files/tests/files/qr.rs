use canteen_files::qr::{self, QrError};

#[test]
fn a_code_is_large_enough_to_print_and_has_its_quiet_zone() {
    // The smallest code has 21 modules, and four more on each side, here of 21 pixels each.
    let picture = image::load_from_memory(&qr::png("TABLE 7").unwrap()).unwrap().into_luma8();
    assert_eq!(picture.dimensions(), (609, 609));
    assert_eq!((0..609).find(|&at| picture[(at, at)][0] == 0), Some(4 * 21));
    assert!(qr::svg("TABLE 7").unwrap().contains("viewBox=\"0 0 609 609\""));
}

#[test]
fn text_beyond_the_capacity_at_medium_correction_is_refused() {
    assert!(qr::svg(&"a".repeat(2331)).is_ok());
    assert!(matches!(qr::svg(&"a".repeat(2332)), Err(QrError::Text(_))));
}
