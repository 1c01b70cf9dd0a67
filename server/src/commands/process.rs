//! Signals and limits, which differ between operating systems.

pub use self::platform::*;

#[cfg(unix)]
mod platform {
    use std::io;

    use rustix::process::{Resource, Rlimit, Signal, getrlimit, setrlimit};
    use tokio::signal::unix::{SignalKind, signal};

    /// Starts listening at once, so that a signal sent during start-up is not fatal.
    pub fn stop_signal() -> io::Result<impl Future<Output = ()>> {
        let mut interrupt = signal(SignalKind::interrupt())?;
        let mut terminate = signal(SignalKind::terminate())?;
        Ok(async move {
            tokio::select! {
                _ = interrupt.recv() => {}
                _ = terminate.recv() => {}
            }
        })
    }

    /// A write past `ulimit -f` then fails as on a full disk, instead of ending the process.
    pub fn survive_file_size_limit() -> io::Result<()> {
        signal(SignalKind::from_raw(Signal::XFSZ.as_raw())).map(drop)
    }

    /// Asks to hold so many files open, and returns how many of them are allowed.
    pub fn allow_open_files(wanted: u64) -> u64 {
        let Rlimit { current, maximum } = getrlimit(Resource::Nofile);
        let Some(current) = current.filter(|&current| current < wanted) else { return wanted };
        let raised = maximum.map_or(wanted, |maximum| maximum.min(wanted));
        setrlimit(Resource::Nofile, Rlimit { current: Some(raised), maximum })
            .map_or(current, |()| raised)
    }
}

#[cfg(not(unix))]
mod platform {
    use std::io;

    pub fn stop_signal() -> io::Result<impl Future<Output = ()>> {
        let mut interrupt = tokio::signal::windows::ctrl_c()?;
        Ok(async move { _ = interrupt.recv().await })
    }

    pub fn survive_file_size_limit() -> io::Result<()> {
        Ok(())
    }

    pub fn allow_open_files(wanted: u64) -> u64 {
        wanted
    }
}
