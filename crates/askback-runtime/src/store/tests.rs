//! One suite for both databases. It runs on SQLite, or on the PostgreSQL at `ASKBACK_TEST_POSTGRES`.

use askback_core::{
    call::Call,
    engine::{claiming::Event, joining::JoinKey},
    outcome::{Ending, Outcome, Status},
};
use futures_util::{TryStreamExt, future::join_all};
use serde_json::json;
use sqlx::{AssertSqlSafe, Connection};

use super::{transitions::PendingWrite, *};
use crate::{random, seal::Sealer, user::User};

/// An empty database.
pub enum Scratch {
    Sqlite(tempfile::TempDir),
    Postgres(String),
}

impl Scratch {
    pub async fn new() -> Self {
        let Ok(server) = std::env::var("ASKBACK_TEST_POSTGRES") else {
            let folder = tempfile::tempdir().unwrap();
            std::fs::write(folder.path().join("db"), "").unwrap();
            return Self::Sqlite(folder);
        };
        let schema = format!("test_{}", random::id());
        let mut connection = sqlx::PgConnection::connect(&server).await.unwrap();
        sqlx::raw_sql(AssertSqlSafe(format!("CREATE SCHEMA {schema}"))).execute(&mut connection).await.unwrap();
        Self::Postgres(format!("{server}?options[search_path]={schema}"))
    }

    pub async fn open(&self) -> anyhow::Result<Store> {
        match self {
            Self::Sqlite(folder) => Store::sqlite(&folder.path().join("db")).await,
            Self::Postgres(url) => Store::postgres(url).await,
        }
    }

    /// As many processes would, all at once.
    async fn open_many(&self) -> Vec<Store> {
        join_all((0..6).map(|_| self.open())).await.into_iter().map(Result::unwrap).collect()
    }
}

async fn empty() -> (Scratch, Store, User) {
    let scratch = Scratch::new().await;
    let store = scratch.open().await.unwrap();
    (scratch, store, User::new("first"))
}

fn active(id: &str, round: u32) -> Box<ActiveCall> {
    ActiveCall::new(Call { round, ..Call::new(id.into(), "note", &User::new("first")) })
}

fn ended(reason: &str) -> CallState {
    CallState::Ended(Box::new(Outcome::of(Some("note"), &Ending::ActionUnknown(reason.into()), Default::default())))
}

fn running() -> CallState {
    CallState::Running { tool: "note".into(), deadline: Timestamp::MAX, later: Vec::new() }
}

/// From the round before `round`.
fn transition(user: &User, id: &str, round: u32, to: CallState) -> Transition {
    Transition {
        user: user.clone(),
        call_id: id.into(),
        conversation: Some("desk".into()),
        from: Seen::Question(round - 1),
        to_round: round,
        to,
        answerable_until: Timestamp::now() + SignedDuration::from_hours(1),
        is_unreported: false,
        joining: Joining::default(),
        record: None,
        journal: Vec::new(),
        approval: None,
        if_lost: None,
    }
}

fn entry(event: Event) -> Vec<NewEntry> {
    let entry = NewEntry::new(Happening::Attempt(event), "note", format::AuditDetails::of(&User::owner()));
    vec![NewEntry { request: Some("request".into()), ..entry }]
}

fn line(text: &str) -> format::transcript::Line {
    let line = json!({"at": Timestamp::now(), "content": {"kind": "user", "text": text}, "origin": "other"});
    serde_json::from_value(line).unwrap()
}

async fn ask(store: &Store, user: &User, id: &str) {
    assert!(store.advance(transition(user, id, 1, CallState::Open(active(id, 1)))).await.unwrap());
}

/// The calls that the journal has entries of for one request, the newest first.
async fn attempts(store: &Store, user: &User) -> Vec<String> {
    let entries = store.attempts(user, "request", &active("fresh", 0).call).await.unwrap();
    entries.into_iter().map(|entry| entry.call_id).collect()
}

fn record(user: &User, text: &str) -> Record {
    let fields = json!({"text": text}).as_object().unwrap().clone();
    Record {
        id: random::id(),
        tool: "note".into(),
        user: user.clone(),
        fields,
        labels: Default::default(),
        created_at: Timestamp::now(),
    }
}

async fn records(store: &Store) -> Vec<Record> {
    store.records("note").try_collect().await.unwrap()
}

fn sum_key(label: &str, due: i64) -> SumKey {
    SumKey { day: 1, tool: "tool".into(), measure: "asked".into(), label: label.into(), due }
}

