use super::Event::{Cancelled, Down, DragDeclined, DragTaken, Interrupted, Moved, Up};
use super::*;

/// A point on the board, far from every point on the screen.
const ORIGIN: Point = Point { x: 550.0, y: 250.0 };

fn point(x: f64) -> Point {
    Point { x, y: 0.0 }
}

fn first(x: f64) -> Contact {
    Contact { id: 1, at: point(x) }
}

fn second(x: f64) -> Contact {
    Contact { id: 2, at: point(x) }
}

fn camera(from: f64, to: f64, factor: f64) -> Effect {
    Effect::MoveCamera { from: point(from), to: point(to), factor }
}

fn effects(gesture: &mut Gesture, events: &[Event]) -> Vec<Effect> {
    events.iter().filter_map(|&event| gesture.handle(event)).collect()
}

/// The first pointer has gone from 0 to 20, and the game has taken its drag.
fn dragging() -> Gesture {
    let mut gesture = Gesture::default();
    let events = [Down(first(0.0)), Moved(first(20.0)), DragTaken { origin: ORIGIN }];
    let expected = [Effect::OfferDrag(point(0.0)), Effect::DragTo(point(20.0))];
    assert_eq!(effects(&mut gesture, &events), expected);
    gesture
}

#[test]
fn a_pointer_that_is_not_down_hovers() {
    assert_eq!(Gesture::default().handle(Moved(first(5.0))), Some(Effect::Hover(point(5.0))));
}

#[test]
fn a_wobble_is_still_a_tap() {
    let events = [Down(first(0.0)), Moved(first(8.9)), Moved(first(-8.9)), Up(first(3.0))];
    assert_eq!(effects(&mut Gesture::default(), &events), [Effect::Tap(point(3.0))]);
}

#[test]
fn a_slow_drift_counts_from_where_the_pointer_went_down() {
    let events = [Down(first(0.0)), Moved(first(5.0)), Moved(first(9.0))];
    assert_eq!(effects(&mut Gesture::default(), &events), [Effect::OfferDrag(point(0.0))]);
}

#[test]
fn a_drag_that_the_game_takes_ends_with_its_origin() {
    let events = [Moved(first(2.0)), Up(first(1.0))];
    let expected = [Effect::DragTo(point(2.0)), Effect::EndDrag { origin: ORIGIN, to: point(1.0) }];
    assert_eq!(effects(&mut dragging(), &events), expected);
}

#[test]
fn a_drag_that_the_game_declines_pans_and_taps_nothing() {
    let events =
        [Down(first(0.0)), Moved(first(20.0)), DragDeclined, Moved(first(1.0)), Up(first(1.0))];
    let expected = [Effect::OfferDrag(point(0.0)), camera(0.0, 20.0, 1.0), camera(20.0, 1.0, 1.0)];
    assert_eq!(effects(&mut Gesture::default(), &events), expected);
}

#[test]
fn two_fingers_zoom_about_their_middle() {
    let events = [Down(first(0.0)), Down(second(100.0)), Moved(second(200.0))];
    assert_eq!(effects(&mut Gesture::default(), &events), [camera(50.0, 100.0, 2.0)]);
}

#[test]
fn fingers_on_one_spot_zoom_by_a_finite_factor() {
    let events = [Down(first(0.0)), Down(second(0.0)), Moved(second(4.0)), Moved(second(0.0))];
    let expected = [camera(0.0, 2.0, 4.0), camera(2.0, 0.0, 0.25)];
    assert_eq!(effects(&mut Gesture::default(), &events), expected);
}

#[test]
fn the_finger_left_from_a_pinch_pans_and_taps_nothing() {
    let events =
        [Down(first(0.0)), Down(second(9.0)), Up(second(9.0)), Moved(first(2.0)), Up(first(2.0))];
    assert_eq!(effects(&mut Gesture::default(), &events), [camera(0.0, 2.0, 1.0)]);
}

#[test]
fn a_second_finger_abandons_a_drag() {
    let events = [Down(second(100.0)), Up(first(20.0)), Up(second(100.0))];
    assert_eq!(effects(&mut dragging(), &events), [Effect::AbandonDrag]);
}

#[test]
fn a_cancelled_pointer_plays_nothing() {
    let events = [Cancelled(first(20.0)), Up(first(20.0))];
    assert_eq!(effects(&mut dragging(), &events), [Effect::AbandonDrag]);
    let events = [Down(first(0.0)), Cancelled(first(0.0)), Up(first(0.0))];
    assert_eq!(effects(&mut Gesture::default(), &events), []);
}

#[test]
fn a_pointer_whose_release_was_missed_starts_again() {
    let events = [Down(first(50.0)), Up(first(50.0))];
    assert_eq!(effects(&mut dragging(), &events), [Effect::AbandonDrag, Effect::Tap(point(50.0))]);
}

#[test]
fn a_press_that_asks_for_the_context_menu_is_no_tap() {
    let events = [Down(first(0.0)), Interrupted, Up(first(0.0))];
    assert_eq!(effects(&mut Gesture::default(), &events), []);
    assert_eq!(effects(&mut dragging(), &[Interrupted, Up(first(20.0))]), [Effect::AbandonDrag]);
}
