fn main() -> std::process::ExitCode {
    turnstone::commands::run()
}
