//! Messages, in the app and through WeChat.

use std::sync::Arc;

use async_graphql::{Context, ID, Object};
use canteen_domain::{
    Language, Result,
    inbox::{self, push},
    page::PageRequest,
};
use canteen_entities::{
    BranchId, MerchantId, MessageId, OrderId, RestaurantId, Timestamp,
    merchant::ReadyMessage,
    message::{self, MessageKind},
};
use futures_util::FutureExt;

use super::{connection::paged, merchants::MerchantPayload, orders::OrderPayload, payload::payload, record::record};
use crate::context::{Resolving, nullable, or_null};

pub struct Message(message::Model);

record! {
    /// Something that a diner or an employee has been told.
    Message {
        /// Its id.
        id: MessageId,
        /// What it is about.
        kind: MessageKind,
        /// Where that happened.
        branch_id: BranchId,
        /// When.
        at: Timestamp,
        /// Whether it has been marked as read.
        is_read: bool,
    }
    impl {
        /// The record that its kind names.
        async fn subject_id(&self) -> ID {
            self.0.subject_id.into()
        }

        /// Plain text, in the language of `Accept-Language`.
        async fn text(&self, ctx: &Context<'_>) -> &str {
            if ctx.caller().language == Language::English { &self.0.english } else { &self.0.chinese }
        }
    }
}

paged! {
    /// A page of messages, newest first.
    MessageConnection, MessageEdge, Message(message::Model)
}

pub struct Inbox(pub Arc<inbox::Inbox>);

/// The viewer's messages.
#[Object]
impl Inbox {
    /// How many have not been marked as read.
    async fn unread_count(&self) -> u64 {
        self.0.unread
    }

    /// The newest, read or not.
    async fn latest(&self) -> Option<Message> {
        self.0.latest.clone().map(Message)
    }

    /// Newest first.
    async fn messages(
        &self,
        ctx: &Context<'_>,
        #[graphql(default = false, desc = "True leaves out those that are read.")] unread_only: bool,
        #[graphql(default = 20, desc = "How many, up to 100.")] first: i32,
        #[graphql(desc = "The cursor to go on from.")] after: Option<String>,
    ) -> Result<MessageConnection> {
        let request = PageRequest::new(first, after.as_deref())?;
        self.0.messages(ctx.app(), unread_only, request).boxed().await.map(MessageConnection)
    }
}

payload! {
    /// An inbox, or why nothing changed.
    InboxPayload(inbox::Inbox) {
        /// As it now stands.
        inbox: Inbox = |inbox| Inbox(Arc::new(inbox)),
    }
}

#[derive(Default)]
pub struct InboxQuery;

#[Object]
impl InboxQuery {
    /// Diners and staff: their own messages.
    async fn inbox(&self, ctx: &Context<'_>) -> Option<Result<Inbox>> {
        or_null(async { Ok(Inbox(Arc::new(inbox::open(ctx.app(), ctx.viewer()).await?))) }).await
    }

    /// Public: the template to pass to `wx.requestSubscribeMessage`; null if the restaurant sends none.
    async fn ready_message_template_id(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The restaurant.")] restaurant_id: RestaurantId,
    ) -> Option<Result<String>> {
        nullable(push::template_id(ctx.app(), restaurant_id)).await
    }
}

#[derive(Default)]
pub struct InboxMutation;

#[Object]
impl InboxMutation {
    /// Diners and staff.
    async fn messages_mark_read(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "Up to 100 of their own. Omitted: all.")] ids: Option<Vec<MessageId>>,
    ) -> Result<InboxPayload> {
        InboxPayload::of(inbox::mark_read(ctx.app(), ctx.viewer(), ids)).await
    }

    /// Its diner, having accepted `readyMessageTemplateId` in WeChat: asks for that message when the order is ready.
    async fn ready_message_agree(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The order.")] id: OrderId,
    ) -> Result<OrderPayload> {
        OrderPayload::of(push::agree(ctx.app(), ctx.diner()?, id)).await
    }

    /// Staff with MANAGE_PAYMENTS: says which subscribe message a mini-program sends when an order is ready.
    async fn ready_message_set(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "A WECHAT_MINI_PROGRAM account.")] merchant_id: MerchantId,
        #[graphql(desc = "Null: none.")] input: Option<ReadyMessage>,
    ) -> Result<MerchantPayload> {
        MerchantPayload::of(push::set_message(ctx.app(), ctx.staff()?, merchant_id, input)).await
    }
}
