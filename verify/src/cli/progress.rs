//! Progress on standard error, drawn only on a terminal.

use std::io::{self, IsTerminal};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use linsep::{Context, Progress};

/// Work that ends sooner shows no bar.
const DELAY: Duration = Duration::from_millis(200);

static BAR: Mutex<Option<ProgressBar>> = Mutex::new(None);

/// `context`, showing its progress.
pub fn shown(context: Context) -> Context {
    if !io::stderr().is_terminal() {
        return context;
    }
    let start = Instant::now();
    context.with_progress(move |progress| {
        if start.elapsed() > DELAY {
            draw(progress);
        }
    })
}

fn draw(Progress { task, done, total }: Progress) {
    let Ok(mut bar) = BAR.try_lock() else { return };
    let is_other = |bar: &mut ProgressBar| bar.prefix() != task || bar.length() != total;
    if let Some(old) = bar.take_if(is_other) {
        old.finish_and_clear();
    }
    let bar = bar.get_or_insert_with(|| {
        let (bar, template) = match total {
            Some(total) => (
                ProgressBar::new(total),
                "{prefix} {wide_bar} {percent}% {eta}",
            ),
            None => (
                ProgressBar::no_length(),
                "{spinner} {prefix} {human_pos} {elapsed}",
            ),
        };
        let style = ProgressStyle::with_template(template).expect("the templates are valid");
        bar.with_style(style).with_prefix(task.to_owned())
    });
    bar.set_position(done);
}

/// Makes way for other output.
pub fn clear() {
    if let Some(bar) = BAR.lock().ok().and_then(|mut bar| bar.take()) {
        bar.finish_and_clear();
    }
}
