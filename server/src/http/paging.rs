//! The `limit` and `cursor` of a list.

use serde::Deserialize;
use utoipa::IntoParams;

use crate::platform::error::{Error, Result};
use crate::services::Window;

const DEFAULT_PAGE: u16 = 50;
const LARGEST_PAGE: u16 = 200;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Paging {
    #[param(minimum = 1, maximum = 200, default = 50)]
    limit: Option<u16>,
    /// The `next` of the page before.
    cursor: Option<String>,
}

impl Paging {
    pub fn limit(&self) -> Result<u16> {
        match self.limit.unwrap_or(DEFAULT_PAGE) {
            limit @ 1..=LARGEST_PAGE => Ok(limit),
            _ => Err(Error::MalformedUrl(format!("`limit` is from 1 to {LARGEST_PAGE}"))),
        }
    }

    pub fn cursor<T: std::str::FromStr>(&self) -> Result<Option<T>> {
        (self.cursor.as_deref().map(str::parse).transpose())
            .map_err(|_| Error::MalformedUrl("`cursor` is not the `next` of a page".to_owned()))
    }

    pub fn window(&self) -> Result<Window> {
        Ok(Window { offset: self.cursor()?.unwrap_or(0), limit: self.limit()? })
    }
}
