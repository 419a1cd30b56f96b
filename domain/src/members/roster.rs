//! Changing a restaurant's members. Every change passes the same checks, whether typed or imported.

use canteen_entities::{
    Json, MemberId, RestaurantId,
    audit_entry::AuditSubject,
    member::{Entity, MemberStatus, Model},
    member_group,
};

use super::{by_number, groups, number_key, stored};
use crate::{
    App, Error, Refusal, Result, UserErrorCode,
    accounts::office::Office,
    check::{self, Checked},
    journal::{Author, Facts, Subject, facts},
    limits, text,
    wallets::{self, subsidy},
    words,
};

impl Subject for Model {
    fn identity(&self) -> (AuditSubject, i64, &str) {
        (AuditSubject::Member, self.id.0, &self.number)
    }

    fn facts(&self) -> Facts {
        facts! {
            "memberNumber": self.number, "name": self.name, "phone": self.phone, "department": self.department,
            "groupId": self.group_id, "allergens": *self.allergens, "status": self.status,
        }
    }
}

pub(crate) struct Roster {
    pub office: Office,
    pub groups: Vec<member_group::Model>,
    app: App,
    author: Author,
    restaurant_id: RestaurantId,
    changed: Vec<Model>,
    new: Vec<MemberId>,
    subsidy_due: bool,
}

impl Roster {
    pub async fn lock(app: &App, author: Author) -> Result<Self> {
        let restaurant_id =
            author.scope.restaurant_id().ok_or_else(|| Error::internal("a roster with no restaurant"))?;
        let office = Office::lock(app).await?;
        let groups = groups::of_restaurant(&office.tx, restaurant_id).await?;
        Ok(Self {
            office,
            groups,
            app: app.clone(),
            author,
            restaurant_id,
            changed: Vec::new(),
            new: Vec::new(),
            subsidy_due: false,
        })
    }

    pub async fn member(&self, id: MemberId) -> Result<Model> {
        Ok(stored(&self.office.tx, id).await?.ok_or_else(|| Refusal::not_found("id"))?)
    }

    pub fn new_member(&self) -> Result<Model> {
        let (now, by) = (self.app.now(), self.author.by);
        Ok(Model {
            id: self.app.mint()?,
            restaurant_id: self.restaurant_id,
            number: String::new(),
            number_key: String::new(),
            name: String::new(),
            phone: None,
            department: None,
            group_id: None,
            allergens: Json::new(Vec::new()),
            status: MemberStatus::Active,
            entitled_since: now,
            search_text: String::new(),
            diner_id: None,
            password_hash: None,
            activation_code: None,
            activation_expires_at: None,
            activated_at: None,
            created_at: now,
            created_by: by,
            updated_at: now,
            updated_by: by,
        })
    }

    /// The caller sees to it that no other member has the number.
    pub fn put(&mut self, before: Option<&Model>, member: Model) -> Result<Model> {
        let mut member = self.checked(member)?;
        if before == Some(&member) {
            return Ok(member);
        }
        (member.updated_at, member.updated_by) = (self.app.now(), self.author.by);
        if before.is_none_or(|before| (before.group_id, before.status) != (member.group_id, member.status)) {
            member.entitled_since = member.updated_at;
            self.subsidy_due |= member.group_id.is_some();
        }
        self.office.journal.record(&self.app, self.author, before, Some(&member))?;
        self.new.extend(before.is_none().then_some(member.id));
        self.changed.push(member.clone());
        Ok(member)
    }

    /// Stores one member, and commits.
    pub async fn put_one(mut self, before: Option<&Model>, member: Model) -> Result<Model> {
        let member = self.put(before, member)?;
        if by_number(&self.office.tx, self.restaurant_id, &member.number)
            .await?
            .is_some_and(|holder| holder.id != member.id)
        {
            let number = member.number;
            let message = text!("The number {number} is already on the roster.", "编号“{number}”已在名册中。");
            return Err(UserErrorCode::Duplicate.because(message).at("memberNumber").into());
        }
        self.commit().await.map(|()| member)
    }

    pub async fn commit(mut self) -> Result<()> {
        self.office.writes.put::<Entity>(&self.changed);
        wallets::open(&mut self.office.writes, self.restaurant_id, &self.new);
        if self.subsidy_due {
            subsidy::ask_for_grants(&self.app, &mut self.office, self.restaurant_id).await?;
        }
        self.office.commit(&self.app).await
    }

    fn checked(&self, member: Model) -> Checked<Model> {
        let (number, name) = (check::name("memberNumber", &member.number)?, check::name("name", &member.name)?);
        let number_key = number_key(&number);
        check::length("memberNumber", &number_key, 1..=limits::MEMBER_NUMBER_CHARS)?;
        let phone = check::optional_phone(member.phone.as_deref())?;
        let department = check::optional_name("department", member.department.as_deref())?;
        if member.group_id.is_some_and(|id| self.groups.iter().all(|group| group.id != id)) {
            return Err(Refusal::not_found("groupId"));
        }
        let searched = [Some(&number), Some(&name), phone.as_ref(), department.as_ref()];
        let search_text = searched.into_iter().flatten().map(|part| words::fold(part) + " ").collect();
        let allergens = Json::new(check::set(member.allergens.to_vec()));
        Ok(Model { number, number_key, name, phone, department, allergens, search_text, ..member })
    }
}
