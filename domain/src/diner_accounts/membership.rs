//! Proving to be a member: signing in, activating, linking to WeChat, and passwords.

use std::net::IpAddr;

use canteen_entities::{
    DinerId, MemberId, RestaurantId,
    audit_entry::AuditAction,
    diet,
    meal_subscription::MealSubscriptionStatus,
    member::{Column, Entity, Model},
    sign_in as sign_ins,
};
use sea_orm::{ColumnTrait, sea_query::ExprTrait};

use super::{belongings, take_in_guest, uses_wechat};
use crate::{
    App, Refusal, Result, UserErrorCode,
    accounts::{
        access::{Diner, Staff, Viewer},
        diners,
        office::{Office, sign_ins_of_diner},
        passwords,
        sessions::Session,
        sign_in::{self, Token},
        wechat,
    },
    check, codes, diets, limits, meal_subscriptions,
    members::{self, MayManage, activation},
    text,
};

pub enum Proof {
    Password(String),
    Code(String),
}

impl Proof {
    pub fn one_of(code: Option<String>, password: Option<String>) -> Result<Self> {
        match (code, password) {
            (Some(code), None) => Ok(Self::Code(code)),
            (None, Some(password)) => Ok(Self::Password(password)),
            _ => Err(check::one_of("activationCode", "password").into()),
        }
    }
}

/// Who someone says that they are.
pub struct Claimant {
    pub from: IpAddr,
    pub restaurant_id: RestaurantId,
    pub number: String,
    pub proof: Proof,
}

fn wrong() -> Refusal {
    let message = text!(
        "The number, password or code is wrong, or the code has expired.",
        "编号、密码或激活码有误，或激活码已过期。"
    );
    UserErrorCode::WrongCredentials.because(message)
}

impl Claimant {
    async fn prove(self, app: &App) -> Result<Model> {
        check::length("memberNumber", &self.number, 1..=limits::NAME_CHARS)?;
        let member = members::by_number(app.db.reader(), self.restaurant_id, &self.number).await?;
        // No username has a space in it.
        let account = format!("member {} {}", self.restaurant_id, members::number_key(&self.number));
        let is_right = match self.proof {
            Proof::Password(password) => {
                let hash = member.as_ref().and_then(|member| member.password_hash.as_deref());
                passwords::is_right(app, self.from, &account, password, hash).await?
            }
            Proof::Code(typed) => {
                check::length("activationCode", &typed, 1..=limits::NAME_CHARS)?;
                let code = member.as_ref().and_then(|member| activation::code(member, app.now()));
                passwords::guess(app, self.from, &account, async { Ok(code == Some(&codes::read(&typed))) }).await?
            }
        };
        Ok(member.filter(|_| is_right).ok_or_else(wrong)?)
    }
}

/// Takes the lock, and gives the member as they now stand, unless what was proved has been replaced meanwhile.
async fn lock(app: &App, proved: &Model) -> Result<(Office, Model)> {
    let office = Office::lock(app).await?;
    let secrets = |member: &Model| (member.password_hash.clone(), member.activation_code.clone());
    let member = members::stored(&office.tx, proved.id)
        .await?
        .filter(|now| secrets(now) == secrets(proved))
        .ok_or_else(wrong)?;
    members::check_active(&member)?;
    let activated_at = member.activated_at.or(Some(app.now()));
    Ok((office, Model { activation_code: None, activation_expires_at: None, activated_at, ..member }))
}

async fn store(app: &App, mut office: Office, member: Model) -> Result<Model> {
    let columns = [
        Column::DinerId,
        Column::PasswordHash,
        Column::ActivationCode,
        Column::ActivationExpiresAt,
        Column::ActivatedAt,
    ];
    office.writes.upsert::<Entity>([&member], &columns);
    office.commit(app).await.map(|()| member)
}

/// `new_password` comes with an activation code, which works once.
pub async fn sign_in(app: &App, viewer: &Viewer, claimant: Claimant, new_password: Option<String>) -> Result<Token> {
    new_password.iter().try_for_each(|password| passwords::check("password", password))?;
    let proved = claimant.prove(app).await?;
    let new_hash = passwords::optional_hash(app, "password", new_password).await?;
    let (office, member) = lock(app, &proved).await?;
    let diner_id = match member.diner_id {
        Some(id) => id,
        None => diners::insert(app, &office.tx, Some(member.name.clone())).await?,
    };
    let token = sign_in::as_diner(app, &office.tx, diner_id).await?;
    store(app, office, Model { diner_id: Some(diner_id), password_hash: new_hash.or(member.password_hash), ..member })
        .await?;
    take_in_guest(app, viewer, diner_id).await.map(|()| token)
}

