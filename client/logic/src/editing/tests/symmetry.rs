//! Rotating and mirroring, over every shipped level.

use serde_json::json;
use turnstone_shared::core::game::{Seat, Setup, Status};
use turnstone_shared::engine::level_file::Header;
use turnstone_shared::games::charges::{self, Charges, Order};
use turnstone_shared::games::ctf::Ctf;
use turnstone_shared::games::grid::{self, Direction, Grid};
use turnstone_shared::games::reactor::{self, Reactor, Side};

use super::*;

const ROUND_TRIPS: [&[Transform]; 5] = [
    &[Transform::CLOCKWISE; 4],
    &[Transform::CLOCKWISE, Transform::ANTICLOCKWISE],
    &[Transform::LEFT_RIGHT; 2],
    &[Transform::TOP_BOTTOM; 2],
    &[Transform::LEFT_RIGHT, Transform::TOP_BOTTOM, Transform::HALF_TURN],
];

#[test]
fn four_rotations_or_two_mirrors_give_the_same_file() {
    fn law<G: Editable>() {
        let text = |draft: &G::Draft| level_file::write::<G>(&Header::default(), draft).to_string();
        for Shipped { id, draft, .. } in shipped::<G>() {
            for trip in ROUND_TRIPS {
                assert_eq!(text(&transformed::<G>(&draft, trip)), text(&draft), "{id} {trip:?}");
            }
            for transform in Transform::ALL {
                checked::<G>(
                    &transformed::<G>(&draft, &[transform]),
                    &format!("{id} {transform:?}"),
                );
            }
        }
    }
    for_every_game!(law);
}

#[test]
fn so_do_those_of_a_square_selection() {
    fn law<G: Editable>() {
        for Shipped { id, draft, .. } in shipped::<G>() {
            let board = G::extent(&draft);
            let side = board.w.min(board.h) - 1;
            let square = area(board.x + 1, board.y, side, side);
            for trip in ROUND_TRIPS {
                let mut turned = draft.clone();
                trip.iter()
                    .for_each(|&it| move_area::<G>(&mut turned, Motion::in_place(square, it)));
                assert_eq!(turned, draft, "{id} {trip:?}");
            }
        }
    }
    for_every_game!(law);
}

fn turns_to_win<G: Game>(
    level: &G::Level,
    actions: impl Iterator<Item = G::Action>,
) -> Option<u32> {
    let mut state = G::start(level, &Setup::default());
    for action in actions {
        (G::status(level, &state, Seat::FIRST) == Status::Playing).then_some(())?;
        state = G::apply(level, &state, Seat::FIRST, &action).ok()?.0;
    }
    (G::status(level, &state, Seat::FIRST) == Status::Won).then(|| G::turns(&state))
}

/// Plays each proof, transformed, on its transformed level. It must win at par unless the editor
/// warns that it may not, and that warning must be needed at least once.
fn assert_proofs_hold<G: Editable>(turn: fn(&G::Action, Motion) -> G::Action) {
    let mut held = 0;
    let mut broken = 0;
    for Shipped { id, draft, proof } in shipped::<G>() {
        let par = turns_to_win::<G>(&checked::<G>(&draft, &id), proof.iter().cloned()).unwrap();
        for &transform in &Transform::ALL[1..] {
            let turned = transformed::<G>(&draft, &[transform]);
            let motion =
                Motion { from: G::extent(&draft), transform, corner: G::extent(&turned).corner() };
            let actions = proof.iter().map(|action| turn(action, motion));
            if turns_to_win::<G>(&checked::<G>(&turned, &id), actions) == Some(par) {
                held += 1;
            } else {
                assert!(G::asymmetry(&draft, transform).is_some(), "{id} {transform:?}");
                broken += 1;
            }
        }
    }
    println!("{}: {held} transformed proofs hold, and {broken} do not", G::INFO.id);
    assert!(held > broken && broken > 0, "{held} held, and {broken} did not");
}

