use super::*;

fn press(key: &str, code: &str) -> KeyEvent {
    KeyEvent { key: key.to_owned(), code: code.to_owned(), ..KeyEvent::default() }
}

/// Its name by what it types, and by its place.
#[track_caller]
fn names(event: KeyEvent) -> [String; 2] {
    match event.read() {
        Some(Keystroke::Plain { typed, placed }) => [typed.name, placed.name],
        other => panic!("{other:?} is no plain key"),
    }
}

fn with_ctrl(key: &str, code: &str) -> Option<Keystroke> {
    KeyEvent { ctrl: true, ..press(key, code) }.read()
}

const UNDO: Option<Keystroke> = Some(Keystroke::Shortcut(Shortcut::Undo));
const REDO: Option<Keystroke> = Some(Keystroke::Shortcut(Shortcut::Redo));

#[test]
fn on_qwerty_a_key_has_one_name() {
    for (key, code, name) in [
        ("W", "KeyW", "w"),
        ("z", "KeyZ", "z"),
        ("ArrowUp", "ArrowUp", "arrowup"),
        (" ", "Space", " "),
        ("8", "Numpad8", "8"),
    ] {
        assert_eq!(names(press(key, code)), [name, name]);
    }
}

#[test]
fn other_alphabets_go_by_place() {
    for (key, code, name) in [
        ("ц", "KeyW", "w"),
        ("Я", "KeyZ", "z"),
        ("х", "BracketLeft", "["),
        ("η", "KeyH", "h"),
        ("Process", "KeyR", "r"),
    ] {
        assert_eq!(names(press(key, code)), [name, name]);
    }
}

#[test]
fn azerty_steers_by_place_and_keeps_a_key_for_undo() {
    assert_eq!(names(press("z", "KeyW")), ["z", "w"]);
    assert_eq!(names(press("q", "KeyA")), ["q", "a"]);
    assert_eq!(names(press("a", "KeyQ")), ["a", "q"]);
    assert_eq!(names(press("w", "KeyZ")), ["w", "z"]);
}

#[test]
fn azerty_has_its_digits_without_shift() {
    assert_eq!(names(press("&", "Digit1")), ["1", "1"]);
    assert_eq!(names(press("à", "Digit0")), ["0", "0"]);
    assert_eq!(names(press("-", "Digit6")), ["-", "-"]);
}

#[test]
fn qwertz_undoes_with_the_key_that_says_z() {
    assert_eq!(names(press("z", "KeyY")), ["z", "z"]);
    assert_eq!(names(KeyEvent { shift: true, ..press("=", "Digit0") }), ["=", "="]);
}

#[test]
fn a_steering_letter_in_another_place_does_not_steer() {
    assert_eq!(names(press("s", "Semicolon")), ["s", ""]);
    assert_eq!(names(press("d", "KeyH")), ["d", ""]);
    assert_eq!(names(press("s", "")), ["s", "s"]);
}

#[test]
fn ctrl_z_undoes_on_every_layout() {
    for (key, code) in [("z", "KeyZ"), ("z", "KeyW"), ("z", "KeyY"), ("я", "KeyZ")] {
        assert_eq!(with_ctrl(key, code), UNDO, "{key} at {code}");
    }
    assert_eq!(with_ctrl("н", "KeyY"), REDO);
    assert_eq!(KeyEvent { meta: true, shift: true, ..press("Z", "KeyZ") }.read(), REDO);
}

#[test]
fn symbols_can_be_typed_with_altgr_or_option() {
    let altgr = KeyEvent { ctrl: true, alt: true, ..press("[", "Digit8") };
    assert_eq!(names(altgr), ["[", "["]);
    let option = KeyEvent { alt: true, ..press("]", "Digit6") };
    assert_eq!(names(option), ["]", "]"]);
}

#[test]
fn the_browser_keeps_its_own_combinations() {
    assert_eq!(with_ctrl("w", "KeyZ"), None);
    assert_eq!(with_ctrl("+", "Equal"), None);
    for (key, code) in [("ArrowLeft", "ArrowLeft"), ("d", "KeyD"), ("1", "Digit1"), ("ż", "KeyZ")]
    {
        assert_eq!(KeyEvent { alt: true, ..press(key, code) }.read(), None, "{key}");
    }
}
