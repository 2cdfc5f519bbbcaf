//! Counting classic sudoku on several threads.

use std::time::Duration;

use gridwright::definition::{Context, Definition, Engine, Status, Task};
use gridwright::engine::Limits;

fn count(line: &str, context: &Context) -> (Option<u128>, Status) {
    let outcome = Definition::read(&format!("{line:.<81}"), context).unwrap().run(Task::Count, context).unwrap();
    (outcome.count(), outcome.status())
}

#[test]
fn threads_share_a_count_exactly() {
    const START: &str = "25819374614682735937964528168431952752";
    assert_eq!(count(START, &Context::default().with_engine(Engine::General)), (Some(38_832), Status::Counted));
    for threads in [1, 2, 5] {
        let within = |limits| Context::default().with_threads(threads).with_limits(limits);
        let up_to = |limit| count(START, &within(Limits::new().solutions(limit)));
        assert_eq!([up_to(u64::MAX), up_to(38_833)], [(Some(38_832), Status::Counted); 2]);
        assert_eq!([up_to(20_000), up_to(38_832)], [(Some(20_000), Status::Limit), (Some(38_832), Status::Limit)]);
        assert_eq!(count("", &within(Limits::new().timeout(Duration::from_millis(30)))).1, Status::Timeout);
    }
}
