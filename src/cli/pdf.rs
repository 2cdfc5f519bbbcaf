//! Has an installed browser typeset a booklet as a PDF.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, ErrorKind::NotFound};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use crate::engine::Cancel;
use crate::read::excerpt;
use crate::{Error, ErrorKind};

/// The browsers that can do it: by name on the path, and then where macOS and Windows install them.
const BROWSERS: &[&str] = &[
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
    "microsoft-edge",
    "msedge",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
    r"C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe",
];

/// With no proxy and no name that resolves, the browser reaches no network.
const FLAGS: &[&str] = &[
    "--headless",
    "--no-pdf-header-footer",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-extensions",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
    "--use-mock-keychain",
];

/// How long a browser gets before it counts as stuck: this, and as much again for each megabyte.
const PATIENCE: Duration = Duration::from_secs(60);

/// Uses the `chosen` browser, or else the first that is installed.
pub(super) fn typeset(html: &str, chosen: Option<&Path>, cancel: &Cancel) -> Result<Vec<u8>, Error> {
    let failure = |cause: io::Error| Error::new(ErrorKind::Io, format!("the PDF cannot be made: {cause}"));
    let folder = tempfile::Builder::new().prefix("gridwright-").tempdir().map_err(failure)?;
    let job = Job(std::path::absolute(folder.path()).map_err(failure)?);
    fs::write(job.page(), html).map_err(failure)?;
    let mut browser = job.start(chosen).map_err(failure)?;
    let deadline = Instant::now() + PATIENCE * (1 + (html.len() >> 20) as u32);
    while browser.try_wait().map_err(failure)?.is_none() {
        if cancel.is_cancelled() || Instant::now() > deadline {
            stop(browser);
            return Err(failure(io::Error::other("the browser did not finish")));
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    job.result().map_err(failure)
}

fn stop(mut browser: Child) {
    // It may have ended by itself meanwhile.
    _ = browser.kill();
    _ = browser.wait();
}

/// A folder with the page, the browser's own profile, and what it writes.
struct Job(PathBuf);

impl Job {
    fn page(&self) -> PathBuf {
        self.0.join("book.html")
    }

    fn pdf(&self) -> PathBuf {
        self.0.join("book.pdf")
    }

    fn log(&self) -> PathBuf {
        self.0.join("log")
    }

    fn start(&self, chosen: Option<&Path>) -> io::Result<Child> {
        if let Some(program) = chosen {
            let named = |cause| io::Error::other(format!("{} cannot be started: {cause}", program.display()));
            return self.spawn(program).map_err(named);
        }
        let mut attempts = BROWSERS.iter().map(|program| self.spawn(Path::new(program)));
        attempts.find(|attempt| !attempt.as_ref().is_err_and(|cause| cause.kind() == NotFound)).unwrap_or_else(|| {
            Err(io::Error::other(
                "it needs Chrome, Chromium or Edge, and none was found; install one, name it with --browser, or write \
                 .html and print that",
            ))
        })
    }

    fn spawn(&self, program: &Path) -> io::Result<Child> {
        let flag = |name: &str, path: PathBuf| OsString::from_iter([name.into(), path.into_os_string()]);
        Command::new(program)
            .args(FLAGS)
            .args(is_root(&self.0).then_some("--no-sandbox"))
            .arg(flag("--user-data-dir=", self.0.join("profile")))
            .arg(flag("--print-to-pdf=", self.pdf()))
            .arg(self.page())
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(File::create(self.log())?)
            .spawn()
    }

    fn result(&self) -> io::Result<Vec<u8>> {
        let pdf = fs::read(self.pdf()).unwrap_or_default();
        if pdf.trim_ascii_end().ends_with(b"%%EOF") {
            return Ok(pdf);
        }
        let log = fs::read(self.log())?;
        let log = String::from_utf8_lossy(&log);
        let last_words = log.lines().next_back().map(|line| format!(" ({})", excerpt(line))).unwrap_or_default();
        Err(io::Error::other(format!(
            "the browser wrote none{last_words}; if it cannot see {}, as a Snap cannot, set TMPDIR to a folder in your home",
            std::env::temp_dir().display()
        )))
    }
}

/// Whether root owns a folder that this process has made. A browser will not start as root with its sandbox.
#[cfg(unix)]
fn is_root(folder: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    folder.metadata().is_ok_and(|metadata| metadata.uid() == 0)
}

#[cfg(not(unix))]
fn is_root(_: &Path) -> bool {
    false
}
