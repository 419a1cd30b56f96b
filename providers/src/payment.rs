//! What the server asks of a payment provider. Every call may be repeated, and none is made under a lock.

use async_trait::async_trait;

/// The call failed, or its result is unknown. It is made again later.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct ProviderError(pub String);

pub struct RefundRequest {
    /// The provider's idempotency key: the same on every retry.
    pub refund_id: i64,
    pub payment_id: i64,
    /// In minor units.
    pub amount: i64,
}

#[async_trait]
pub trait PaymentProvider: Send + Sync {
    /// Stops an attempt from being paid. Money that is already on its way may still arrive.
    async fn close(&self, payment_id: i64) -> Result<(), ProviderError>;

    /// Returns once the money has gone back.
    async fn refund(&self, request: RefundRequest) -> Result<(), ProviderError>;
}

/// Play money. It holds no funds, so it has nothing to close or send back and agrees to both.
pub struct Sandbox;

#[async_trait]
impl PaymentProvider for Sandbox {
    async fn close(&self, _payment_id: i64) -> Result<(), ProviderError> {
        Ok(())
    }

    async fn refund(&self, _request: RefundRequest) -> Result<(), ProviderError> {
        Ok(())
    }
}
