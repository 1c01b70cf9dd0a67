//! Who is playing, and their account.

use leptos::prelude::{location, untrack};
use turnstone_client_logic::offline::Call;
use turnstone_client_logic::query::Query;
use turnstone_shared::api::{
    Confirmation, Guest, LevelProgress, NewGuest, OneTimeCode, PasswordChange, Recovery,
    Registration, SignIn, SignedIn, Visitor,
};

use crate::browser::site_name;
use crate::net::http::Request;
use crate::net::{Failure, Listing, Url, offline};

pub async fn visitor() -> Result<Visitor, Failure> {
    who_am_i(Call::Visitor).await
}

/// Whether this browser has a player yet. Merely looking around makes none.
pub async fn has_player() -> Result<bool, Failure> {
    Ok(who_am_i(Call::HasPlayer).await?.player.is_some())
}

async fn who_am_i(call: Call) -> Result<Visitor, Failure> {
    let visitor: Visitor = Request::get("/whoami").known_as(call).fetch().await?;
    site_name::learn(&visitor.site_name);
    Ok(visitor)
}

pub async fn ensure_player() -> Result<(), Failure> {
    let has_player = has_player().await?;
    if untrack(offline::is_away) {
        offline::owe_guest();
    } else if !has_player {
        create_guest(&NewGuest::default()).await?;
    }
    Ok(())
}

pub async fn create_guest(guest: &NewGuest) -> Result<Guest, Failure> {
    let guest = Request::post("/guests").json(guest).fetch().await?;
    require_cookie().await?;
    Ok(guest)
}

/// Checks that the browser kept the cookie that it was just given, which a page cannot read.
async fn require_cookie() -> Result<(), Failure> {
    let Visitor { player, public_url, .. } = visitor().await?;
    if player.is_some() {
        return Ok(());
    }
    let is_insecure = location().protocol().is_ok_and(|protocol| protocol == "http:");
    let secure_origin = public_url.filter(|url| is_insecure && url.starts_with("https:"));
    Err(Failure::CookieRefused { secure_origin })
}

/// Answers with the account's recovery code.
pub async fn register(registration: &Registration) -> Result<OneTimeCode, Failure> {
    Request::post("/account").json(registration).fetch().await
}

pub async fn sign_in(request: &SignIn) -> Result<SignedIn, Failure> {
    let signed_in = Request::post("/sign-in").json(request).fetch().await?;
    require_cookie().await?;
    Ok(signed_in)
}

pub async fn sign_out() -> Result<(), Failure> {
    Request::post("/sign-out").send().await?;
    offline::change_device(|device| device.forget_player());
    Ok(())
}

pub async fn recover(recovery: &Recovery) -> Result<SignedIn, Failure> {
    Request::post("/recover").json(recovery).fetch().await
}

pub async fn change_password(change: &PasswordChange) -> Result<(), Failure> {
    Request::post("/account/password").json(change).send().await
}

pub async fn renew_recovery_code(confirmation: &Confirmation) -> Result<OneTimeCode, Failure> {
    Request::post("/account/recovery-code").json(confirmation).fetch().await
}

pub async fn become_admin(code: &OneTimeCode) -> Result<(), Failure> {
    Request::post("/account/admin").json(code).send().await
}

pub fn progress() -> Listing<LevelProgress> {
    Listing::new("/me/progress", Query::new()).known_as(Call::Progress)
}

pub fn own_data() -> Url {
    Url::new("/me/data")
}

pub async fn delete_own_data(confirmation: &Confirmation) -> Result<(), Failure> {
    Request::delete("/me").json(confirmation).send().await
}
