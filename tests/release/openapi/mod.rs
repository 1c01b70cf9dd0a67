//! Finds the changes to an OpenAPI document that would break a caller written for the old one.

mod schema;
mod tests;

use serde_json::Value;

use self::schema::{Comparison, Direction, entries, list};

pub fn breaks(old: &Value, new: &Value) -> Vec<String> {
    let mut review = Review { old_document: old, new_document: new, breaks: Vec::new() };
    review.components();
    for (path, operations) in entries(&old["paths"]) {
        for (method, operation) in entries(operations) {
            let route = format!("{} {path}", method.to_uppercase());
            review.operation(&route, operation, &new["paths"][path][method]);
        }
    }
    review.breaks
}

struct Review<'a> {
    old_document: &'a Value,
    new_document: &'a Value,
    breaks: Vec<String>,
}

impl Review<'_> {
    fn report(&mut self, at: &str, how: &str) {
        self.breaks.push(format!("{at}: {how}"));
    }

    /// A schema's contents are compared where a route uses it, since only there is it known
    /// whether it is sent or received.
    fn components(&mut self) {
        let old = &self.old_document["components"];
        let new = &self.new_document["components"];
        for (name, _) in entries(&old["schemas"]) {
            if new["schemas"][name].is_null() {
                self.report(&format!("schema {name}"), "is gone");
            }
        }
        for (name, scheme) in entries(&old["securitySchemes"]) {
            let mut facts = entries(scheme).filter(|(key, _)| *key != "description");
            if facts.any(|(key, fact)| new["securitySchemes"][name][key] != *fact) {
                self.report(&format!("security scheme {name}"), "has changed");
            }
        }
    }

    fn operation(&mut self, route: &str, old: &Value, new: &Value) {
        if new.is_null() {
            return self.report(route, "is gone");
        }
        self.security(route, old, new);
        self.parameters(route, list(&old["parameters"]), list(&new["parameters"]));
        self.body(&format!("{route} body"), &old["requestBody"], &new["requestBody"]);
        for (status, reply) in entries(&old["responses"]) {
            let at = format!("{route} {status}");
            match new["responses"].get(status) {
                Some(new_reply) => self.content(&at, Direction::Reply, reply, new_reply),
                None => self.report(&at, "is gone"),
            }
        }
    }

    fn security(&mut self, route: &str, old: &Value, new: &Value) {
        let old = list(old.get("security").unwrap_or(&self.old_document["security"]));
        let new = list(new.get("security").unwrap_or(&self.new_document["security"]));
        let is_kept = !old.is_empty() && old.iter().all(|way| new.contains(way));
        if !new.is_empty() && !is_kept {
            self.report(route, "needs other credentials");
        }
    }

    fn parameters(&mut self, route: &str, old: &[Value], new: &[Value]) {
        let place = |parameter: &Value| {
            let [kind, name] = ["in", "name"].map(|key| parameter[key].as_str().unwrap());
            format!("{route} {kind} {name}")
        };
        for old in old {
            let at = place(old);
            match new.iter().find(|new| place(new) == at) {
                Some(new) => self.schema(&at, Direction::Request, old, new),
                None => self.report(&at, "is gone"),
            }
        }
        for at in new.iter().filter(|new| is_required(new)).map(place) {
            if !old.iter().any(|old| place(old) == at && is_required(old)) {
                self.report(&at, "becomes required");
            }
        }
    }

    fn body(&mut self, at: &str, old: &Value, new: &Value) {
        if is_required(new) && !is_required(old) {
            self.report(at, "becomes required");
        }
        self.content(at, Direction::Request, old, new);
    }

    fn content(&mut self, at: &str, direction: Direction, old: &Value, new: &Value) {
        for (media_type, old) in entries(&old["content"]) {
            match new["content"].get(media_type) {
                Some(new) => self.schema(at, direction, old, new),
                None => self.report(at, &format!("{media_type} is gone")),
            }
        }
    }

    fn schema(&mut self, at: &str, direction: Direction, old: &Value, new: &Value) {
        let mut comparison = Comparison::new(self.old_document, self.new_document, direction);
        self.breaks.extend(comparison.breaks(at, &old["schema"], &new["schema"]));
    }
}

fn is_required(input: &Value) -> bool {
    input["required"] == true
}
