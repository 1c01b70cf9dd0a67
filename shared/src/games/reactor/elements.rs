//! What flows beneath the floor, what lies on it, and what the robot carries against it.

use std::fmt;
use std::ops::{Index, IndexMut};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::balance;

/// Lets a struct be indexed by the enum that names its fields.
macro_rules! index_by {
    ($(<$generic:ident>)? $key:ident, $holder:ty, $value:ty, $($variant:ident => $field:ident),+) => {
        impl$(<$generic>)? Index<$key> for $holder {
            type Output = $value;

            fn index(&self, key: $key) -> &$value {
                match key { $($key::$variant => &self.$field),+ }
            }
        }

        impl$(<$generic>)? IndexMut<$key> for $holder {
            fn index_mut(&mut self, key: $key) -> &mut $value {
                match key { $($key::$variant => &mut self.$field),+ }
            }
        }
    };
}

/// One of the three underground networks.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "camelCase")]
pub enum Carrier {
    Fuel,
    Coolant,
    Electricity,
}

impl Carrier {
    pub const ALL: [Self; 3] = [Self::Fuel, Self::Coolant, Self::Electricity];

    /// What it becomes on the floor.
    pub fn spill(self) -> Quantity {
        match self {
            Self::Fuel => Quantity::Fuel,
            Self::Coolant => Quantity::Water,
            Self::Electricity => Quantity::Electricity,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Fuel => "fuel",
            Self::Coolant => "coolant",
            Self::Electricity => "electricity",
        }
    }
}

impl fmt::Display for Carrier {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PerCarrier<T> {
    pub fuel: T,
    pub coolant: T,
    pub electricity: T,
}

impl<T> PerCarrier<T> {
    pub fn from_fn(value: impl FnMut(Carrier) -> T) -> Self {
        let [fuel, coolant, electricity] = Carrier::ALL.map(value);
        Self { fuel, coolant, electricity }
    }
}

index_by!(<T> Carrier, PerCarrier<T>, T, Fuel => fuel, Coolant => coolant, Electricity => electricity);

/// Something that lies on a floor cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Quantity {
    Fuel,
    Water,
    Electricity,
    Heat,
}

impl Quantity {
    pub const ALL: [Self; 4] = [Self::Fuel, Self::Water, Self::Electricity, Self::Heat];

    pub fn band(self, value: f32) -> Band {
        if value >= balance::CRITICAL[self] {
            Band::Critical
        } else if value >= balance::CAUTION[self] {
            Band::Caution
        } else {
            Band::Safe
        }
    }

    pub fn remedy(self) -> Remedy {
        match self {
            Self::Fuel => Remedy::Fuel,
            Self::Water => Remedy::Coolant,
            Self::Electricity => Remedy::Electricity,
            Self::Heat => Remedy::Heat,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Fuel => "fuel",
            Self::Water => "water",
            Self::Electricity => "electricity",
            Self::Heat => "heat",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Band {
    Safe,
    Caution,
    Critical,
}

/// How much of each quantity lies on one floor cell.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Hazards {
    pub fuel: f32,
    pub water: f32,
    pub electricity: f32,
    pub heat: f32,
}

impl Hazards {
    pub const NONE: Self = Self { fuel: 0.0, water: 0.0, electricity: 0.0, heat: 0.0 };

    pub fn from_fn(mut value: impl FnMut(Quantity) -> f32) -> Self {
        Self {
            fuel: value(Quantity::Fuel),
            water: value(Quantity::Water),
            electricity: value(Quantity::Electricity),
            heat: value(Quantity::Heat),
        }
    }

    pub fn band(&self, quantity: Quantity) -> Band {
        quantity.band(self[quantity])
    }

    /// Whether this is water with a deadly charge in it.
    pub fn is_live_water(&self) -> bool {
        self.water >= balance::WET && self.electricity >= balance::FATAL_WET_ELECTRICITY
    }
}

index_by!(Quantity, Hazards, f32, Fuel => fuel, Water => water, Electricity => electricity, Heat => heat);

/// A neutralizer for one element, or a heat shield.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum Remedy {
    Fuel,
    Coolant,
    Electricity,
    Heat,
}

impl Remedy {
    pub const ALL: [Self; 4] = [Self::Fuel, Self::Coolant, Self::Electricity, Self::Heat];
}

/// The remedies that the robot carries.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Inventory {
    /// Fuel neutralizers.
    #[schemars(range(max = balance::INVENTORY_CAPACITY))]
    pub fuel: u8,
    /// Coolant neutralizers.
    #[schemars(range(max = balance::INVENTORY_CAPACITY))]
    pub coolant: u8,
    /// Electricity neutralizers.
    #[schemars(range(max = balance::INVENTORY_CAPACITY))]
    pub electricity: u8,
    /// Heat shields.
    #[schemars(range(max = balance::INVENTORY_CAPACITY))]
    pub heat: u8,
}

index_by!(Remedy, Inventory, u8, Fuel => fuel, Coolant => coolant, Electricity => electricity, Heat => heat);

/// The smaller of two values. `f32::min` may pick either zero, which would unsettle digests.
pub fn lesser(a: f32, b: f32) -> f32 {
    if b < a { b } else { a }
}

/// Keeps a value on the scale, by comparisons alone and with one kind of zero.
pub fn on_scale(value: f32) -> f32 {
    if value > 0.0 { lesser(value, balance::MAX_VALUE) } else { 0.0 }
}
