use turnstone_shared::core::game::{Game, Seat, Setup, Viewer};
use turnstone_shared::engine::level_file::load_str;
use turnstone_shared::games::ctf::{Ctf, State};

use super::*;

const HEDGES: &str = include_str!("../../../../levels/ctf/ctf-hedges.json");
const KID: UnitId = UnitId(0);

/// Blue's side of a game in which Red stands still. Blue 0 starts on (1, 3).
struct Yard {
    level: Level,
    state: State,
    plan: Plan,
}

impl Yard {
    fn sending_to(x: i32, y: i32) -> Self {
        let level = load_str::<Ctf>(HEDGES).unwrap().level;
        let state = Ctf::start(&level, &Setup { seed: String::new() });
        let mut yard = Self { level, state, plan: Plan::default() };
        yard.plan.set(yard.leg_to(x, y).unwrap());
        yard
    }

    fn view(&self) -> View {
        Ctf::view(&self.level, &self.state, Viewer::at(Seat::FIRST))
    }

    fn leg_to(&self, x: i32, y: i32) -> Option<Leg> {
        let view = self.view();
        Leg::toward(&self.level, &view, view.unit(KID)?, Cell::new(x, y))
    }

    fn play(&mut self, blue: Action) {
        for (seat, action) in [(Seat::FIRST, blue), (Seat::SECOND, Plan::default().action())] {
            self.state = Ctf::apply(&self.level, &self.state, seat, &action).unwrap().0;
        }
        self.plan = self.plan.in_round(&self.level, &self.view());
    }

    /// How many rounds are played before the plan runs out.
    fn follow_plan(&mut self) -> usize {
        let mut rounds = 0;
        while !self.plan.legs().is_empty() {
            self.play(self.plan.action());
            rounds += 1;
        }
        rounds
    }
}

#[test]
fn a_kid_keeps_going_round_a_blanket_and_through_its_rests_until_it_arrives() {
    let mut yard = Yard::sending_to(8, 1);
    assert_eq!(yard.follow_plan(), 9 + 2);
    assert_eq!(yard.view().unit(KID).unwrap().cell(), Cell::new(8, 1));
}

#[test]
fn a_goal_is_dropped_if_its_step_was_not_played() {
    let mut yard = Yard::sending_to(1, 8);
    yard.play(Plan::default().action());
    assert_eq!(yard.plan.legs(), []);
}

#[test]
fn a_kid_has_one_leg_and_none_to_a_hedge_or_its_own_blanket() {
    let mut yard = Yard::sending_to(1, 8);
    let stay = yard.leg_to(1, 3).unwrap();
    yard.plan.set(stay);
    assert_eq!(yard.plan.legs(), [stay]);
    assert_eq!(yard.follow_plan(), 1);
    assert_eq!([yard.leg_to(2, 5), yard.leg_to(4, 1)], [None, None]);
}
