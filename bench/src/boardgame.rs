//! A player of boardgame.io, who sends what its own client would: Socket.IO over a WebSocket.

use std::io::Write;
use std::net::SocketAddr;
use std::process::Command;

use anyhow::{Result, bail, ensure};

use crate::http::Head;
use crate::in_repository;
use crate::load::{Play, Step, TURNS_A_GAME};
use crate::process::Server;
use crate::wire::Wire;

const WHOLE_TEXT_FRAME: u8 = 0x81;
const MASKED: u8 = 0x80;
/// In place of a length, this says that two bytes of length follow.
const LONG: u8 = 126;

pub fn serve() -> Result<Server> {
    let script = in_repository("bench/boardgame/server.cjs");
    Server::start(Command::new("node").arg(script).env("NODE_ENV", "production"))
}

pub struct Player {
    wire: Wire,
    number: usize,
    games: usize,
    turns: usize,
}

impl Player {
    pub async fn connect(address: SocketAddr, number: usize) -> Result<Self> {
        let mut wire = Wire::connect(address).await?;
        write!(
            wire.outbox,
            "GET /socket.io/?EIO=4&transport=websocket HTTP/1.1\r\nhost: localhost\r\n\
             connection: upgrade\r\nupgrade: websocket\r\nsec-websocket-version: 13\r\n\
             sec-websocket-key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
        )?;
        wire.flush().await?;
        ensure!(Head::read(&mut wire).await?.status == 101, "the WebSocket was refused");
        let mut player = Self { wire, number, games: 0, turns: TURNS_A_GAME };
        player.expect("0{", "sid").await?;
        player.send("40/count,").await?;
        player.expect("40/count,", "sid").await?;
        Ok(player)
    }

    async fn send(&mut self, text: &str) -> Result<()> {
        match u8::try_from(text.len()) {
            Ok(length @ ..LONG) => self.wire.outbox.extend([WHOLE_TEXT_FRAME, MASKED | length]),
            _ => {
                self.wire.outbox.extend([WHOLE_TEXT_FRAME, MASKED | LONG]);
                self.wire.outbox.extend(u16::try_from(text.len())?.to_be_bytes());
            }
        }
        // A mask of zeros leaves the text as it is.
        self.wire.outbox.extend([0; 4]);
        self.wire.outbox.extend(text.as_bytes());
        self.wire.flush().await
    }

    /// Waits for a message with this start, and checks that it holds `part`.
    async fn expect(&mut self, start: &str, part: &str) -> Result<()> {
        const PING: &str = "2";
        const PONG: &str = "3";
        loop {
            let message = self.receive().await?;
            if message.starts_with(start) {
                ensure!(message.contains(part), "expected {part} in {message}");
                return Ok(());
            } else if message == PING {
                self.send(PONG).await?;
            }
        }
    }

    async fn receive(&mut self) -> Result<&str> {
        let length = match *self.wire.take(2).await? {
            [WHOLE_TEXT_FRAME, LONG] => u16::from_be_bytes(self.wire.take(2).await?.try_into()?),
            [WHOLE_TEXT_FRAME, length @ ..LONG] => length.into(),
            ref other => bail!("a frame starts with {other:02x?}"),
        };
        Ok(str::from_utf8(self.wire.take(length.into()).await?)?)
    }

    fn game(&self) -> String {
        format!("{}-{}", self.number, self.games)
    }
}

impl Play for Player {
    async fn step(&mut self) -> Result<Step> {
        if self.turns == TURNS_A_GAME {
            (self.games, self.turns) = (self.games + 1, 0);
            // Asking for a match that does not exist makes it, which is quicker than the lobby.
            self.send(&format!(r#"42/count,["sync","{}","0",null,1]"#, self.game())).await?;
            self.expect(r#"42/count,["sync""#, r#""G":{"turns":0}"#).await?;
            return Ok(Step::Opened);
        }
        let action = r#"{"type":"MAKE_MOVE","payload":{"type":"add","args":[],"playerID":"0"}}"#;
        let update =
            format!(r#"42/count,["update",{action},{},"{}","0"]"#, self.turns, self.game());
        self.send(&update).await?;
        self.turns += 1;
        self.expect(r#"42/count,["update""#, &format!(r#""G":{{"turns":{}}}"#, self.turns)).await?;
        Ok(Step::Turn)
    }
}
