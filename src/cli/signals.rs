//! Ctrl-C and other signals leave no unfinished file behind.

/// From now on, a signal that ends the run first has the temporary files removed.
#[cfg(unix)]
pub fn clean_up_on_interruption() {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
    use signal_hook::iterator::Signals;

    static INSTALLED: std::sync::Once = std::sync::Once::new();
    INSTALLED.call_once(|| {
        let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
        let handled = [SIGHUP, SIGINT, SIGTERM].into_iter().filter(|&signal| !is_ignored(signal, &status));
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

/// Whether the parent process has us ignore a signal, as `nohup` does. Asking the system itself would need `unsafe`.
#[cfg(unix)]
fn is_ignored(signal: i32, status: &str) -> bool {
    match status.lines().find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok()) {
        Some(ignored) => ignored >> (signal - 1) & 1 == 1,
        // Without /proc, as on macOS: a child ignores what we do, so it survives such a signal.
        None => std::process::Command::new("/bin/sh")
            .args(["-c", &format!("kill -{signal} $$")])
            .status()
            .is_ok_and(|status| status.success()),
    }
}
