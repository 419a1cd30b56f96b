use base64::{Engine, engine::general_purpose::STANDARD};
use canteen_providers::vault::Vault;

#[test]
fn what_is_sealed_opens_with_the_same_key_and_context_alone() {
    let vault = Vault::new([1; 32]);
    for plain in [&b"secret"[..], b""] {
        let sealed = vault.seal("merchant 1", plain);

        assert_eq!(Vault::new([1; 32]).open("merchant 1", &sealed).unwrap(), plain);
        assert_eq!(vault.open("merchant 2", &sealed), None);
        assert_eq!(Vault::new([2; 32]).open("merchant 1", &sealed), None);
        assert_ne!(vault.seal("merchant 1", plain), sealed);
    }
}

#[test]
fn what_is_changed_or_cut_short_does_not_open() {
    let vault = Vault::new([1; 32]);
    let sealed = STANDARD.decode(vault.seal("", b"secret")).unwrap();

    for at in 0..sealed.len() {
        let mut changed = sealed.clone();
        changed[at] ^= 1;
        assert_eq!(vault.open("", &STANDARD.encode(changed)), None);
        assert_eq!(vault.open("", &STANDARD.encode(&sealed[..at])), None);
    }
    assert_eq!(vault.open("", "not base64"), None);
}
