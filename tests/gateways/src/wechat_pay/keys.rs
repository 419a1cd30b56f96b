//! Two RSA keys for the whole process, and what is signed and sealed with them.

use std::{
    io::Write,
    process::{Command, Stdio},
    sync::LazyLock,
};

use base64::{Engine, engine::general_purpose::STANDARD};
use ring::{
    aead::{AES_256_GCM, Aad, LessSafeKey, Nonce, UnboundKey},
    rand::SystemRandom,
    signature::{RSA_PKCS1_2048_8192_SHA256, RSA_PKCS1_SHA256, RsaKeyPair, UnparsedPublicKey},
};
use serde_json::{Value, json};

use crate::{now, token};

pub const PLATFORM_KEY_ID: &str = "PUB_KEY_ID_0119000000012027010100000000000001";
pub static MERCHANT: LazyLock<Key> = LazyLock::new(Key::generate);
pub static PLATFORM: LazyLock<Key> = LazyLock::new(Key::generate);

pub struct Key {
    pair: RsaKeyPair,
    pub private_pem: String,
    pub public_pem: String,
}

impl Key {
    fn generate() -> Self {
        let private_pem = openssl("genpkey -algorithm RSA -pkeyopt rsa_keygen_bits:2048", "");
        let encoded: String = private_pem.lines().filter(|line| !line.starts_with('-')).collect();
        let pair = RsaKeyPair::from_pkcs8(&STANDARD.decode(encoded).unwrap()).unwrap();
        Self { pair, public_pem: openssl("pkey -pubout", &private_pem), private_pem }
    }

    pub fn signed(&self, message: &[u8], signature: &str) -> bool {
        let key = UnparsedPublicKey::new(&RSA_PKCS1_2048_8192_SHA256, self.pair.public());
        STANDARD.decode(signature).is_ok_and(|signature| key.verify(message, &signature).is_ok())
    }
}

fn openssl(arguments: &str, input: &str) -> String {
    let mut command = Command::new("openssl");
    command.args(arguments.split(' ')).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().expect("the openssl command is installed");
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success(), "openssl {arguments}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// The headers that vouch for a reply or a callback.
pub fn signature_headers(body: &[u8]) -> Vec<(String, String)> {
    let (timestamp, nonce) = (now().to_string(), token());
    let message = [format!("{timestamp}\n{nonce}\n").as_bytes(), body, b"\n"].concat();
    let mut signature = [0; 256];
    PLATFORM.pair.sign(&RSA_PKCS1_SHA256, &SystemRandom::new(), &message, &mut signature).unwrap();
    let headers = [
        ("Timestamp", timestamp),
        ("Nonce", nonce),
        ("Serial", PLATFORM_KEY_ID.into()),
        ("Signature", STANDARD.encode(signature)),
        ("Signature-Type", "WECHATPAY2-SHA256-RSA2048".into()),
    ];
    headers.map(|(name, value)| (format!("Wechatpay-{name}"), value)).into()
}

/// A callback's `resource`.
pub fn seal(api_v3_key: &str, kind: &str, plain: &Value) -> Value {
    let nonce = &token()[..12];
    let mut sealed = plain.to_string().into_bytes();
    LessSafeKey::new(UnboundKey::new(&AES_256_GCM, api_v3_key.as_bytes()).unwrap())
        .seal_in_place_append_tag(
            Nonce::try_assume_unique_for_key(nonce.as_bytes()).unwrap(),
            Aad::from(kind),
            &mut sealed,
        )
        .unwrap();
    json!({
        "original_type": kind,
        "algorithm": "AEAD_AES_256_GCM",
        "ciphertext": STANDARD.encode(sealed),
        "associated_data": kind,
        "nonce": nonce,
    })
}
