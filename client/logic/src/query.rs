//! Query strings and path segments.

use std::fmt::{self, Display};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

const ESCAPED_IN_SEGMENT: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.').remove(b'~').remove(b'@');

/// Makes an id safe to stand as one segment of a path. It may come from the address bar.
pub fn segment(id: &dyn Display) -> String {
    utf8_percent_encode(&id.to_string(), ESCAPED_IN_SEGMENT).collect()
}

/// Keys and values, in order. It displays with its `?`, or as nothing if it is empty.
///
/// One type serves every query, so that the encoder is compiled once.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Query(Vec<(String, String)>);

impl Query {
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads a query string, with or without its `?`.
    pub fn parse(text: &str) -> Self {
        Self(serde_urlencoded::from_str(text.trim_start_matches('?')).unwrap_or_default())
    }

    #[must_use]
    pub fn with(mut self, key: &str, value: &dyn Display) -> Self {
        self.0.push((key.to_owned(), value.to_string()));
        self
    }

    /// Leaves the key out if there is no value.
    #[must_use]
    pub fn with_optional(self, key: &str, value: Option<impl Display>) -> Self {
        match value {
            Some(value) => self.with(key, &value),
            None => self,
        }
    }

    /// Replaces a key's value. An empty one removes the key.
    #[must_use]
    pub fn set(mut self, key: &str, value: &str) -> Self {
        self.0.retain(|(name, _)| name != key);
        if value.is_empty() { self } else { self.with(key, &value) }
    }

    #[must_use]
    pub fn only(mut self, keys: &[&str]) -> Self {
        self.0.retain(|(name, _)| keys.contains(&name.as_str()));
        self
    }

    #[must_use]
    pub fn followed_by(mut self, other: &Self) -> Self {
        self.0.extend_from_slice(&other.0);
        self
    }

    /// The first value of a key.
    pub fn get(&self, key: &str) -> Option<&str> {
        self.0.iter().find(|(name, _)| name == key).map(|(_, value)| value.as_str())
    }

    pub fn pairs(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(key, value)| (key.as_str(), value.as_str()))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl Display for Query {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.is_empty() {
            return Ok(());
        }
        let encoded = serde_urlencoded::to_string(&self.0).map_err(|_| fmt::Error)?;
        // The router writes a space as `%20`, and a page should have one address.
        write!(f, "?{}", encoded.replace('+', "%20"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_empty_query_adds_nothing_to_a_path() {
        assert_eq!(Query::new().with_optional("level", None::<&str>).to_string(), "");
    }

    #[test]
    fn values_are_escaped_and_read_back() {
        let query = Query::new().with("q", &"a+b & é=100%").with("limit", &24);
        assert_eq!(query.to_string(), "?q=a%2Bb%20%26%20%C3%A9%3D100%25&limit=24");
        assert_eq!(Query::parse(&query.to_string()), query);
    }

    #[test]
    fn a_percent_sign_is_decoded_once() {
        let query = Query::parse("?sql=old&at=1").set("sql", "LIKE '%2026-12-25'").set("at", "");
        assert_eq!(query.to_string(), "?sql=LIKE%20%27%252026-12-25%27");
        assert_eq!(Query::parse(&query.to_string()).get("sql"), Some("LIKE '%2026-12-25'"));
    }

    #[test]
    fn a_mangled_query_gives_what_it_can() {
        let query = Query::parse("?&mark&at=7&at=8&as=%");
        assert_eq!(query.get("at"), Some("7"));
        assert_eq!(query.get("mark"), Some(""));
        assert_eq!(query.get("from"), None);
    }

    #[test]
    fn an_id_stays_within_its_segment() {
        assert_eq!(segment(&"a/b?c#d e"), "a%2Fb%3Fc%23d%20e");
        assert_eq!(segment(&"grid-first_step@draft"), "grid-first_step@draft");
        assert_eq!(segment(&"~12"), "~12");
    }
}
