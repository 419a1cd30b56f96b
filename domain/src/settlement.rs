//! Learning what became of payments and refunds, from callbacks and by asking, and passing it on to orders and wallets.

use canteen_entities::{
    PaymentId, RefundId, RestaurantId,
    job::JobKind,
    order::Actor,
    payment::{self, PaymentMethod, PaymentStatus},
    refund::{self, RefundStatus},
};
use canteen_platform::{db::Tx, writes::Writes};
use canteen_providers::{
    HeaderMap,
    payment::{Notice, PaymentState, RefundState},
};

use crate::{
    App, Error, Refusal, Result,
    accounts::access::{Diner, Grant, Staff, can},
    desk,
    jobs::{NewJobs, Progress},
    merchants,
    orders::{self, Paid},
    payments::{
        self, PaymentOutcome,
        online::{self, Online},
    },
    text, top_ups,
};

/// The sandbox provider's callback, which the payer sends on its behalf.
pub async fn sandbox_callback(app: &App, diner: &Diner, id: PaymentId, outcome: PaymentOutcome) -> Result<Paid> {
    if !app.config.sandbox_payments {
        return Err(Refusal { field: Vec::new(), ..payments::unavailable() }.into());
    }
    let payment = top_ups::find(app, diner, id).await?.filter(|payment| payment.method == PaymentMethod::Sandbox);
    let shares = payments::shares_of(app, payment.ok_or_else(|| Refusal::not_found("paymentId"))?).await?;
    settle(app, shares, id, outcome).await
}

/// Returns once what it says is stored. One that none of the restaurant's accounts vouches for is `Forbidden`.
pub async fn callback(
    app: &App,
    service: &str,
    restaurant_id: RestaurantId,
    headers: &HeaderMap,
    body: &[u8],
) -> Result<()> {
    let mut is_genuine = false;
    for merchant in merchants::called_back(app, service, restaurant_id).await? {
        let Ok(Ok(notice)) = merchants::provider(app, &merchant).map(|provider| provider.read_notice(headers, body))
        else {
            continue;
        };
        is_genuine = true;
        // An account speaks for what it took, and nothing else.
        match notice {
            Notice::Payment { id, state } => {
                if payments::find(app, PaymentId(id))
                    .await?
                    .is_some_and(|payment| payment.merchant_id == Some(merchant.id))
                {
                    return hear(app, Online::of(app, PaymentId(id)).await?, &state).await.map(drop);
                }
            }
            Notice::Refund { id } => {
                if let Some(refund) = payments::find_refund(app, RefundId(id))
                    .await?
                    .filter(|refund| refund.merchant_id == Some(merchant.id))
                {
                    return follow_up(app, app.begin().await?, &refund, JobKind::CheckRefund).await;
                }
            }
            Notice::Other => {}
        }
    }
    if is_genuine { Ok(()) } else { Err(Error::Forbidden) }
}

/// `share` is the one to answer with.
async fn settle(app: &App, mut shares: Vec<payment::Model>, share: PaymentId, outcome: PaymentOutcome) -> Result<Paid> {
    match shares.pop_if(|payment| payment.is_top_up()) {
        Some(payment) => {
            Ok(Paid { payment: desk::submit(app, top_ups::Settle { payment, outcome }).await?, order: None })
        }
        None => Ok(desk::submit(app, orders::Settle { shares, outcome }).await?.paid(Some(share))),
    }
}

/// Records a state that is final.
async fn hear(app: &App, online: Online, state: &PaymentState) -> Result<Progress> {
    let outcome = match (online.is_paid(state)?, online.status()) {
        (_, PaymentStatus::Succeeded) => return Ok(Progress::Done),
        (true, _) => PaymentOutcome::Succeeded,
        _ if *state == PaymentState::Open => return Ok(Progress::Waiting),
        (false, PaymentStatus::Pending) => PaymentOutcome::Failed,
        (false, _) => return Ok(Progress::Done),
    };
    settle(app, online.shares, PaymentId(online.attempt.id), outcome).await.map(|_| Progress::Done)
}

/// Asks about an open attempt, in case no callback comes, and closes it once its time is up.
pub(crate) async fn watch(app: &App, id: PaymentId) -> Result<Progress> {
    let online = Online::of(app, id).await?;
    let expires_at = online.shares[0].expires_at;
    // One that was given up here has a job that closes it.
    if online.status() != PaymentStatus::Pending {
        return Ok(Progress::Done);
    }
    if app.now() >= expires_at {
        return close(app, id).await;
    }
    match online.provider.query(&online.attempt).await? {
        // Its payer may yet repeat the request that failed to start it.
        PaymentState::Open | PaymentState::Unknown => Ok(Progress::WaitingUntil(expires_at)),
        state => hear(app, online, &state).await,
    }
}

