//! Reads a key press, whatever the keyboard's layout.
//!
//! A letter that stands for a word, such as H for Hint, is found by what it types. The letters that
//! steer are found by where they lie. A key that types no Latin letter is always found by its place.

#[cfg(test)]
mod tests;

use turnstone_shared::core::cell::Cell;

/// The letters that steer. Each names the place that it has on a QWERTY keyboard.
const STEERING: [&str; 8] = ["w", "a", "s", "d", "q", "e", "x", "c"];
const ARROWS: [&str; 4] = ["arrowup", "arrowright", "arrowdown", "arrowleft"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Key {
    /// As the browser names it, in lower case: `arrowup`, `enter`, `w`, or a space.
    pub name: String,
    /// Whether this is the key repeating while held.
    pub is_repeat: bool,
}

impl Key {
    /// The step that an arrow key stands for.
    pub fn arrow(&self) -> Option<(i32, i32)> {
        let index = ARROWS.iter().position(|name| *name == self.name)?;
        Some(Cell::ORTHOGONAL[index])
    }

    pub fn steers(&self) -> bool {
        STEERING.contains(&self.name.as_str())
    }

    /// Whether it is a key that presses a button.
    pub fn activates(&self) -> bool {
        matches!(self.name.as_str(), " " | "enter")
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Keystroke {
    /// With Ctrl or Command.
    Shortcut(Shortcut),
    Plain {
        /// By what it types.
        typed: Key,
        /// The same, except that the letters that steer go by their places.
        placed: Key,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shortcut {
    Undo,
    Redo,
    Save,
    SelectAll,
    Duplicate,
}

/// What the browser's `keydown` event says.
#[derive(Clone, Debug, Default)]
pub struct KeyEvent {
    /// What the key types, or else its name.
    pub key: String,
    /// Where the key lies, such as `KeyW`.
    pub code: String,
    pub ctrl: bool,
    pub meta: bool,
    /// Alt, Option or AltGr. Windows reports the last with Ctrl as well.
    pub alt: bool,
    pub shift: bool,
    pub is_repeat: bool,
}

impl KeyEvent {
    /// `None` for a combination that is the browser's or the system's.
    pub fn read(&self) -> Option<Keystroke> {
        if self.alt {
            // Many layouts need AltGr or Option to type `[` and the like.
            let is_symbol = matches!(self.key.as_bytes(), [byte] if byte.is_ascii_punctuation());
            return (is_symbol && !self.meta)
                .then(|| self.plain(self.key.clone(), self.key.clone()));
        }
        let typed = self.typed_name();
        if self.ctrl || self.meta {
            return self.shortcut(&typed).map(Keystroke::Shortcut);
        }
        let place = self.place().unwrap_or_default();
        let steers = |name: &str| STEERING.contains(&name);
        // A keyboard on a screen has no places.
        let goes_by_place = !self.code.is_empty() && (steers(&place) || steers(&typed));
        let placed = match place.as_str() {
            _ if !goes_by_place => typed.clone(),
            // AZERTY steers with its Z, so the key in Z's place is its way to undo.
            place if steers(place) || place == "z" => place.to_owned(),
            _ => String::new(),
        };
        Some(self.plain(typed, placed))
    }

    fn plain(&self, typed: String, placed: String) -> Keystroke {
        let key = |name| Key { name, is_repeat: self.is_repeat };
        Keystroke::Plain { typed: key(typed), placed: key(placed) }
    }

    fn shortcut(&self, name: &str) -> Option<Shortcut> {
        match name {
            "z" if !self.shift => Some(Shortcut::Undo),
            "z" | "y" => Some(Shortcut::Redo),
            "s" => Some(Shortcut::Save),
            "a" if !self.shift => Some(Shortcut::SelectAll),
            "d" if !self.shift => Some(Shortcut::Duplicate),
            _ => None,
        }
    }

    fn typed_name(&self) -> String {
        // `Process` is any key while an input method, such as a Korean one, is on.
        let is_foreign = !self.key.is_ascii() || self.key == "Process";
        // AZERTY has symbols on its digits, of which only the zoom's mean something here.
        let hides_digit =
            self.code.starts_with("Digit") && !self.shift && !matches!(&*self.key, "+" | "-");
        self.place().filter(|_| is_foreign || hides_digit).unwrap_or(self.key.to_lowercase())
    }

    /// What a QWERTY keyboard types in this key's place.
    fn place(&self) -> Option<String> {
        let name = match self.code.as_str() {
            "BracketLeft" => "[",
            "BracketRight" => "]",
            "Slash" if self.shift => "?",
            code => code.strip_prefix("Key").or(code.strip_prefix("Digit"))?,
        };
        Some(name.to_lowercase())
    }
}
