//! A payment provider that can be taken down, and that remembers what it was asked.

use std::sync::atomic::{AtomicBool, Ordering};

use canteen_providers::payment::{PaymentProvider, ProviderError, RefundRequest};
use parking_lot::Mutex;

#[derive(Default)]
pub struct MockProvider {
    pub down: AtomicBool,
    pub closed: Mutex<Vec<i64>>,
    /// The id and the amount of each request.
    pub refunds: Mutex<Vec<(i64, i64)>>,
}

impl MockProvider {
    pub fn refunded(&self) -> Vec<i64> {
        self.refunds.lock().iter().map(|(_, amount)| *amount).collect()
    }

    fn note<T>(&self, calls: &Mutex<Vec<T>>, call: T) -> Result<(), ProviderError> {
        if self.down.load(Ordering::SeqCst) {
            return Err(ProviderError("the provider is down".into()));
        }
        calls.lock().push(call);
        Ok(())
    }
}

#[async_trait::async_trait]
impl PaymentProvider for MockProvider {
    async fn close(&self, payment_id: i64) -> Result<(), ProviderError> {
        self.note(&self.closed, payment_id)
    }

    async fn refund(&self, request: RefundRequest) -> Result<(), ProviderError> {
        self.note(&self.refunds, (request.refund_id, request.amount))
    }
}
