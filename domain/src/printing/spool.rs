//! The tickets that wait for each printer. They are printed in order, by one server at a time, and tried again for as
//! long as their order needs cooking. One that may be on paper already is marked as a repeat.

use std::{collections::HashMap, sync::Arc};

use canteen_entities::{
    Meal, OrderId, PrinterId, Timestamp, branch,
    message::MessageKind,
    order::{self, OrderEventKind},
    printer,
    printout::{Column, Entity, Model, PrintoutKind},
};
use canteen_platform::{
    db::Tx,
    writes::{Writes, upsert_all},
};
use canteen_providers::{escpos, payment::ProviderError};
use futures_util::future::try_join_all;
use sea_orm::{
    ColumnTrait, EntityTrait, PaginatorTrait, QueryFilter, QueryOrder, QuerySelect, Select, sea_query::Expr,
};
use tokio::sync::Mutex;

use super::{Printer, allowed_address, at_branches, granted, ticket, with_backlog};
use crate::{
    App, Error, Refusal, Result,
    accounts::access::{Grant, Staff, can},
    calendar, catalog, check, diets, limits,
    notices::Notice,
    orders::{Order, states::IN_THE_KITCHEN},
    outbox::Happenings,
    text, turns,
};

const RETRY_SECONDS: i64 = 5;

/// Held while this server works for a printer.
#[derive(Default)]
pub(crate) struct Spools(parking_lot::Mutex<HashMap<PrinterId, Arc<Mutex<()>>>>);

fn printout(app: &App, printer_id: PrinterId, kind: PrintoutKind, order_id: Option<OrderId>) -> Result<Model> {
    Ok(Model { id: app.mint()?, printer_id, order_id, kind, step: 0, due_at: Some(app.now()), sent_version: None })
}

fn concerned<'p>(printers: &'p [printer::Model], order: &'p order::Model) -> impl Iterator<Item = &'p printer::Model> {
    let has_lines = |printer: &printer::Model| order.lines.iter().any(|line| ticket::is_for(printer, line));
    printers.iter().filter(move |printer| printer.enabled && printer.branch_id == order.branch_id && has_lines(printer))
}

/// A ticket is due when its order would appear on the kitchen's screen.
pub(crate) async fn follow(app: &App, tx: &Tx, writes: &mut Writes, happenings: &[Happenings]) -> Result<()> {
    if happenings.is_empty() {
        return Ok(());
    }
    let (printers, mut printouts) = (at_branches(tx, happenings.iter().map(|page| page.branch_id)).await?, Vec::new());
    for (order, place, step) in happenings.iter().flat_map(Happenings::steps).filter(|(order, ..)| order.is_released())
    {
        let kind = match step.kind {
            OrderEventKind::Released => PrintoutKind::New,
            OrderEventKind::Cancelled => PrintoutKind::Cancelled,
            OrderEventKind::Moved | OrderEventKind::AllergensChanged => PrintoutKind::Changed,
            OrderEventKind::RefundGranted if !step.portions_refunded.is_empty() => PrintoutKind::Changed,
            _ => continue,
        };
        for printer in concerned(&printers, order) {
            let branch = &catalog::require(app, "branchId", order.branch_id).await?.branch;
            let due_at = Some(calendar::cooking_begins_at(branch, order.meal.date).max(step.at));
            printouts.push(Model { step: place as i32, due_at, ..printout(app, printer.id, kind, Some(order.id))? });
        }
    }
    writes.insert::<Entity>(&printouts);
    Ok(())
}

/// At each printer that has a line of it.
pub async fn reprint(app: &App, staff: &Staff, id: OrderId) -> Result<Order> {
    let order = order::Entity::find_by_id(id).one(app.db.reader()).await?.ok_or_else(|| Refusal::not_found("id"))?;
    let _: Grant<can::HandleOrders> = staff.over_record(app, "id", Some(order.branch_id)).await?;
    let printers = at_branches(app.db.reader(), [order.branch_id]).await?;
    let ids = Vec::from_iter(concerned(&printers, &order).map(|printer| printer.id));
    if !order.is_released() {
        return Err(Refusal::wrong_status(
            "id",
            text!("This order has not reached the kitchen.", "该订单尚未下到厨房。"),
        )
        .into());
    }
    if ids.is_empty() {
        return Err(
            Refusal::wrong_status("id", text!("No printer takes this order.", "没有可打印该订单的打印机。")).into()
        );
    }
    ask(app, &ids, PrintoutKind::Reprint, Some(id)).await.map(|()| Arc::new(order))
}

pub async fn test(app: &App, staff: &Staff, id: PrinterId) -> Result<Printer> {
    let (printer, _) = granted::<can::ManageBranches>(app, staff, id).await?;
    ask(app, &[id], PrintoutKind::Test, None).await?;
    with_backlog(app, printer).await
}

async fn ask(app: &App, printers: &[PrinterId], kind: PrintoutKind, order_id: Option<OrderId>) -> Result<()> {
    let (tx, mut writes) = (app.begin().await?, Writes::default());
    let waiting = due(app).filter(Column::Kind.eq(kind)).filter(Column::PrinterId.is_in(printers.to_vec()));
    check::room_for_another("id", waiting.count(&tx).await? as usize, limits::REPRINTS)?;
    let printouts: Vec<_> = printers.iter().map(|id| printout(app, *id, kind, order_id)).collect::<Result<_>>()?;
    writes.insert::<Entity>(&printouts);
    writes.run(&tx).await?;
    Ok(tx.commit().await?)
}

fn due(app: &App) -> Select<Entity> {
    Entity::find().filter(Column::DueAt.lte(app.now()))
}

