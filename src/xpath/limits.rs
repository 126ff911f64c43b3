//! The bounds that end endless recursion and growth. `docs/xslt.md` lists them for users.

use std::cell::Cell;

use super::{Error, Result};

/// Bytes of stack for nested calls. A call takes about a kilobyte.
const STACK: usize = 1 << 30;
/// What is tried where the system refuses that much.
const SMALL_STACK: usize = 128 << 20;
/// Room for what nests without a call, such as the parts of an expression.
const STACK_RESERVE: usize = 64 << 20;
/// Bytes by which a run may grow the process.
const MEMORY: usize = 2 << 30;
/// The process is measured each time that about this much more has been allocated.
const MEASURING_INTERVAL: usize = 32 << 20;
/// What a call is taken to allocate unseen.
const BYTES_PER_CALL: usize = 1 << 10;

/// Brackets inside brackets in one expression.
pub const NESTING: usize = 500;
/// Operators in one expression, apart from commas.
pub const OPERATORS: usize = 10_000;

thread_local! {
    /// The lowest address that this thread's stack may reach.
    static STACK_END: Cell<usize> = const { Cell::new(0) };
    static UNMEASURED: Cell<usize> = const { Cell::new(0) };
    /// The size of the process when it was first measured.
    static BASELINE: Cell<Option<usize>> = const { Cell::new(None) };
}

#[inline(always)]
fn stack_position() -> usize {
    let marker = 0u8;
    std::ptr::from_ref(std::hint::black_box(&marker)).addr()
}

/// Runs work on a stack on which calls may nest deeply, and counts its memory from here.
pub fn on_large_stack<T>(work: impl FnOnce() -> T) -> T {
    // Address space costs nothing until it is used, but a limit on it may forbid this much.
    let size = if Vec::<u8>::new().try_reserve_exact(STACK + MEMORY).is_ok() { STACK } else { SMALL_STACK };
    stacker::grow(size + STACK_RESERVE, || {
        let outer = (STACK_END.replace(stack_position().saturating_sub(size)), BASELINE.take());
        let result = work();
        STACK_END.set(outer.0);
        BASELINE.set(outer.1);
        result
    })
}

/// To be called before each call of a template or function.
#[inline]
pub fn enter_call() -> Result<()> {
    if stack_position() < STACK_END.get() {
        return Err(Error::plain(format_args!(
            "calls are nested deeper than the limit of {} GiB of stack; the recursion may be endless",
            STACK >> 30
        )));
    }
    allocate(BYTES_PER_CALL)
}

/// To be called before a string, sequence or tree grows by this many bytes.
#[inline]
pub fn allocate(bytes: usize) -> Result<()> {
    note(bytes);
    if UNMEASURED.get() < MEASURING_INTERVAL { Ok(()) } else { measure(bytes) }
}

/// The same for code that cannot fail. The next [`allocate`] does so in its place.
#[inline]
pub fn note(bytes: usize) {
    UNMEASURED.set(UNMEASURED.get().saturating_add(bytes));
}

#[cold]
fn measure(wanted: usize) -> Result<()> {
    UNMEASURED.set(0);
    let size = memory_stats::memory_stats().map_or(0, |stats| stats.physical_mem);
    let baseline = BASELINE.get().unwrap_or(size);
    BASELINE.set(Some(baseline));
    if size.saturating_sub(baseline).saturating_add(wanted) > MEMORY { Err(out_of_memory()) } else { Ok(()) }
}

pub fn out_of_memory() -> Error {
    Error::plain(format_args!("the values grow past the limit of {} GiB of memory", MEMORY >> 30))
}
