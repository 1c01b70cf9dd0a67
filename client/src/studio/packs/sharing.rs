//! The three ways to share a pack: a playtest, publishing, and a group.

use leptos::prelude::*;
use turnstone_client_logic::address;
use turnstone_shared::api::{
    OverviewLevel, PackOverview, PackPublication, PackPublishRequest, RefusedLevel,
};

use super::OpenPack;
use crate::net::api;
use crate::studio::analytics::figure;
use crate::ui::{
    Latest, Task, absolute_url, copy_field, count, dialog_button, form, group, link, live,
    live_toggle, paragraph, text_button,
};

pub fn cards(pack: OpenPack) -> AnyView {
    let cards = vec![
        figure("Playtest", "One unlisted link to all your drafts in it.", playtest(pack)),
        figure(
            "Publish",
            "Proves and publishes your drafts, and lists the pack.",
            publishing(pack),
        ),
        figure("Group", "See how a class or a club gets on.", group_summary(pack)),
    ];
    group("figures fitted", cards)
}

fn playtest(pack: OpenPack) -> AnyView {
    let task = Task::default();
    let refused = RwSignal::new(Vec::<RefusedLevel>::new());
    let open = move || {
        let id = pack.id();
        task.run(async move {
            refused.try_set(api::open_pack_playtest(&id).await?.refused);
            pack.changed.notify();
            Ok(())
        });
    };
    let close = move || {
        let id = pack.id();
        async move {
            api::close_pack_playtest(&id).await?;
            refused.try_set(Vec::new());
            pack.changed.notify();
            Ok(())
        }
    };
    let confirm = move || {
        let cost = "It stops for good, as do the levels' own links that it led to. Those levels \
                    then no longer list their testers.";
        form(vec![paragraph("", cost)], "Close for good", "danger", close)
    };
    let state = Memo::new(move |_| {
        let overview = pack.overview.read();
        let is_behind = |it: &&OverviewLevel| it.draft.is_some() && !it.playtest_is_current;
        (overview.playtest.clone(), overview.levels.iter().filter(is_behind).count())
    });
    let controls = live(move || match state.get() {
        (None, _) => vec![group("row", vec![text_button("", "Make a playtest link", open)])],
        (Some(code), behind) => {
            let mut buttons = vec![dialog_button("", "Close link", confirm)];
            let told = if behind > 0 {
                buttons.insert(0, text_button("primary", "Update link", open));
                format!("It lacks the latest of {}.", count(behind, "draft"))
            } else {
                "Each level's testers and their replays are under its Manage, below.".to_owned()
            };
            vec![
                copy_field("Playtest link", absolute_url(&address::pack_playtest(&code))),
                paragraph("", &told),
                group("row", buttons),
            ]
        }
    });
    let left_out = live(move || refusals("was left out", &refused.read()));
    group("stack", vec![controls, left_out, task.error_message()])
}

fn publishing(pack: OpenPack) -> AnyView {
    let task = Task::default();
    let outcome = RwSignal::new(None::<PackPublication>);
    let publish = move |reset_records: bool| {
        let id = pack.id();
        task.run(async move {
            outcome.try_set(None);
            let published = api::publish_pack(&id, &PackPublishRequest { reset_records }).await;
            // Some levels may have got through, even if the request failed.
            pack.changed.notify();
            published.map(|published| _ = outcome.try_set(Some(published)))
        });
    };
    let status = move || match &*outcome.read() {
        _ if task.is_running() => "The server is proving the levels…".to_owned(),
        Some(outcome) => told(outcome),
        None => standing(&pack.overview.read()),
    };
    let refused = live(move || {
        let outcome = outcome.read();
        let refused = &outcome.as_ref()?.refused;
        let anyway = || text_button("danger", "Publish and reset records", move || publish(true));
        let anyway = refused.iter().any(|level| level.resets_records).then(anyway);
        Some(vec![refusals("was not published", refused), anyway.into_any()])
    });
    let link = copy_field("Link to the pack", absolute_url(&address::collection(&pack.id())));
    let parts = vec![
        view! { <p role="status">{status}</p> }.into_any(),
        refused,
        task.error_message(),
        group("row", vec![text_button("primary", "Publish pack", move || publish(false))]),
        listing(pack),
        link,
    ];
    group("stack", parts)
}

fn standing(overview: &PackOverview) -> String {
    let drafts = overview.levels.iter().filter_map(|level| level.draft.as_ref());
    match drafts.filter(|draft| draft.changed).count() {
        0 => "Players have all of your levels as they are now.".to_owned(),
        1 => "1 level is new or edited.".to_owned(),
        changed => format!("{changed} levels are new or edited."),
    }
}

fn told(PackPublication { published, listed, .. }: &PackPublication) -> String {
    let place = if *listed { "The pack is in Community." } else { "The pack is not listed." };
    format!("Published {}. {place}", count(published.len(), "level"))
}

/// `fate` follows each level's name.
fn refusals(fate: &str, refused: &[RefusedLevel]) -> AnyView {
    let refusal = |RefusedLevel { id, name, detail, .. }: &RefusedLevel| {
        let name = link("strong", None, name, address::editor(id));
        view! { <p class="advisory">{name}{format!(" {fate}. {detail}")}</p> }.into_any()
    };
    refused.iter().map(refusal).collect::<Vec<_>>().into_any()
}

fn listing(pack: OpenPack) -> AnyView {
    let storing = Latest::default();
    let wish = RwSignal::new(false);
    let is_listed =
        Signal::derive(
            move || if storing.is_pending() { wish.get() } else { pack.overview.read().listed },
        );
    let change = move |listed: bool| {
        let id = pack.id();
        wish.set(listed);
        storing.store(move || {
            let id = id.clone();
            async move {
                api::set_pack_listed(&id, listed).await?;
                pack.overview.try_update(|overview| {
                    overview.listed = listed;
                    overview.featured &= listed;
                });
                Ok(())
            }
        });
    };
    let remark = live(move || {
        let overview = pack.overview.read();
        let is_bare = overview.levels.iter().all(|level| level.public.is_none());
        let remark = match *overview {
            PackOverview { hidden: true, .. } => {
                "An admin has taken it off the list. Its link works."
            }
            PackOverview { listed: true, .. } if is_bare => {
                "It shows there once a level is published."
            }
            PackOverview { featured: true, .. } => "An admin has featured it on the home page.",
            _ => return None,
        };
        Some(paragraph("caveat", remark))
    });
    let toggle = live_toggle("List it in Community", is_listed, Box::new(change));
    vec![toggle, remark, storing.error_message()].into_any()
}

fn group_summary(pack: OpenPack) -> AnyView {
    let (told, verb) = match pack.overview.read_untracked().members {
        0 => (
            "Players who join by a link show you their stars, tries, hints and replays.".to_owned(),
            "Set up a group",
        ),
        members => (format!("It has {}.", count(members, "member")), "See the group"),
    };
    let onward = link("button", None, verb, address::pack_group(&pack.id()));
    group("stack", vec![paragraph("", &told), group("row", vec![onward])])
}
