use clap::Parser;

#[derive(Parser)]
struct Options {
    #[arg(long, env = "TURNSTONE_LISTEN", default_value = "127.0.0.1:8080")]
    listen: String,
}

#[tokio::main]
async fn main() -> anyhow::Result<()> {
    let listener = tokio::net::TcpListener::bind(Options::parse().listen).await?;
    println!("http://{}", listener.local_addr()?);
    Ok(axum::serve(listener, turnstone::http::router()).await?)
}
