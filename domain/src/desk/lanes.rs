//! The queues in front of the desk. A branch always uses the same lane, and a lane's batch may span branches.

use std::{
    any::Any,
    hash::{BuildHasher, RandomState},
    time::Instant,
};

use canteen_entities::{BranchId, Timestamp};
use canteen_platform::batcher::{self, Batcher, Failure, Queue, Writer, Written};

use super::{Command, Counts, Desk, Needs};
use crate::{App, Error, Result, catalog::Catalog, idempotency::Key};

/// A command with its answer's type erased, so that one batch can hold every kind.
pub trait AnyCommand: Send + Sync {
    fn branch_id(&self) -> BranchId;
    fn key(&self) -> Option<&Key>;
    fn needs(&self, catalog: &Catalog, now: Timestamp, needs: &mut Needs);
    fn decide(&self, desk: &mut Desk) -> Result<Box<dyn Any + Send>>;
}

impl<C: Command> AnyCommand for C {
    fn branch_id(&self) -> BranchId {
        Command::branch_id(self)
    }

    fn key(&self) -> Option<&Key> {
        Command::key(self)
    }

    fn needs(&self, catalog: &Catalog, now: Timestamp, needs: &mut Needs) {
        Command::needs(self, catalog, now, needs);
    }

    fn decide(&self, desk: &mut Desk) -> Result<Box<dyn Any + Send>> {
        Ok(Box::new(Command::decide(self, desk)?))
    }
}

pub struct Lanes {
    batchers: Vec<Batcher<Lane>>,
    spread: RandomState,
}

pub struct Queues(Vec<Queue<Lane>>);

impl Lanes {
    pub fn new(count: usize, length: usize) -> (Self, Queues) {
        let (batchers, queues) = (0..count).map(|_| batcher::channel(length)).unzip();
        (Self { batchers, spread: RandomState::new() }, Queues(queues))
    }

    fn of(&self, id: BranchId) -> &Batcher<Lane> {
        &self.batchers[self.spread.hash_one(id) as usize % self.batchers.len()]
    }
}

impl Queues {
    pub fn start(self, app: &App) {
        for queue in self.0 {
            app.tasks.spawn(queue.run(Lane { app: app.clone(), counts: Counts::default() }, app.stopping.clone()));
        }
    }
}

/// Answers once the command's effect is durable.
pub async fn submit<C: Command>(app: &App, command: C) -> Result<C::Answer> {
    let answer = app.lanes.of(Command::branch_id(&command)).submit(Box::new(command)).await?;
    answer.downcast().map(|answer| *answer).map_err(|_| Error::internal("an answer of the wrong type"))
}

/// As `submit`, but turned away when the queue is full, so that payments and the kitchen keep moving.
pub async fn submit_new_order<C: Command>(app: &App, command: C) -> Result<C::Answer> {
    if app.lanes.of(Command::branch_id(&command)).is_full() {
        return Err(Error::RateLimited { retry_after_seconds: 1 });
    }
    submit(app, command).await
}

struct Lane {
    app: App,
    counts: Counts,
}

impl Writer for Lane {
    type Command = Box<dyn AnyCommand>;
    type Answer = Box<dyn Any + Send>;
    type Error = Error;

    async fn write(&mut self, commands: &[Self::Command]) -> Written<Self> {
        let failure = |error| match error {
            Error::Unavailable(_) => Failure::Final(error),
            _ => Failure::RolledBack(error),
        };
        let began = Instant::now();
        // Taken, so that a batch which fails leaves none of its changes in them.
        let mut desk = Desk::open(&self.app, commands, std::mem::take(&mut self.counts)).await.map_err(failure)?;
        let mut outcomes = Vec::with_capacity(commands.len());
        for command in commands {
            match command.decide(&mut desk) {
                Err(fault) if fault.is_fault() => return Err(failure(fault)),
                outcome => outcomes.push(outcome),
            }
        }
        // A batch of refusals is rolled back, which spares the disk once a dish has sold out.
        self.counts =
            if outcomes.iter().any(Result::is_ok) { desk.commit().await.map_err(failure)? } else { desk.counts };
        self.app.metrics.batch_commands.observe(commands.len() as f64);
        self.app.metrics.batch_seconds.observe(began.elapsed().as_secs_f64());
        Ok(outcomes)
    }
}
