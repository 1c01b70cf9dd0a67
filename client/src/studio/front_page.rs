//! The admin's say over the home page: the site's name.

use leptos::prelude::*;
use turnstone_shared::api::SiteSettings;

use crate::browser::site_name;
use crate::net::api;
use crate::ui::{InputKind, form, group, live, section_title, text_field};

pub fn sections() -> AnyView {
    vec![section_title("The site"), naming()].into_any()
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
