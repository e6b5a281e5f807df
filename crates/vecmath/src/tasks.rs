//! Independent tasks, on several threads where that pays and the `threads` feature is on.
//!
//! Results come back in the tasks' order. A caller that cuts its work by size alone therefore gets the same
//! bits at any thread count.

/// Multiply-adds below which waking another thread costs more than it saves.
#[cfg(feature = "threads")]
const WORTH_THREADS: usize = 400_000;

/// Runs `run` on each task. `work` is a rough count of the multiply-adds in all of them together.
#[cfg_attr(not(feature = "threads"), expect(unused_variables))]
pub fn map<T: Send, R: Send>(
    tasks: impl IntoIterator<Item = T>,
    work: usize,
    run: impl Fn(T) -> R + Send + Sync,
) -> Vec<R> {
    #[cfg(feature = "threads")]
    if work >= WORTH_THREADS {
        use rayon::prelude::*;
        return Vec::from_iter(tasks).into_par_iter().with_max_len(1).map(run).collect();
    }
    tasks.into_iter().map(run).collect()
}
