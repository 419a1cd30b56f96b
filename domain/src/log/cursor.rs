use canteen_entities::BranchId;

use crate::{App, Error, Result, text};

/// A place in a branch's log: just after the event with this number.
#[derive(Clone, Copy)]
pub struct Cursor {
    pub branch_id: BranchId,
    pub number: i64,
}

impl Cursor {
    pub fn encode(self, app: &App) -> String {
        format!("{}.{}.{}", app.installation, self.branch_id, self.number)
    }

    pub(crate) fn decode(app: &App, branch_id: BranchId, text: &str) -> Result<Self> {
        let foreign = || Error::BadRequest(text!("after is not a cursor of this branch.", "after 不是该门店的游标。"));
        let [installation, branch, number] = text.splitn(3, '.').collect::<Vec<_>>()[..] else { return Err(foreign()) };
        let number = number.parse::<u64>().ok().and_then(|number| i64::try_from(number).ok()).ok_or_else(foreign)?;
        if branch != branch_id.to_string() {
            return Err(foreign());
        }
        if installation != app.installation {
            return Err(Error::CursorExpired);
        }
        Ok(Self { branch_id, number })
    }
}
