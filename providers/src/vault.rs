//! Seals credentials, so that a copy of the database does not give them away.

use base64::{Engine, engine::general_purpose::STANDARD};
use ring::aead::{AES_256_GCM, Aad, LessSafeKey, NONCE_LEN, Nonce, UnboundKey};

pub struct Vault(LessSafeKey);

impl Vault {
    pub fn new(key: [u8; 32]) -> Self {
        Self(LessSafeKey::new(UnboundKey::new(&AES_256_GCM, &key).expect("AES-256 takes any 32 bytes")))
    }

    /// `context` names the place of the result, so that it cannot be opened once it is moved to another.
    pub fn seal(&self, context: &str, plain: &[u8]) -> String {
        let nonce: [u8; NONCE_LEN] = rand::random();
        let mut sealed = plain.to_vec();
        self.0
            .seal_in_place_append_tag(Nonce::assume_unique_for_key(nonce), Aad::from(context), &mut sealed)
            .expect("AES-GCM takes up to 64 GiB");
        STANDARD.encode([&nonce[..], &sealed].concat())
    }

    /// None if the key or the context is another, or the text was changed.
    pub fn open(&self, context: &str, sealed: &str) -> Option<Vec<u8>> {
        let sealed = STANDARD.decode(sealed).ok()?;
        let (nonce, ciphertext) = sealed.split_at_checked(NONCE_LEN)?;
        self.decrypt(nonce, context, ciphertext)
    }

    /// WeChat Pay seals its callbacks with the same cipher, and sends the nonce apart.
    pub(crate) fn decrypt(&self, nonce: &[u8], context: &str, ciphertext: &[u8]) -> Option<Vec<u8>> {
        let nonce = Nonce::try_assume_unique_for_key(nonce).ok()?;
        Some(self.0.open_in_place(nonce, Aad::from(context), &mut ciphertext.to_vec()).ok()?.to_vec())
    }
}
