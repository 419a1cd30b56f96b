//! How many sockets one caller may hold on this server.

use std::{collections::HashMap, net::IpAddr, sync::Arc};

use canteen_domain::accounts::access::Viewer;
use parking_lot::Mutex;

#[derive(Clone, Copy)]
pub struct SocketCaps {
    pub per_account: usize,
    /// A whole canteen may share one address.
    pub per_address: usize,
}

impl Default for SocketCaps {
    fn default() -> Self {
        Self { per_account: 100, per_address: 10_000 }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Caller {
    Address(IpAddr),
    Account(i64),
}

#[derive(Clone, Default)]
pub struct OpenSockets(Arc<Mutex<HashMap<Caller, usize>>>);

/// One socket's share of a cap, given back on drop. An empty one stands for a socket that no cap applies to.
#[derive(Default)]
pub struct Seat(Option<(OpenSockets, Caller)>);

impl OpenSockets {
    pub fn seat_for_address(&self, caps: Option<SocketCaps>, address: IpAddr) -> Option<Seat> {
        caps.map_or(Some(Seat::default()), |caps| self.seat(Caller::Address(address), caps.per_address))
    }

    pub fn seat_for_account(&self, caps: Option<SocketCaps>, viewer: &Viewer) -> Option<Seat> {
        match (caps, viewer) {
            (Some(caps), Viewer::Diner(diner)) => self.seat(Caller::Account(diner.id.0), caps.per_account),
            (Some(caps), Viewer::Staff(staff)) => self.seat(Caller::Account(staff.record().id.0), caps.per_account),
            _ => Some(Seat::default()),
        }
    }

    fn seat(&self, caller: Caller, cap: usize) -> Option<Seat> {
        let mut open = self.0.lock();
        let count = open.entry(caller).or_default();
        (*count < cap).then(|| {
            *count += 1;
            Seat(Some((self.clone(), caller)))
        })
    }
}

impl Drop for Seat {
    fn drop(&mut self) {
        let Some((sockets, caller)) = &self.0 else { return };
        let mut open = sockets.0.lock();
        if let Some(count @ 2..) = open.remove(caller) {
            open.insert(*caller, count - 1);
        }
    }
}
