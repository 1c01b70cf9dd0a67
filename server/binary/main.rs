/// A turn makes many small allocations, some of which other threads free.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    turnstone_server::commands::run(&turnstone::CLIENT)
}
