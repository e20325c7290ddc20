//! Opening a server to the local network, and telling people how to reach it.

use std::io::{self, IsTerminal};
use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use qrcode::QrCode;
use qrcode::render::unicode::Dense1x2;

const ROOM: &str = "sticks";
/// How the names of bridges, tunnels and virtual machines' adapters start. No phone is on those.
const VIRTUAL: [&str; 13] = [
    "br-",
    "bridge",
    "docker",
    "lxc",
    "podman",
    "tailscale",
    "tap",
    "tun",
    "utun",
    "vbox",
    "veth",
    "virbr",
    "vm",
];
/// A scanner wants dark on light, whatever the terminal's own colours.
const BLACK_ON_WHITE: (&str, &str) = ("\x1b[30;107m", "\x1b[0m");

#[derive(Debug)]
pub struct Sharing {
    /// What to bind.
    pub listen: String,
    /// This machine's addresses, the likeliest first.
    addresses: Vec<IpAddr>,
}

impl Sharing {
    /// Reads the list of interfaces. Nothing is sent.
    pub fn plan(listen: &str) -> Sharing {
        let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
        let working = interfaces.iter().filter(|interface| interface.is_oper_up());
        Sharing::among(
            listen,
            working.map(|interface| (&*interface.name, interface.ip())).collect(),
        )
    }

    pub fn address(&self) -> Option<IpAddr> {
        self.addresses.first().copied()
    }

    /// The links and the QR code. It may be on a projector, so it holds no key.
    pub fn notice(&self, port: u16) -> String {
        let origin = |address: &IpAddr| format!("http://{}", SocketAddr::new(*address, port));
        let own = origin(&self.address().unwrap_or(Ipv4Addr::LOCALHOST.into()));
        let link = format!("{own}/r/{ROOM}");
        let remark = match &self.addresses[..] {
            [] => "This machine is on no network, so only it can open these links. Connect it and start again.".to_owned(),
            [_] => "Everyone must be on the same network as this machine.".to_owned(),
            [_, others @ ..] => {
                let others: Vec<String> = others.iter().map(origin).collect();
                format!("If the link does not open, try {}", others.join(" or "))
            }
        };
        format!(
            "\n{}\n  Play              {link}\n  Projector         {link}/projector\n  \
             Host a classroom  {own}/#new\n\n{remark}\n",
            picture(&link)
        )
    }

    /// Loopback widens to every interface. Any other address was chosen, and stays.
    fn among(listen: &str, mut interfaces: Vec<(&str, IpAddr)>) -> Sharing {
        let (host, port) = listen.rsplit_once(':').unwrap_or((listen, ""));
        let chosen = host.trim_matches(['[', ']']).parse::<IpAddr>().ok();
        if let Some(address) = chosen.filter(|ip| !ip.is_loopback() && !ip.is_unspecified()) {
            return Sharing { listen: listen.to_owned(), addresses: vec![address] };
        }
        let is_local = host == "localhost" || chosen.is_some_and(|ip| ip.is_loopback());
        interfaces.retain(|(_, address)| {
            matches!(address, IpAddr::V4(ip) if !ip.is_loopback() && !ip.is_link_local())
        });
        interfaces.sort_by_key(|(name, address)| {
            let is_virtual = VIRTUAL.iter().any(|start| name.to_lowercase().starts_with(start));
            (is_virtual, !matches!(address, IpAddr::V4(ip) if ip.is_private()))
        });
        Sharing {
            listen: if is_local { format!("0.0.0.0:{port}") } else { listen.to_owned() },
            addresses: interfaces.into_iter().map(|(_, address)| address).collect(),
        }
    }
}

fn picture(link: &str) -> String {
    let Ok(code) = QrCode::new(link) else { return String::new() };
    let (ink, reset) = if io::stdout().is_terminal() { BLACK_ON_WHITE } else { ("", "") };
    code.render::<Dense1x2>().build().lines().map(|row| format!("  {ink}{row}{reset}\n")).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn laptop() -> Vec<(&'static str, IpAddr)> {
        let interfaces = [
            ("lo", "127.0.0.1"),
            ("docker0", "172.17.0.1"),
            ("eth0", "169.254.3.4"),
            ("wlan0", "fe80::1"),
            ("wlan0", "192.168.1.20"),
        ];
        interfaces.map(|(name, address)| (name, address.parse().unwrap())).into()
    }

    #[test]
    fn the_link_names_the_real_network_and_offers_the_others() {
        let sharing = Sharing::among("127.0.0.1:7878", laptop());
        assert_eq!(sharing.listen, "0.0.0.0:7878");
        let notice = sharing.notice(7878);
        assert!(notice.contains(" http://192.168.1.20:7878/r/sticks\n"), "{notice}");
        assert!(notice.ends_with("try http://172.17.0.1:7878\n"), "{notice}");
    }

    #[test]
    fn a_chosen_address_stays() {
        let sharing = Sharing::among("10.0.0.5:80", laptop());
        assert_eq!((sharing.address(), &*sharing.listen), ("10.0.0.5".parse().ok(), "10.0.0.5:80"));
    }

    #[test]
    fn a_machine_on_no_network_says_so() {
        assert!(Sharing::among("localhost:0", Vec::new()).notice(1).contains("on no network"));
    }
}
