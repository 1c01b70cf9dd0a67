//! Finding a client's address behind the proxies that the operator trusts.

use std::net::{IpAddr, SocketAddr};
use std::str::FromStr;

use axum::http::{HeaderMap, HeaderName, header};
use ipnet::IpNet;

const FORWARDED_FOR: HeaderName = HeaderName::from_static("x-forwarded-for");

#[derive(Clone, Debug, Default)]
pub struct TrustedProxies(Vec<IpNet>);

impl TrustedProxies {
    pub fn includes(&self, address: IpAddr) -> bool {
        self.0.iter().any(|network| network.contains(&address.to_canonical()))
    }

    /// Each proxy appends the address that it saw. So the list is believed from its end, for as
    /// long as a trusted proxy is speaking: whatever comes before that, the client could have made up.
    pub fn client(&self, peer: IpAddr, headers: &HeaderMap) -> IpAddr {
        if !self.includes(peer) {
            return peer;
        }
        let lines = headers.get_all(FORWARDED_FOR).into_iter().rev();
        let hops = lines.flat_map(|line| line.as_bytes().rsplit(|&byte| byte == b','));
        let mut client = peer;
        for hop in hops.map_while(parse_hop) {
            client = hop;
            if !self.includes(hop) {
                break;
            }
        }
        client
    }
}

/// Whether a request says that a proxy passed it on, trusted or not.
pub fn is_relayed(headers: &HeaderMap) -> bool {
    [FORWARDED_FOR, header::FORWARDED, header::VIA].iter().any(|name| headers.contains_key(name))
}

/// Some proxies give a port too.
fn parse_hop(hop: &[u8]) -> Option<IpAddr> {
    let hop = str::from_utf8(hop).ok()?.trim();
    hop.parse().or_else(|_| hop.parse().map(|socket: SocketAddr| socket.ip())).ok()
}

impl FromStr for TrustedProxies {
    type Err = &'static str;

    fn from_str(list: &str) -> Result<Self, Self::Err> {
        let network =
            |text: &str| text.parse().or_else(|_| text.parse::<IpAddr>().map(IpNet::from));
        let items = list.split(',').map(str::trim).filter(|item| !item.is_empty());
        (items.map(network).collect::<Result<_, _>>().map(Self))
            .map_err(|_| "expected addresses or networks, such as 127.0.0.1,10.0.0.0/8")
    }
}

#[cfg(test)]
mod tests {
    use axum::http::HeaderValue;

    use super::*;

    #[test]
    fn only_what_a_trusted_proxy_added_is_believed() {
        let proxies: TrustedProxies = "127.0.0.1, 10.0.0.0/8".parse().unwrap();
        let cases: [(&str, &[&str], &str); 9] = [
            ("192.0.2.1", &["192.0.2.2"], "192.0.2.1"),
            ("127.0.0.1", &[], "127.0.0.1"),
            ("127.0.0.1", &["192.0.2.2"], "192.0.2.2"),
            ("::ffff:127.0.0.1", &["[2001:db8::1]:443"], "2001:db8::1"),
            ("127.0.0.1", &["192.0.2.9, 192.0.2.2"], "192.0.2.2"),
            ("127.0.0.1", &["192.0.2.9", "192.0.2.2, 10.1.2.3"], "192.0.2.2"),
            ("127.0.0.1", &["é, 192.0.2.2"], "192.0.2.2"),
            ("127.0.0.1", &["192.0.2.9, unknown, 10.1.2.3"], "10.1.2.3"),
            ("127.0.0.1", &[""], "127.0.0.1"),
        ];
        for (peer, lines, client) in cases {
            let line =
                |line: &&str| (FORWARDED_FOR, HeaderValue::from_bytes(line.as_bytes()).unwrap());
            let found = proxies.client(peer.parse().unwrap(), &lines.iter().map(line).collect());
            assert_eq!(found.to_string(), client, "{peer} {lines:?}");
        }
    }
}
