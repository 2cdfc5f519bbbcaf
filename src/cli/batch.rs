//! Reads the inputs and deals their puzzles out as jobs.

use std::cell::RefCell;
use std::io::{self, Read};
use std::mem;
use std::sync::Arc;

use super::input::Input;
use super::options::{Common, ReadOptions};
use super::output::Output;
use super::pool::Pool;
use super::progress::Progress;
use super::report::Style;
use super::work::{Action, Job, Load, Origin, Worker};
use crate::Error;
use crate::definition::reading::Entry;
use crate::definition::{Context, Definitions, Task};
use crate::engine::Shard;

/// The most unparsed text in a job of several puzzles.
const JOB_BYTES: usize = 256 << 10;

/// Does `action` to every puzzle of the inputs.
pub(super) fn run(
    action: Action,
    reading: &ReadOptions,
    common: &Common,
    context: Context,
    output: &Output,
) -> Result<(), Error> {
    let inputs = reading.inputs();
    let style = Style { format: common.format, colour: common.colour(output.is_terminal()), stats: reading.stats };
    let worker = Worker::new(action, style, context, common.threads(), output);
    let is_typed = inputs.iter().any(Input::is_typed);
    if is_typed {
        eprintln!("Paste or type a puzzle. End of file (Ctrl-D) finishes.");
    }
    let progress = if is_typed { None } else { Progress::start(|| inputs.iter().map(Input::size).sum()) };
    output.prepare(worker.separator(), progress.clone());
    let work = |job| worker.run(job);
    std::thread::scope(|scope| {
        let dealer = RefCell::new(Dealer {
            pool: Pool::new(scope, worker.threads, &work),
            worker: &worker,
            progress,
            shard: reading.shard.unwrap_or_default(),
            origin: Arc::default(),
            pending: Vec::new(),
            pending_bytes: 0,
            seen: 0,
        });
        for input in &inputs {
            deal(input, inputs.len() > 1, &dealer);
        }
    });
    Ok(())
}

fn deal(input: &Input, has_others: bool, dealer: &RefCell<Dealer>) {
    let worker = dealer.borrow().worker;
    let mut origin = Origin {
        name: input.name(),
        lines_before: dealer.borrow().progress.as_ref().map_or(0, Progress::lines_read),
        is_batch: has_others,
    };
    dealer.borrow_mut().origin = Arc::new(origin.clone());
    match input.open() {
        Ok(source) => {
            let mut puzzles = Definitions::new(Watched { source, dealer }, &worker.context);
            puzzles.set_typed(input.is_typed());
            // Whether a second puzzle follows decides how a count is sharded, whether text has headings, whether a
            // whole-file format will do, and whether any thread is needed.
            let splits_count = worker.action == Action::Task(Task::Count) && dealer.borrow().shard != Shard::WHOLE;
            let may_take_one =
                matches!(&worker.action, Action::Convert(to) if !["toml", "json", "line"].contains(&&**to));
            let looks_ahead = splits_count || may_take_one || input.size().is_some();
            if looks_ahead
                && !has_others
                && let Some(first) = puzzles.next_entry()
            {
                origin.is_batch = puzzles.has_more();
                dealer.borrow_mut().origin = Arc::new(origin.clone());
                if !origin.is_batch {
                    dealer.borrow_mut().pool.keep_to_caller();
                }
                dealer.borrow_mut().push(first, splits_count && !origin.is_batch);
            }
            deal_rest(&mut puzzles, dealer);
        }
        Err(error) => dealer.borrow_mut().push(Entry::new(0, Err(error)), true),
    }
    dealer.borrow_mut().flush();
}

fn deal_rest(puzzles: &mut Definitions, dealer: &RefCell<Dealer>) {
    let worker = dealer.borrow().worker;
    while !worker.output.cancel().is_cancelled() {
        let bulk = worker.bulk.as_deref().zip(worker.block_bytes());
        if let Some((lines, bytes)) = bulk.and_then(|(bulk, most)| puzzles.next_block(bulk, most)) {
            let mut block = worker.output.spares.take(bytes.len());
            block.extend_from_slice(bytes);
            dealer.borrow_mut().push_block(lines.start, block, lines.len());
        } else if let Some(entry) = puzzles.next_entry() {
            dealer.borrow_mut().push(entry, false);
        } else {
            break;
        }
    }
}

/// Gathers quick puzzles into jobs that are worth a hand-over and a write.
struct Dealer<'scope, 'env> {
    pool: Pool<'scope, 'env, Job>,
    worker: &'env Worker<'env>,
    progress: Option<Progress>,
    shard: Shard,
    origin: Arc<Origin>,
    pending: Vec<Entry>,
    pending_bytes: usize,
    /// The puzzles so far, in all shares.
    seen: u64,
}

impl Dealer<'_, '_> {
    /// Adds a puzzle, if it is in this share of the batch or `is_in_every_share`.
    fn push(&mut self, entry: Entry, is_in_every_share: bool) {
        let is_first = self.seen == 0;
        let is_ours = is_in_every_share || self.shard.owns(self.seen);
        self.seen += 1;
        if !is_ours {
            return;
        }
        if is_first {
            let shard = if is_in_every_share { self.shard } else { Shard::WHOLE };
            return self.submit(Load::First(Box::new(entry), shard));
        }
        self.pending_bytes += entry.bytes();
        self.pending.push(entry);
        if self.pending.len() >= self.worker.puzzles_per_job() || self.pending_bytes > JOB_BYTES {
            self.flush();
        }
    }

    /// Submits the lines of a block that are in this share. The block has `count` lines, numbered from `first`.
    fn push_block(&mut self, first: usize, mut block: Vec<u8>, count: usize) {
        self.flush();
        self.worker.output.heed_interrupts();
        let before = self.seen;
        let mut skipped = 0;
        let mut step = 1;
        self.seen += count as u64;
        if self.shard != Shard::WHOLE {
            let Some(own) = (0..count).find(|&index| self.shard.owns(before + index as u64)) else { return };
            skipped = own;
            step = usize::try_from(self.shard.shares()).map_or(count, |shares| shares.min(count));
            block =
                block.split_inclusive(|&byte| byte == b'\n').skip(skipped).step_by(step).flatten().copied().collect();
        }
        self.submit(Load::Block {
            lines: block,
            first: first + skipped,
            step,
            count: (count - skipped).div_ceil(step),
        });
    }

    fn flush(&mut self) {
        if !self.pending.is_empty() {
            let entries = mem::take(&mut self.pending);
            self.pending_bytes = 0;
            self.submit(Load::Entries(entries));
        }
    }

    fn submit(&mut self, load: Load) {
        if !self.worker.output.cancel().is_cancelled() {
            let is_small = load.bytes() <= 2 * JOB_BYTES;
            self.pool
                .submit(Job { ticket: self.worker.output.issue(), origin: Arc::clone(&self.origin), load }, is_small);
        }
    }
}

/// An input that hands over the puzzles in hand before each read, since the read may wait for their answers.
struct Watched<'a, 'scope, 'env, R> {
    source: R,
    dealer: &'a RefCell<Dealer<'scope, 'env>>,
}

impl<R: Read> Read for Watched<'_, '_, '_, R> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        let mut dealer = self.dealer.borrow_mut();
        dealer.flush();
        if dealer.worker.output.cancel().is_cancelled() {
            return Ok(0);
        }
        let count = self.source.read(into)?;
        if let Some(progress) = &dealer.progress {
            progress.note_read(&into[..count]);
        }
        Ok(count)
    }
}
