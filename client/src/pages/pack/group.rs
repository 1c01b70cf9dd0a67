//! Joining and leaving a pack's group.

use leptos::prelude::*;
use turnstone_client_logic::address;
use turnstone_shared::api::{
    CollectionId, GroupCode, GroupInvitation, JoinGroup, Membership, Visitor,
};

use crate::net::{Failure, api};
use crate::pages::credit::byline;
use crate::pages::{id_in_address, redirect};
use crate::ui::{
    InputKind, Latest, count, dialog_button, fixed_list, form, group, heading, link, live, page,
    paragraph, section_title, text_field, when_loaded,
};

struct Invited {
    code: GroupCode,
    invitation: GroupInvitation,
    membership: Option<Membership>,
    /// A guest's is made up, and would tell the owner nothing.
    account_name: Option<String>,
}

pub fn invitation() -> AnyView {
    let code = id_in_address();
    when_loaded(move || load(code.get().into()), show)
}

async fn load(code: GroupCode) -> Result<Invited, Failure> {
    let invitation = api::group_invitation(&code).await?;
    let Visitor { player, standing, .. } = api::visitor().await?;
    let membership = if player.is_some() { membership(&invitation.pack.id).await? } else { None };
    let account_name = player.filter(|_| standing.registered).map(|player| player.name);
    Ok(Invited { code, invitation, membership, account_name })
}

pub(super) async fn membership(pack: &CollectionId) -> Result<Option<Membership>, Failure> {
    Ok(api::memberships().all().await?.into_iter().find(|joined| joined.pack == *pack))
}

fn show(Invited { code, invitation, membership, account_name }: &Invited) -> AnyView {
    let GroupInvitation { pack, terms } = invitation;
    let given = membership.as_ref().map(|joined| &joined.name).or(account_name.as_ref());
    let name = RwSignal::new(given.cloned().unwrap_or_default());
    let joined = RwSignal::new(None::<CollectionId>);
    let code = code.clone();
    let join = move || {
        let code = code.clone();
        let request = JoinGroup { name: name.get_untracked() };
        async move {
            api::ensure_player().await?;
            joined.try_set(Some(api::join_group(&code, &request).await?.pack));
            Ok(())
        }
    };
    let (lead, verb, other_way) = match membership {
        Some(_) => ("You are in the group of", "Save name", "Go to the pack"),
        None => ("Join the group of", "Join", "Play without joining"),
    };
    let title = format!("{lead} “{}”", pack.name);
    let by = byline(&pack.owner.name, pack.claimed_author.as_deref());
    let under = format!("A pack of {} {by}", count(pack.levels.len(), "level"));
    let fields = vec![
        paragraph("strong", &format!("What {} will see", pack.owner.name)),
        fixed_list("stack terms", terms.iter().map(|term| paragraph("", term))),
        text_field("Your name in the group", InputKind::Text, name),
    ];
    let content = vec![
        heading(&title, &under, None),
        group("card padded", vec![form(fields, verb, "primary", join)]),
        link("button quiet", None, other_way, address::collection(&pack.id)),
        live(move || joined.get().map(|pack| redirect(address::collection(&pack)))),
    ];
    page(Some(&title), group("narrow stack", content))
}

/// Reminds a member of who is looking, and lets them leave.
pub(super) fn notice(membership: &Membership) -> AnyView {
    let Membership { pack, pack_name, owner, name, .. } = membership.clone();
    let has_left = RwSignal::new(false);
    let pack = StoredValue::new(pack);
    let leave = move || {
        let pack = pack.get_value();
        async move { api::leave_group(&pack).await.map(|()| _ = has_left.try_set(true)) }
    };
    let confirm = move || {
        let cost = "Your stars and games stay yours. To come back, you need the group's link.";
        form(vec![paragraph("", cost)], "Leave", "danger", leave)
    };
    live(move || {
        if has_left.get() {
            let told = format!("You have left the group of “{pack_name}”.");
            return view! { <p class="advisory" role="status">{told}</p> }.into_any();
        }
        let told = format!(
            "You are in the group of “{pack_name}” as {name}. {} sees your stars, tries, hints and \
             replays on its levels.",
            owner.name
        );
        let button = dialog_button("", "Leave the group", confirm);
        group("advisory row", vec![paragraph("grow", &told), button])
    })
}

/// For the account page, from which a group can be left even if its pack is out of sight.
pub fn memberships() -> AnyView {
    let joined = RwSignal::new(Vec::<Membership>::new());
    let fetching = Latest::default();
    fetching.load(|| api::memberships().all(), move |all| joined.set(all));
    let rows = live(move || {
        let rows: Vec<AnyView> = joined.read().iter().map(notice).collect();
        (!rows.is_empty()).then(|| vec![section_title("My groups"), rows.into_any()])
    });
    vec![rows, fetching.error_message()].into_any()
}
