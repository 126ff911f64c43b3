//! The bounds that end endless recursion and growth. `docs/xslt.md` lists them for users.

use std::cell::Cell;

use super::{Error, Result};

/// Bytes of stack for nested calls. A call takes about a kilobyte.
const STACK: usize = 1 << 30;
/// The stack grows by this much at a time, since Windows and a cap on address space count it all as used.
const STACK_SEGMENT: usize = 32 << 20;
/// Room in each segment for what nests without a call, such as the parts of an expression.
const STACK_RESERVE: usize = 32 << 20;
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
    /// The lowest address that calls may reach in the present segment, and the size of all segments.
    static STACK_END: Cell<usize> = const { Cell::new(0) };
    static STACK_SIZE: Cell<usize> = const { Cell::new(0) };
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
    let outer = BASELINE.take();
    let result = if stack_position() > STACK_END.get() && STACK_SIZE.get() > 0 {
        work()
    } else {
        on_new_segment(work)
    };
    BASELINE.set(outer);
    result
}

fn on_new_segment<T>(work: impl FnOnce() -> T) -> T {
    stacker::grow(STACK_SEGMENT + STACK_RESERVE, || {
        let outer_end = STACK_END.replace(stack_position().saturating_sub(STACK_SEGMENT));
        let outer_size = STACK_SIZE.replace(STACK_SIZE.get() + STACK_SEGMENT);
        let result = work();
        STACK_END.set(outer_end);
        STACK_SIZE.set(outer_size);
        result
    })
}

/// Runs the call of a template or function, or any other step of a recursion that the input drives.
#[inline(always)]
pub fn nested<T>(call: impl FnOnce() -> Result<T>) -> Result<T> {
    allocate(BYTES_PER_CALL)?;
    if stack_position() < STACK_END.get() { nested_further(call) } else { call() }
}

#[cold]
#[inline(never)]
fn nested_further<T>(call: impl FnOnce() -> Result<T>) -> Result<T> {
    if STACK_SIZE.get() >= STACK || !is_available(STACK_SEGMENT + STACK_RESERVE) {
        return Err(Error::plain(format_args!(
            "calls are nested deeper than the limit of {} MiB of stack; the recursion may be endless",
            STACK_SIZE.get() >> 20
        )));
    }
    on_new_segment(call)
}

/// Whether the system would grant so many bytes, with room to spare until the next measuring.
fn is_available(bytes: usize) -> bool {
    let mut probe = Vec::<u8>::new();
    let result = probe.try_reserve_exact(bytes + 2 * MEASURING_INTERVAL);
    std::hint::black_box(probe);
    result.is_ok()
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
    let growth = size.saturating_sub(baseline).saturating_add(wanted);
    if growth > MEMORY {
        return Err(out_of_memory());
    }
    // Any buffer that has grown so far may double at its next step.
    is_available(2 * growth)
        .then_some(())
        .ok_or_else(|| Error::plain("the values grow past the memory that the system allows"))
}

pub fn out_of_memory() -> Error {
    Error::plain(format_args!("the values grow past the limit of {} GiB of memory", MEMORY >> 30))
}
