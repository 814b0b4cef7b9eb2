//! Notices when an expression uses an absent value that its author has not provided for.
//!
//! Jinja passes over many: `sum` skips the item that has no price, and a null is less than any number. So here each
//! absent or null value that is looked up, at any depth, is an [`Absent`] and counts as a doubt. Asking whether it is
//! there, or giving it a default, removes the doubt.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use minijinja::value::{Enumerator, Object, ObjectRepr, Rest, ValueKind};
use minijinja::{Environment, Error, State, Value};

/// How many absent values one evaluation has looked up and not provided for.
#[derive(Clone, Debug, Default)]
pub(super) struct Doubts(Arc<AtomicUsize>);

impl Doubts {
    pub fn remain(&self) -> bool {
        self.0.load(Relaxed) > 0
    }

    /// A context of these variables, in which lookups are watched.
    pub fn context<'a>(&self, variables: impl Iterator<Item = (&'a str, Value)>) -> Value {
        let variables = variables.map(|(name, value)| (name.to_owned(), value)).collect();
        Value::from_object(WatchedScope { variables, doubts: self.clone() })
    }

    /// What an expression gets when it looks `value` up.
    fn watch(&self, value: Value) -> Value {
        match value.kind() {
            ValueKind::Undefined | ValueKind::None => {
                self.0.fetch_add(1, Relaxed);
                Value::from_object(Absent { is_provided_for: AtomicBool::new(false), doubts: self.clone() })
            }
            ValueKind::Map | ValueKind::Seq => Value::from_object(Watched { value, doubts: self.clone() }),
            _ => value,
        }
    }
}

/// Teaches `default`, `defined`, `undefined` and `none` what an [`Absent`] is.
pub(super) fn add_ways_to_provide(environment: &mut Environment) {
    let default = |state: &State, value: &Value, arguments: Rest<Value>| {
        let value = if provide_for(value) { &Value::UNDEFINED } else { value };
        minijinja::filters::default(state, value, arguments)
    };
    environment.add_filter("default", default);
    environment.add_filter("d", default);
    environment.add_test("defined", |value: &Value| !provide_for(value));
    environment.add_test("undefined", provide_for);
    environment.add_test("none", provide_for);
}

/// Whether `value` is absent or null. The author has asked, so it is no longer a doubt.
pub(super) fn provide_for(value: &Value) -> bool {
    if let Some(absent) = value.downcast_object_ref::<Absent>() {
        absent.provide_for();
    }
    is_absent(value)
}

pub(super) fn is_absent(value: &Value) -> bool {
    value.is_undefined() || value.is_none() || value.downcast_object_ref::<Absent>().is_some()
}

/// The list or mapping itself, in which a key that is missing raises no doubt.
pub(super) fn unwatched(value: &Value) -> &Value {
    value.downcast_object_ref::<Watched>().map_or(value, |watched| unwatched(&watched.value))
}

#[derive(Debug)]
struct Absent {
    is_provided_for: AtomicBool,
    doubts: Doubts,
}

impl Absent {
    fn provide_for(&self) {
        if !self.is_provided_for.swap(true, Relaxed) {
            self.doubts.0.fetch_sub(1, Relaxed);
        }
    }
}

impl Object for Absent {
    fn repr(self: &Arc<Self>) -> ObjectRepr {
        ObjectRepr::Plain
    }

    /// `address.country` with no address is one absent value, which one `default` provides for.
    fn get_value(self: &Arc<Self>, _: &Value) -> Option<Value> {
        Some(Value::from_dyn_object(self.clone()))
    }

    /// `force` and `amount or 0` ask whether it is there.
    fn is_true(self: &Arc<Self>) -> bool {
        self.provide_for();
        false
    }
}

#[derive(Debug)]
struct WatchedScope {
    variables: BTreeMap<String, Value>,
    doubts: Doubts,
}

impl Object for WatchedScope {
    fn get_value(self: &Arc<Self>, name: &Value) -> Option<Value> {
        Some(self.doubts.watch(self.variables.get(name.as_str()?)?.clone()))
    }
}

/// A list or a mapping of the scope.
#[derive(Debug)]
struct Watched {
    value: Value,
    doubts: Doubts,
}

impl Object for Watched {
    fn repr(self: &Arc<Self>) -> ObjectRepr {
        if self.value.kind() == ValueKind::Map { ObjectRepr::Map } else { ObjectRepr::Seq }
    }

    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        Some(self.doubts.watch(self.value.get_item(key).unwrap_or_default()))
    }

    fn enumerate(self: &Arc<Self>) -> Enumerator {
        match self.repr() {
            ObjectRepr::Map => Enumerator::Values(self.value.try_iter().into_iter().flatten().collect()),
            _ => Enumerator::Seq(self.value.len().unwrap_or_default()),
        }
    }

    fn call_method(self: &Arc<Self>, state: &mut State, method: &str, arguments: &[Value]) -> Result<Value, Error> {
        Ok(self.doubts.watch(self.value.call_method(state, method, arguments)?))
    }
}
