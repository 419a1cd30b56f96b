//! A diner's account as a whole. A diner can be known at several restaurants, so nothing that one restaurant's staff
//! know or can reset may open it: a password that staff chose ends when its member is linked to WeChat, and a reset
//! takes the member away from the account.

mod belongings;
pub mod membership;
pub mod privacy;

use std::net::IpAddr;

use canteen_entities::{DinerId, RestaurantId};

use crate::{
    App, Result,
    accounts::{
        access::Viewer,
        office::{Office, sign_ins_of_diner},
        sign_in::Token,
        wechat::{self, WechatApp},
    },
};

pub async fn sign_in_with_wechat(
    app: &App,
    viewer: &Viewer,
    from: IpAddr,
    restaurant_id: RestaurantId,
    wechat_app: WechatApp,
    code: &str,
) -> Result<Token> {
    let (id, token) = wechat::sign_in(app, from, restaurant_id, wechat_app, code).await?;
    take_in_guest(app, viewer, id).await.map(|()| token)
}

/// If the caller was a guest, what they had becomes the account's, and their token ends.
async fn take_in_guest(app: &App, viewer: &Viewer, account: DinerId) -> Result<()> {
    let Viewer::Diner(guest) = viewer else { return Ok(()) };
    if guest.id == account || !guest.memberships.is_empty() || uses_wechat(app, guest.id).await? {
        return Ok(());
    }
    belongings::hand_over(app, guest.id, account, None).await?;
    let mut office = Office::lock(app).await?;
    office.end(sign_ins_of_diner(guest.id)).await?;
    office.commit(app).await
}

async fn uses_wechat(app: &App, id: DinerId) -> Result<bool> {
    Ok(!wechat::identities(app.db.reader(), id).await?.is_empty())
}
