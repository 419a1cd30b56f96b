//! Outside services, each behind a small interface.

pub mod objects;
pub mod payment;

/// Must come before any HTTP client is made: none has cryptography of its own.
#[expect(deprecated, reason = "ring lacks post-quantum key exchange, and is what the database and broker drivers use")]
pub fn install_cryptography() {
    // It fails only if this has been done already.
    let _ = rustls::crypto::ring::default_provider().install_default();
}
