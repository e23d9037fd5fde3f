//! Ctrl-C while a file is being written.

use std::io;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::TERM_SIGNALS;
use signal_hook::{flag, low_level};

/// Installed when the first file is written. If the system refuses, signals keep their usual effect.
static HANDLERS: LazyLock<io::Result<Handlers>> = LazyLock::new(Handlers::install);

struct Handlers {
    /// Whether a signal has its usual effect.
    ends_at_once: Arc<AtomicBool>,
    /// The signal that is waiting, or 0.
    received: Arc<AtomicUsize>,
}

impl Handlers {
    fn install() -> io::Result<Self> {
        let ends_at_once = Arc::new(AtomicBool::new(true));
        let received = Arc::new(AtomicUsize::new(0));
        for &signal in TERM_SIGNALS {
            // They run in this order, so a signal that has to wait lets the next one through.
            flag::register_conditional_default(signal, ends_at_once.clone())?;
            flag::register(signal, ends_at_once.clone())?;
            flag::register_usize(signal, received.clone(), signal as usize)?;
        }
        Ok(Self {
            ends_at_once,
            received,
        })
    }
}

/// Lets `work` finish before a signal ends the process, so that no temporary file is left behind.
pub fn postponed<Output>(work: impl FnOnce() -> Output) -> Output {
    let Ok(handlers) = &*HANDLERS else {
        return work();
    };
    handlers.ends_at_once.store(false, SeqCst);
    let output = work();
    handlers.ends_at_once.store(true, SeqCst);
    let signal = handlers.received.load(SeqCst);
    if signal != 0 {
        // This ends the process, so it has no result to give.
        let _ = low_level::emulate_default_handler(signal as i32);
    }
    output
}
