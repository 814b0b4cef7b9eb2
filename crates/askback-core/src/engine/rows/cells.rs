//! Where each cell of a table stands, and the rows that they add up to.

use serde_json::Value;

use super::{super::files, held, names};
use crate::{
    call::{Call, Problem, RowProgress},
    lookup::Finding,
    question::EntryState,
    toolset::{Ask, Field, Need, Tool},
    value::{self, Arguments, Choice},
};

/// Worked out from a field's value each time that it is needed, and never stored.
#[derive(Clone)]
pub(in crate::engine) struct TableStatus<'a> {
    /// With no rows yet, there is one empty row, whose cells say what to ask for first.
    pub rows: Vec<Vec<Cell<'a>>>,
    /// The field holds no row.
    pub is_empty: bool,
    /// The user is adding rows in words.
    pub is_unfinished: bool,
}

#[derive(Clone)]
pub(in crate::engine) struct Cell<'a> {
    pub column: &'a Field,
    /// What the user gave, or else the default. With `choices`, that is a name.
    pub shown: Option<Value>,
    /// What the action gets.
    pub sent: Option<Value>,
    pub state: EntryState,
    pub problem: Option<Problem>,
    pub required: bool,
    /// With `choices`, the names that the user can pick from.
    pub offers: Vec<Choice>,
    /// With `choices`, what has yet to be looked up.
    pub sought: Option<names::Sought>,
}

/// One row, while its cells are worked out.
struct Row<'a> {
    tool: &'a Tool,
    call: &'a Call,
    field: &'a Field,
    place: usize,
    given: &'a Arguments,
    progress: &'a RowProgress,
    /// Its recommended cells are asked for.
    is_being_entered: bool,
    /// What its columns' templates see: the row, and the tool's other arguments.
    scope: Arguments,
}

impl<'a> TableStatus<'a> {
    /// `others` are the call's other arguments.
    pub fn of(tool: &Tool, call: &Call, field: &'a Field, others: &Arguments) -> Self {
        let progress = call.state(&field.name).known().map(|known| known.rows.clone()).unwrap_or_default();
        let empty = Arguments::new();
        let mut given: Vec<_> = held(call, field).iter().filter_map(Value::as_object).collect();
        let is_empty = given.is_empty();
        given.extend(is_empty.then_some(&empty));
        let has_templates = field.columns.iter().any(|column| column.when.is_some() || column.lookup.is_some());
        let mut around =
            if has_templates { tool.scope(others, &call.requester).into_owned() } else { Arguments::new() };
        value::remove(&mut around, &field.path);
        let cells_of = |(place, row): (usize, &&Arguments)| {
            let is_being_entered = is_empty || (progress.is_unfinished && place + 1 == given.len());
            let mut scope = around.clone();
            if has_templates {
                scope.extend((*row).clone());
            }
            let mut row = Row { tool, call, field, place, given: row, progress: &progress, is_being_entered, scope };
            field.columns.iter().map(|column| row.cell(column)).collect()
        };
        Self { rows: given.iter().enumerate().map(cells_of).collect(), is_empty, is_unfinished: progress.is_unfinished }
    }

    /// Every cell, with its row.
    pub fn cells(&self) -> impl Iterator<Item = (usize, &Cell<'a>)> {
        self.rows.iter().enumerate().flat_map(|(row, cells)| cells.iter().map(move |cell| (row, cell)))
    }

    /// The cells that keep the rows from being used.
    pub fn faults(&self) -> impl Iterator<Item = (usize, &Cell<'a>)> {
        let is_fault = |state| matches!(state, EntryState::Missing | EntryState::Rejected);
        self.cells().filter(move |(_, cell)| !self.is_empty && is_fault(cell.state))
    }

    /// The cell to ask for next in words.
    pub fn next_cell(&self) -> Option<(usize, &Cell<'a>)> {
        self.cells().find(|(_, cell)| !matches!(cell.state, EntryState::Fine | EntryState::Unsure))
    }

    /// What the action gets. Nothing, while any cell can't be used.
    pub fn argument(&self) -> Option<Value> {
        let is_ready = self.cells().all(|(_, cell)| matches!(cell.state, EntryState::Fine | EntryState::Recommended));
        (is_ready && !self.is_empty).then(|| self.as_rows(|cell| cell.sent.clone()))
    }

    /// The rows as the user sees them.
    pub fn shown(&self) -> Value {
        self.as_rows(|cell| cell.shown.clone())
    }

    fn as_rows(&self, value_of: impl Fn(&Cell<'a>) -> Option<Value>) -> Value {
        let as_row = |cells: &Vec<Cell<'a>>| {
            let mut row = Arguments::new();
            for (cell, value) in cells.iter().filter_map(|cell| Some((cell, value_of(cell)?))) {
                value::put(&mut row, &cell.column.path, value);
            }
            Value::Object(row)
        };
        self.rows.iter().map(as_row).collect()
    }
}

