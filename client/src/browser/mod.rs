//! What the browser keeps and hands over: local storage, the settings in it, and files.

pub mod files;
pub mod leaving;
pub mod settings;
pub mod storage;
