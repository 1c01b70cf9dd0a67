//! Sound, synthesised with Web Audio, and vibration.

use std::cell::OnceCell;

use js_sys::{Array, Function, Object, Reflect};
use leptos::prelude::{window, window_event_listener_untyped};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{
    AudioBufferSourceNode, AudioContext, AudioNode, AudioParam, AudioScheduledSourceNode,
    BiquadFilterNode, BiquadFilterType, OscillatorType,
};

use crate::browser::settings;

/// Tones that are played together.
pub type Cue = &'static [Tone];

pub const CLICK: Cue = &[Tone::new(Wave::Triangle, 520, 640, 60, 14)];
pub const BACK: Cue = &[Tone::new(Wave::Triangle, 440, 300, 80, 12)];
pub const BUZZ: Cue =
    &[Tone::new(Wave::Square, 120, 100, 70, 7), Tone::new(Wave::Square, 110, 90, 90, 7).after(90)];
pub const WIN: Cue = &[
    Tone::new(Wave::Triangle, 523, 523, 200, 18),
    Tone::new(Wave::Triangle, 659, 659, 200, 18).after(110),
    Tone::new(Wave::Triangle, 784, 784, 200, 18).after(220),
    Tone::new(Wave::Triangle, 1047, 1047, 520, 18).after(330),
];
pub const LOSS: Cue = &[
    Tone::new(Wave::Triangle, 311, 294, 260, 18),
    Tone::new(Wave::Triangle, 233, 196, 520, 18).after(200),
];

const RUMBLE_MILLIS: u32 = 90;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wave {
    Sine,
    Triangle,
    Square,
    /// White noise, with the pitch as the cutoff of a low-pass filter.
    Noise,
}

/// A sound that glides from one pitch to another as it dies away.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tone {
    wave: Wave,
    from_hertz: u16,
    to_hertz: u16,
    millis: u16,
    volume_percent: u8,
    delay_millis: u16,
}

impl Tone {
    pub const fn new(
        wave: Wave,
        from_hertz: u16,
        to_hertz: u16,
        millis: u16,
        volume_percent: u8,
    ) -> Self {
        Self { wave, from_hertz, to_hertz, millis, volume_percent, delay_millis: 0 }
    }

    #[must_use]
    pub const fn after(self, delay_millis: u16) -> Self {
        Self { delay_millis, ..self }
    }
}

thread_local! {
    /// Empty until the first gesture, before which browsers allow neither sound nor vibration.
    static AUDIO: OnceCell<Option<AudioContext>> = const { OnceCell::new() };
}

pub(crate) fn start_on_first_gesture() {
    for gesture in ["click", "keydown"] {
        window_event_listener_untyped(gesture, |_| {
            AUDIO.with(|audio| {
                if let Some(context) = audio.get_or_init(|| AudioContext::new().ok()) {
                    _ = context.resume();
                }
            });
        });
    }
}

/// `None` until the first gesture, and in a browser without Web Audio.
pub(super) fn context() -> Option<AudioContext> {
    AUDIO.with(|audio| audio.get().cloned().flatten())
}

pub fn play(cue: Cue) {
    if let Some(context) = context().filter(|_| settings::current().sound) {
        for tone in cue {
            // A game goes on without its sound.
            _ = schedule(&context, tone);
        }
    }
}

fn schedule(context: &AudioContext, tone: &Tone) -> Result<(), JsValue> {
    let start = context.current_time() + f64::from(tone.delay_millis) / 1000.0;
    let end = start + f64::from(tone.millis) / 1000.0;
    let (source, output, pitch) = voice(context, tone)?;
    pitch.set_value_at_time(tone.from_hertz.into(), start)?;
    pitch.exponential_ramp_to_value_at_time(tone.to_hertz.into(), end)?;

    let envelope = context.create_gain()?;
    envelope.gain().set_value_at_time(0.0, start)?;
    envelope
        .gain()
        .linear_ramp_to_value_at_time(f32::from(tone.volume_percent) / 100.0, start + 0.006)?;
    envelope.gain().exponential_ramp_to_value_at_time(0.001, end)?;
    output.connect_with_audio_node(&envelope)?.connect_with_audio_node(&context.destination())?;
    source.start_with_when(start)?;
    source.stop_with_when(end)
}

/// What to start, what to listen to, and what sets the pitch.
fn voice(
    context: &AudioContext,
    tone: &Tone,
) -> Result<(AudioScheduledSourceNode, AudioNode, AudioParam), JsValue> {
    let shape = match tone.wave {
        Wave::Sine => OscillatorType::Sine,
        Wave::Triangle => OscillatorType::Triangle,
        Wave::Square => OscillatorType::Square,
        Wave::Noise => {
            let (source, filter) = filtered_noise(context, tone.millis)?;
            return Ok((source.into(), filter.clone().into(), filter.frequency()));
        }
    };
    let oscillator = context.create_oscillator()?;
    oscillator.set_type(shape);
    Ok((oscillator.clone().into(), oscillator.clone().into(), oscillator.frequency()))
}

/// White noise of this length, and the low-pass filter that it goes through.
pub(super) fn filtered_noise(
    context: &AudioContext,
    millis: u16,
) -> Result<(AudioBufferSourceNode, BiquadFilterNode), JsValue> {
    let length = (context.sample_rate() * f32::from(millis) / 1000.0) as u32;
    let samples: Vec<f32> =
        (0..length).map(|_| js_sys::Math::random() as f32 * 2.0 - 1.0).collect();
    let buffer = context.create_buffer(1, length, context.sample_rate())?;
    buffer.copy_to_channel(&samples, 0)?;
    let source = context.create_buffer_source()?;
    source.set_buffer(Some(&buffer));
    let filter = context.create_biquad_filter()?;
    filter.set_type(BiquadFilterType::Lowpass);
    source.connect_with_audio_node(&filter)?;
    Ok((source, filter))
}

/// Shakes the phone and any controller, where the browser can and the player wants it.
pub fn rumble() {
    if !settings::current().vibration || AUDIO.with(|audio| audio.get().is_none()) {
        return;
    }
    let navigator = window().navigator();
    call(&navigator, "vibrate", &Array::of1(&RUMBLE_MILLIS.into()));
    let effect = Object::new();
    _ = Reflect::set(&effect, &"duration".into(), &RUMBLE_MILLIS.into());
    _ = Reflect::set(&effect, &"strongMagnitude".into(), &0.4.into());
    for gamepad in call(&navigator, "getGamepads", &Array::new()).iter().flat_map(Array::from) {
        if let Ok(motor) = Reflect::get(&gamepad, &"vibrationActuator".into()) {
            call(&motor, "playEffect", &Array::of2(&"dual-rumble".into(), &effect));
        }
    }
}

/// Calls a method that not every browser has.
fn call(target: &JsValue, method: &str, arguments: &Array) -> Option<JsValue> {
    Reflect::get(target, &method.into())
        .ok()?
        .dyn_into::<Function>()
        .ok()?
        .apply(target, arguments)
        .ok()
}