impl Row<'_> {
    fn cell<'c>(&mut self, column: &'c Field) -> Cell<'c> {
        let given = value::at(self.given, &column.path);
        let mut cell = Cell {
            column,
            shown: given.filter(|given| !given.is_null() || column.nullable).cloned(),
            sent: None,
            state: EntryState::Fine,
            problem: None,
            required: self.needs(column),
            offers: Vec::new(),
            sought: None,
        };
        if !column.applies_to(&self.scope) {
            cell.required = false;
            // A form has every column in every row, and sends back the default that it showed.
            cell.shown.take_if(|shown| Some(&*shown) == column.default.as_ref());
            if cell.shown.is_some() {
                cell.refuse(Problem::DoesNotApply);
            }
        } else {
            if given.is_none() && self.has_object_around(column) {
                cell.shown.clone_from(&column.default);
            }
            self.check(&mut cell, given.is_some());
        }
        let reopened = self.progress.reopened.iter().find(|one| one.row == self.place && one.column == column.name);
        match reopened.map(|reopened| &reopened.reason) {
            Some(Some(reason)) => cell.refuse(Problem::Worded(reason.clone())),
            Some(None) if cell.state == EntryState::Fine => cell.state = EntryState::Missing,
            _ => {}
        }
        match &cell.sent {
            Some(sent) => value::put(&mut self.scope, &column.path, sent.clone()),
            None => value::remove(&mut self.scope, &column.path),
        }
        cell
    }

    fn check(&self, cell: &mut Cell<'_>, was_answered: bool) {
        let column = cell.column;
        // Another server's tool may be asked to put nothing in a text's place.
        let is_no_value = |shown: &Value| {
            cell.required && !self.tool.is_upstream() && shown.as_str().is_some_and(|text| text.trim().is_empty())
        };
        match cell.shown.as_ref().filter(|shown| !is_no_value(shown)).map(|shown| column.read(&column.options, shown)) {
            Some(Err(invalid)) => cell.refuse(Problem::Invalid(invalid)),
            Some(Ok(valid)) if column.lookup.is_some() && !valid.is_null() => self.find_names(cell, &valid),
            Some(Ok(valid)) if column.takes_files() => match files::first_fault(self.call, column, &valid) {
                Some(invalid) => cell.refuse(Problem::Invalid(invalid)),
                None => cell.sent = Some(files::argument(self.call, column, valid)),
            },
            Some(Ok(valid)) => cell.sent = Some(valid),
            None => {
                if cell.required {
                    cell.state = EntryState::Missing;
                } else if self.is_being_entered && !was_answered && self.is_worth_asking(column) {
                    cell.state = EntryState::Recommended;
                }
                if cell.state != EntryState::Fine && column.lookup.as_ref().is_some_and(|lookup| !lookup.allows_new) {
                    self.find_names(cell, &Value::Null);
                }
            }
        }
    }

    /// With null, it only finds what to offer.
    fn find_names(&self, cell: &mut Cell<'_>, held: &Value) {
        let findings = match names::findings(self.tool, self.call, self.field, cell.column, &self.scope, held) {
            Ok(findings) => findings,
            Err(sought) => {
                cell.sought = sought;
                cell.state = if held.is_null() { cell.state } else { EntryState::Unsure };
                return;
            }
        };
        let mut rows = Vec::new();
        for (name, finding) in findings {
            match finding {
                Finding::Row(row) => rows.push(row),
                Finding::Open { offers, reason } => {
                    cell.offers = names::offered(cell.column, &name, offers, self.call.language);
                    if !held.is_null() {
                        cell.refuse(Problem::NoRow { title: cell.column.title.clone(), name, reason: reason.clone() });
                    }
                    return;
                }
            }
        }
        let as_cell = |mut items: Vec<Value>| if cell.column.list { Some(items.into()) } else { items.pop() };
        cell.shown = as_cell(rows.iter().map(|row| row.label.as_str().into()).collect());
        cell.sent = as_cell(rows.iter().map(|row| row.value.clone()).collect());
    }

    fn needs(&self, column: &Field) -> bool {
        match column.need {
            Need::Required => true,
            Need::RequiredWithin(depth) => value::at(self.given, &column.path[..depth]).is_some(),
            Need::Recommended | Need::Optional => false,
        }
    }

    /// An optional object that nobody mentioned stays out, defaults and all.
    fn has_object_around(&self, column: &Field) -> bool {
        let parent = &column.path[..column.path.len() - 1];
        parent.is_empty() || column.need == Need::Required || value::at(self.given, parent).is_some()
    }

    /// Where no column needs a value, there would be nothing to ask at all.
    fn is_worth_asking(&self, column: &Field) -> bool {
        let needs_an_answer = |column: &Field| column.need == Need::Required && column.default.is_none();
        let is_wanted = column.need == Need::Recommended || column.ask == Ask::Always;
        column.ask != Ask::Never && (is_wanted || !self.field.columns.iter().any(needs_an_answer))
    }
}

impl Cell<'_> {
    fn refuse(&mut self, problem: Problem) {
        self.state = EntryState::Rejected;
        self.problem.get_or_insert(problem);
    }
}
