//! The rules of delivery: where to, and when. Its fee and its minimum are part of the price.

pub mod addresses;

use canteen_entities::{
    Location, Timestamp,
    branch::{DeliveryRules, Model as Branch},
};

use crate::{
    UserErrorCode,
    calendar::Sitting,
    check::{self, Checked},
    limits, text,
};

pub(crate) fn check_rules(rules: &DeliveryRules) -> Checked {
    check::amount("fee", rules.fee)?;
    check::amount("minimum", rules.minimum)?;
    check::range("leadMinutes", rules.lead_minutes, 0..=limits::LEAD_MINUTES)?;
    let Some(area) = rules.area else { return Ok(()) };
    check_location(area.centre).map_err(|refusal| refusal.at("area.centre"))?;
    check::range("area.radiusMetres", area.radius_metres, 1..=limits::RADIUS_METRES).map(drop)
}

fn check_location(location: Location) -> Checked {
    check::range("latitude", location.latitude, -90.0..=90.0)?;
    check::range("longitude", location.longitude, -180.0..=180.0).map(drop)
}

/// Whether the branch delivers to an address, which may be at no known `location`.
pub fn check_reach(branch: &Branch, location: Option<Location>) -> Checked {
    let Some(area) = branch.delivery.as_ref().and_then(|rules| rules.area) else { return Ok(()) };
    let unplaced = || text!("Choose an address that is marked on the map.", "请选择已在地图上定位的地址。");
    let (location, radius) = (location.ok_or_else(|| check::invalid("addressId", unplaced()))?, area.radius_metres);
    if area.centre.metres_to(location) > radius.into() {
        let message = text!("This branch delivers within {radius} m.", "超出配送范围（{radius} 米）。");
        return Err(UserErrorCode::OutOfRange.because(message).at("addressId"));
    }
    Ok(())
}

pub(crate) fn check_wished_time(branch: &Branch, sitting: &Sitting, wished: Timestamp, now: Timestamp) -> Checked {
    let lead = branch.delivery.as_ref().map_or(0, |rules| rules.lead_minutes);
    if (sitting.opens_at.max(now.plus_seconds(60 * lead))..=sitting.closes_at).contains(&wished) {
        return Ok(());
    }
    Err(check::invalid(
        "deliverAt",
        text!(
            "Choose a time within the meal's hours, at least {lead} minutes from now.",
            "请选择供餐时间内、至少 {lead} 分钟之后的送达时间。"
        ),
    ))
}
