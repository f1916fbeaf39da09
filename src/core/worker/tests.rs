//! A host with no process and no thread drives the worker, as a browser does.

use std::cell::RefCell;
use std::sync::Arc;

use super::*;
use crate::core::engine::{Detail, Outcome, Record, Seed};
use crate::core::judge::{Options, Trial};
use crate::core::pack::Pack;
use crate::core::script::Script;

const WALKER: &str = "fn turn(me) { move(\"right\") }";

#[derive(Default)]
struct Inbox(RefCell<Vec<u8>>);

impl Sink for Inbox {
    fn send(&self, reply: &Reply) {
        protocol::write(&mut *self.0.borrow_mut(), reply).unwrap();
    }
}

fn replies(request: &Request) -> Vec<Reply> {
    let inbox = Inbox::default();
    inbox.send(&Worker::new().serve(request, &inbox));
    let mut bytes = &inbox.0.into_inner()[..];
    std::iter::from_fn(|| protocol::read(&mut bytes).ok()).collect()
}

fn corridor(script: &str, matches: u32, detail: Detail) -> Trial {
    let pack = Pack::built_in("dungeon").unwrap().unwrap();
    let options = Options { matches: Some(matches), detail, ..Options::default() };
    Trial::new(&pack.levels[0], &Arc::new(Script::from_text("bot.rhai", script)), &options).unwrap()
}

/// Plays two matches with workers that die whenever they reach `fatal`. Also returns how many it took.
fn play_dying_in(fatal: CallId, death: Death) -> (Vec<Record>, u32) {
    let mut recovery = Recovery::new(Job::new(corridor(WALKER, 2, Detail::Trace), Task::Play));
    let mut records = Vec::new();
    for workers in 1.. {
        let Request::Job(job) = recovery.request() else { unreachable!() };
        if !job.careful {
            assert!(matches!(recovery.on_death(death), Next::Restart));
            continue;
        }
        for reply in replies(&Request::Job(job)) {
            let dies = matches!(reply, Reply::Calling(Some(call)) if call == fatal);
            match recovery.on_reply(reply) {
                Next::Deliver(Reply::Played(played)) => records.extend(played),
                Next::Finish { .. } => return (records, workers),
                _ => {}
            }
            if dies {
                assert!(matches!(recovery.on_death(death), Next::Restart));
                break;
            }
        }
    }
    unreachable!()
}

#[test]
fn a_fatal_call_becomes_a_fault_and_the_turns_before_it_are_kept() {
    // Compiling and `init` are the first two calls.
    let third_turn = CallId { seed: Seed(1), number: 4 };
    for (death, workers, outcome, says) in [
        (Death::OutOfMemory, 3, Outcome::Error, "64 MiB of memory"),
        (Death::Crashed, 3, Outcome::Error, "nested too deeply"),
        (Death::Panicked { in_rhaid: false }, 3, Outcome::Error, "one of Rhai's own functions"),
        (Death::Panicked { in_rhaid: true }, 3, Outcome::Review, "no fault of the script"),
        (Death::SmallStack, 8, Outcome::Error, "nested too deeply"),
        (Death::Killed, 5, Outcome::Review, "kept stopping"),
    ] {
        let (records, used) = play_dying_in(third_turn, death);
        let outcomes: Vec<Outcome> = records.iter().map(|record| record.standing().outcome).collect();
        assert_eq!((outcomes, used), (vec![Outcome::Win, outcome], workers));
        let fault = records[1].fault().unwrap();
        assert!(fault.message.contains(says) && fault.round == Some(3), "{fault:?}");
        assert_eq!(records[1].calls().filter(|call| call.action.is_some()).count(), 2);
    }
}

#[test]
fn endless_recursion_on_a_small_stack_keeps_its_message_and_line() {
    let trial = corridor("fn turn(me) {\n    turn(me)\n}", 1, Detail::Result);
    let mut recovery = Recovery::new(Job::new(trial, Task::Play));
    recovery.on_reply(Reply::Calling(Some(CallId { seed: Seed(0), number: 2 })));
    assert!(matches!(recovery.on_death(Death::SmallStack), Next::Restart));
    let Some(Reply::Played(records)) = replies(&recovery.request()).into_iter().next() else { panic!() };
    let fault = records[0].fault().unwrap();
    assert_eq!(fault.summary(), "function calls went more than 160 deep (line 2, round 1)");
    assert!(fault.to_string().ends_with("rhaid itself allows 200"), "{fault}");
}

#[test]
fn deaths_outside_any_call_are_nobodys_fault_but_rhaids() {
    let mut recovery = Recovery::new(Job::new(corridor(WALKER, 1, Detail::Result), Task::Play));
    (0..MAX_DEATHS).for_each(|_| assert!(matches!(recovery.on_death(Death::Crashed), Next::Restart)));
    assert!(matches!(recovery.on_death(Death::Crashed), Next::GiveUp));
}

#[test]
fn a_host_that_cannot_wait_plays_by_hand_by_sending_the_job_again() {
    let task = Task::ByHand { typed: Vec::new(), picks: Vec::new() };
    let mut recovery = Recovery::new(Job::new(corridor("", 1, Detail::Recording), task));
    let mut refusals = Vec::new();
    for code in ["fly()"].into_iter().chain(["move(\"right\")"; 20]) {
        for reply in replies(&recovery.request()) {
            match recovery.on_reply(reply) {
                Next::Deliver(Reply::Prompt(prompt)) => refusals.push(prompt.refusal.is_some()),
                Next::Deliver(Reply::Played(records)) if !records.is_empty() => {
                    assert_eq!(records[0].standing().outcome, Outcome::Win);
                    assert_eq!(refusals.len(), records[0].rounds as usize + 1);
                    return assert_eq!(refusals[..3], [false, true, false]);
                }
                _ => {}
            }
        }
        recovery.on_input(&Input::Code(code.to_owned()));
    }
    panic!("the match never ended");
}
