//! What every payment provider must do. Each story is told once, and run against both.

macro_rules! stories {
    ($provider:ident, $gateway:ident, $channel:expr) => {
        mod $provider {
            use canteen_gateways::{End, Fault};
            use canteen_providers::payment::{Notice, PaymentProvider, PaymentState, RefundRequest, RefundState};

            use crate::support::{$provider as open, *};

            async fn paid() -> (canteen_gateways::$gateway, impl PaymentProvider, RefundRequest) {
                let (gateway, provider) = open().await;
                let attempt = begin(&provider, &charge($channel)).await;
                gateway.pay(ID).unwrap();
                (gateway, provider, refund(&attempt))
            }

            #[tokio::test]
            async fn a_payment_is_told_by_callback_and_by_query() {
                let (gateway, provider) = open().await;
                let attempt = begin(&provider, &charge($channel)).await;
                assert_eq!(provider.query(&attempt).await.unwrap(), PaymentState::Open);

                let callback = gateway.pay(ID).unwrap();

                let state = PaymentState::Paid(yuan(25));
                assert_eq!(provider.query(&attempt).await.unwrap(), state);
                assert_eq!(read(&provider, &callback).unwrap(), Notice::Payment { id: ID, state });
            }

            #[tokio::test]
            async fn a_callback_says_the_amount_that_it_claims() {
                let (gateway, provider) = open().await;
                let attempt = begin(&provider, &charge($channel)).await;

                for id in [ID, ID + 1] {
                    let notice = read(&provider, &gateway.callback_claiming(id, 1, "USD")).unwrap();
                    assert_eq!(notice, Notice::Payment { id, state: PaymentState::Paid(amount(1, "USD")) });
                }
                assert_eq!(provider.query(&attempt).await.unwrap(), PaymentState::Open);
            }

            #[tokio::test]
            async fn a_callback_that_is_changed_unsigned_or_for_another_merchant_is_forged() {
                let (gateway, provider) = open().await;
                let mut callback = gateway.callback_claiming(ID, 2500, "CNY");
                assert!(read(&open().await.1, &callback).is_err());

                callback.body.push(b' ');
                assert_eq!(why_forged(&provider, &callback), "its signature is wrong");
                callback.headers.clear();
                assert_eq!(why_forged(&provider, &callback), "it is not signed");
            }

            #[tokio::test]
            async fn a_start_whose_reply_was_lost_can_be_repeated() {
                let (gateway, provider) = open().await;
                let charge = charge($channel);
                gateway.fail_next(Fault::LoseReply);
                provider.start(&charge).await.unwrap_err();

                let second = provider.start(&charge).await.unwrap();
                let third = provider.start(&charge).await.unwrap();

                assert!(second.checkout.is_some());
                assert_eq!((second.reference, second.checkout), (third.reference, third.checkout));
            }

            #[tokio::test]
            async fn any_description_will_do() {
                let (_gateway, provider) = open().await;
                for (id, description) in (ID..).zip([" ".into(), "🍜".into(), "叻沙\n🍜".repeat(200)]) {
                    let mut charge = charge($channel);
                    (charge.id, charge.description) = (id, description);
                    provider.start(&charge).await.unwrap();
                }
            }

            #[tokio::test]
            async fn a_closed_attempt_cannot_be_paid_and_can_be_closed_again() {
                let (gateway, provider) = open().await;
                let attempt = begin(&provider, &charge($channel)).await;
                gateway.fail_next(Fault::LoseReply);
                provider.close(&attempt).await.unwrap_err();
                assert!(gateway.is_closed(ID));

                assert_eq!(provider.close(&attempt).await.unwrap(), PaymentState::Closed);
                assert_eq!(provider.query(&attempt).await.unwrap(), PaymentState::Closed);
                assert!(gateway.pay(ID).is_none());
            }

            #[tokio::test]
            async fn closing_after_payment_says_that_it_was_paid() {
                let (gateway, provider, refund) = paid().await;

                assert_eq!(provider.close(&refund.payment).await.unwrap(), PaymentState::Paid(yuan(25)));
                assert!(!gateway.is_closed(ID));
            }

            #[tokio::test]
            async fn an_attempt_that_never_arrived_is_unknown() {
                let (_gateway, provider) = open().await;
                for attempt in [attempt(None), attempt(Some("cs_test_gone"))] {
                    assert_eq!(provider.query(&attempt).await.unwrap(), PaymentState::Unknown);
                    assert_eq!(provider.close(&attempt).await.unwrap(), PaymentState::Unknown);
                }
            }

            #[tokio::test]
            async fn an_outage_is_an_error_and_changes_nothing() {
                let (gateway, provider) = open().await;
                let attempt = begin(&provider, &charge($channel)).await;
                gateway.fail_next(Fault::Down);

                assert!(provider.close(&attempt).await.unwrap_err().0.contains("HTTP 502"));
                assert!(!gateway.is_closed(ID));
                assert_eq!(provider.close(&attempt).await.unwrap(), PaymentState::Closed);
            }

            #[tokio::test]
            async fn silence_is_given_up_on() {
                let (gateway, provider) = open().await;
                gateway.fail_next(Fault::Silence);

                assert!(provider.start(&charge($channel)).await.unwrap_err().0.ends_with("did not answer in time"));
            }

            #[tokio::test]
            async fn a_refund_is_paid_once_however_often_it_is_sent() {
                let (gateway, provider, refund) = paid().await;
                gateway.fail_next(Fault::LoseReply);
                provider.refund(&refund).await.unwrap_err();
                assert_eq!(gateway.refunds(ID), [1000]);

                assert_eq!(provider.refund(&refund).await.unwrap(), RefundState::Done);
                let rest = RefundRequest { id: REFUND_ID + 1, amount: yuan(15), ..refund };
                let (first, second) = tokio::join!(provider.refund(&rest), provider.refund(&rest));

                assert_eq!((first.unwrap(), second.unwrap()), (RefundState::Done, RefundState::Done));
                assert_eq!(gateway.refunds(ID), [1000, 1500]);
                assert_eq!(provider.query(&rest.payment).await.unwrap(), PaymentState::Paid(yuan(25)));
            }

            #[tokio::test]
            async fn a_repeated_refund_says_how_it_now_stands() {
                let (gateway, provider, refund) = paid().await;
                gateway.hold_refunds(true);
                assert_eq!(provider.refund(&refund).await.unwrap(), RefundState::Processing);

                let callback = gateway.end_refund(REFUND_ID, End::Stuck);
                assert_eq!(read(&provider, &callback).unwrap(), Notice::Refund { id: REFUND_ID });
                assert!(matches!(
                    provider.refund(&refund).await.unwrap(),
                    RefundState::Stuck(_) | RefundState::Held(_)
                ));

                gateway.end_refund(REFUND_ID, End::Done);
                assert_eq!(provider.refund(&refund).await.unwrap(), RefundState::Done);
            }

            #[tokio::test]
            async fn a_void_refund_goes_again_only_as_a_new_round() {
                let (gateway, provider, refund) = paid().await;
                provider.refund(&refund).await.unwrap();

                let callback = gateway.end_refund(REFUND_ID, End::Void);

                assert_eq!(read(&provider, &callback).unwrap(), Notice::Refund { id: REFUND_ID });
                assert!(matches!(provider.refund(&refund).await.unwrap(), RefundState::Void(_)));
                assert!(gateway.refunds(ID).is_empty());
                assert_eq!(provider.refund(&RefundRequest { round: 1, ..refund }).await.unwrap(), RefundState::Done);
                assert_eq!(gateway.refunds(ID), [1000]);
            }
        }
    };
}

stories!(wechat_pay, WechatPay, canteen_providers::payment::Channel::QrCode);
stories!(stripe, Stripe, page());
