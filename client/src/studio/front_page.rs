//! The admin's say over the home page: the site's name, and the packs that it features.

use leptos::prelude::*;
use turnstone_client_logic::address;
use turnstone_shared::api::{CollectionId, ModeratedPack, PackSummary, SiteSettings};
use turnstone_shared::core::limits;

use super::levels::thumbnail;
use crate::browser::site_name;
use crate::net::api;
use crate::pages::credit::byline;
use crate::ui::{
    Icon, InputKind, Latest, Task, badge, count, fixed_list, form, group, icon_button, link, list,
    live, paragraph, search_field, section_title, text_button, text_field,
};

const PAGE_SIZE: u32 = 10;

/// The packs on the home page, in its order.
#[derive(Clone, Copy)]
struct Featured {
    /// `None` until they are known, since a change replaces them all.
    packs: RwSignal<Option<Vec<PackSummary>>>,
    fetching: Latest,
}

pub fn sections() -> AnyView {
    let featured = Featured { packs: RwSignal::new(None), fetching: Latest::default() };
    let receive = move |packs| featured.packs.set(Some(packs));
    featured.fetching.load(|| api::featured_packs().all(), receive);
    vec![
        section_title("The site"),
        naming(),
        section_title("Featured on the home page"),
        featured.rows(),
        section_title("Listed packs"),
        listed_packs(featured),
    ]
    .into_any()
}

fn naming() -> AnyView {
    let name = RwSignal::new(site_name::given().unwrap_or_default());
    let saved = RwSignal::new(None::<String>);
    let save = move || {
        let settings = SiteSettings { name: name.get_untracked() };
        async move {
            site_name::learn(&api::name_site(&settings).await?.name);
            saved.try_set(Some(settings.name));
            Ok(())
        }
    };
    let status = live(move || {
        let text = if saved.get() == Some(name.get()) {
            format!("The site is now called {}.", site_name::shown())
        } else {
            "It is shown in the header, on the home page and in each tab's title.".to_owned()
        };
        view! { <p class="muted" role="status">{text}</p> }
    });
    let fields = vec![text_field("Site name", InputKind::OptionalText, name), status];
    group("card padded site-form", vec![form(fields, "Save name", "", save)])
}

impl Featured {
    /// Reactive.
    fn has(self, id: &CollectionId) -> bool {
        self.packs.read().iter().flatten().any(|pack| pack.id == *id)
    }

    fn change(self, task: Task, edit: impl FnOnce(&mut Vec<PackSummary>)) {
        let Some(mut packs) = self.packs.get_untracked() else { return };
        edit(&mut packs);
        task.run(async move {
            api::feature_packs(packs.iter().map(|pack| pack.id.clone()).collect()).await?;
            self.packs.try_set(Some(packs));
            Ok(())
        });
    }

    fn rows(self) -> AnyView {
        let task = Task::default();
        let rows = live(move || {
            let packs = self.packs.get()?;
            if packs.is_empty() {
                let most = limits::FEATURED_PACKS;
                return Some(paragraph(
                    "muted",
                    &format!("None yet. Feature up to {most} of the packs below."),
                ));
            }
            let row = |(place, pack): (usize, &PackSummary)| {
                let swap_with = move |other| self.change(task, |packs| packs.swap(place, other));
                let remove = move || self.change(task, |packs| _ = packs.remove(place));
                let is_last = place + 1 == packs.len();
                vec![
                    paragraph("grow strong", &format!("{}. {}", place + 1, pack.name)),
                    icon_button(Icon::UP, "Move up", "quiet", place > 0, move || {
                        swap_with(place - 1)
                    }),
                    icon_button(Icon::DOWN, "Move down", "quiet", !is_last, move || {
                        swap_with(place + 1)
                    }),
                    icon_button(Icon::CLOSE, "Stop featuring", "quiet", true, remove),
                ]
                .into_any()
            };
            Some(fixed_list("rows", packs.iter().enumerate().map(row)))
        });
        group("stack", vec![rows, task.error_message(), self.fetching.error_message()])
    }
}

fn listed_packs(featured: Featured) -> AnyView {
    let search = RwSignal::new(String::new());
    let field = search_field("Search packs", String::new(), Box::new(move |text| search.set(text)));
    let rows = live(move || {
        let none = "No pack matches. One is here once its owner has published or listed it.";
        list("rows", api::moderated_packs(&search.read(), PAGE_SIZE), none, move |pack| {
            listed_pack(pack, featured)
        })
    });
    group("stack", vec![field, rows])
}

fn listed_pack(ModeratedPack { pack, hidden, .. }: ModeratedPack, featured: Featured) -> AnyView {
    let task = Task::default();
    let is_hidden = RwSignal::new(hidden);
    let picture = thumbnail(&pack.game, Some(&pack.picture));
    let by = byline(&pack.owner.name, pack.claimed_author.as_deref());
    let facts = format!("{by} · {}", count(pack.levels.len(), "level"));
    let about = vec![
        link("strong", None, &pack.name, address::collection(&pack.id)),
        paragraph("byline", &facts),
        paragraph("blurb", &pack.description),
        task.error_message(),
    ];
    let pack = StoredValue::new(pack);
    let hide = move |hidden: bool| {
        let id = pack.read_value().id.clone();
        task.run(async move {
            api::moderate_pack(&id, hidden).await?;
            is_hidden.try_set(hidden);
            featured.packs.try_update(|all| all.as_mut().map(|all| all.retain(|it| it.id != id)));
            Ok(())
        });
    };
    let feature = move || featured.change(task, |packs| packs.push(pack.get_value()));
    let buttons = live(move || {
        if is_hidden.get() {
            return vec![
                badge("bad", "Off the list"),
                text_button("", "List again", move || hide(false)),
            ];
        }
        let featuring = if featured.has(&pack.read_value().id) {
            badge("good", "Featured")
        } else {
            text_button("", "Feature", feature)
        };
        vec![featuring, text_button("danger", "Take off the list", move || hide(true))]
    });
    vec![picture, group("grow", about), group("row", vec![buttons])].into_any()
}
