//! The functions that a query has beyond SQLite's core.
//!
//! SQLite's own maths functions need a compiler flag, which `cargo install --git` would not pass
//! on. These have the same names and results.

use std::f64::consts::PI;

use rusqlite::functions::{Aggregate, Context, FunctionFlags};
use rusqlite::types::{Value, ValueRef};
use rusqlite::{Connection, Error, Result};

const PURE: FunctionFlags = FunctionFlags::SQLITE_UTF8.union(FunctionFlags::SQLITE_DETERMINISTIC);

type Unary = fn(f64) -> f64;
type Binary = fn(f64, f64) -> f64;

const UNARY: [(&str, Unary); 20] = [
    ("acos", f64::acos),
    ("acosh", f64::acosh),
    ("asin", f64::asin),
    ("asinh", f64::asinh),
    ("atan", f64::atan),
    ("atanh", f64::atanh),
    ("cos", f64::cos),
    ("cosh", f64::cosh),
    ("degrees", f64::to_degrees),
    ("exp", f64::exp),
    ("ln", |x| positive(x).ln()),
    ("log", |x| positive(x).log10()),
    ("log10", |x| positive(x).log10()),
    ("log2", |x| positive(x).log2()),
    ("radians", f64::to_radians),
    ("sin", f64::sin),
    ("sinh", f64::sinh),
    ("sqrt", f64::sqrt),
    ("tan", f64::tan),
    ("tanh", f64::tanh),
];

/// These leave an integer as it is.
const ROUNDING: [(&str, Unary); 4] =
    [("ceil", f64::ceil), ("ceiling", f64::ceil), ("floor", f64::floor), ("trunc", f64::trunc)];

const BINARY: [(&str, Binary); 5] = [
    ("atan2", f64::atan2),
    ("log", |base, x| positive(x).ln() / positive(base.ln())),
    ("mod", |x, y| x % y),
    ("pow", f64::powf),
    ("power", f64::powf),
];

/// `heap` is the bytes that the query may use.
pub fn add(db: &Connection, heap: usize) -> Result<()> {
    db.create_scalar_function("pi", 0, PURE, |_| Ok(PI))?;
    for (name, function) in UNARY {
        db.create_scalar_function(name, 1, PURE, move |call| Ok(number(call, 0).map(function)))?;
    }
    for (name, round) in ROUNDING {
        db.create_scalar_function(name, 1, PURE, move |call| {
            Ok(match call.get_raw(0) {
                ValueRef::Integer(whole) => Value::from(whole),
                _ => number(call, 0).map(round).into(),
            })
        })?;
    }
    for (name, function) in BINARY {
        db.create_scalar_function(name, 2, PURE, move |call| {
            Ok(number(call, 0).zip(number(call, 1)).map(|(x, y)| function(x, y)))
        })?;
    }
    let percentile = Percentile { most_values: heap / 16 };
    db.create_aggregate_function("median", 1, PURE, percentile)?;
    db.create_aggregate_function("percentile", 2, PURE, percentile)?;
    db.create_aggregate_function("stddev", 1, PURE, Spread(Moments::deviation))?;
    db.create_aggregate_function("corr", 2, PURE, Spread(Moments::correlation))
}

/// SQLite turns NaN into null.
fn positive(x: f64) -> f64 {
    if x > 0.0 { x } else { f64::NAN }
}

/// `None` for what is no number, even as text.
fn number(call: &Context, index: usize) -> Option<f64> {
    match call.get_raw(index) {
        ValueRef::Integer(whole) => Some(whole as f64),
        ValueRef::Real(real) => Some(real),
        text => text.as_str().ok()?.trim().parse().ok().filter(|real: &f64| real.is_finite()),
    }
}

/// As [`number`], but a statistic that passed over text would hide a mistake.
fn observation(call: &Context, index: usize) -> Result<Option<f64>> {
    match number(call, index) {
        None if call.get_raw(index) != ValueRef::Null => refuse("a statistic needs numbers"),
        found => Ok(found),
    }
}

fn refuse<T>(reason: &str) -> Result<T> {
    Err(Error::UserFunctionError(reason.into()))
}

/// Interpolates between the two nearest values. With one argument it is the median.
#[derive(Clone, Copy)]
struct Percentile {
    /// These are not on SQLite's heap, so they need a limit of their own.
    most_values: usize,
}

struct Observed {
    percent: f64,
    values: Vec<f64>,
}

impl Aggregate<Observed, Option<f64>> for Percentile {
    fn init(&self, call: &mut Context) -> Result<Observed> {
        let percent = if call.len() == 1 { Some(50.0) } else { number(call, 1) };
        match percent.filter(|percent| (0.0..=100.0).contains(percent)) {
            Some(percent) => Ok(Observed { percent, values: Vec::new() }),
            None => refuse("the second argument of percentile is from 0 to 100"),
        }
    }

    fn step(&self, call: &mut Context, observed: &mut Observed) -> Result<()> {
        if observed.values.len() >= self.most_values {
            return refuse("too many values for a median or a percentile");
        }
        observed.values.extend(observation(call, 0)?);
        Ok(())
    }

    fn finalize(&self, _: &mut Context, observed: Option<Observed>) -> Result<Option<f64>> {
        let observed = observed.filter(|observed| !observed.values.is_empty());
        Ok(observed.map(|Observed { percent, mut values }| {
            values.sort_unstable_by(f64::total_cmp);
            let place = percent / 100.0 * (values.len() - 1) as f64;
            let [below, above] = [place.floor(), place.ceil()].map(|index| values[index as usize]);
            if below == above { below } else { below + (above - below) * place.fract() }
        }))
    }
}

/// Kept by Welford's method, since sums of squares lose all precision on times since 1970.
#[derive(Default)]
struct Moments {
    count: f64,
    mean_x: f64,
    mean_y: f64,
    /// Sums of products of the distances from the means.
    xx: f64,
    yy: f64,
    xy: f64,
}

impl Moments {
    /// That of a sample.
    fn deviation(&self) -> f64 {
        (self.xx / (self.count - 1.0)).sqrt()
    }

    /// Pearson's.
    fn correlation(&self) -> f64 {
        (self.xy / (self.xx * self.yy).sqrt()).clamp(-1.0, 1.0)
    }
}

/// A statistic of the rows whose arguments are not null.
struct Spread(fn(&Moments) -> f64);

impl Aggregate<Moments, Option<f64>> for Spread {
    fn init(&self, _: &mut Context) -> Result<Moments> {
        Ok(Moments::default())
    }

    fn step(&self, call: &mut Context, moments: &mut Moments) -> Result<()> {
        if let Some((x, y)) = observation(call, 0)?.zip(observation(call, call.len() - 1)?) {
            let dx = x - moments.mean_x;
            let dy = y - moments.mean_y;
            moments.count += 1.0;
            moments.mean_x += dx / moments.count;
            moments.mean_y += dy / moments.count;
            moments.xx += dx * (x - moments.mean_x);
            moments.yy += dy * (y - moments.mean_y);
            moments.xy += dx * (y - moments.mean_y);
        }
        Ok(())
    }

    fn finalize(&self, _: &mut Context, moments: Option<Moments>) -> Result<Option<f64>> {
        Ok(moments.filter(|moments| moments.count >= 2.0).as_ref().map(self.0))
    }
}
