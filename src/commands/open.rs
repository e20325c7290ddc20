//! The shortest way to the page: serve, and open the browser.

use cupmachine_client::{Connection, Keyring, Profile, ServerAddress};
use cupmachine_server::StartError;

use super::serve;
use crate::online::block_on;
use crate::output::note;

/// Whoever has no terminal habits cannot add a flag, and a teacher needs the pupils' phones to join.
pub const ON_DOUBLE_CLICK: [&str; 3] = ["cupmachine", "open", "--share"];

pub fn run(mut arguments: serve::Arguments) -> anyhow::Result<()> {
    arguments.log.get_or_insert(tracing::Level::WARN);
    let (address, is_shared) = (arguments.listen.replace("0.0.0.0", "127.0.0.1"), arguments.share);
    let served = serve::run(arguments, |address| {
        note("Keep this window open while people play. Ctrl-C stops the server; nothing is lost.");
        if !is_shared && address.ip().is_loopback() {
            note("To let phones on this network join, start it as: cupmachine open --share");
        }
        // A browser named in BROWSER may not return until it is closed.
        std::thread::spawn(move || show(&address.into()));
    });
    let Err(error) = served else { return Ok(()) };
    // A second double click finds the first one's server.
    if matches!(error.downcast_ref(), Some(StartError::AddressInUse(_)))
        && let Ok(server) = address.parse::<ServerAddress>()
        && answers(&server)
    {
        note(format!("A server is running at {server} already."));
        if is_shared {
            note("If phones cannot join it, stop it and run this again.");
        }
        show(&server);
        return Ok(());
    }
    Err(error)
}

fn answers(server: &ServerAddress) -> bool {
    let profile = Profile::new(server.clone(), &Keyring::home());
    block_on(async { Ok(Connection::as_visitor(&profile).await.map(drop)?) }).is_ok()
}

fn show(server: &ServerAddress) {
    if webbrowser::open(&server.to_string()).is_err() {
        note(format!("No browser could be started. Open {server} in one."));
    }
}

/// Windows gives a double-clicked program a console of its own.
#[cfg(windows)]
#[allow(unsafe_code)]
pub fn is_double_clicked() -> bool {
    #[link(name = "kernel32")]
    unsafe extern "system" {
        fn GetConsoleProcessList(list: *mut u32, length: u32) -> u32;
    }
    let mut first = 0;
    // SAFETY: the list has room for the one id that its length allows.
    std::env::args_os().len() == 1 && unsafe { GetConsoleProcessList(&mut first, 1) } == 1
}

/// Elsewhere a program cannot tell, so the release has a launcher beside it.
#[cfg(not(windows))]
pub fn is_double_clicked() -> bool {
    false
}
