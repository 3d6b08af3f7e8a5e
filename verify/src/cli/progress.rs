//! Progress on standard error, drawn only on a terminal.
//!
//! The work only leaves its latest report, and a thread draws that at a steady pace. So the spinner
//! turns during a long step too.

use std::io::{self, IsTerminal};
use std::sync::{Mutex, Once};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use linsep::{Context, Progress};

/// The time between two drawings. Work that ends sooner shows no bar.
const PERIOD: Duration = Duration::from_millis(200);

static LATEST: Mutex<Option<LatestReport>> = Mutex::new(None);
static START_DRAWING: Once = Once::new();

struct LatestReport {
    task: String,
    done: u64,
    total: Option<u64>,
    /// What is on the screen, which may still be for an earlier task.
    bar: Option<ProgressBar>,
}

/// `context`, showing its progress.
pub fn shown(context: Context) -> Context {
    if !io::stderr().is_terminal() {
        return context;
    }
    context.with_progress(|progress| {
        // Without the thread, the work goes on and shows nothing.
        START_DRAWING.call_once(|| drop(thread::Builder::new().spawn(keep_drawing)));
        note(progress);
    })
}

fn note(Progress { task, done, total }: Progress) {
    let Ok(mut latest) = LATEST.lock() else {
        return;
    };
    let latest = latest.get_or_insert_with(|| LatestReport {
        task: String::new(),
        done,
        total,
        bar: None,
    });
    task.clone_into(&mut latest.task);
    (latest.done, latest.total) = (done, total);
}

fn keep_drawing() {
    loop {
        thread::sleep(PERIOD);
        if let Ok(mut latest) = LATEST.lock()
            && let Some(latest) = latest.as_mut()
        {
            latest.draw();
        }
    }
}

impl LatestReport {
    fn draw(&mut self) {
        let (task, total) = (&self.task, self.total);
        let is_other = |bar: &mut ProgressBar| bar.prefix() != *task || bar.length() != total;
        if let Some(old) = self.bar.take_if(is_other) {
            old.finish_and_clear();
        }
        let bar = self.bar.get_or_insert_with(|| {
            let (bar, template) = match total {
                Some(total) => (
                    ProgressBar::new(total),
                    "{spinner} {prefix} {wide_bar} {percent}% {eta}",
                ),
                None => (
                    ProgressBar::no_length(),
                    "{spinner} {prefix} {human_pos} {elapsed}",
                ),
            };
            let style = ProgressStyle::with_template(template).expect("the templates are valid");
            bar.with_style(style).with_prefix(task.clone())
        });
        bar.set_position(self.done);
        bar.tick();
    }
}

/// Makes way for other output.
pub fn clear() {
    let latest = LATEST.lock().ok().and_then(|mut latest| latest.take());
    if let Some(bar) = latest.and_then(|latest| latest.bar) {
        bar.finish_and_clear();
    }
}
