//! ESC/POS printers on raw TCP. Text reaches one only through `Page::line`, which lets no command through.

use std::{io, net::SocketAddr, time::Duration};

use encoding_rs::GBK;
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
    time::timeout,
};

use crate::payment::ProviderError;

/// `ESC @`, and `FS &` for Chinese.
const BEGIN: &[u8] = b"\x1b@\x1c&";
/// `FS .`, and `GS V 66 3`: feed to the cutter and cut.
const END: &[u8] = b"\x1c.\x1dVB\x03";
/// `GS !`
const SET_SIZE: &[u8] = b"\x1d!";
/// `DLE EOT 2`: why are you offline?
const ASK_STATUS: &[u8] = b"\x10\x04\x02";
const TROUBLES: [(u8, &str); 3] = [(0x04, "has its cover open"), (0x20, "is out of paper"), (0x40, "reports an error")];

const PATIENCE: Duration = Duration::from_secs(2);
/// Some printers never answer.
const STATUS_PATIENCE: Duration = Duration::from_millis(500);
/// So that no text can pass for a line of its own.
const INDENT: &[u8] = b"    ";

#[derive(Clone, Copy, PartialEq)]
pub enum Size {
    Normal = 0x00,
    Tall = 0x01,
    /// Twice as wide, too.
    Large = 0x11,
}

pub struct Page {
    columns: usize,
    bytes: Vec<u8>,
}

/// A character takes as many columns as it has bytes. GBK's second bytes are never controls.
fn encode(letter: char) -> Vec<u8> {
    let mut utf8 = [0; 4];
    match GBK.encode(letter.encode_utf8(&mut utf8)) {
        // Its one-byte euro sign is not in a printer's table.
        (bytes, _, false) if letter.is_ascii() || bytes.len() == 2 => bytes.into_owned(),
        _ => b"?".into(),
    }
}

impl Page {
    pub fn new(columns: usize) -> Self {
        Self { columns, bytes: BEGIN.into() }
    }

    /// What does not fit goes on below, indented.
    pub fn line(&mut self, size: Size, text: &str) {
        let (width, mut used) = (if size == Size::Large { self.columns / 2 } else { self.columns }, 0);
        self.bytes.extend([SET_SIZE, &[size as u8]].concat());
        for word in text.split(|c: char| c.is_control() || c.is_whitespace()).filter(|word| !word.is_empty()) {
            let letters: Vec<_> = word.chars().map(encode).collect();
            let length: usize = letters.iter().map(Vec::len).sum();
            if used > 0 && used + 1 + length > width && INDENT.len() + length <= width {
                used = self.wrap();
            } else if (1..width).contains(&used) {
                self.bytes.push(b' ');
                used += 1;
            }
            for letter in letters {
                if used + letter.len() > width {
                    used = self.wrap();
                }
                used += letter.len();
                self.bytes.extend(letter);
            }
        }
        self.bytes.push(b'\n');
    }

    fn wrap(&mut self) -> usize {
        self.bytes.extend([b"\n", INDENT].concat());
        INDENT.len()
    }

    pub fn rule(&mut self) {
        self.line(Size::Normal, &"-".repeat(self.columns));
    }
}

/// A connection to a printer that has no trouble to report.
pub struct Printer {
    stream: TcpStream,
    answers: bool,
}

fn failure(what: impl std::fmt::Display) -> ProviderError {
    ProviderError(format!("The printer {what}."))
}

async fn patiently<T>(work: impl Future<Output = io::Result<T>>) -> Result<T, ProviderError> {
    let done = timeout(PATIENCE, work).await.map_err(|_| failure("did not answer in time"))?;
    done.map_err(|error| failure(format_args!("cannot be reached: {}", error.kind())))
}

fn check(status: u8) -> Result<(), ProviderError> {
    // Four of a status's bits are fixed.
    if status & 0x93 != 0x12 {
        return Err(failure("does not answer as an ESC/POS printer does"));
    }
    TROUBLES.iter().find(|(bit, _)| status & bit != 0).map_or(Ok(()), |(_, trouble)| Err(failure(trouble)))
}

impl Printer {
    pub async fn connect(address: SocketAddr) -> Result<Self, ProviderError> {
        let (stream, status) = patiently(async {
            let mut stream = TcpStream::connect(address).await?;
            stream.write_all(ASK_STATUS).await?;
            let status = timeout(STATUS_PATIENCE, stream.read_u8()).await.ok().transpose()?;
            Ok((stream, status))
        })
        .await?;
        status.map_or(Ok(()), check).map(|()| Self { stream, answers: status.is_some() })
    }

    /// A printer that answers is asked again afterwards, which shows that it has the whole page.
    pub async fn print(mut self, page: Page) -> Result<(), ProviderError> {
        let ask = if self.answers { ASK_STATUS } else { &[] };
        let status = patiently(async {
            self.stream.write_all(&[&page.bytes, END, ask].concat()).await?;
            if self.answers {
                self.stream.read_u8().await.map(Some)
            } else {
                self.stream.shutdown().await.map(|()| None)
            }
        });
        status.await?.map_or(Ok(()), check)
    }
}
