//! What is in a line of food, and what a diner must avoid or aims for.

use std::collections::HashMap;

use async_graphql::{InputObject, MaybeUndefined, SimpleObject};
use canteen_entities::{
    Allergen, DinerId, Json, MemberId, Nutrients, Nutrition,
    diet::{Column, Entity, Model},
    order::{self, Line},
};
use canteen_platform::writes::Writes;
use sea_orm::{ColumnTrait, ConnectionTrait, EntityTrait, QueryFilter};

use crate::{App, Result, accounts::access::Diner, catalog::Catalog, check, members};

/// Only what is given changes.
#[derive(InputObject)]
pub struct DietPatch {
    /// All that they must avoid from now on, besides what a restaurant's roster says.
    pub allergens: Option<Vec<Allergen>>,
    /// For one day. Null removes them.
    pub targets: MaybeUndefined<Nutrition>,
}

/// Why a line may not be safe for a diner.
#[derive(Clone, SimpleObject)]
pub struct AllergenWarning {
    /// Those of theirs that it has, its options included.
    pub contains: Vec<Allergen>,
    /// Whether it has a dish whose allergens have not been declared.
    pub undeclared: bool,
}

/// Of one portion.
pub(crate) fn nutrition_of(catalog: &Catalog, line: &Line) -> Nutrients {
    catalog.makeup(line).iter().fold(Nutrients::NONE, |sum, serving| {
        let options = serving.options.iter().map(|option| option.and_then(|option| option.nutrition));
        options
            .chain([serving.dish.and_then(|dish| dish.nutrition)])
            .fold(sum, |sum, part| sum.plus(Nutrients::of(part), serving.each))
    })
}

/// None if it is known to be safe, or there is nothing to avoid.
pub(crate) fn warning(catalog: &Catalog, line: &Line, avoided: &[Allergen]) -> Option<AllergenWarning> {
    let makeup = if avoided.is_empty() { Vec::new() } else { catalog.makeup(line) };
    let of_dishes = makeup.iter().filter_map(|serving| serving.dish).flat_map(|dish| &dish.allergens);
    let of_options =
        makeup.iter().flat_map(|serving| serving.options.iter().flatten()).flat_map(|option| &option.allergens);
    let contains =
        check::set(of_dishes.chain(of_options).copied().filter(|allergen| avoided.contains(allergen)).collect());
    let undeclared = makeup.iter().any(|serving| serving.dish.is_none_or(|dish| !dish.allergens_declared));
    (undeclared || !contains.is_empty()).then_some(AllergenWarning { contains, undeclared })
}

pub(crate) async fn stored(db: &impl ConnectionTrait, id: DinerId) -> Result<Model> {
    Ok(Entity::find_by_id(id).one(db).await?.unwrap_or_else(|| Model {
        diner_id: id,
        allergens: Json::new(Vec::new()),
        targets: None,
    }))
}

pub async fn get(app: &App, diner: &Diner) -> Result<Model> {
    stored(app.db.reader(), diner.id).await
}

pub(crate) async fn allergens_of(
    db: &impl ConnectionTrait,
    ids: Vec<DinerId>,
) -> Result<HashMap<DinerId, Vec<Allergen>>> {
    let diets = Entity::find().filter(Column::DinerId.is_in(ids)).all(db).await?;
    Ok(diets.into_iter().map(|diet| (diet.diner_id, diet.allergens.to_vec())).collect())
}

/// What they have said themselves, and what the restaurant's roster says.
pub(crate) async fn avoided_by(app: &App, eater: Eater) -> Result<Vec<Allergen>> {
    if eater == (None, None) {
        return Ok(Vec::new());
    }
    Ok(avoided_by_all(app, &[eater]).await?.pop().unwrap_or_default().1)
}

/// Whom an order is for.
pub type Eater = (Option<DinerId>, Option<MemberId>);

pub fn eater_of(order: &order::Model) -> Eater {
    (order.diner_id, order.details.member.as_ref().map(|member| member.id))
}

/// For the diners of orders that the caller has been allowed to see.
pub async fn avoided_by_all(app: &App, eaters: &[Eater]) -> Result<Vec<(Eater, Vec<Allergen>)>> {
    let own = allergens_of(app.db.reader(), Vec::from_iter(eaters.iter().filter_map(|eater| eater.0))).await?;
    let members = members::find_all(app, &Vec::from_iter(eaters.iter().filter_map(|eater| eater.1))).await?;
    let listed: HashMap<_, _> = members.iter().map(|member| (member.id, &*member.allergens)).collect();
    let avoided = |(diner, member): Eater| {
        let lists = [diner.and_then(|id| own.get(&id)), member.and_then(|id| listed.get(&id).copied())];
        check::set(lists.into_iter().flatten().flatten().copied().collect())
    };
    Ok(eaters.iter().map(|eater| (*eater, avoided(*eater))).collect())
}

pub async fn update(app: &App, diner: &Diner, patch: DietPatch) -> Result<Model> {
    diner.take_turn(app).await?;
    check::nutrition("targets", patch.targets.value())?;
    let changed = [
        patch.allergens.is_some().then_some(Column::Allergens),
        (!patch.targets.is_undefined()).then_some(Column::Targets),
    ];
    let changed: Vec<_> = changed.into_iter().flatten().collect();
    let diet = Model {
        diner_id: diner.id,
        allergens: Json::new(check::set(patch.allergens.unwrap_or_default())),
        targets: patch.targets.take().map(Json::new),
    };
    if !changed.is_empty() {
        canteen_platform::writes::upsert_all::<Entity>(app.db.writer(), vec![diet], &changed).await?;
    }
    get(app, diner).await
}

/// Forgets a diner's diet, and adds it to that of `to` if anyone is to have it.
pub(crate) async fn hand_over(db: &impl ConnectionTrait, from: DinerId, to: Option<DinerId>) -> Result<()> {
    if let Some(to) = to {
        let (handed, theirs, mut writes) = (stored(db, from).await?, stored(db, to).await?, Writes::default());
        let allergens = Json::new(check::set([&handed.allergens[..], &theirs.allergens[..]].concat()));
        writes.put::<Entity>([&Model { diner_id: to, allergens, targets: theirs.targets.or(handed.targets) }]);
        writes.run(db).await?;
    }
    Ok(Entity::delete_by_id(from).exec(db).await.map(drop)?)
}
