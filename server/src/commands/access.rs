//! `turnstone token` and `turnstone admin-link`, which work beside a running server.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::ValueEnum;
use turnstone_shared::api::Role;

use crate::platform::clock::Clock;
use crate::platform::config::PublicUrl;
use crate::platform::{data_folder, names};
use crate::services::accounts::{Players, codes};
use crate::store::{Reader, Store};

#[derive(clap::Args)]
pub struct TokenOptions {
    /// What the token may do
    #[arg(long)]
    role: RoleOption,
    /// The name under which the admin page lists it
    #[arg(long, default_value = "Script", value_parser = names::tidy)]
    name: String,
    /// The server's data folder; made if missing
    #[arg(long, env = "TURNSTONE_DATA", value_name = "DIR", default_value = "data")]
    data: PathBuf,
}

#[derive(Clone, Copy, ValueEnum)]
enum RoleOption {
    Player,
    Analyst,
    Admin,
}

#[derive(clap::Args)]
pub struct AdminLinkOptions {
    /// The server's data folder
    #[arg(long, env = "TURNSTONE_DATA", value_name = "DIR", default_value = "data")]
    data: PathBuf,
    /// The address at which the server is reached
    #[arg(
        long,
        env = "TURNSTONE_PUBLIC_URL",
        value_name = "URL",
        default_value = "http://127.0.0.1:8080"
    )]
    public_url: PublicUrl,
}

#[tokio::main]
pub async fn token(options: TokenOptions) -> Result<()> {
    let role = match options.role {
        RoleOption::Player => Role::Player,
        RoleOption::Analyst => Role::Analyst,
        RoleOption::Admin => Role::Admin,
    };
    let data = &options.data;
    data_folder::create(data)?;
    print_from(data, async |store| {
        let players = Players::new(store, &Clock::default());
        Ok(players.create(options.name, role).await?.token)
    })
    .await
}

#[tokio::main]
pub async fn admin_link(options: AdminLinkOptions) -> Result<()> {
    // A link into a database that a mistyped folder has just made would only mislead.
    Reader::open(&options.data).await?.close().await;
    let site = options.public_url.to_string();
    print_from(&options.data, async |store| {
        Ok(codes::admin_link(store, &site, Clock::default().now()).await?)
    })
    .await
}

async fn print_from(data: &Path, make: impl AsyncFnOnce(&Store) -> Result<String>) -> Result<()> {
    let store = Store::open_without_upgrade(data).await?;
    let made = make(&store).await;
    store.close().await;
    Ok(writeln!(io::stdout(), "{}", made?)?)
}
