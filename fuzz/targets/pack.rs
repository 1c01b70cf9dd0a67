#![no_main]

turnstone_fuzz::target!(pack);
