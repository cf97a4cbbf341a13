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
        all.sort_by_key(Self::network);
        all.push(Self { ip: Ipv4Addr::LOCALHOST, interface: "loopback".into() });
        all
    }

    pub fn network(&self) -> Network {
        match self.ip.octets() {
            [127, ..] => Network::ThisComputer,
            [192, 168, ..] => Network::Home,
            [10, ..] => Network::Local,
            [100, 64..128, ..] => Network::Vpn,
            _ if self.ip.is_private() => Network::Containers,
            _ => Network::Public,
        }
    }
}

/// Who can reach an address, going by its range. The likeliest to have the table's phones is first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
pub enum Network {
    #[strum(to_string = "a home network")]
    Home,
    #[strum(to_string = "a local network or a VPN")]
    Local,
    #[strum(to_string = "a VPN")]
    Vpn,
    #[strum(to_string = "containers, or a hotspot")]
    Containers,
    #[strum(to_string = "perhaps the whole internet")]
    Public,
    #[strum(to_string = "only this computer")]
    ThisComputer,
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
        addresses.sort_by_key(Address::network);
        assert_eq!(
            addresses.each_ref().map(|address| address.ip.octets()[0]),
            [192, 10, 100, 172, 203]
        );
        assert_eq!(addresses[4].network(), Network::Public);
    }
}