#[tokio::test(flavor = "multi_thread")]
async fn of_many_processes_that_answer_one_question_one_wins_and_saves_its_record() {
    let (scratch, user) = (Scratch::new().await, User::new("first"));
    let stores = scratch.open_many().await;
    ask(&stores[0], &user, "call").await;
    let answer = async |store: &Store| {
        let answer = transition(&user, "call", 2, ended(""));
        let journal = entry(Event::Ended(Status::Done));
        store.advance(Transition { record: Some(record(&user, "text")), journal, ..answer }).await.unwrap()
    };
    assert_eq!(join_all(stores.iter().map(answer)).await.iter().filter(|won| **won).count(), 1);
    assert_eq!(records(&stores[0]).await.len(), 1);
}

#[tokio::test]
async fn a_write_that_is_sent_again_still_wins_and_adds_nothing() {
    let (_scratch, store, user) = empty().await;
    let record = record(&user, "text");
    let mut won = Vec::new();
    for stamp in [7, 7, 8] {
        let journal = entry(Event::Ended(Status::Done));
        let answer = Transition { record: Some(record.clone()), journal, ..transition(&user, "call", 2, ended("")) };
        won.push(
            PendingWrite::new(answer, stamp)
                .unwrap()
                .commit(&mut store.pool.writers.acquire().await.unwrap())
                .await
                .unwrap(),
        );
    }
    assert_eq!(won, [true, true, false]);
    assert_eq!((records(&store).await.len(), attempts(&store, &user).await.len()), (1, 1));
}

#[tokio::test]
async fn moves_that_come_together_each_get_their_own_result() {
    let (_scratch, store, user) = empty().await;
    let rule = "CREATE UNIQUE INDEX one_call ON calls (request_key) WHERE request_key = 'once'";
    sqlx::query(rule).execute(&store.pool).await.unwrap();
    let give = async |(id, key): (&str, &str)| {
        let joining = Joining { request_key: Some(key.into()), ..Joining::default() };
        store.advance(Transition { joining, ..transition(&user, id, 1, ended("")) }).await.ok()
    };
    let mut results =
        join_all([("a", "any"), ("a", "any"), ("b", "once"), ("c", "once"), ("d", "any")].map(give)).await;
    results.chunks_mut(2).for_each(<[_]>::sort);
    assert_eq!(results, [Some(false), Some(true), None, Some(true), Some(true)]);
}

#[tokio::test]
async fn records_come_once_each_and_in_the_order_of_saving_whatever_the_clock_said() {
    let (_scratch, store, user) = empty().await;
    let mut transaction = store.pool.writers.begin().await.unwrap();
    for number in (0..700).rev() {
        let created_at = Timestamp::from_second(number / 300).unwrap();
        Record { created_at, ..record(&user, "a\tb\r\nc") }.insert(&mut transaction).await.unwrap();
    }
    transaction.commit().await.unwrap();
    let all = records(&store).await;
    let ids: std::collections::HashSet<_> = all.iter().map(|record| &record.id).collect();
    assert_eq!((all.len(), ids.len()), (700, 700));
    assert!(
        all.is_sorted_by_key(|record| std::cmp::Reverse(record.created_at)) && all[699].fields["text"] == "a\tb\r\nc"
    );
}

#[tokio::test]
async fn another_user_neither_sees_nor_moves_a_call() {
    let (_scratch, store, user) = empty().await;
    ask(&store, &user, "call").await;
    let other = User::new("second");
    assert!(!store.advance(transition(&other, "call", 2, ended(""))).await.unwrap());
    assert!(store.call(&other, "call").await.unwrap().is_none());
    assert!(store.latest_call(&other, "desk").await.unwrap().is_none());
    assert!(matches!(store.call(&user, "call").await.unwrap().unwrap().state, CallState::Open(_)));
}

#[tokio::test]
async fn only_the_holder_of_a_claim_saves_its_outcome() {
    let (_scratch, store, user) = empty().await;
    assert!(store.advance(transition(&user, "call", 1, running())).await.unwrap());
    for (from, wins) in [(Seen::Question(1), false), (Seen::OwnClaim(1), true)] {
        assert_eq!(store.advance(Transition { from, ..transition(&user, "call", 1, ended("")) }).await.unwrap(), wins);
    }
}