/// Ties the member to a diner who signed in with WeChat. From then on its password is `new_password`, or none.
pub async fn link(app: &App, diner: &Diner, claimant: Claimant, new_password: Option<String>) -> Result<Model> {
    if !uses_wechat(app, diner.id).await? {
        let message = text!(
            "Sign in with WeChat first, or else sign in as the member.",
            "请先使用微信登录，或直接以会员身份登录。"
        );
        return Err(UserErrorCode::WrongStatus.because(message).into());
    }
    new_password.iter().try_for_each(|password| passwords::check("newPassword", password))?;
    let proved = claimant.prove(app).await?;
    let password_hash = passwords::optional_hash(app, "newPassword", new_password).await?;
    let earlier = proved.diner_id.filter(|id| *id != diner.id);
    let mut emptied = None;
    if let Some(id) = earlier {
        let (theirs, ours) =
            (wechat::identities(app.db.reader(), id).await?, wechat::identities(app.db.reader(), diner.id).await?);
        if theirs.is_empty() {
            // An account that was nothing but this member is no longer needed.
            emptied = Some(id);
        } else if diner.memberships.is_empty()
            && ours.iter().all(|one| theirs.iter().all(|other| other.app_id != one.app_id))
        {
            return join(app, diner, &proved, id, password_hash).await;
        }
    }

    let (mut office, member) = lock(app, &proved).await?;
    if member.diner_id != proved.diner_id {
        return Err(wrong().into());
    }
    let theirs = members::linked_to(&office.tx, diner.id).await?;
    if theirs.iter().any(|other| other.restaurant_id == member.restaurant_id && other.id != member.id) {
        let message = text!("This account is linked to another member here.", "该账号已绑定本餐厅的另一位会员。");
        return Err(UserErrorCode::Duplicate.because(message).at("memberNumber").into());
    }
    match (emptied, earlier) {
        (Some(id), _) => office.end(sign_ins_of_diner(id)).await?,
        (None, Some(id)) => office.refresh(sign_ins_of_diner(id)).await?,
        (None, None) => {}
    }
    diners::name_if_nameless(&office.tx, diner.id, &member.name).await?;
    office.refresh(sign_ins_of_diner(diner.id)).await?;
    let member = store(app, office, Model { diner_id: Some(diner.id), password_hash, ..member }).await?;
    if let Some(id) = emptied {
        belongings::hand_over(app, id, diner.id, None).await?;
    }
    Ok(member)
}

/// The same person in another of WeChat's apps. They have given the password that they chose for `account`, which opens
/// it already, so the diner becomes that account.
async fn join(app: &App, diner: &Diner, proved: &Model, account: DinerId, new_hash: Option<String>) -> Result<Model> {
    let (mut office, member) = lock(app, proved).await?;
    office.refresh(sign_ins_of_diner(diner.id)).await?;
    wechat::hand_over(&office.tx, diner.id, account).await?;
    let member = store(app, office, Model { password_hash: new_hash.or(member.password_hash), ..member }).await?;
    belongings::hand_over(app, diner.id, account, None).await.map(|()| member)
}

/// It ends the account's other sign-ins. `current` is needed only if there is one.
pub async fn change_password(
    app: &App,
    session: &Session,
    from: IpAddr,
    restaurant_id: RestaurantId,
    current: Option<String>,
    new: String,
) -> Result<Model> {
    let diner = session.viewer.diner()?;
    let theirs = members::of_diner(app, diner).await?.into_iter().find(|member| member.restaurant_id == restaurant_id);
    let mut proved = theirs.ok_or_else(members::members_only)?;
    passwords::check("newPassword", &new)?;
    if proved.password_hash.is_some() {
        proved = Claimant {
            from,
            restaurant_id,
            number: proved.number,
            proof: Proof::Password(current.unwrap_or_default()),
        }
        .prove(app)
        .await?;
    }
    let password_hash = Some(passwords::hash(app, "newPassword", new).await?);
    let (mut office, member) = lock(app, &proved).await?;
    office.end(sign_ins_of_diner(diner.id).and(sign_ins::Column::Id.ne(session.id))).await?;
    store(app, office, Model { password_hash, ..member }).await
}

/// Ends the member's password and link, and gives them a new activation code. Their wallet stays theirs, and so do their
/// orders at this restaurant, unless those belong to a WeChat account.
pub async fn reset(app: &App, staff: &Staff, id: MemberId, valid_days: i32) -> Result<Model> {
    let (_, grant): (_, MayManage) = members::granted(app, staff, "id", id).await?;
    let expires_at = activation::expiry(app, valid_days)?;
    let mut office = Office::lock(app).await?;
    let member = members::stored(&office.tx, id).await?.ok_or_else(|| Refusal::not_found("id"))?;
    let (earlier, mut diner_id) = (member.diner_id, None);
    if let Some(earlier) = earlier {
        if wechat::identities(&office.tx, earlier).await?.is_empty() {
            office.end(sign_ins_of_diner(earlier)).await?;
            let id = diners::insert(app, &office.tx, Some(member.name.clone())).await?;
            // In the same commit, so that no subscription is ever chosen without their allergens.
            office
                .writes
                .put::<diet::Entity>([&diet::Model { diner_id: id, ..diets::stored(&office.tx, earlier).await? }]);
            diner_id = Some(id);
        } else {
            office.refresh(sign_ins_of_diner(earlier)).await?;
        }
    }
    office.journal.note(app, grant.author(), AuditAction::PasswordReset, &member)?;
    let member =
        Model { diner_id, password_hash: None, activated_at: None, ..activation::with_new_code(member, expires_at) };
    let member = store(app, office, member).await?;
    match (earlier, diner_id) {
        (Some(from), Some(to)) => belongings::hand_over(app, from, to, Some(grant.at())).await?,
        // Whichever account claims the member next may not know their allergens.
        (Some(_), None) => meal_subscriptions::stop_all(app, id, MealSubscriptionStatus::Paused).await?,
        (None, _) => {}
    }
    Ok(member)
}
