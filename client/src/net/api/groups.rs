//! A pack's group, for its owner and for its members.

use turnstone_client_logic::query::{Query, segment};
use turnstone_shared::api::{
    CollectionId, Group, GroupCode, GroupInvitation, GroupMemberId, JoinGroup, Membership,
};

use crate::net::http::Request;
use crate::net::{Failure, Listing, Url};

fn group_path(pack: &CollectionId, rest: &str) -> String {
    format!("/collections/{}/group{rest}", segment(pack))
}

pub async fn group(pack: &CollectionId) -> Result<Group, Failure> {
    Request::get(&group_path(pack, "")).fetch().await
}

/// It is for a spreadsheet, so it has the byte-order mark that Excel needs.
pub fn group_csv(pack: &CollectionId) -> Url {
    Url::new(&group_path(pack, "/csv?bom=true"))
}

pub async fn set_group_link(pack: &CollectionId, is_open: bool) -> Result<(), Failure> {
    let request = if is_open { Request::post } else { Request::delete };
    request(&group_path(pack, "/link")).send().await
}

pub async fn end_group(pack: &CollectionId) -> Result<(), Failure> {
    Request::delete(&group_path(pack, "")).send().await
}

pub async fn remove_group_member(member: &GroupMemberId) -> Result<(), Failure> {
    Request::delete(&format!("/group-members/{}", segment(member))).send().await
}

pub async fn group_invitation(code: &GroupCode) -> Result<GroupInvitation, Failure> {
    Request::get(&format!("/groups/{}", segment(code))).fetch().await
}

pub async fn join_group(code: &GroupCode, request: &JoinGroup) -> Result<Membership, Failure> {
    Request::post(&format!("/groups/{}", segment(code))).json(request).fetch().await
}

pub fn memberships() -> Listing<Membership> {
    Listing::new("/me/groups", Query::new())
}

pub async fn leave_group(pack: &CollectionId) -> Result<(), Failure> {
    Request::delete(&format!("/me/groups/{}", segment(pack))).send().await
}