#[tokio::test]
async fn the_journal_is_in_the_order_of_acting_whenever_each_call_was_asked() {
    let (_scratch, store, user) = empty().await;
    ask(&store, &user, "asked-first").await;
    for (id, round) in [("asked-second", 1), ("asked-first", 2)] {
        let journal = entry(Event::Claimed { deadline: Timestamp::UNIX_EPOCH });
        assert!(store.advance(Transition { journal, ..transition(&user, id, round, running()) }).await.unwrap());
    }
    assert_eq!(attempts(&store, &user).await, ["asked-first", "asked-second"]);
    assert_eq!(store.latest_call(&user, "desk").await.unwrap().unwrap().id, "asked-second");
}

#[tokio::test]
async fn a_restore_signs_browsers_out_and_spends_their_links() {
    let (_scratch, store, user) = empty().await;
    let session = store.start_session(Timestamp::MAX).await.unwrap();
    let code = store.new_sign_in_code(&user, None).await.unwrap();
    store.note_restored().await.unwrap();
    assert!(!store.has_session(&session).await.unwrap() && store.spend_sign_in_code(&code).await.unwrap().is_none());
}

#[tokio::test]
async fn a_call_is_joined_until_its_outcome_is_collected() {
    let (_scratch, store, user) = empty().await;
    let joining = Joining {
        until: Some(Timestamp::from_second(1 << 36).unwrap()),
        request_key: Some("key".into()),
        opening_key: None,
    };
    store
        .advance(Transition { joining, is_unreported: true, ..transition(&user, "call", 1, ended("")) })
        .await
        .unwrap();
    let key = JoinKey::Request("key".into());
    assert_eq!(store.join_candidates(&user, &key).await.unwrap()[0].id, "call");
    store.mark_reported(&user, "call").await.unwrap();
    assert!(store.join_candidates(&user, &key).await.unwrap().is_empty());
}

#[tokio::test]
async fn any_text_is_kept_or_sought_without_a_fault() {
    let (_scratch, store, user) = empty().await;
    let text = "nul \0, quote ', $1, \\ and 🦀";
    let record = record(&user, text);
    store.advance(Transition { record: Some(record), ..transition(&user, "call", 1, ended(text)) }).await.unwrap();
    assert_eq!(records(&store).await[0].fields["text"], text);
    assert!(store.conversation(&user, text).await.unwrap().is_none());
    assert!(store.latest_records(&user, text, 1).await.unwrap().is_empty());
    store.add_conversation(&user, "talk").await.unwrap();
    store.write_items("talk", Writer::User { at: None }, text, &[(None, line(text))], |_| None).await.unwrap();
    assert_eq!(store.items::<serde_json::Value>("talk", 0).await.unwrap().1[0].1["content"]["text"], text);
    let long_label = (0..200).fold(text.to_owned(), |label, _| label + &random::secret());
    store.add_insights(&Sums::from([(sum_key(&long_label, 0), 1)]), "").await.unwrap();
    assert_eq!(store.insight_totals(0, None, "").await.unwrap().len(), 1);
    assert!(store.insight_totals(0, Some(text), "").await.unwrap().is_empty());
}

#[tokio::test(flavor = "multi_thread")]
async fn processes_that_add_to_the_same_sums_lose_nothing() {
    let scratch = Scratch::new().await;
    let stores = scratch.open_many().await;
    let add = async |(index, store): (usize, &Store)| {
        let mut sums: Sums = (0..24).map(|label| (sum_key(&((label + index * 4) % 24).to_string(), 0), 1)).collect();
        sums.insert(sum_key("due", 5), 1);
        store.add_insights(&sums, "line").await.unwrap();
        store.merge_due_insights(Timestamp::now()).await.unwrap().values().sum::<i64>()
    };
    assert_eq!(join_all(stores.iter().enumerate().map(add)).await.iter().sum::<i64>(), 6);
    let totals = stores[0].insight_totals(0, None, "").await.unwrap();
    assert_eq!(totals.into_values().collect::<Vec<_>>(), [6; 25]);
}

#[tokio::test]
async fn an_entry_leaves_the_audit_trail_when_its_days_are_up_and_still_stops_a_replay() {
    let (_scratch, store, user) = empty().await;
    store.set_keep_audit_days(10).await.unwrap();
    let journal = entry(Event::Ended(Status::Done));
    assert!(store.advance(Transition { journal, ..transition(&user, "call", 1, ended("")) }).await.unwrap());
    for (days, expected) in [(9, 1), (11, 0)] {
        store.sweep(Timestamp::now() + SignedDuration::from_hours(24 * days)).await.unwrap();
        assert_eq!(store.audit(&AuditFilter::default(), None, false, 10).await.unwrap().len(), expected);
    }
    assert!(store.newest_entry(&user, "call").await.unwrap().is_some());
}

