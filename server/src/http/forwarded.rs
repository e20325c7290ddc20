//! Whose address a request comes from, when a proxy may stand in between.

use std::net::{IpAddr, SocketAddr};

use hyper::HeaderMap;

/// The nearest address that is not one of our own proxies. Anything further back was written by the caller.
pub fn caller(headers: &HeaderMap, peer: IpAddr, trusted: &[IpAddr]) -> IpAddr {
    let lists = headers.get_all("x-forwarded-for").iter();
    let hops = lists.flat_map(|list| list.to_str().unwrap_or_default().split(',')).rev();
    let mut caller = peer.to_canonical();
    for hop in hops {
        // Some proxies add the caller's port.
        let with_port = |_| hop.trim().parse().map(|socket: SocketAddr| socket.ip());
        match hop.trim().parse::<IpAddr>().or_else(with_port) {
            Ok(address) if trusted.contains(&caller) => caller = address.to_canonical(),
            _ => break,
        }
    }
    caller
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_forwarded_address_counts_only_from_a_trusted_proxy() {
        let [proxy, real]: [IpAddr; 2] =
            ["127.0.0.1", "192.0.2.2"].map(|text| text.parse().unwrap());
        let from = |list: &str, trusted: &[IpAddr]| {
            let headers =
                HeaderMap::from_iter([("x-forwarded-for".parse().unwrap(), list.parse().unwrap())]);
            caller(&headers, proxy, trusted)
        };
        assert_eq!(from("192.0.2.2", &[]), proxy);
        assert_eq!(from("192.0.2.1, 192.0.2.2", &[proxy]), real);
        assert_eq!(from("192.0.2.2:50123", &[proxy]), real);
        assert_eq!(from("192.0.2.2, unknown", &[proxy]), proxy);
    }
}
