//! Signals, limits and shells, which differ between operating systems.

use std::io;

use tokio::process::{Child, Command};

pub use self::platform::{allow_open_files, stop_signal, survive_file_size_limit};

/// A command line that is running. Dropping it ends it, and on Unix all that it has started.
pub struct Shell {
    pub child: Child,
    /// `None` once it has been ended.
    group: Option<u32>,
}

impl Shell {
    pub fn command(line: &str) -> Command {
        platform::shell(line)
    }

    pub fn spawn(mut command: Command) -> io::Result<Self> {
        let child = command.kill_on_drop(true).spawn()?;
        Ok(Self { group: child.id(), child })
    }

    /// As dropping it, but returns only once the shell has gone.
    pub async fn end(mut self) -> io::Result<()> {
        self.kill();
        self.child.wait().await.map(drop)
    }

    fn kill(&mut self) {
        if let Some(group) = self.group.take() {
            platform::kill_group(group);
            _ = self.child.start_kill();
        }
    }
}

impl Drop for Shell {
    fn drop(&mut self) {
        self.kill();
    }
}

#[cfg(unix)]
mod platform {
    use std::io;

    use rustix::process::{
        Pid, Resource, Rlimit, Signal, getrlimit, kill_process_group, setrlimit,
    };
    use tokio::process::Command;
    use tokio::signal::unix::{SignalKind, signal};

    /// It leads a group of its own, whose id is its own.
    pub fn shell(line: &str) -> Command {
        let mut shell = Command::new("sh");
        shell.args(["-c", line]).process_group(0);
        shell
    }

    pub fn kill_group(group: u32) {
        if let Some(group) = i32::try_from(group).ok().and_then(Pid::from_raw) {
            _ = kill_process_group(group, Signal::KILL);
        }
    }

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

    use tokio::process::Command;

    pub fn shell(line: &str) -> Command {
        let mut shell = Command::new("cmd");
        shell.arg("/C").raw_arg(line);
        shell
    }

    pub fn kill_group(_: u32) {}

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