#[tokio::test]
async fn one_agent_at_a_time_writes_to_a_conversation() {
    let (_scratch, store, user) = empty().await;
    store.add_conversation(&user, "talk").await.unwrap();
    store.write_items("talk", Writer::User { at: Some(0) }, "Title", &[(None, line("said"))], |_| None).await.unwrap();
    let [one, other] = ["one", "other"].map(|holder| Lease { conversation: "talk".into(), holder: holder.into() });
    assert_eq!((store.hold(&one).await.unwrap(), store.hold(&other).await.unwrap()), (Some(1), None));
    assert_eq!(
        store.write_items("talk", Writer::Agent(&other), "", &[(None, line("late"))], |_| None).await.unwrap(),
        None
    );
    assert_eq!(
        store.write_items("talk", Writer::Agent(&one), "", &[(None, line("reply"))], |_| None).await.unwrap(),
        Some(2)
    );
    assert!(store.release(&one, 1).await.unwrap());
    assert!(!store.conversations(&user).await.unwrap()[0].working);
    store.delete_conversation(&user, "talk").await.unwrap();
    assert!(store.items::<String>("talk", 0).await.unwrap().1.is_empty());
}

#[tokio::test]
async fn an_idempotency_key_gives_the_first_reply() {
    let (_scratch, store, user) = empty().await;
    assert!(store.reserve_key(&user, "key", "request").await.unwrap().is_none());
    assert_eq!(store.reserve_key(&user, "key", "request").await.unwrap().unwrap().reply, None);
    store.save_reply(&user, "key", Some("reply")).await.unwrap();
    assert_eq!(store.reserve_key(&user, "key", "request").await.unwrap().unwrap().reply.as_deref(), Some("reply"));
}

#[tokio::test]
async fn an_idempotency_key_is_free_again_after_a_day() {
    let (_scratch, store, user) = empty().await;
    store.reserve_key(&user, "key", "request").await.unwrap();
    sqlx::query("UPDATE idempotency_keys SET keep_until = 1").execute(&store.pool).await.unwrap();
    assert!(store.reserve_key(&user, "key", "another").await.unwrap().is_none());
}

#[tokio::test]
async fn a_sweep_deletes_what_has_expired_and_keeps_records_and_what_stops_a_replay() {
    let (_scratch, store, user) = empty().await;
    for number in 0..520 {
        ask(&store, &user, &format!("call{number}")).await;
    }
    let record = record(&user, "text");
    store
        .advance(Transition {
            record: Some(record),
            journal: entry(Event::Ended(Status::Done)),
            ..transition(&user, "call0", 2, ended(""))
        })
        .await
        .unwrap();
    store.reserve_key(&user, "key", "request").await.unwrap();
    store.save_reply(&user, "key", Some("reply")).await.unwrap();
    for id in ["unused", "used"] {
        store.add_conversation(&user, id).await.unwrap();
    }
    store.write_items("used", Writer::User { at: None }, "", &[(None, line("said"))], |_| None).await.unwrap();
    store.sweep(Timestamp::now() + SignedDuration::from_hours(23)).await.unwrap();
    assert_eq!(store.count_open(&user).await.unwrap().0, 519);
    store.sweep(Timestamp::now() + SignedDuration::from_hours(26)).await.unwrap();
    assert!(store.latest_call(&user, "desk").await.unwrap().is_none());
    assert!(store.newest_entry(&user, "call0").await.unwrap().is_some());
    assert_eq!(store.reserve_key(&user, "key", "request").await.unwrap().unwrap().reply, None);
    assert!(store.conversation(&user, "unused").await.unwrap().is_none());
    assert_eq!((records(&store).await.len(), store.conversations(&user).await.unwrap().len()), (1, 1));
}

#[tokio::test]
async fn a_key_is_accepted_only_if_it_opens_what_the_last_one_sealed() {
    let (_scratch, store, _) = empty().await;
    let (old, new) = (random::secret(), random::secret());
    let mut accepted = Vec::new();
    for keys in [&old, &new, &format!("{old},{new}"), &format!("{new},{old}"), &new, &old] {
        accepted.push(store.agree_on_key(&Sealer::new(keys).unwrap()).await.unwrap());
    }
    assert_eq!(accepted, [true, false, true, true, true, false]);
}

#[tokio::test]
async fn a_newer_format_is_refused() {
    let (scratch, store, _) = empty().await;
    sqlx::query("INSERT INTO askback_format (version) VALUES (99)").execute(&store.pool).await.unwrap();
    let error = scratch.open().await.err().unwrap().to_string();
    assert!(error.contains("format version 99, from a newer askback"), "{error}");
}