#[test]
fn a_charges_proof_turns_with_its_level_but_for_guards_ties() {
    assert_proofs_hold::<Charges>(|charges::Action::Turn { place, retime }, motion| {
        let turn = |order: &Order| Order::new(motion.cell(order.cell()), order.timer);
        charges::Action::Turn {
            place: place.iter().map(turn).collect(),
            retime: retime.iter().map(turn).collect(),
        }
    });
}

#[test]
fn a_grid_proof_turns_with_its_level_but_for_hounds() {
    assert_proofs_hold::<Grid>(|grid::Action::Move { direction }, motion| {
        let step = motion.transform.step(direction.step());
        let direction = Direction::ALL.into_iter().find(|it| it.step() == step).unwrap();
        grid::Action::Move { direction }
    });
}

#[test]
fn a_reactor_proof_turns_with_its_level_but_for_mirrored_junctions() {
    assert_proofs_hold::<Reactor>(|&action, motion| match action {
        reactor::Action::Walk { x, y } => reactor::Action::walk(motion.cell(Cell::new(x, y))),
        reactor::Action::Move { direction } => {
            let from = Cell::default();
            let to = motion.cell(direction.of(from));
            let direction = Side::ALL.into_iter().find(|it| it.of(motion.cell(from)) == to);
            reactor::Action::Move { direction: direction.unwrap() }
        }
        other => other,
    });
}

#[test]
fn a_mirrored_junction_feeds_the_same_pipes() {
    for (pipes, modes) in
        [(["...", "+++", ".+."], &[4, 3, 2, 1, 0][..]), ([".+.", "+++", ".+."], &[2, 1, 0, 3])]
    {
        for (mode, mirrored) in modes.iter().enumerate() {
            let level = json!({"tiles": ["...", "...", "..."], "fuel": pipes, "junctions": [{"x": 1, "y": 1, "mode": mode}]});
            let draft = opened::<Reactor>(&level.to_string());
            let after = |transform| transformed::<Reactor>(&draft, &[transform]).junctions[0].mode;
            assert_eq!(after(Transform::LEFT_RIGHT), *mirrored);
            assert_eq!(usize::from(after(Transform::CLOCKWISE)), mode);
        }
    }
}

#[test]
fn a_leak_without_a_face_keeps_its_floor() {
    let face = |tiles: [&str; 3], transform| {
        let level = json!({"tiles": tiles, "leaks": [{"x": 0, "y": 1, "carrier": "electricity"}]});
        transformed::<Reactor>(&opened::<Reactor>(&level.to_string()), &[transform]).leaks[0].face
    };
    assert_eq!(face([".", "#", "."], Transform::TOP_BOTTOM), Some(Side::South));
    assert_eq!(face([".", "#", "#"], Transform::TOP_BOTTOM), None);
}

#[test]
fn a_yard_turns_by_halves_and_blue_keeps_the_top() {
    let draft = opened::<Ctf>(
        r#"{"width": 5, "height": 7,
            "blue": {"depth": 2, "flag": {"x": 0, "y": 0}, "starts": [{"x": 1, "y": 1}]},
            "red": {"depth": 3, "flag": {"x": 3, "y": 5}, "starts": [{"x": 0, "y": 4}]}}"#,
    );
    let turned = file(&transformed::<Ctf>(&draft, &[Transform::CLOCKWISE]));
    assert_eq!([&turned["width"], &turned["height"]], [5, 7]);
    assert_eq!(
        turned["blue"],
        json!({"depth": 3, "flag": {"x": 1, "y": 1}, "starts": [{"x": 4, "y": 2}]})
    );
}

#[test]
fn a_rectangle_turns_about_its_middle_and_stays_on_the_board() {
    let start = Motion::in_place(area(2, 0, 4, 1), Transform::NONE);
    let upright = start.then(Transform::CLOCKWISE);
    assert_eq!(upright.target(), area(3, -1, 1, 4));
    assert_eq!(upright.cell(Cell::new(2, 0)), Cell::new(3, -1));
    assert_eq!([Transform::CLOCKWISE; 3].into_iter().fold(upright, Motion::then), start);
    assert_eq!(upright.within(area(0, 0, 9, 4)).unwrap().target(), area(3, 0, 1, 4));
    assert_eq!(upright.within(area(0, 0, 9, 3)), None);
}
