//! A user's installation: a folder of their own, a toolset and an environment.

use std::{
    fs::{self, File},
    path::PathBuf,
    process::{Child, Command, Stdio},
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering},
    },
};

use serde_json::Value;
use tempfile::TempDir;

use super::{Server, wait_until};

/// Clones share the folder, so every process started from them works on the same data.
#[derive(Clone)]
pub struct Install {
    folder: Arc<TempDir>,
    serving: Vec<String>,
    env: Vec<(String, String)>,
}

/// A process of askback. Dropping it kills it.
pub struct Process {
    pub child: Child,
    output: PathBuf,
    /// Keeps its folder from being deleted.
    _install: Install,
}

/// The streams of a process that the test holds the other end of.
enum Pipes {
    None,
    Input,
    InputAndOutput,
}

/// What a command left behind.
#[derive(Debug)]
pub struct Finished {
    pub success: bool,
    pub stdout: String,
    pub stderr: String,
}

impl Install {
    /// Serves the built-in example.
    pub fn demo() -> Self {
        // A space and a quote, as in many a real home folder.
        let folder = tempfile::Builder::new().prefix("askback's test ").tempdir().unwrap();
        Self { folder: Arc::new(folder), serving: vec!["demo".into()], env: Vec::new() }.on_chosen_database()
    }

    /// Serves this toolset, saved as `tools.yaml`.
    pub fn with_toolset(text: &str) -> Self {
        let install = Self { serving: vec!["serve".into(), "tools.yaml".into()], ..Self::demo() };
        install.write("tools.yaml", text);
        install
    }

    /// Serves with this command, such as `wrap`, from the same folder.
    pub fn serving(self, command: &[&str]) -> Self {
        Self { serving: command.iter().map(|word| (*word).into()).collect(), ..self }
    }

    pub fn env(self, name: &str, value: &str) -> Self {
        let mut install = self.without_env(name);
        install.env.push((name.into(), value.into()));
        install
    }

    pub fn without_env(mut self, name: &str) -> Self {
        self.env.retain(|(set, _)| set != name);
        self
    }

    pub(super) fn variable(&self, name: &str) -> Option<&str> {
        self.env.iter().find(|(set, _)| set == name).map(|(_, value)| value.as_str())
    }

    /// Adds a flag to the command that serves.
    pub fn flag(mut self, flag: &str) -> Self {
        self.serving.push(flag.into());
        self
    }

    /// Has the users `first` and `second`. Each one's token is their name and `-token`.
    pub fn two_users(self) -> Self {
        self.env("ASKBACK_TOKENS", "first:first-token,second:second-token")
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The token of the first user.
    pub fn token(&self) -> String {
        match self.variable("ASKBACK_TOKENS") {
            Some(users) => users.split([':', ',']).nth(1).unwrap().into(),
            None => fs::read_to_string(self.path("data/token")).unwrap_or_default().trim().into(),
        }
    }

    /// Starts serving HTTP on a free port.
    pub fn serve(&self) -> Server {
        Server::start(self.clone())
    }

    /// Runs an askback command to its end.
    pub fn run(&self, arguments: &[&str]) -> Finished {
        Process::start(self, self.askback().args(arguments), Pipes::None).finish()
    }

    /// Runs an askback command with this standard input.
    pub fn run_with_input(&self, arguments: &str, input: &str) -> Finished {
        self.write("input", input);
        self.shell(&format!("'{}' {arguments} < input", env!("CARGO_BIN_EXE_askback")))
    }

    /// Runs a line in the user's shell.
    pub fn shell(&self, line: &str) -> Finished {
        Process::start(self, self.command("sh").args(["-c", line]), Pipes::None).finish()
    }

    /// What `askback records` prints.
    pub fn records(&self, tool: &str) -> Vec<Value> {
        let printed = self.run(&["records", tool, "--format", "json"]);
        serde_json::from_str(&printed.stdout).unwrap_or_else(|_| panic!("{printed:?}"))
    }

    /// No file of the data folder, and nothing that a process printed or logged, holds `text`.
    #[track_caller]
    pub fn assert_in_no_file(&self, text: &str) {
        let found = self.shell(&format!("grep -rl {text} ."));
        assert_eq!((found.stdout.as_str(), found.stderr.as_str()), ("", ""));
    }

    /// Starts `askback chat` on the toolset, with a pipe for its input.
    pub fn start_chat(&self) -> Process {
        Process::start(self, self.askback().args(["chat", "tools.yaml"]), Pipes::Input)
    }

    pub(super) fn start_serving(&self, flags: &[&str]) -> Process {
        let mut command = self.askback();
        command.args(&self.serving).args(["--log-format", "json"]).args(flags);
        let pipes = if flags.contains(&"--stdio") { Pipes::InputAndOutput } else { Pipes::None };
        Process::start(self, &mut command, pipes)
    }

    fn askback(&self) -> Command {
        self.command(env!("CARGO_BIN_EXE_askback"))
    }

    /// The settings, keys and proxies of whoever runs the tests stay out.
    fn command(&self, program: &str) -> Command {
        let kept = ["PATH", "SYSTEMROOT", "LLVM_PROFILE_FILE"].map(|name| Some((name, std::env::var_os(name)?)));
        let mut command = Command::new(program);
        command.env_clear().envs(kept.into_iter().flatten()).current_dir(self.folder.path());
        command.env("HOME", self.folder.path()).env("ASKBACK_DATA_DIR", self.path("data")).env("TZ", "UTC");
        // Tests download nothing. They use the embedding model if they are told where it is.
        command.env("ASKBACK_EMBEDDINGS", std::env::var_os("ASKBACK_TEST_EMBEDDINGS").unwrap_or("off".into()));
        command.envs(self.env.iter().cloned());
        command
    }
}

impl Process {
    /// Output goes to files, which never fill up as an unread pipe does.
    fn start(install: &Install, command: &mut Command, pipes: Pipes) -> Self {
        static STARTED: AtomicUsize = AtomicUsize::new(0);
        let output = install.path(&format!("process-{}", STARTED.fetch_add(1, Ordering::Relaxed)));
        let file = |stream| File::create(output.with_extension(stream)).unwrap();
        command.stdin(Stdio::null()).stdout(file("stdout")).stderr(file("stderr"));
        match pipes {
            Pipes::None => &mut *command,
            Pipes::Input => command.stdin(Stdio::piped()),
            Pipes::InputAndOutput => command.stdin(Stdio::piped()).stdout(Stdio::piped()),
        };
        Self { child: command.spawn().unwrap(), output, _install: install.clone() }
    }

    pub fn stdout(&self) -> String {
        fs::read_to_string(self.output.with_extension("stdout")).unwrap_or_default()
    }

    pub fn stderr(&self) -> String {
        fs::read_to_string(self.output.with_extension("stderr")).unwrap_or_default()
    }

    pub fn has_ended(&mut self) -> bool {
        self.child.try_wait().unwrap().is_some()
    }

    /// SIGTERM.
    pub fn ask_to_stop(&self) {
        assert!(Command::new("sh").args(["-c", &format!("kill {}", self.child.id())]).status().unwrap().success());
    }

    /// SIGKILL: the process gets no chance to tidy up.
    pub fn kill(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }

    fn finish(mut self) -> Finished {
        wait_until("the command ends", || self.has_ended());
        Finished { success: self.child.wait().unwrap().success(), stdout: self.stdout(), stderr: self.stderr() }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
        if std::thread::panicking() {
            eprintln!("--- standard error of process {} ---\n{}", self.child.id(), self.stderr());
        }
    }
}