pub(crate) async fn close(app: &App, id: PaymentId) -> Result<Progress> {
    let online = Online::of(app, id).await?;
    if online.status() == PaymentStatus::Succeeded {
        return Ok(Progress::Done);
    }
    let state = online.provider.close(&online.attempt).await?;
    hear(app, online, &state).await
}

async fn stored_refund(app: &App, id: RefundId) -> Result<refund::Model> {
    payments::find_refund(app, id).await?.ok_or_else(|| Error::internal(format_args!("no refund {id}")))
}

async fn record_refunded(app: &App, refund: refund::Model) -> Result<()> {
    desk::submit(app, orders::Refunded { refund, by: Actor::System }).await.map(drop)
}

/// Goes on until the money has gone back.
pub(crate) async fn send_refund(app: &App, id: RefundId) -> Result<Progress> {
    let refund = stored_refund(app, id).await?;
    if refund.status == RefundStatus::Succeeded || refund.method == PaymentMethod::Cash {
        return Ok(Progress::Done);
    }
    let progress = match online::send_refund(app, &refund).await {
        Ok(RefundState::Done) => return record_refunded(app, refund).await.map(|()| Progress::Done),
        Ok(RefundState::Processing) if refund.round > 0 => Ok(Progress::Waiting),
        Ok(RefundState::Processing) => online::note_problem(app, &refund, None).await.map(|()| Progress::Waiting),
        Ok(RefundState::Held(why) | RefundState::Stuck(why)) => {
            online::note_problem(app, &refund, Some(&why)).await.map(|()| Progress::Waiting)
        }
        Ok(RefundState::Void(why)) => {
            online::start_next_round(app.db.writer(), &refund, &why).await.and(Err(Error::Provider(why.into())))
        }
        Err(Error::Provider(words)) => {
            online::note_problem(app, &refund, Some(&words)).await.and(Err(Error::Provider(words)))
        }
        Err(error) => return Err(error),
    };
    payments::report_if_stuck(app, id).await.and(progress)
}

/// Asks once. A bank can return a refund that had gone through, which is then owed again.
pub(crate) async fn check_refund(app: &App, id: RefundId) -> Result<()> {
    let refund = stored_refund(app, id).await?;
    if refund.method == PaymentMethod::Cash {
        return Ok(());
    }
    match online::send_refund(app, &refund).await? {
        RefundState::Done => record_refunded(app, refund).await,
        RefundState::Void(why) if refund.status == RefundStatus::Succeeded => {
            let tx = app.begin().await?;
            if online::start_next_round(&tx, &refund, &why).await? {
                follow_up(app, tx, &refund, JobKind::SendRefund).await
            } else {
                Ok(())
            }
        }
        RefundState::Void(why) | RefundState::Held(why) | RefundState::Stuck(why) => {
            online::note_problem(app, &refund, Some(&why)).await
        }
        RefundState::Processing => Ok(()),
    }
}

/// For a refund that its provider, asked once more, says that it cannot make. Any other might be paid twice.
pub async fn refund_in_cash(app: &App, staff: &Staff, id: RefundId) -> Result<refund::Model> {
    let refund = payments::find_refund(app, id).await?.ok_or_else(|| Refusal::not_found("id"))?;
    let _: Grant<can::CancelOrders> = staff.over_record(app, "id", Some(refund.branch_id)).await?;
    let is_hopeless = refund.status == RefundStatus::Pending
        && refund.merchant_id.is_some()
        && matches!(online::send_refund(app, &refund).await?, RefundState::Stuck(_) | RefundState::Void(_));
    if !(is_hopeless && online::move_to_counter(app, &refund).await?) {
        let message = text!("Its provider has not given up on this refund.", "服务商尚未判定该退款失败。");
        return Err(Refusal::wrong_status("id", message).into());
    }
    stored_refund(app, id).await
}

/// Commits `tx` with a job about the refund.
async fn follow_up(app: &App, tx: Tx, refund: &refund::Model, kind: JobKind) -> Result<()> {
    let (mut jobs, mut writes) = (NewJobs::default(), Writes::default());
    jobs.add(app, refund.branch_id, kind, refund.id.0)?;
    jobs.flush(&mut writes);
    writes.run(&tx).await?;
    tx.commit().await?;
    app.background.wake_jobs();
    Ok(())
}
