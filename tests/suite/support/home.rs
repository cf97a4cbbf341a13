//! A folder that stands in for a user's working, state and settings folders.

use std::path::PathBuf;

use packmule::store::StateFolder;
use packmule::tui::LaunchOptions;

pub struct Home(tempfile::TempDir);

impl Home {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn with(name: &str, text: &str) -> Self {
        let home = Self::new();
        home.write(name, text);
        home
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), text).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        super::read(self.path(name))
    }

    /// For a runtime in this process; `variables` gives the real binary the same folders.
    pub fn environment(&self) -> LaunchOptions {
        LaunchOptions {
            state: Some(StateFolder(self.path("state/packmule"))),
            settings: Some(self.path("config/packmule/settings.ron")),
            ..LaunchOptions::default()
        }
    }

    pub fn variables(&self) -> [(&'static str, PathBuf); 2] {
        [("XDG_STATE_HOME", self.path("state")), ("XDG_CONFIG_HOME", self.path("config"))]
    }

    /// What a command prints as JSON. Its arguments are separated by spaces.
    pub fn json(&self, command: &str) -> serde_json::Value {
        let args: Vec<&str> = command.split(' ').chain(["--format", "json"]).collect();
        let (code, out, errors) = self.run(&args);
        assert_eq!(code, 0, "{errors}");
        serde_json::from_str(&out).unwrap()
    }

    /// Runs the real binary here, with no terminal: its exit code, output and errors.
    pub fn run(&self, args: &[&str]) -> (i32, String, String) {
        let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_packmule"));
        let output =
            command.args(args).current_dir(&self.0).envs(self.variables()).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
    }
}
