//! JWTs that point at a stored sign-in and say nothing else about their holder.

use canteen_entities::{SignInId, Timestamp};
use jsonwebtoken::{Algorithm, DecodingKey, EncodingKey, Header, Validation};
use serde::{Deserialize, Serialize};

use crate::{Error, Result};

#[derive(Serialize, Deserialize)]
struct Claims {
    sid: String,
    exp: i64,
    /// Makes each renewal a different token.
    jti: String,
}

pub struct Tokens {
    encoding: EncodingKey,
    decoding: DecodingKey,
    validation: Validation,
}

impl Tokens {
    pub fn new(secret: &str) -> Result<Self> {
        let mut validation = Validation::new(Algorithm::HS256);
        // The library would go by the system clock, with a minute's leeway.
        validation.validate_exp = false;
        Ok(Self {
            encoding: EncodingKey::from_secret(secret.as_bytes()).map_err(Error::internal)?,
            decoding: DecodingKey::from_secret(secret.as_bytes()).map_err(Error::internal)?,
            validation,
        })
    }

    /// A token's times are whole seconds, so this rounds up.
    pub fn expiry(now: Timestamp, seconds: u32) -> Timestamp {
        Timestamp((now.0 + 999) / 1000 * 1000).plus_seconds(seconds)
    }

    pub fn issue(&self, sign_in: SignInId, expires_at: Timestamp) -> Result<String> {
        let jti = hex::encode(rand::random::<[u8; 6]>());
        let claims = Claims { sid: sign_in.to_string(), exp: expires_at.0 / 1000, jti };
        jsonwebtoken::encode(&Header::default(), &claims, &self.encoding).map_err(Error::internal)
    }

    /// Vouches for other text. It must have a space in it, which keeps it from ever being a token's signed part.
    pub fn sign(&self, text: &str) -> Result<String> {
        jsonwebtoken::crypto::sign(text.as_bytes(), &self.encoding, Algorithm::HS256).map_err(Error::internal)
    }

    pub fn verify(&self, text: &str, signature: &str) -> bool {
        jsonwebtoken::crypto::verify(signature, text.as_bytes(), &self.decoding, Algorithm::HS256).unwrap_or(false)
    }

    /// The sign-in and the expiry of a token that is ours and still good.
    pub fn read(&self, token: &str, now: Timestamp) -> Option<(SignInId, Timestamp)> {
        let claims: Claims = jsonwebtoken::decode(token, &self.decoding, &self.validation).ok()?.claims;
        let expires_at = Timestamp(0).plus_seconds(claims.exp);
        Some((SignInId(claims.sid.parse().ok()?), expires_at)).filter(|_| now < expires_at)
    }
}
