//! Taking a name, signing in and out, and the caller's own data.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use turnstone_shared::api::{
    Confirmation, OneTimeCode, PasswordChange, Recovery, Registration, SignIn, SignedIn,
};

use super::attachment;
use crate::http::caller::{Address, Caller};
use crate::http::cookies::Cookies;
use crate::http::extract::Body;
use crate::http::rate_limits::RateLimits;
use crate::http::state::Service;
use crate::platform::error::Result;
use crate::services::access::Identity;
use crate::services::accounts::Accounts;

/// Gives the calling guest a name and a password. They stay the same player.
#[utoipa::path(post, path = "/account", tag = "accounts", request_body = Registration,
    responses((status = CREATED, description = "The recovery code", body = OneTimeCode)))]
pub async fn register(
    State(accounts): Service<Accounts>,
    State(limits): Service<RateLimits>,
    Caller(guest): Caller,
    Body(request): Body<Registration>,
) -> Result<(StatusCode, Json<OneTimeCode>)> {
    limits.passwords.take(guest.key())?;
    Ok((StatusCode::CREATED, Json(accounts.register(&guest, request).await?)))
}

/// Signs in by name and password.
///
/// With `merge`, everything of the guest who is asking moves into the account.
#[utoipa::path(post, path = "/sign-in", tag = "accounts", security(()), request_body = SignIn,
    responses((status = OK, description = "The player and a new token", body = SignedIn)))]
pub async fn sign_in(
    State(accounts): Service<Accounts>,
    State(cookies): Service<Cookies>,
    State(limits): Service<RateLimits>,
    address: Address,
    device: Option<Identity>,
    Body(request): Body<SignIn>,
) -> Result<impl IntoResponse> {
    let name = request.name.clone();
    let attempt = accounts.sign_in(device.as_ref(), request);
    let player = limits.throttle.guess(address, Some(&name), attempt).await?;
    Ok((cookies.sign_in(&player.token), Json(player)))
}

/// Sets a new password by a recovery code or an admin's reset, and signs in.
///
/// Every other device is signed out, and the recovery code is replaced.
#[utoipa::path(post, path = "/recover", tag = "accounts", security(()), request_body = Recovery,
    responses((status = OK, description = "The player and a new token", body = SignedIn)))]
pub async fn recover(
    State(accounts): Service<Accounts>,
    State(cookies): Service<Cookies>,
    State(limits): Service<RateLimits>,
    address: Address,
    device: Option<Identity>,
    Body(request): Body<Recovery>,
) -> Result<impl IntoResponse> {
    let attempt = accounts.recover(device.as_ref(), request);
    let player = limits.throttle.guess(address, None, attempt).await?;
    Ok((cookies.sign_in(&player.token), Json(player)))
}

/// Revokes the token that the request was sent with.
#[utoipa::path(post, path = "/sign-out", tag = "accounts",
    responses((status = NO_CONTENT, description = "Signed out")))]
pub async fn sign_out(
    State(accounts): Service<Accounts>,
    State(cookies): Service<Cookies>,
    device: Identity,
) -> Result<impl IntoResponse> {
    accounts.sign_out(&device).await?;
    Ok((StatusCode::NO_CONTENT, cookies.sign_out()))
}

/// Changes the caller's password, and signs out their other devices.
#[utoipa::path(post, path = "/account/password", tag = "accounts", request_body = PasswordChange,
    responses((status = NO_CONTENT, description = "Changed")))]
pub async fn change_password(
    State(accounts): Service<Accounts>,
    State(limits): Service<RateLimits>,
    address: Address,
    caller: Identity,
    Body(change): Body<PasswordChange>,
) -> Result<StatusCode> {
    limits.passwords.take(caller.key())?;
    let attempt = accounts.change_password(&caller, change);
    limits.throttle.guess(address, Some(&caller.player.name), attempt).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Replaces the caller's recovery code.
#[utoipa::path(post, path = "/account/recovery-code", tag = "accounts", request_body = Confirmation,
    responses((status = OK, description = "The new code", body = OneTimeCode)))]
pub async fn renew_recovery_code(
    State(accounts): Service<Accounts>,
    State(limits): Service<RateLimits>,
    address: Address,
    caller: Identity,
    Body(Confirmation { password }): Body<Confirmation>,
) -> Result<Json<OneTimeCode>> {
    limits.passwords.take(caller.key())?;
    let attempt = accounts.renew_recovery_code(&caller, &password);
    Ok(Json(limits.throttle.guess(address, Some(&caller.player.name), attempt).await?))
}

/// Makes the caller an admin, by the code of the link that the server printed.
#[utoipa::path(post, path = "/account/admin", tag = "accounts", request_body = OneTimeCode,
    responses((status = NO_CONTENT, description = "The caller is an admin")))]
pub async fn use_admin_link(
    State(accounts): Service<Accounts>,
    State(limits): Service<RateLimits>,
    address: Address,
    Caller(caller): Caller,
    Body(OneTimeCode { code }): Body<OneTimeCode>,
) -> Result<StatusCode> {
    limits.throttle.guess(address, None, accounts.use_admin_link(&caller, &code)).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Downloads everything that is stored about the caller, credentials apart.
#[utoipa::path(get, path = "/me/data", tag = "accounts",
    responses((status = OK, description = "Their profile, progress, levels and sessions", body = Object)))]
pub async fn download_data(
    State(accounts): Service<Accounts>,
    Caller(caller): Caller,
) -> Result<impl IntoResponse> {
    let document = axum::body::Body::from_stream(accounts.download(caller.key()).await?);
    let file = attachment(&format!("turnstone-{}.json", caller.player.id));
    Ok((file, [(CONTENT_TYPE, "application/json")], document))
}

/// Deletes the caller, with their name, credentials, levels and collections.
///
/// Their games stay, anonymously.
#[utoipa::path(delete, path = "/me", tag = "accounts", request_body = Confirmation,
    responses((status = NO_CONTENT, description = "Deleted")))]
pub async fn delete_me(
    State(accounts): Service<Accounts>,
    State(cookies): Service<Cookies>,
    State(limits): Service<RateLimits>,
    address: Address,
    caller: Identity,
    Body(Confirmation { password }): Body<Confirmation>,
) -> Result<impl IntoResponse> {
    let attempt = accounts.delete(&caller, &password);
    limits.throttle.guess(address, Some(&caller.player.name), attempt).await?;
    Ok((StatusCode::NO_CONTENT, cookies.sign_out()))
}
