//! A payment provider that can be taken down, and that remembers what it was asked.

use std::sync::atomic::{AtomicBool, Ordering};

use canteen_providers::{HeaderMap, payment::*};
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
    async fn start(&self, charge: &Charge) -> Result<Started, ProviderError> {
        Sandbox.start(charge).await
    }

    async fn query(&self, attempt: &Attempt) -> Result<PaymentState, ProviderError> {
        Sandbox.query(attempt).await
    }

    async fn close(&self, attempt: &Attempt) -> Result<PaymentState, ProviderError> {
        self.note(&self.closed, attempt.id).map(|()| PaymentState::Closed)
    }

    async fn refund(&self, request: &RefundRequest) -> Result<RefundState, ProviderError> {
        self.note(&self.refunds, (request.id, request.amount.minor)).map(|()| RefundState::Done)
    }

    fn read_notice(&self, headers: &HeaderMap, body: &[u8]) -> Result<Notice, Forged> {
        Sandbox.read_notice(headers, body)
    }
}
