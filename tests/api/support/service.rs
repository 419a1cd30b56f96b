//! A database, Redis or RabbitMQ that a test starts for itself, and so may kill.

use std::{os::unix::fs::PermissionsExt, path::PathBuf, process::Stdio};

use tempfile::TempDir;
use tokio::{
    io::{AsyncBufReadExt, BufReader},
    process::{Child, Command},
};

use super::*;

const SCRIPTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/scripts");

pub struct Service {
    pub url: String,
    name: &'static str,
    port: String,
    folder: TempDir,
    running: Option<Child>,
}

pub fn signal(name: &str, target: &str) {
    assert!(
        std::process::Command::new("bash")
            .arg("-c")
            .arg(format!("kill -{name} -- {target}"))
            .status()
            .unwrap()
            .success()
    );
}

impl Service {
    pub async fn new(name: &'static str) -> Self {
        let folder = TempDir::new().unwrap();
        // Under root the server runs as another user.
        std::fs::set_permissions(folder.path(), PermissionsExt::from_mode(0o711)).unwrap();
        let port =
            String::from_utf8(Command::new(format!("{SCRIPTS}/free-port")).output().await.unwrap().stdout).unwrap();
        let mut service = Self { url: String::new(), name, port: port.trim().into(), folder, running: None };
        service.start().await;
        service
    }

    pub fn file(&self, name: &str) -> PathBuf {
        self.folder.path().join("service").join(name)
    }

    /// On the same port, with the data that it had.
    pub async fn start(&mut self) {
        let mut command = Command::new(format!("{SCRIPTS}/service"));
        command.arg(self.name).arg(self.file("")).arg(&self.port).process_group(0).stdout(Stdio::piped());
        let stdout = self.running.insert(command.spawn().unwrap()).stdout.take().unwrap();
        let ready = tokio::time::timeout(PATIENCE * 6, BufReader::new(stdout).lines().next_line()).await;
        self.url =
            ready.unwrap().unwrap().unwrap_or_else(|| panic!("{:?}", std::fs::read_to_string(self.file("server.log"))));
    }

    pub fn signal(&self, name: &str) {
        signal(name, &format!("-{}", self.running.as_ref().unwrap().id().unwrap()));
    }

    pub async fn kill(&mut self) {
        self.signal("KILL");
        self.running.take().unwrap().wait().await.unwrap();
    }
}

impl Drop for Service {
    fn drop(&mut self) {
        let Some(mut running) = self.running.take() else { return };
        for name in ["CONT", "TERM"] {
            signal(name, &format!("-{}", running.id().unwrap()));
        }
        while running.try_wait().unwrap().is_none() {
            std::thread::sleep(std::time::Duration::from_millis(20));
        }
    }
}
