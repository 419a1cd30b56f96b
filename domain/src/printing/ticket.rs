//! What a kitchen ticket says.

use canteen_entities::{
    Allergen, branch,
    order::{self, Line, OrderEventKind, OrderStatus},
    printer::{self, PaperWidth, TicketLanguage},
    printout::{self, PrintoutKind},
};
use canteen_providers::escpos::{Page, Size};

use crate::{Language, Text, orders, sheets, text::fulfilment_names};

pub(super) fn is_for(printer: &printer::Model, line: &Line) -> bool {
    printer.station.as_ref().is_none_or(|station| orders::live::is_for_station(line, station))
}

pub(super) fn page(
    branch: &branch::Model,
    printer: &printer::Model,
    printout: &printout::Model,
    order: Option<&order::Model>,
    avoided: &[Allergen],
) -> Page {
    let language = if printer.language == TicketLanguage::English { Language::English } else { Language::Chinese };
    let mut page = Page::new(if printer.paper == PaperWidth::Mm58 { 32 } else { 48 });
    let banners = [
        (order.is_some_and(|order| order.status == OrderStatus::Cancelled), "CANCELLED", "已取消"),
        (printout.kind == PrintoutKind::Changed, "CHANGED", "改单"),
        (printout.kind == PrintoutKind::Reprint || printout.sent_version.is_some(), "REPEAT", "重打"),
        (printout.kind == PrintoutKind::Test, "TEST", "测试"),
    ];
    for (_, english, chinese) in banners.into_iter().filter(|(applies, ..)| *applies) {
        page.line(Size::Large, &format!("** {} **", language.pick(english, chinese)));
    }
    match order {
        Some(order) => write_order(&mut page, language, branch, printer, order, avoided),
        None => page.line(Size::Tall, "Canteen 食堂 0123456789"),
    }
    page.line(Size::Normal, &format!("{} / {}", branch.name, printer.name));
    page
}

fn write_order(
    page: &mut Page,
    language: Language,
    branch: &branch::Model,
    printer: &printer::Model,
    order: &order::Model,
    avoided: &[Allergen],
) {
    let (details, time) = (&order.details, |at| branch.time_zone.time_at(at));
    let (way, code) =
        (fulfilment_names(details.fulfilment), orders::pickup_code(order.pickup_code.unwrap_or_default()));
    page.line(Size::Large, &format!("#{code} {}", language.pick(way.0, way.1)));
    let labelled = |page: &mut Page, size, (english, chinese), value: Option<String>| {
        value.into_iter().for_each(|value| page.line(size, &format!("{}: {value}", language.pick(english, chinese))));
    };
    labelled(page, Size::Large, ("Table", "桌号"), details.table.as_ref().map(|table| table.name.clone()));
    let window = details.pickup.map(|pickup| format!("{}-{}", time(pickup.from), time(pickup.until)));
    labelled(page, Size::Tall, ("Pickup", "取餐时间"), window);
    page.line(Size::Normal, Text::of_meal(order.meal).get(language));
    page.rule();
    for (i, line) in order.lines.iter().enumerate().filter(|(_, line)| is_for(printer, line)) {
        page.line(Size::Tall, &format!("{} x {}", order.portions_to_make(i), line.name));
        line.options.iter().for_each(|(_, name)| page.line(Size::Normal, &format!("+ {name}")));
        for part in &line.parts {
            page.line(Size::Normal, &format!("> {} x {}", part.quantity, part.name));
            part.option_names().for_each(|name| page.line(Size::Normal, &format!("+ {name}")));
        }
        let refunded = Some(order.portions_refunded(i)).filter(|portions| *portions > 0);
        labelled(page, Size::Normal, ("Refunded", "已退"), refunded.map(|portions| portions.to_string()));
    }
    page.rule();
    labelled(
        page,
        Size::Tall,
        ("ALLERGIC TO", "过敏"),
        (!avoided.is_empty()).then(|| sheets::write_allergens(avoided, language)),
    );
    labelled(page, Size::Tall, ("Note", "备注"), details.note.clone());
    for step in order.timeline.iter().filter(|step| step.kind == OrderEventKind::AllergensChanged) {
        labelled(page, Size::Tall, ("Allergens changed", "过敏原有变"), step.reason.clone());
    }
    labelled(page, Size::Normal, ("Tableware", "餐具"), details.tableware.map(|sets| sets.to_string()));
    labelled(page, Size::Normal, ("For", "顾客"), details.contact_name.clone());
    if let Some(delivery) = &details.delivery {
        labelled(page, Size::Normal, ("Address", "地址"), delivery.address.clone());
        labelled(page, Size::Normal, ("Phone", "电话"), order.phone.clone());
        labelled(page, Size::Normal, ("Deliver at", "送达时间"), delivery.wished_at.map(|at| time(at).to_string()));
    }
    page.line(Size::Normal, &format!("{} {}", time(order.placed_at), order.id));
}
