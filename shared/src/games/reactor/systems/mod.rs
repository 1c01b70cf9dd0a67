//! The fixed systems of the simulation, one to a module. [`super::pulse`] runs them in order.

pub mod consumers;
pub mod integrity;
pub mod network;
pub mod pair_table;
pub mod readiness;
pub mod remedies;
pub mod safety;
pub mod sprinklers;
pub mod surface;
