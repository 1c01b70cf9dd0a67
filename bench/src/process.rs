//! Child processes, and what they use.

use std::fs;
use std::io::{BufRead, BufReader};
use std::net::SocketAddr;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result};

/// The unit of times in `/proc`.
const TICK: Duration = Duration::from_millis(10);

/// Dropping it kills it.
pub struct Process(Child);

impl Process {
    pub fn start(command: &mut Command) -> Result<Self> {
        command.spawn().map(Self).with_context(|| format!("cannot run {command:?}"))
    }
}

pub struct Server {
    process: Process,
    pub address: SocketAddr,
}

impl Server {
    /// The first line that the command prints must end in its address.
    pub fn start(command: &mut Command) -> Result<Self> {
        let mut process = Process::start(command.stdout(Stdio::piped()).stderr(Stdio::null()))?;
        let mut line = String::new();
        BufReader::new(process.0.stdout.as_mut().context("no pipe")?).read_line(&mut line)?;
        let address = line.split_once("http://").and_then(|(_, rest)| rest.trim().parse().ok());
        Ok(Self {
            process,
            address: address.with_context(|| format!("{command:?} did not start"))?,
        })
    }

    pub fn cpu_time(&self) -> Result<Duration> {
        cpu_time(self.process.0.id())
    }

    pub fn peak_megabytes(&self) -> Result<f64> {
        peak_megabytes(self.process.0.id())
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

/// Of all its threads, in the kernel too.
pub fn cpu_time(process: u32) -> Result<Duration> {
    let stat = fs::read_to_string(format!("/proc/{process}/stat"))?;
    let (_, after_name) = stat.rsplit_once(')').context("a process has no name")?;
    let user_and_system = after_name.split_whitespace().skip(11).take(2);
    Ok(TICK * user_and_system.map(str::parse::<u32>).sum::<Result<u32, _>>()?)
}

/// The most that it has had resident.
pub fn peak_megabytes(process: u32) -> Result<f64> {
    let status = fs::read_to_string(format!("/proc/{process}/status"))?;
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"));
    Ok(peak.context("the process has ended")?.trim().parse::<f64>()? * 1024.0 / 1e6)
}
