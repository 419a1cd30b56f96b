//! An ESC/POS printer on loopback. It knows the few commands that a ticket needs, and fails on any other.

use std::sync::Arc;

use parking_lot::Mutex;
use tokio::{
    io::{self, AsyncReadExt, AsyncWriteExt, BufReader},
    net::{TcpListener, TcpStream},
};

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Condition {
    #[default]
    Fine,
    OutOfPaper,
    /// It prints, and never answers.
    Silent,
    /// It prints, and then drops the connection.
    HangsUp,
}

#[derive(Clone)]
pub struct MockPrinter {
    pub address: String,
    state: Arc<Mutex<(Condition, Vec<String>)>>,
}

impl MockPrinter {
    pub async fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let printer = Self { address: listener.local_addr().unwrap().to_string(), state: Arc::default() };
        let serving = printer.clone();
        // On the servers' threads, so that it answers in time however busy the test is.
        let listener = listener.into_std().unwrap();
        super::SERVERS.spawn(async move {
            let listener = TcpListener::from_std(listener).unwrap();
            while let Ok((stream, _)) = listener.accept().await {
                drop(serving.serve(stream).await);
            }
        });
        printer
    }

    pub fn set(&self, condition: Condition) {
        self.state.lock().0 = condition;
    }

    /// The tickets that have been cut since this was last asked.
    pub fn take(&self) -> Vec<String> {
        std::mem::take(&mut self.state.lock().1)
    }

    async fn serve(&self, stream: TcpStream) -> io::Result<()> {
        let (mut wire, mut text, condition) = (BufReader::new(stream), Vec::new(), self.state.lock().0);
        loop {
            let byte = wire.read_u8().await?;
            if byte == b'\n' || byte >= b' ' {
                text.push(byte);
                continue;
            }
            match [byte, wire.read_u8().await?] {
                [0x1b, b'@'] | [0x1c, b'&' | b'.'] => {}
                [0x1d, b'!'] => drop(wire.read_u8().await?),
                [0x10, 0x04] => match (wire.read_u8().await?, condition) {
                    (2, Condition::OutOfPaper) => wire.write_u8(0x32).await?,
                    (2, Condition::Fine | Condition::HangsUp) => wire.write_u8(0x12).await?,
                    _ => {}
                },
                [0x1d, b'V'] => {
                    wire.read_u16().await?;
                    self.state.lock().1.push(encoding_rs::GBK.decode(&std::mem::take(&mut text)).0.into());
                    if condition == Condition::HangsUp {
                        return Ok(());
                    }
                }
                command => self.state.lock().1.push(format!("an unknown command: {command:x?}")),
            }
        }
    }
}
