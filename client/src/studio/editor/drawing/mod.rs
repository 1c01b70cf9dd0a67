//! Drawing on the board, with the pointer or the keyboard.

pub mod canvas;
pub mod drag;
pub mod keys;
pub mod palette;
pub mod toolbox;
