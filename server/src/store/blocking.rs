//! Waiting for the store off the async threads.

use tokio::sync::oneshot;
use tokio_util::task::TaskTracker;

use super::{StoreError, StoreResult, wire};
use crate::common::Refusal;

/// Runs `work` on a thread that may block, as one of `tasks`.
pub async fn off_thread<T: Send + 'static>(
    tasks: &TaskTracker,
    work: impl FnOnce() -> StoreResult<T> + Send + 'static,
) -> Result<T, Refusal> {
    let (sender, result) = oneshot::channel();
    // Boxed, or tokio's whole task would be compiled again for every query.
    let job: Box<dyn FnOnce() + Send> = Box::new(move || drop(sender.send(work())));
    tasks.spawn_blocking(job);
    let panicked = |_| Err(StoreError::Failed("a query panicked".to_owned()));
    result.await.unwrap_or_else(panicked).map_err(wire::storage_failed)
}
