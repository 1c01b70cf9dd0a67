use super::*;

#[test]
fn a_level_is_named_in_any_of_its_forms() {
    for name in ["grid-first-step", "a1b2@draft", "daily-grid-2026-01-31"] {
        assert_eq!(play(&LevelRef::from(name)).as_str(), format!("/play/{name}"));
    }
}

#[test]
fn filters_follow_the_path() {
    assert_eq!(community(&Query::new()).as_str(), "/community");
    assert_eq!(levels_by(&"p1".into()).as_str(), "/community?author=p1");
    assert_eq!(saved_query(&"q1".into()).as_str(), "/studio/console?query=q1");
    let filters = Query::new().with("bots", &"only");
    assert_eq!(insights(&"a1".into(), &filters).as_str(), "/studio/insights/a1?bots=only");
}

#[test]
fn a_replay_position_is_written_and_read_back() {
    let position = ReplayPosition { at: 7, vantage: Some(Vantage::Second), mark: Some(5) };
    let address = replay_at(&ReplayRef::Alias(12), position);
    assert_eq!(address.as_str(), "/replays/~12?at=7&as=second&mark=5");
    assert_eq!(ReplayPosition::read(&Query::parse("?at=7&as=second&mark=5")), position);
    assert_eq!(replay_at(&OpenedFile, ReplayPosition::after(3)).as_str(), "/replays/file?at=3");
}

#[test]
fn a_mangled_replay_position_keeps_its_sound_parts() {
    let position = ReplayPosition::read(&Query::parse("?at=-1&as=third&mark=5"));
    assert_eq!(position, ReplayPosition { at: 0, vantage: None, mark: Some(5) });
}

#[test]
fn a_loopback_host_is_told_from_one_that_others_can_reach() {
    for host in ["localhost", "games.localhost", "127.0.0.1", "127.8.0.3", "0.0.0.0", "[::1]"] {
        assert!(is_loopback(host), "{host}");
    }
    for host in ["192.168.1.4", "games.example", "localhost.example", "127.0.0.1.example"] {
        assert!(!is_loopback(host), "{host}");
    }
}
