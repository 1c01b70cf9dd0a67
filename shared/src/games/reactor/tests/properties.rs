//! Laws that hold on random plants, which are far more cluttered than any real level.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::draft::*;
use super::*;
use crate::core::problem::Findings;
use crate::core::random::Random;
use crate::core::simulation::Simulation;
use crate::engine::search::Puzzle;

const WIDTH: i32 = 7;
const HEIGHT: i32 = 6;

/// Adds random things to a board one at a time, keeping those that leave it valid.
fn random_level(seed: u64) -> Level {
    let mut random = Random::from_seed(&seed.to_string());
    let mut rows = |mark, blank, chance| -> Vec<String> {
        let mut tile = || if random.chance(chance) { mark } else { blank };
        (0..HEIGHT).map(|_| (0..WIDTH).map(|_| tile()).collect()).collect()
    };
    let mut draft = Draft {
        tiles: rows(FLOOR, WALL, 75),
        fuel: rows(PIPE, NO_PIPE, 55),
        coolant: rows(PIPE, NO_PIPE, 55),
        electricity: rows(PIPE, NO_PIPE, 55),
        robot: Some(Cell::new(3, 3)),
        reactors: vec![Cell::new(3, 0)],
        inventory: Inventory { fuel: 1, coolant: 1, electricity: 1, heat: 1 },
        ..Draft::default()
    };
    draft.tiles.iter_mut().for_each(|row| row.replace_range(3..4, "."));
    for _ in 0..90 {
        let mut grown = draft.clone();
        add_something(&mut grown, &mut random);
        if checked(&grown).is_some_and(|level| rules::start(&level).plant.ending.is_none()) {
            draft = grown;
        }
    }
    checked(&draft).unwrap()
}

fn add_something(draft: &mut Draft, random: &mut Random) {
    let mut cell =
        || Cell::new(random.below(WIDTH as usize) as i32, random.below(HEIGHT as usize) as i32);
    let Cell { x, y } = cell();
    let outlet = cell();
    let carrier = Carrier::ALL[random.below(3)];
    let enabled = random.chance(70);
    let kind = random.below(13);
    let mut value =
        |chance| if random.chance(chance) { random.below(1001) as f32 / 100.0 } else { 0.0 };
    match kind {
        0 | 1 => draft.sources.push(SourceDraft { x, y, carrier, enabled }),
        2 => draft.consumers.push(ConsumerDraft { x, y, enabled }),
        3 => draft.doors.push(DoorDraft { x, y, open: enabled }),
        4 => draft.sprinklers.push(SprinklerDraft { x, y, outlets: vec![outlet] }),
        5 => draft.leaks.push(LeakDraft { x, y, carrier, face: None, repaired: false }),
        6 => draft.wear.push(WearDraft { x, y, carrier, integrity: value(100) }),
        7..=9 => draft.junctions.push(JunctionDraft { x, y, mode: 0 }),
        10 => draft.required = Required { fuel: enabled.into(), coolant: 1, electricity: 0 },
        _ => {
            let [fuel, water, electricity, heat] = [35; 4].map(value);
            draft.hazards.push(HazardDraft { x, y, fuel, water, electricity, heat });
        }
    }
}

fn checked(draft: &Draft) -> Option<Level> {
    Reactor::check(draft, &mut Findings::default())
}

/// The positions of a random run, each still being played.
fn random_run(seed: u64) -> Vec<Play> {
    let mut random = Random::from_seed(&format!("run {seed}"));
    let mut run = vec![Play::of(random_level(seed))];
    for _ in 0..12 {
        let mut play = run[run.len() - 1].clone();
        let mut actions: Vec<_> = Reactor::actions(&play.level, &play.state).collect();
        let _ = play.attempt(*random.pick(&actions).unwrap());
        actions.retain(|&action| !action.is_quick() && play.refusal(action).is_none());
        match random.pick(&actions).filter(|_| play.status() == Status::Playing) {
            Some(&action) => play.act(action),
            None => play.pulse(),
        };
        run.extend((play.status() == Status::Playing).then_some(play));
    }
    run
}

/// A pulse in which the robot plays no part.
fn undisturbed(play: &mut Play) {
    let layout = &play.level.layout;
    let plant = std::sync::Arc::make_mut(&mut play.state.plant);
    systems::sprinklers::close_all(plant);
    pulse::run(layout, plant, None, |_| {});
}

fn holds(Forecast { pulse, kind, cell }: Forecast, before: &Play) -> bool {
    let Cell { x, y } = cell.unwrap();
    let mut play = before.clone();
    if let ForecastKind::PressureDrop { valve } = kind {
        play.state.robot.cell = valve;
        return match play.act(Action::Interact {}).prop(x, y) {
            Prop::Consumer { service, .. } => service.coolant == Service::Starved,
            prop => prop == Prop::Reactor { fed: false, ready: false },
        };
    }
    (0..pulse).for_each(|_| undisturbed(&mut play));
    let leaks_here =
        |play: &Play| play.view().leaks.iter().filter(|it| Some(it.cell) == cell).count();
    match kind {
        ForecastKind::Loss { cause } => {
            play.view().loss == Some(Loss { cell: Cell { x, y }, cause })
        }
        ForecastKind::Ready => play.prop(x, y) == Prop::Reactor { fed: true, ready: true },
        ForecastKind::Starved { carrier } => play.service(x, y)[carrier] == Service::Starved,
        ForecastKind::Hazard { quantity, band } => {
            play.floor(x, y).band(quantity) >= band && before.floor(x, y).band(quantity) < band
        }
        ForecastKind::LiveWater => play.floor(x, y).is_live_water(),
        ForecastKind::Leak => leaks_here(&play) > leaks_here(before),
        ForecastKind::PressureDrop { .. } => unreachable!(),
    }
}

