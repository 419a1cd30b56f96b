//! The real binary, in a process of its own.

use std::process::{ExitStatus, Stdio};

use tokio::{
    io::{AsyncBufReadExt, BufReader, Lines},
    process::{Child, ChildStdout, Command},
};

use super::*;

/// With none of the caller's own settings.
pub fn canteen_command(command: &str, storage: &TestStorage) -> Command {
    let mut canteen = Command::new(env!("CARGO_BIN_EXE_canteen"));
    canteen
        .env_clear()
        .env("CANTEEN_LISTEN", "127.0.0.1:0")
        .env("CANTEEN_METRICS_LISTEN", "127.0.0.1:0")
        .env("CANTEEN_LOG", "off");
    canteen.arg(command).args(storage.flags(command)).kill_on_drop(true);
    canteen
}

pub struct Process {
    child: Child,
    pub origin: String,
    pub metrics: Metrics,
    /// All that it printed before it was ready.
    pub printed: String,
    _stdout: Lines<BufReader<ChildStdout>>,
}

impl Process {
    /// As a load test would run it.
    pub fn usual_command(storage: &TestStorage) -> Command {
        let mut command = canteen_command("serve", storage);
        let settings = [
            ("CANTEEN_ADMIN_PASSWORD", PASSWORD),
            ("CANTEEN_SANDBOX_PAYMENTS", "true"),
            ("CANTEEN_RATE_LIMITS", "off"),
        ];
        command.envs(settings);
        command
    }

    pub async fn serve(storage: &TestStorage) -> Self {
        Self::start(&mut Self::usual_command(storage)).await
    }

    pub async fn start(command: &mut Command) -> Self {
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let (mut stdout, mut printed) = (BufReader::new(child.stdout.take().unwrap()).lines(), String::new());
        loop {
            let line = tokio::time::timeout(PATIENCE * 4, stdout.next_line()).await.unwrap().unwrap();
            let line = line.unwrap_or_else(|| panic!("it exited after printing: {printed}"));
            printed += &format!("{line}\n");
            if let Some(origin) = line.strip_prefix("GraphQL").and_then(|url| url.trim().strip_suffix("/graphql")) {
                let metrics =
                    Metrics(printed.lines().find_map(|line| line.strip_prefix("Metrics")).unwrap().trim().into());
                return Self { child, origin: origin.into(), metrics, printed, _stdout: stdout };
            }
        }
    }

    /// As `kill -9`.
    pub async fn kill(&mut self) {
        self.child.kill().await.unwrap();
    }

    pub async fn terminate(&mut self) -> ExitStatus {
        service::signal("TERM", &self.child.id().unwrap().to_string());
        tokio::time::timeout(PATIENCE, self.child.wait()).await.unwrap().unwrap()
    }
}
