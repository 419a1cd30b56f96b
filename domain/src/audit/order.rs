//! What must hold of each order and its money.

use canteen_entities::{
    Money,
    order::{Line, Model, OrderEventKind, OrderStatus},
    payment::{self, PaymentStatus},
    refund::{self, RefundCause},
};

use super::Report;

pub fn check(order: &Model, payments: &[&payment::Model], refunds: &[&refund::Model], report: &mut Report) {
    let Model { id, status, total, amount_paid, amount_refunded, .. } = *order;
    let dishes = order.lines.iter().map(Line::total).sum::<Money>() + order.details.typed_amount.unwrap_or_default();
    let parts = dishes - order.discount() + order.details.packaging_fee + order.details.delivery_fee();
    report.require(parts == total, || {
        format!("order {id}: its lines and fees come to {parts}, but its total is {total}")
    });

    let received = |payment: &payment::Model| {
        if payment.status == PaymentStatus::Succeeded { payment.amount } else { Money::ZERO }
    };
    let paid: Money = payments.iter().map(|payment| received(payment)).sum();
    report
        .require(paid == amount_paid, || format!("order {id}: its payments come to {paid}, but it says {amount_paid}"));
    let refunded: Money = refunds.iter().map(|refund| refund.amount).sum();
    report.require(refunded == amount_refunded, || {
        format!("order {id}: its refunds come to {refunded}, but it says {amount_refunded}")
    });
    for payment in payments {
        let back: Money =
            refunds.iter().filter(|refund| refund.payment_id == payment.id).map(|refund| refund.amount).sum();
        report.require(back <= received(payment), || {
            format!("payment {}: {back} was refunded, more than came in", payment.id)
        });
    }

    let stands = !matches!(status, OrderStatus::PendingPayment | OrderStatus::Cancelled);
    let granted: Money =
        refunds.iter().filter(|refund| refund.cause == RefundCause::Granted).map(|refund| refund.amount).sum();
    let (kept, applied) = (paid - refunded, paid - refunded + granted);
    let fits = match status {
        OrderStatus::Cancelled => kept.is_zero(),
        _ if order.is_unpaid() || order.last_step(OrderEventKind::WrittenOff).is_some() => applied < total,
        _ => applied == total,
    };
    report.require(fits, || format!("order {id}: {kept} of {total} is kept, which does not fit {status:?}"));
    let too_many = order.lines.iter().enumerate().any(|(i, line)| order.portions_refunded(i) > line.quantity);
    report.require(!too_many, || format!("order {id}: more portions were refunded than ordered"));

    let unpaid = status == OrderStatus::PendingPayment;
    report.require(order.pay_by.is_some() == unpaid, || format!("order {id}: its deadline does not fit {status:?}"));
    report.require(order.collect_by.is_some() == order.awaits_pickup(), || {
        format!("order {id}: its time to collect does not fit {status:?}")
    });
    let fits = stands || order.is_unpaid() == unpaid;
    report.require(fits, || format!("order {id}: what it owes does not fit {status:?}"));
    let releases = order.timeline.iter().filter(|step| step.kind == OrderEventKind::Released).count();
    let fits = releases == usize::from(order.is_released())
        && (status == OrderStatus::Cancelled
            || order.is_released() == (stands && order.details.typed_amount.is_none()));
    report.require(fits, || format!("order {id}: it is {status:?}, and was released to the kitchen {releases} times"));
}
