//! The quiet sound of a place: moving air, and now and then something in the distance.

use gloo_timers::callback::Interval;
use js_sys::Math::random;
use leptos::prelude::*;
use wasm_bindgen::JsValue;
use web_sys::{AudioContext, AudioScheduledSourceNode, GainNode};

use crate::browser::settings;
use crate::kit::sound::{self, Cue};

const TICK_MILLIS: u32 = 1_000;
/// For each tick.
const CHANCE_OF_CALL: f64 = 1.0 / 7.0;
/// Of the noise, before it repeats.
const LOOP_MILLIS: u16 = 3_000;
const FADE_IN_SECONDS: f64 = 2.5;

#[derive(Clone, Copy)]
pub struct Ambience {
    /// The air is noise below this pitch: a rumble at 100, and a hiss at 1,000.
    pub air_hertz: u16,
    pub air_percent: u8,
    /// From one gust or wave to the next.
    pub swell_seconds: u8,
    /// One is played at random every so often. None may sound like anything in the game.
    pub calls: &'static [Cue],
}

impl Ambience {
    /// Plays until the present page goes, whenever the player wants it and the tab is on show.
    pub fn play(self) {
        let is_wanted = Memo::new(|_| settings::watch().sound && settings::watch().ambience);
        // The effect holds its timer, the timer holds the air, and dropping that silences it.
        Effect::new(move |_: Option<Option<Interval>>| {
            let mut air = None;
            is_wanted.get().then(|| Interval::new(TICK_MILLIS, move || self.tick(&mut air)))
        });
    }

    fn tick(self, air: &mut Option<Air>) {
        let Some(context) = sound::context().filter(|_| !document().hidden()) else {
            *air = None;
            return;
        };
        if air.is_none() {
            *air = self.start_air(&context).ok();
        } else if random() < CHANCE_OF_CALL {
            let call = self.calls.get((random() * self.calls.len() as f64) as usize);
            sound::play(call.copied().unwrap_or_default());
        }
    }

    fn start_air(self, context: &AudioContext) -> Result<Air, JsValue> {
        let (noise, filter) = sound::filtered_noise(context, LOOP_MILLIS)?;
        noise.set_loop(true);
        filter.frequency().set_value(self.air_hertz.into());

        let swell = context.create_oscillator()?;
        swell.frequency().set_value(1.0 / f32::from(self.swell_seconds));
        let depth = context.create_gain()?;
        depth.gain().set_value(f32::from(self.air_hertz) / 2.0);
        swell.connect_with_audio_node(&depth)?.connect_with_audio_param(&filter.frequency())?;

        let volume = context.create_gain()?;
        let now = context.current_time();
        let loudest = f32::from(self.air_percent) / 100.0;
        volume.gain().set_value_at_time(0.0, now)?;
        volume.gain().linear_ramp_to_value_at_time(loudest, now + FADE_IN_SECONDS)?;
        filter.connect_with_audio_node(&volume)?.connect_with_audio_node(&context.destination())?;

        let air = Air { sources: [noise.into(), swell.into()], volume };
        air.sources.iter().try_for_each(AudioScheduledSourceNode::start)?;
        Ok(air)
    }
}

struct Air {
    sources: [AudioScheduledSourceNode; 2],
    volume: GainNode,
}

impl Drop for Air {
    fn drop(&mut self) {
        self.sources.iter().for_each(|source| _ = source.stop());
        _ = self.volume.disconnect();
    }
}
