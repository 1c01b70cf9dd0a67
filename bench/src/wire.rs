//! A connection that costs one system call to send and one to receive. Both servers are driven
//! through it, since a full client would take as much of the cores as they do.

use std::net::SocketAddr;

use anyhow::{Result, ensure};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;

const READ_BYTES: usize = 4096;

pub struct Wire {
    stream: TcpStream,
    /// What [`Wire::flush`] will send.
    pub outbox: Vec<u8>,
    inbox: Vec<u8>,
    taken: usize,
}

impl Wire {
    pub async fn connect(address: SocketAddr) -> Result<Self> {
        let stream = TcpStream::connect(address).await?;
        stream.set_nodelay(true)?;
        Ok(Self { stream, outbox: Vec::new(), inbox: Vec::new(), taken: 0 })
    }

    pub async fn flush(&mut self) -> Result<()> {
        self.stream.write_all(&self.outbox).await?;
        self.outbox.clear();
        Ok(())
    }

    /// What has been received and not taken.
    pub fn unread(&self) -> &[u8] {
        &self.inbox[self.taken..]
    }

    pub async fn receive(&mut self) -> Result<()> {
        self.inbox.drain(..std::mem::take(&mut self.taken));
        self.inbox.reserve(READ_BYTES);
        ensure!(self.stream.read_buf(&mut self.inbox).await? > 0, "the server hung up");
        Ok(())
    }

    pub async fn take(&mut self, bytes: usize) -> Result<&[u8]> {
        while self.unread().len() < bytes {
            self.receive().await?;
        }
        self.taken += bytes;
        Ok(&self.inbox[self.taken - bytes..self.taken])
    }
}
