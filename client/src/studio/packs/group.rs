//! A pack's group as its owner sees it: the link, and a grid of members against levels.

use leptos::prelude::*;
use turnstone_client_logic::address;
use turnstone_shared::api::{CollectionId, Group, GroupLevel, GroupMember, GroupResult, ReplayRef};

use crate::net::{Failure, api};
use crate::pages::id_in_address;
use crate::ui::{
    Icon, Latest, Task, absolute_url, copy_field, count, dialog, dialog_button, download, empty,
    form, group, heading, icon_button, link, live, page, paragraph, stars, text_button,
    when_loaded,
};

#[derive(Clone, Copy)]
struct GroupPage {
    pack: StoredValue<CollectionId>,
    group: RwSignal<Group>,
    fetching: Latest,
}

pub fn group_page() -> AnyView {
    let id = id_in_address();
    when_loaded(move || load(id.get().into()), |(pack, loaded)| show(pack, loaded))
}

async fn load(pack: CollectionId) -> Result<(CollectionId, Group), Failure> {
    let group = api::group(&pack).await?;
    Ok((pack, group))
}

fn show(pack: &CollectionId, loaded: &Group) -> AnyView {
    let shown = GroupPage {
        pack: StoredValue::new(pack.clone()),
        group: RwSignal::new(loaded.clone()),
        fetching: Latest::default(),
    };
    let title = format!("The group of “{}”", loaded.pack_name);
    let ways = vec![
        link("button", Some(Icon::BACK), "The pack", address::pack_overview(pack)),
        text_button("", "Refresh", move || shown.refresh()),
        download("CSV", &api::group_csv(pack)),
    ];
    let under = "Members have agreed to show you their games on its published levels.";
    let content = vec![
        heading(&title, under, Some(group("campaign-totals", ways))),
        shown.invitation(),
        shown.fetching.error_message(),
        live(move || shown.members()),
    ];
    page(Some(&title), group("stack", content))
}

impl GroupPage {
    /// Does nothing once the page has been left.
    fn refresh(self) {
        let Some(pack) = self.pack.try_get_value() else { return };
        self.fetching.load(move || load(pack.clone()), move |(_, group)| self.group.set(group));
    }

    fn invitation(self) -> AnyView {
        let task = Task::default();
        let set_open = move |is_open: bool| {
            let pack = self.pack.get_value();
            task.run(
                async move { api::set_group_link(&pack, is_open).await.map(|()| self.refresh()) },
            );
        };
        let code = Memo::new(move |_| self.group.read().code.clone());
        let controls = live(move || match code.get() {
            None => {
                let about =
                    "Whoever opens a group link is told what you will see, and gives a name.";
                let open = text_button("primary", "Make a group link", move || set_open(true));
                vec![group("row", vec![paragraph("grow", about), open])]
            }
            Some(code) => {
                let about = "Anyone with the link can join. If you close it, the members stay.";
                let close = text_button("", "Close link", move || set_open(false));
                vec![
                    copy_field("Group link", absolute_url(&address::group_invitation(&code))),
                    group("row", vec![paragraph("grow", about), close]),
                ]
            }
        });
        group("card padded", vec![group("stack", vec![controls, task.error_message()])])
    }

    fn members(self) -> AnyView {
        let Group { levels, members, .. } = self.group.get();
        if members.is_empty() {
            return empty("Nobody has joined yet.").view();
        }
        let unpublished =
            "None of the pack's levels is published, so members have nothing to play.";
        let ending = dialog_button("danger", "End the group", move || self.ending());
        let tally = paragraph("grow muted", &count(members.len(), "member"));
        vec![
            levels.is_empty().then(|| paragraph("advisory", unpublished)).into_any(),
            self.grid(&levels, &members),
            group("row", vec![tally, ending]),
        ]
        .into_any()
    }

    fn grid(self, levels: &[GroupLevel], members: &[GroupMember]) -> AnyView {
        let head = |(number, level): (u32, &GroupLevel)| {
            let name = format!("{number}. {}", level.name);
            view! { <th scope="col" title=name.clone()>{name.clone()}</th> }
        };
        let row = |member: &GroupMember| {
            let cell = |result| view! { <td>{result_cell(result)}</td> };
            view! {
                <tr>
                    <th scope="row">{member.name.clone()}</th>
                    <td class="numeric">{member.stars()}</td>
                    {member.results.iter().map(cell).collect_view()}
                    <td>{self.removal(member)}</td>
                </tr>
            }
        };
        view! {
            <div class="card rows-table group-grid" role="group" aria-label="Members and levels" tabindex="0">
                <table>
                    <thead>
                        <tr>
                            <th scope="col">"Name"</th>
                            <th scope="col">"Stars"</th>
                            {(1..).zip(levels).map(head).collect_view()}
                            <th scope="col">"Remove"</th>
                        </tr>
                    </thead>
                    <tbody>{members.iter().map(row).collect_view()}</tbody>
                </table>
            </div>
        }
        .into_any()
    }

    fn removal(self, member: &GroupMember) -> AnyView {
        let is_asking = RwSignal::new(false);
        let question = format!("Remove {}? They can join again while a link is open.", member.name);
        let id = StoredValue::new(member.id.clone());
        let remove = move || {
            let id = id.get_value();
            async move { api::remove_group_member(&id).await.map(|()| self.refresh()) }
        };
        let ask = move || form(vec![paragraph("", &question)], "Remove", "danger", remove);
        vec![
            icon_button(Icon::CLOSE, "Remove member", "quiet", true, move || is_asking.set(true)),
            dialog("Remove member", is_asking, ask),
        ]
        .into_any()
    }

    fn ending(self) -> AnyView {
        let cost =
            "This closes the link and removes every member. They keep their stars and games.";
        form(vec![paragraph("", cost)], "End for good", "danger", move || {
            let pack = self.pack.get_value();
            async move { api::end_group(&pack).await.map(|()| self.refresh()) }
        })
    }
}

fn result_cell(result: &GroupResult) -> AnyView {
    if result.tries == 0 && result.hints == 0 {
        return paragraph("muted", "Not tried");
    }
    let mut figures =
        format!("{} {}", result.tries, if result.tries == 1 { "try" } else { "tries" });
    if result.hints > 0 {
        figures += &format!(" · {}", count(result.hints, "hint"));
    }
    let replay = |(number, replay): (u32, &ReplayRef)| {
        let text = if number == 1 { "Replay".to_owned() } else { format!("Replay {number}") };
        link("", None, &text, address::replay(replay))
    };
    let replays = (1..).zip(&result.replays).map(replay).collect();
    vec![stars(result.stars), paragraph("muted", &figures), group("replays", replays)].into_any()
}
