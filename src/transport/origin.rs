//! Where a request comes from. Anyone can send a header, so only a configured proxy's are believed.

use std::net::{IpAddr, Ipv6Addr, SocketAddr};

use axum::{
    extract::ConnectInfo,
    http::{HeaderName, HeaderValue, request::Parts},
};
use ipnet::IpNet;

pub const REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");
const FORWARDED_FOR: HeaderName = HeaderName::from_static("x-forwarded-for");
const REQUEST_ID_BYTES: usize = 64;

fn peer(parts: &Parts) -> IpAddr {
    let ConnectInfo::<SocketAddr>(peer) = parts.extensions.get().expect("every connection records its peer");
    peer.ip().to_canonical()
}

fn is_proxy(proxies: &[IpNet], address: IpAddr) -> bool {
    proxies.iter().any(|network| network.contains(&address))
}

/// The address that limits count against: the nearest that is not a proxy of ours.
pub fn address(parts: &Parts, proxies: &[IpNet]) -> IpAddr {
    // Each proxy adds the address that it heard from at the end. What comes before that, the client may have made up.
    let lines = parts.headers.get_all(FORWARDED_FOR).into_iter().rev();
    let mut hops = lines.flat_map(|line| line.as_bytes().rsplit(|byte| *byte == b',')).map(hop);
    let mut address = peer(parts);
    while is_proxy(proxies, address)
        && let Some(Some(earlier)) = hops.next()
    {
        address = earlier;
    }
    match address {
        // One subscriber is given a whole /64.
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        IpAddr::V4(_) => address,
    }
}

/// Some proxies add the port.
fn hop(entry: &[u8]) -> Option<IpAddr> {
    let entry = str::from_utf8(entry).ok()?.trim();
    entry
        .parse()
        .or_else(|_| entry.parse::<SocketAddr>().map(|with_port| with_port.ip()))
        .ok()
        .map(|ip: IpAddr| ip.to_canonical())
}

/// The proxy's id for the request, so that both logs can be read together, or else a new one.
pub fn request_id(parts: &Parts, proxies: &[IpNet]) -> HeaderValue {
    let plain = |id: &&HeaderValue| {
        id.len() <= REQUEST_ID_BYTES && id.as_bytes().iter().all(|byte| byte.is_ascii_alphanumeric() || *byte == b'-')
    };
    let given = parts.headers.get(REQUEST_ID).filter(plain).filter(|_| is_proxy(proxies, peer(parts)));
    given.cloned().unwrap_or_else(|| rand::random::<u64>().into())
}
