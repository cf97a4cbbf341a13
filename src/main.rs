fn main() -> std::process::ExitCode {
    packmule::cli::main()
}