async fn due_spools(app: &App) -> Result<Vec<(PrinterId, Arc<Mutex<()>>)>> {
    let ids: Vec<PrinterId> =
        due(app).select_only().column(Column::PrinterId).distinct().into_tuple().all(app.db.poller()).await?;
    let mut spools = app.spools.0.lock();
    spools.retain(|_, spool| Arc::strong_count(spool) > 1);
    Ok(ids.into_iter().map(|id| (id, spools.entry(id).or_default().clone())).collect())
}

/// Each printer gets a task of its own, so that one which is off keeps no other waiting.
pub(crate) async fn start_due(app: App) -> Result<()> {
    for (id, spool) in due_spools(&app).await? {
        if let Ok(held) = spool.try_lock_owned() {
            let app = app.clone();
            app.tasks.clone().spawn(async move {
                if let Err(error) = print_due(&app, id).await {
                    tracing::warn!(printer = %id, %error, "printing failed");
                }
                drop(held);
            });
        }
    }
    Ok(())
}

pub(crate) async fn finish_due(app: &App) -> Result<()> {
    let finish = async |(id, spool): (PrinterId, Arc<Mutex<()>>)| {
        let _held = spool.lock().await;
        print_due(app, id).await
    };
    try_join_all(due_spools(app).await?.into_iter().map(finish)).await.map(drop)
}

async fn print_due(app: &App, id: PrinterId) -> Result<()> {
    while !app.stopping.is_cancelled() {
        let printer = printer::Entity::find_by_id(id).one(app.db.reader()).await?;
        let is_resting = printer.as_ref().is_some_and(|printer| printer.retry_at > Some(app.now()));
        if is_resting || !turns::hold(app, &format!("printer {id}")).await? {
            break;
        }
        let next = due(app).filter(Column::PrinterId.eq(id)).order_by_asc(Column::DueAt).order_by_asc(Column::Id);
        let Some(mut printout) = next.one(app.db.reader()).await? else { break };
        if let Some(printer) = printer.filter(|printer| printer.enabled || printout.kind == PrintoutKind::Test) {
            match print(app, &printer, &mut printout).await {
                Err(Error::Provider(problem)) => return note_problem(app, &printer, Some(&problem)).await,
                printed => printed?,
            }
        }
        upsert_all::<Entity>(app.db.writer(), vec![Model { due_at: None, ..printout }], &[Column::DueAt]).await?;
    }
    Ok(())
}

/// It does nothing for a ticket that is no longer wanted.
async fn print(app: &App, printer: &printer::Model, printout: &mut Model) -> Result<()> {
    let branch = catalog::require(app, "branchId", printer.branch_id).await?.branch.clone();
    let order = order::Entity::find().filter(order::Column::Id.is_in(printout.order_id)).one(app.db.reader()).await?;
    if let Some(order) = &order
        && !is_wanted(app, &branch, printout, order).await?
    {
        return Ok(());
    }
    let avoided = diets::avoided_by(app, order.as_ref().map(diets::eater_of).unwrap_or_default()).await?;
    let page = ticket::page(&branch, printer, printout, order.as_ref(), &avoided);
    let address = allowed_address(app, &printer.address).map_err(|refusal| ProviderError(refusal.message.english))?;
    let link = escpos::Printer::connect(address).await?;
    printout.sent_version = Some(order.map_or(0, |order| order.version() as i32));
    upsert_all::<Entity>(app.db.writer(), vec![printout.clone()], &[Column::SentVersion]).await?;
    link.print(page).await?;
    if printer.problem.is_some() { note_problem(app, printer, None).await } else { Ok(()) }
}

async fn is_wanted(app: &App, branch: &branch::Model, printout: &Model, order: &order::Model) -> Result<bool> {
    // A day's grace, for a meal that runs past the turn of the day.
    let is_current = order.meal >= *Meal::all_on(calendar::today(branch, app.now()).plus_days(-1)).start();
    let is_open = is_current && IN_THE_KITCHEN.contains(&order.status);
    let others = Entity::find().filter(Column::OrderId.eq(order.id)).filter(Column::PrinterId.eq(printout.printer_id));
    let others = others.filter(Column::Id.ne(printout.id));
    // A correction is for paper that says something else.
    let paper_is_older = async || -> Result<bool> {
        let on_paper = others.all(app.db.reader()).await?.into_iter().filter_map(|other| other.sent_version).max();
        Ok(on_paper.is_some_and(|version| version <= printout.step))
    };
    Ok(match printout.kind {
        PrintoutKind::New => is_open,
        PrintoutKind::Changed => is_open && paper_is_older().await?,
        PrintoutKind::Cancelled => is_current && paper_is_older().await?,
        PrintoutKind::Reprint | PrintoutKind::Test => true,
    })
}

/// Staff hear when a printer starts to fail.
async fn note_problem(app: &App, printer: &printer::Model, problem: Option<&str>) -> Result<()> {
    let (tx, name) = (app.begin().await?, &printer.name);
    let retry_at: Option<Timestamp> = problem.map(|_| app.now().plus_seconds(RETRY_SECONDS));
    let noted = printer::Entity::update_many()
        .col_expr(printer::Column::Problem, Expr::value(problem))
        .col_expr(printer::Column::RetryAt, Expr::value(retry_at));
    noted.filter(printer::Column::Id.eq(printer.id)).exec(&tx).await?;
    if problem.is_some() && printer.problem.is_none() {
        let text = text!(
            "The printer {name} is not printing. Its tickets are waiting.",
            "打印机“{name}”无法打印，小票正在排队。"
        );
        Notice::new(printer.branch_id, MessageKind::PrinterFailing, printer.id, text).store(app, &tx).await?;
    }
    Ok(tx.commit().await?)
}