/// The level flipped left to right, less its junctions and worn cables, whose orders are clockwise.
fn mirror_pair(level: &Level) -> [Play; 2] {
    let mut draft = Reactor::normalise(level);
    draft.junctions.clear();
    draft.wear.retain(|wear| wear.carrier != Carrier::Electricity);
    fn flip(value: &mut Value) {
        match value {
            Value::String(row) if row.starts_with([FLOOR, WALL, PIPE]) => {
                *row = row.chars().rev().collect();
            }
            Value::String(side) if side == "east" => *side = "west".to_owned(),
            Value::String(side) if side == "west" => *side = "east".to_owned(),
            Value::Array(items) => items.iter_mut().for_each(flip),
            Value::Object(fields) => {
                fields
                    .entry("x")
                    .and_modify(|x| *x = json!(i64::from(WIDTH) - 1 - x.as_i64().unwrap()));
                fields.values_mut().for_each(flip);
            }
            _ => {}
        }
    }
    let mut flipped = json!(draft);
    flip(&mut flipped);
    [checked(&draft).unwrap(), load(&flipped).unwrap().level].map(Play::of)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 32,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn values_stay_finite_and_in_range(seed: u64) {
        for mut play in random_run(seed) {
            prop_assert!(play.state.plant.is_sound());
            prop_assert!(play.step().pulse().state.plant.is_sound());
        }
    }

    #[test]
    fn flow_between_cells_conserves(seed: u64) {
        for quantity in Quantity::ALL {
            let mut level = random_level(seed);
            level.plant.leaks.clear();
            // Electricity keeps its water, which speeds it on and takes none of it.
            let stays = |it| it == quantity || (quantity, it) == (Quantity::Electricity, Quantity::Water);
            for cell in &mut level.plant.surface {
                *cell = Hazards::from_fn(|it| if stays(it) { cell[it] } else { 0.0 });
            }
            let mut play = Play::of(level);
            for _ in 0..12 {
                let dried = if quantity == Quantity::Water { balance::AMBIENT_EVAPORATION } else { 0.0 };
                let total = |play: &Play, less: f32| -> f32 {
                    play.state.plant.surface.iter().map(|it| (it[quantity] - less).max(0.0)).sum()
                };
                let expected = total(&play, dried);
                assert_near(total(play.step(), 0.0), expected);
            }
        }
    }

    #[test]
    fn a_forecast_changes_nothing_and_comes_true(seed: u64) {
        for play in random_run(seed) {
            let before = (*play.state.plant).clone();
            let assessment = forecast::Assessment::of(&play.level.layout, &play.state.plant);
            prop_assert_eq!((&before, &assessment), (&*play.state.plant, &*play.state.assessment));
            for &forecast in &assessment.forecasts {
                prop_assert!(holds(forecast, &play), "{forecast:?}");
            }
            let hurt = play.clone().pulse().cause().filter(|&cause| cause != Cause::Meltdown);
            prop_assert_eq!(play.view().peril_to(&play.state.robot), hurt);
        }
    }

    #[test]
    fn offers_and_their_marks_agree_with_the_rules(seed: u64) {
        if let Some(mut play) = random_run(seed).pop() {
            play.state.robot.linked = seed.is_multiple_of(2);
            offers::assert_marks_are_true(&play);
        }
    }

    #[test]
    fn a_quick_action_changes_only_the_robot(seed: u64) {
        for mut play in random_run(seed) {
            let before = play.state.clone();
            for direction in Side::ALL {
                let _ = play.attempt(Action::Move { direction });
                prop_assert_eq!(&State { robot: before.robot, ..play.state.clone() }, &before);
            }
        }
    }

    #[test]
    fn a_mirrored_level_gives_the_mirrored_result(seed: u64) {
        let [mut left, mut right] = mirror_pair(&random_level(seed));
        for site in left.level.layout.sites.clone() {
            left.state.robot.cell = site.cell;
            right.state.robot.cell = Cell::new(WIDTH - 1 - site.cell.x, site.cell.y);
            let used = [&mut left, &mut right].map(|it| it.attempt(Action::Interact {}).is_ok());
            prop_assert_eq!(used[0], used[1]);
            prop_assert_eq!(left.view().condition, right.view().condition);
            for &Cell { x, y } in left.level.layout.floor.cells() {
                for it in Quantity::ALL {
                    assert_near(left.floor(x, y)[it], right.floor(WIDTH - 1 - x, y)[it]);
                }
            }
        }
    }

    #[test]
    fn a_running_state_exported_as_a_file_plays_on_the_same(seed: u64) {
        for mut play in random_run(seed) {
            let draft = Reactor::export(&play.level, &play.state);
            let file = crate::core::json::json(&draft).to_string();
            let mut resumed = Play::of(level_file::load_str::<Reactor>(&file).unwrap().level);
            prop_assert_eq!(Reactor::normalise(&resumed.level), draft);
            prop_assert_eq!(&resumed.pulse().state.plant, &play.pulse().state.plant);
            prop_assert_eq!(resumed.state.robot, play.state.robot);
        }
    }
}
