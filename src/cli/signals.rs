//! Ctrl-C and its kin leave no unfinished file behind.

/// From now on, a signal that ends the run first has the temporary files removed.
#[cfg(unix)]
pub fn clean_up_on_interruption() {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
    use signal_hook::iterator::Signals;

    static INSTALLED: std::sync::Once = std::sync::Once::new();
    INSTALLED.call_once(|| {
        // Where it cannot be told, the hang-up may be ignored, as under nohup.
        let ignored = ignored_signals().unwrap_or(1 << (SIGHUP - 1));
        let handled = [SIGHUP, SIGINT, SIGTERM].into_iter().filter(|signal| ignored >> (signal - 1) & 1 == 0);
        let Ok(mut signals) = Signals::new([0; 0]) else { return };
        let handle = signals.handle();
        let watch = move || {
            for signal in &mut signals {
                let _interruption = gridpress::interrupt_writing();
                // Dying of the signal itself tells a shell or make to stop too.
                _ = signal_hook::low_level::emulate_default_handler(signal);
            }
        };
        if std::thread::Builder::new().spawn(watch).is_ok() {
            handled.for_each(|signal| _ = handle.add_signal(signal));
        }
    });
}

#[cfg(not(unix))]
pub const fn clean_up_on_interruption() {}

/// A bit for each signal that the parent process has us ignore. Only Linux tells without `unsafe`.
#[cfg(unix)]
fn ignored_signals() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    u64::from_str_radix(status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?.trim(), 16).ok()
}
