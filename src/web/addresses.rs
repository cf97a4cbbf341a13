//! This computer's addresses, and which one to listen on.

use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};
use std::ops::Range;

use crate::model::Refusal;

/// The first of these that is free is used, so that a link usually stays the same.
const USUAL_PORTS: Range<u16> = 4717..4727;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address {
    pub ip: Ipv4Addr,
    /// What the system calls the connection, such as `wlan0` or `Wi-Fi`.
    pub interface: String,
}

impl Address {
    /// The IPv4 addresses, the likeliest to reach a phone first and loopback last.
    pub fn all() -> Vec<Self> {
        let usable = |interface: if_addrs::Interface| match interface.ip() {
            IpAddr::V4(ip)
                if interface.is_oper_up() && !ip.is_link_local() && !ip.is_loopback() =>
            {
                Some(Self { ip, interface: interface.name })
            }
            _ => None,
        };
        let mut all: Vec<_> =
            if_addrs::get_if_addrs().into_iter().flatten().filter_map(usable).collect();
        all.sort_by_key(|address| unlikeliness(address.ip));
        all.push(Self { ip: Ipv4Addr::LOCALHOST, interface: "loopback".into() });
        all
    }

    /// Who can reach it, in words.
    pub fn reach(&self) -> &'static str {
        match self.ip.octets() {
            _ if self.ip.is_loopback() => "only this computer",
            _ if self.ip.is_private() => "a local network",
            [100, 64..128, ..] => "a VPN",
            _ => "perhaps the whole internet",
        }
    }
}

/// Home routers mostly use 192.168, and containers 172.
fn unlikeliness(ip: Ipv4Addr) -> u8 {
    match ip.octets() {
        [192, 168, ..] => 0,
        [10, ..] => 1,
        [100, 64..128, ..] => 2,
        _ if ip.is_private() => 3,
        _ => 4,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Listen {
    /// Port 0 is any free one.
    At(SocketAddr),
    OnUsualPort(Ipv4Addr),
}

impl Listen {
    /// Returns the listener, and the address for links to it.
    pub(super) fn bind(self) -> Result<(TcpListener, SocketAddr), Refusal> {
        let (listener, wanted) = match self {
            Self::At(address) => (TcpListener::bind(address), address.to_string()),
            Self::OnUsualPort(ip) => {
                let ports: Vec<SocketAddr> =
                    USUAL_PORTS.chain([0]).map(|port| (ip, port).into()).collect();
                (TcpListener::bind(&ports[..]), ip.to_string())
            }
        };
        let failed = |error| format!("could not listen on {wanted}: {error}");
        let listener = listener.map_err(failed)?;
        let mut address = listener.local_addr().map_err(failed)?;
        if address.ip().is_unspecified()
            && let Some(likeliest) = Address::all().first()
        {
            address.set_ip(likeliest.ip.into());
        }
        Ok((listener, address))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_home_network_comes_before_a_vpn_a_container_and_the_internet() {
        let mut addresses = ["203.0.113.5", "172.17.0.1", "100.80.1.2", "10.0.0.7", "192.168.1.20"]
            .map(|ip| Address { ip: ip.parse().unwrap(), interface: String::new() });
        addresses.sort_by_key(|address| unlikeliness(address.ip));
        assert_eq!(
            addresses.each_ref().map(|address| address.ip.octets()[0]),
            [192, 10, 100, 172, 203]
        );
        assert_eq!(
            [&addresses[2], &addresses[4]].map(Address::reach),
            ["a VPN", "perhaps the whole internet"]
        );
    }
}
