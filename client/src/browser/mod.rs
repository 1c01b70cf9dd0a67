//! What the browser keeps and hands over: local storage, the settings in it, files, the time,
//! notifications, the service worker, messages between tabs and pictures of the board.

pub mod clipboard;
pub mod files;
pub mod leaving;
pub mod notifications;
pub mod offline;
pub mod settings;
pub mod site_name;
pub mod snapshots;
pub mod storage;
pub mod tabs;

/// In milliseconds since 1970. It may differ from the server's.
pub fn device_time() -> i64 {
    js_sys::Date::now() as i64
}
