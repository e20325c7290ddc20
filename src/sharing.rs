//! Opening a server to others, and telling people how to reach it.

use std::io::{self, IsTerminal};
use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use cupmachine_client::ServerAddress;
use qrcode::QrCode;
use qrcode::render::unicode::Dense1x2;

use crate::hosting::ADDRESS_VARIABLE;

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

/// What `--share` listens on, unless `--listen` is given.
pub const EVERY_INTERFACE: &str = "0.0.0.0:7878";

#[derive(Debug)]
pub struct Sharing {
    listening: IpAddr,
    /// Where other machines can reach it, the likeliest first.
    addresses: Vec<IpAddr>,
}

impl Sharing {
    /// How to reach a server that listens at this address. It reads the list of interfaces, and sends nothing.
    pub fn of(listening: IpAddr) -> Sharing {
        let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
        let working = interfaces.iter().filter(|interface| interface.is_oper_up());
        Sharing::among(
            listening,
            working.map(|interface| (&*interface.name, interface.ip())).collect(),
        )
    }

    pub fn address(&self) -> Option<IpAddr> {
        self.addresses.first().copied()
    }

    /// The [`links`], and who can open them.
    pub fn notice(&self, port: u16) -> String {
        let origin = |address: &IpAddr| format!("http://{}", SocketAddr::new(*address, port));
        let loopback = Some(self.listening).filter(|ip| !ip.is_unspecified());
        let own = origin(&self.address().or(loopback).unwrap_or(Ipv4Addr::LOCALHOST.into()));
        let remark = match &self.addresses[..] {
            [] if loopback.is_some() => format!(
                "Only this machine can open these links, because --listen or {ADDRESS_VARIABLE} names {}.\n\
                 To let the network in, leave that out or give 0.0.0.0:{port}.",
                self.listening
            ),
            [] => "This machine is on no network, so only it can open these links. Connect it and start again.".to_owned(),
            [_] => "Everyone must be on the same network as this machine.".to_owned(),
            [_, others @ ..] => {
                let others: Vec<String> = others.iter().map(origin).collect();
                format!("If the link does not open, try {}", others.join(" or "))
            }
        };
        format!("{}\n{remark}\n", links(&own))
    }

    fn among(listening: IpAddr, mut interfaces: Vec<(&str, IpAddr)>) -> Sharing {
        if !listening.is_unspecified() {
            let reachable = Some(listening).filter(|ip| !ip.to_canonical().is_loopback());
            return Sharing { listening, addresses: reachable.into_iter().collect() };
        }
        interfaces.retain(|(_, address)| {
            matches!(address, IpAddr::V4(ip) if !ip.is_loopback() && !ip.is_link_local())
        });
        interfaces.sort_by_key(|(name, address)| {
            let is_virtual = VIRTUAL.iter().any(|start| name.to_lowercase().starts_with(start));
            (is_virtual, !matches!(address, IpAddr::V4(ip) if ip.is_private()))
        });
        Sharing {
            listening,
            addresses: interfaces.into_iter().map(|(_, address)| address).collect(),
        }
    }
}

/// The links to a server, and a QR code. It may be on a projector, so it holds no key.
pub fn links(origin: &str) -> String {
    let link = format!("{origin}/r/{ROOM}");
    format!(
        "\n{}\n  Play              {link}\n  Projector         {link}/projector\n  \
         Host a classroom  {origin}/#new\n",
        picture(&link)
    )
}

/// Reads `--public-url` as an origin, with no slash at its end.
pub fn public_url(typed: &str) -> Result<String, &'static str> {
    let server: Option<ServerAddress> = typed.parse().ok().filter(|_| typed.contains("://"));
    let url = server.ok_or("write it with its scheme, such as https://games.example")?.to_string();
    match url.matches('/').count() {
        2 => Ok(url),
        _ => Err("the page must be at the root of its host; leave out the path"),
    }
}

/// A QR code in half blocks. It is empty if the link is too long for one.
pub fn picture(link: &str) -> String {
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
        let sharing = Sharing::among(Ipv4Addr::UNSPECIFIED.into(), laptop());
        let notice = sharing.notice(7878);
        assert!(notice.contains(" http://192.168.1.20:7878/r/sticks\n"), "{notice}");
        assert!(notice.ends_with("try http://172.17.0.1:7878\n"), "{notice}");
    }

    #[test]
    fn a_chosen_address_is_the_only_one_offered() {
        for (chosen, link, remark) in [
            ("10.0.0.5", "http://10.0.0.5:80/r/sticks\n", "on the same network"),
            ("127.0.0.1", "http://127.0.0.1:80/r/sticks\n", "Only this machine"),
            ("::1", "http://[::1]:80/r/sticks\n", "Only this machine"),
        ] {
            let notice = Sharing::among(chosen.parse().unwrap(), laptop()).notice(80);
            assert!(notice.contains(link) && notice.contains(remark), "{notice}");
            assert!(!notice.contains("192.168"), "{notice}");
        }
    }

    #[test]
    fn a_public_url_is_an_origin() {
        for typed in [" HTTPS://Games.example/ ", "https://games.example:443/r/sticks"] {
            assert_eq!(public_url(typed).as_deref(), Ok("https://games.example"));
        }
        assert!(public_url("games.example").unwrap_err().contains("scheme"));
        assert!(public_url("https://school.example/cups").unwrap_err().contains("path"));
    }

    #[test]
    fn a_machine_on_no_network_says_so() {
        assert!(
            Sharing::among(Ipv4Addr::UNSPECIFIED.into(), Vec::new())
                .notice(1)
                .contains("on no network")
        );
    }
}
