//! Marking the members of open groups who have a dish whose allergens have changed. Their orders will be flagged.

use canteen_entities::{
    BranchId, ItemId,
    group_order::{Column, Entity},
};
use sea_orm::{ColumnTrait, QueryFilter};

use super::recruiting;
use crate::{App, Result, catalog, orders};

pub(crate) async fn flag_allergens(app: &App, branch_id: BranchId, dish: ItemId) -> Result<()> {
    let (mut locked, _) = catalog::lock(app, branch_id).await?;
    let mut groups = recruiting().filter(Column::BranchId.eq(branch_id)).all(&locked.tx).await?;
    groups.retain(|group| group.members.iter().any(|member| orders::name_of_dish(&member.lines, dish).is_some()));
    if groups.is_empty() {
        return Ok(());
    }
    for group in &mut groups {
        group.members.edit(|members| {
            for member in members {
                let name =
                    orders::name_of_dish(&member.lines, dish).filter(|name| !member.allergens_changed.contains(name));
                member.allergens_changed.extend(name);
            }
        });
    }
    locked.writes.upsert::<Entity>(&groups, &[Column::Members]);
    locked.floor_changed(branch_id)?;
    locked.commit(app).await
}
