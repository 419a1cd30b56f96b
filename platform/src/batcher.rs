//! Group commit: a writer takes whatever is waiting, with no timer, and writes it in one transaction.

use std::{panic::AssertUnwindSafe, time::Duration};

use futures_util::FutureExt;
use tokio::sync::{mpsc, oneshot};
use tokio_util::sync::CancellationToken;

const BATCH: usize = 256;
const DEADLINE: Duration = Duration::from_secs(30);
/// A command that fails alone may only have lost a deadlock or a race for a unique key.
const TRIES_ALONE: usize = 2;

pub enum Failure<E> {
    /// A statement failed and nothing was written. One command may be to blame, so each is run again alone.
    RolledBack(E),
    /// Running the commands again would not help, or the commit may have gone through.
    Final(E),
}

pub trait Writer: Send + 'static {
    type Command: Send + Sync;
    type Answer: Send;
    type Error: Clone + Send + From<Stopped>;

    /// Gives one answer for each command, in order, and only once they are durable.
    fn write(&mut self, commands: &[Self::Command]) -> impl Future<Output = Written<Self>> + Send;
}

pub type Outcome<W> = Result<<W as Writer>::Answer, <W as Writer>::Error>;
pub type Written<W> = Result<Vec<Outcome<W>>, Failure<<W as Writer>::Error>>;
type Waiting<W> = (<W as Writer>::Command, oneshot::Sender<Outcome<W>>);

/// The writer shut down or broke before it answered.
#[derive(Debug)]
pub struct Stopped;

pub struct Batcher<W: Writer>(mpsc::Sender<Waiting<W>>);
pub struct Queue<W: Writer>(mpsc::Receiver<Waiting<W>>);

pub fn channel<W: Writer>(length: usize) -> (Batcher<W>, Queue<W>) {
    let (sender, receiver) = mpsc::channel(length);
    (Batcher(sender), Queue(receiver))
}

impl<W: Writer> Batcher<W> {
    /// Work that can be turned away should be, rather than join a full queue.
    pub fn is_full(&self) -> bool {
        self.0.capacity() == 0
    }

    /// Once queued, the command runs even if the caller stops waiting.
    pub async fn submit(&self, command: W::Command) -> Outcome<W> {
        let (reply, answer) = oneshot::channel();
        self.0.send((command, reply)).await.map_err(|_| Stopped)?;
        answer.await.map_err(|_| Stopped)?
    }
}

impl<W: Writer> Queue<W> {
    /// Writes until `stop`, and then what is still queued.
    pub async fn run(mut self, mut writer: W, stop: CancellationToken) {
        let mut waiting = Vec::new();
        loop {
            tokio::select! {
                biased;
                () = stop.cancelled(), if !self.0.is_closed() => self.0.close(),
                count = self.0.recv_many(&mut waiting, BATCH) => {
                    if count == 0 {
                        return;
                    }
                    let (commands, replies): (Vec<_>, Vec<_>) = waiting.drain(..).unzip();
                    for (reply, outcome) in replies.into_iter().zip(write(&mut writer, &commands).await) {
                        // A caller that has gone finds the result by repeating its request.
                        let _ = reply.send(outcome);
                    }
                }
            }
        }
    }
}

async fn write<W: Writer>(writer: &mut W, commands: &[W::Command]) -> Vec<Outcome<W>> {
    match attempt(writer, commands).await {
        Ok(outcomes) => outcomes,
        Err(Failure::Final(error)) => commands.iter().map(|_| Err(error.clone())).collect(),
        Err(Failure::RolledBack(_)) => {
            let mut outcomes = Vec::with_capacity(commands.len());
            for command in commands.chunks(1) {
                outcomes.extend(write_alone(writer, command).await);
            }
            outcomes
        }
    }
}

async fn write_alone<W: Writer>(writer: &mut W, command: &[W::Command]) -> Vec<Outcome<W>> {
    let mut tries = 0;
    loop {
        tries += 1;
        match attempt(writer, command).await {
            Ok(outcome) => return outcome,
            Err(Failure::RolledBack(_)) if tries < TRIES_ALONE => {}
            Err(Failure::RolledBack(error) | Failure::Final(error)) => return vec![Err(error)],
        }
    }
}

/// Neither a panic nor a connection that has gone silent may take the writer, and every later order, down.
async fn attempt<W: Writer>(writer: &mut W, commands: &[W::Command]) -> Written<W> {
    match tokio::time::timeout(DEADLINE, AssertUnwindSafe(writer.write(commands)).catch_unwind()).await {
        Ok(Ok(written)) => written,
        _ => Err(Failure::Final(Stopped.into())),
    }
}

#[cfg(test)]
mod tests {
    use futures_util::future::join_all;

    use super::*;

    #[derive(Clone, Debug, PartialEq)]
    struct Broken;

    impl From<Stopped> for Broken {
        fn from(_: Stopped) -> Self {
            Self
        }
    }

    /// Answers with the size of the batch that a command was written in.
    struct Scripted;

    impl Writer for Scripted {
        type Command = &'static str;
        type Answer = usize;
        type Error = Broken;

        async fn write(&mut self, commands: &[&'static str]) -> Written<Self> {
            assert!(!commands.contains(&"panic"));
            if commands.contains(&"bad statement") {
                return Err(Failure::RolledBack(Broken));
            }
            if commands.contains(&"unknown commit") {
                return Err(Failure::Final(Broken));
            }
            Ok(vec![Ok(commands.len()); commands.len()])
        }
    }

    fn start() -> Batcher<Scripted> {
        let (batcher, queue) = channel(8);
        tokio::spawn(queue.run(Scripted, CancellationToken::new()));
        batcher
    }

    async fn together(batcher: &Batcher<Scripted>, commands: [&'static str; 3]) -> Vec<Outcome<Scripted>> {
        join_all(commands.map(|command| batcher.submit(command))).await
    }

    #[tokio::test]
    async fn what_waits_together_is_written_together() {
        assert_eq!(together(&start(), ["a", "b", "c"]).await, [Ok(3), Ok(3), Ok(3)]);
    }

    #[tokio::test]
    async fn a_bad_statement_fails_alone() {
        assert_eq!(together(&start(), ["a", "bad statement", "c"]).await, [Ok(1), Err(Broken), Ok(1)]);
    }

    #[tokio::test]
    async fn nothing_runs_again_after_a_commit_of_unknown_result() {
        assert_eq!(together(&start(), ["a", "unknown commit", "c"]).await, [Err(Broken), Err(Broken), Err(Broken)]);
    }

    #[tokio::test]
    async fn the_writer_outlives_a_panic() {
        let batcher = start();
        assert_eq!(batcher.submit("panic").await, Err(Broken));
        assert_eq!(batcher.submit("a").await, Ok(1));
    }
}
