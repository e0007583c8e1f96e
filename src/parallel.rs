//! Parallel work whose results do not depend on the number of threads.
//!
//! Rayon only sees trait objects, so that its machinery is compiled once and not for each caller.

use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use rayon::prelude::*;

fn run_indexed(count: usize, task: &(dyn Fn(usize) + Sync)) {
    (0..count).into_par_iter().with_max_len(1).for_each(task);
}

fn run_pair(first: &mut (dyn FnMut() + Send), second: &mut (dyn FnMut() + Send)) {
    rayon::join(first, second);
}

/// Maps `items` on every core. One item starts no threads.
pub fn map_in_parallel<T: Send, U: Send>(items: impl IntoIterator<Item = T>, map: impl Fn(T) -> U + Sync) -> Vec<U> {
    let slots: Vec<Mutex<(Option<T>, Option<U>)>> =
        items.into_iter().map(|item| Mutex::new((Some(item), None))).collect();
    let task: &(dyn Fn(usize) + Sync) = &|index| {
        let mut slot = slots[index].lock().unwrap_or_else(PoisonError::into_inner);
        slot.1 = slot.0.take().map(&map);
    };
    match slots.len() {
        0 => {}
        1 => task(0),
        count => run_indexed(count, task),
    }
    slots.into_iter().filter_map(|slot| slot.into_inner().ok()?.1).collect()
}

/// As [`map_in_parallel`], with the first error in the order of `items`.
pub fn try_map_in_parallel<T: Send, U: Send, E: Send>(
    items: impl IntoIterator<Item = T>,
    map: impl Fn(T) -> Result<U, E> + Sync,
) -> Result<Vec<U>, E> {
    map_in_parallel(items, map).into_iter().collect()
}

/// Produces numbered chunks on every core, a batch at a time, and consumes them in order.
pub fn map_in_order<T: Send, E>(
    count: usize,
    produce: impl Fn(usize) -> T + Sync,
    mut consume: impl FnMut(T) -> Result<(), E>,
) -> Result<(), E> {
    let batch_size = if count == 1 { 1 } else { (8 * rayon::current_num_threads()).min(64) };
    (0..count).step_by(batch_size).try_for_each(|first| {
        map_in_parallel(first..count.min(first + batch_size), &produce).into_iter().try_for_each(&mut consume)
    })
}

/// Runs two tasks on two cores.
pub fn run_both<A: Send, B: Send>(first: impl FnOnce() -> A + Send, second: impl FnOnce() -> B + Send) -> (A, B) {
    let (mut first, mut second) = (Some(first), Some(second));
    let (mut first_result, mut second_result) = (None, None);
    run_pair(&mut || first_result = first.take().map(|task| task()), &mut || {
        second_result = second.take().map(|task| task())
    });
    first_result.zip(second_result).expect("rayon::join runs both tasks")
}

/// A value that an idle core computes, or else whoever reads it first.
pub type BackgroundTask<T> = Arc<LazyLock<T, Box<dyn FnOnce() -> T + Send>>>;

pub fn start_task<T: Send + Sync + 'static>(compute: impl FnOnce() -> T + Send + 'static) -> BackgroundTask<T> {
    let task: BackgroundTask<T> = Arc::new(LazyLock::new(Box::new(compute)));
    if rayon::current_num_threads() > 1 {
        // A weak reference, so that a result which has been read is freed while the job is still queued.
        let weak = Arc::downgrade(&task);
        rayon::spawn_fifo(move || weak.upgrade().iter().for_each(|task| _ = LazyLock::force(task)));
    }
    task
}
