//! The merchant's key, which signs, and WeChat Pay's keys, which verify.

use std::collections::BTreeMap;

use base64::{Engine, engine::general_purpose::STANDARD};
use reqwest::header::HeaderMap;
use ring::{
    rand::SystemRandom,
    signature::{RSA_PKCS1_2048_8192_SHA256, RSA_PKCS1_SHA256, RsaKeyPair, UnparsedPublicKey},
};
use rustls::pki_types::{
    PrivateKeyDer,
    pem::{PemObject, SectionKind},
};
use x509_cert::{
    Certificate,
    der::Decode,
    spki::{ObjectIdentifier, SubjectPublicKeyInfoOwned},
};

use super::{Credentials, WECHAT_PAY};
use crate::{
    BadCredential,
    payment::{Forged, ProviderError},
    signed::{WRONG_SIGNATURE, check_recent, header},
    word,
};

const RSA: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.2.840.113549.1.1.1");
/// The length of a 2048-bit key in PKCS #1, and ring verifies with nothing shorter.
const SHORTEST_PUBLIC_KEY: usize = 268;

pub struct Keys {
    merchant: RsaKeyPair,
    /// PKCS #1, by id in capitals.
    platform: BTreeMap<String, Vec<u8>>,
}

impl Keys {
    pub fn read(credentials: &Credentials) -> Result<Self, BadCredential> {
        const FIELD: &str = "platformKeys";
        let merchant = private_key(&credentials.private_key).ok_or(BadCredential { field: "privateKey" })?;
        let mut platform = BTreeMap::new();
        for (id, pem) in &credentials.platform_keys {
            // The merchant's own certificate is the file most easily taken for WeChat Pay's.
            let key = public_key(pem).filter(|key| key != merchant.public().as_ref());
            platform.insert(word(id, FIELD)?.to_ascii_uppercase(), key.ok_or(BadCredential { field: FIELD })?);
        }
        if platform.is_empty() {
            return Err(BadCredential { field: FIELD });
        }
        Ok(Self { merchant, platform })
    }

    /// A merchant who is moving from certificates to the public key gets replies under it by naming it.
    pub fn public_key_id(&self) -> Option<&str> {
        self.platform.keys().map(String::as_str).find(|id| id.starts_with("PUB_KEY_ID_"))
    }

    pub fn sign(&self, lines: &[&str]) -> Result<String, ProviderError> {
        let mut signature = vec![0; self.merchant.public().modulus_len()];
        self.merchant
            .sign(&RSA_PKCS1_SHA256, &SystemRandom::new(), &message(lines), &mut signature)
            .map_err(|_| WECHAT_PAY.error("was not called: the private key cannot sign"))?;
        Ok(STANDARD.encode(signature))
    }

    /// Replies and callbacks are signed alike.
    pub fn verify(&self, headers: &HeaderMap, body: &[u8]) -> Result<(), Forged> {
        let timestamp = header(headers, "wechatpay-timestamp")?;
        let nonce = header(headers, "wechatpay-nonce")?;
        // The probes that start with WECHATPAY/SIGNTEST/ need not be base64.
        let signature = STANDARD.decode(header(headers, "wechatpay-signature")?).map_err(|_| WRONG_SIGNATURE)?;
        let key = self.platform.get(&header(headers, "wechatpay-serial")?.to_ascii_uppercase());
        let key = key.ok_or(Forged("it is signed with a key that is not among the platform keys"))?;
        UnparsedPublicKey::new(&RSA_PKCS1_2048_8192_SHA256, key)
            .verify(&message(&[timestamp.as_bytes(), nonce.as_bytes(), body]), &signature)
            .map_err(|_| WRONG_SIGNATURE)?;
        check_recent(timestamp)
    }
}

fn message(lines: &[impl AsRef<[u8]>]) -> Vec<u8> {
    lines.iter().flat_map(|line| [line.as_ref(), b"\n"]).flatten().copied().collect()
}

fn private_key(pasted: &str) -> Option<RsaKeyPair> {
    match PrivateKeyDer::from_pem_slice(tidy(pasted).as_bytes()).ok()? {
        PrivateKeyDer::Pkcs8(key) => RsaKeyPair::from_pkcs8(key.secret_pkcs8_der()).ok(),
        PrivateKeyDer::Pkcs1(key) => RsaKeyPair::from_der(key.secret_pkcs1_der()).ok(),
        _ => None,
    }
}

fn public_key(pasted: &str) -> Option<Vec<u8>> {
    let info = match <(SectionKind, Vec<u8>)>::from_pem_slice(tidy(pasted).as_bytes()).ok()? {
        (SectionKind::PublicKey, der) => SubjectPublicKeyInfoOwned::from_der(&der).ok()?,
        (SectionKind::Certificate, der) => Certificate::from_der(&der).ok()?.tbs_certificate.subject_public_key_info,
        _ => return None,
    };
    let key = info.subject_public_key.as_bytes()?;
    (info.algorithm.oid == RSA && key.len() >= SHORTEST_PUBLIC_KEY).then(|| key.to_vec())
}

/// Lays PEM out again: pasting indents it, joins its lines, or spells their ends as `\n`.
fn tidy(pasted: &str) -> String {
    let text = pasted.replace("\\r", "").replace("\\n", "");
    let lines = text.split("-----").map(|part| {
        if part.starts_with("BEGIN ") || part.starts_with("END ") {
            format!("-----{part}-----\n")
        } else {
            part.split_whitespace().chain(["\n"]).collect()
        }
    });
    lines.collect()
}
