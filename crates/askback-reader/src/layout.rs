//! Lays a message and one tool out as the encoder's input, just as `training/reader/layout.py` does.
//!
//! The message comes first, then the tool's name and description, then one part for each field. Every field's part
//! starts at the same position and sees no other field.
//!
//! One thing differs: of a long message, training reads the start, and this reads the start and the end.

use std::collections::HashSet;
use std::ops::Range;

use crate::algebra::{WIDTH, add_product, columns, direction};
use crate::input::{FieldText, ToolText};
use crate::vocabulary::{FIRST_TELLING_ID, Vocabulary};

/// Of a longer message, the start and the end are read.
const MOST_MESSAGE_PIECES: usize = 158;
const PIECES_FROM_THE_END: usize = 48;
const MOST_NAME_PIECES: usize = 10;
const MOST_TOOL_DESCRIPTION_PIECES: usize = 24;
const MOST_EXAMPLE_PIECES: usize = 14;
const MOST_FIELD_DESCRIPTION_PIECES: usize = 14;
const MOST_OPTION_PIECES: usize = 5;
const MOST_KNOWN_VALUE_PIECES: usize = 8;
/// The cosines between two pieces' vectors that count as no likeness, and as all.
const UNLIKE: f32 = 0.15;
const ALIKE: f32 = 0.55;
const UNKNOWN_ID: u32 = 100;
const OPENING_ID: u32 = 101;
const CLOSING_ID: u32 = 102;
pub const MESSAGE_PART: usize = 0;
pub const TOOL_PART: usize = 1;

/// A fact about a token, which adds a vector of its own to the token's. A field's kind is numbered from `FirstKind`.
#[derive(Clone, Copy)]
enum Feature {
    Edge,
    LowerCase,
    Capitalised,
    Capitals,
    Digits,
    Tool,
    Field,
    Option,
    KnownValue,
    Example,
    JoinedToPrevious,
    StartsLine,
    InReply,
    Required,
    Asked,
    OnBothSides,
    LikeMessage,
    LikeTool,
    LikeField,
    FirstKind,
}

#[derive(Clone)]
pub struct Token {
    pub id: u32,
    pub position: usize,
    pub part: usize,
    /// Each feature's number, and how far it holds.
    pub features: Vec<(usize, f32)>,
}

/// A message's tokens, which are the same beside every tool.
pub struct MessagePieces<'a> {
    pub text: &'a str,
    /// The bytes of each token. The first and the last token are edges, and have none.
    pub places: Vec<Range<usize>>,
    pub unread: Vec<Range<usize>>,
    tokens: Vec<Token>,
}

/// The tokens of a message and a tool, and which of them stand for what.
pub struct Layout {
    pub tokens: Vec<Token>,
    pub message: Range<usize>,
    pub tool: Range<usize>,
    pub fields: Vec<FieldPlace>,
}

pub struct FieldPlace {
    pub tokens: Range<usize>,
    pub options: Vec<Range<usize>>,
}

impl<'a> MessagePieces<'a> {
    pub fn new(vocabulary: &Vocabulary, text: &'a str, skipped: &[Range<usize>]) -> Self {
        let mut pieces = vocabulary.pieces(text);
        pieces.retain(|(_, bytes)| {
            let next_skipped = skipped.get(skipped.partition_point(|range| range.end <= bytes.start));
            next_skipped.is_none_or(|range| range.start > bytes.start)
        });
        let mut unread = skipped.to_vec();
        if pieces.len() > MOST_MESSAGE_PIECES {
            let middle = MOST_MESSAGE_PIECES - PIECES_FROM_THE_END..pieces.len() - PIECES_FROM_THE_END;
            unread.push(pieces[middle.start].1.start..pieces[middle.end - 1].1.end);
            pieces.drain(middle);
        }
        pieces.insert(0, (OPENING_ID, 0..0));
        pieces.push((CLOSING_ID, 0..0));
        let token = |(position, (id, bytes)): (usize, &(u32, Range<usize>))| Token {
            id: *id,
            position,
            part: MESSAGE_PART,
            features: spelling(text, bytes),
        };
        let tokens = pieces.iter().enumerate().map(token).collect();
        Self { text, places: pieces.into_iter().map(|(_, bytes)| bytes).collect(), unread, tokens }
    }

    /// Whether a value can't begin or end at this byte. A change between letters and digits is a break, as in `3kg`.
    pub fn is_inside_word(&self, at: usize) -> bool {
        let Some((before, after)) = self.text.split_at_checked(at) else { return true };
        let pair = before.chars().next_back().zip(after.chars().next());
        pair.is_some_and(|(a, b)| (a.is_alphabetic() && b.is_alphabetic()) || (a.is_numeric() && b.is_numeric()))
    }
}

/// The encoder's vocabulary has no capitals and no spaces, so a message's tokens have those as features.
fn spelling(message: &str, bytes: &Range<usize>) -> Vec<(usize, f32)> {
    let text = &message[bytes.clone()];
    let case = match text.chars().next() {
        None => return holding(&[(Feature::Edge, true)]),
        Some(first) if first.is_numeric() => Feature::Digits,
        _ if text.chars().count() > 1 && text.contains(char::is_uppercase) && !text.contains(char::is_lowercase) => {
            Feature::Capitals
        }
        Some(first) if first.is_uppercase() => Feature::Capitalised,
        Some(_) => Feature::LowerCase,
    };
    let before = message[..bytes.start].chars().next_back().unwrap_or(' ');
    holding(&[
        (case, true),
        (Feature::JoinedToPrevious, !before.is_whitespace()),
        (Feature::StartsLine, before == '\n'),
    ])
}

fn holding(facts: &[(Feature, bool)]) -> Vec<(usize, f32)> {
    facts.iter().filter(|(_, holds)| *holds).map(|(feature, _)| (*feature as usize, 1.0)).collect()
}

impl Layout {
    pub fn new(vocabulary: &Vocabulary, message: &MessagePieces<'_>, tool: &ToolText) -> Self {
        let length = message.tokens.len();
        let mut layout = Self { tokens: message.tokens.clone(), message: 0..length, tool: 0..0, fields: Vec::new() };
        let mut ids = name(vocabulary, &tool.name, MOST_NAME_PIECES);
        ids.extend(description(vocabulary, &tool.description, MOST_TOOL_DESCRIPTION_PIECES));
        layout.append(ids, length, TOOL_PART, &holding(&[(Feature::Tool, true), (Feature::InReply, tool.is_reply)]));
        let example = description(vocabulary, &tool.example, MOST_EXAMPLE_PIECES);
        layout.append(example, layout.tokens.len(), TOOL_PART, &holding(&[(Feature::Example, true)]));
        layout.tool = length..layout.tokens.len();
        for field in &tool.fields {
            layout.append_field(vocabulary, field);
        }
        let fields = layout.tool.end..layout.tokens.len();
        layout.compare(vocabulary, 0..length, layout.tool.clone(), Feature::LikeTool);
        layout.compare(vocabulary, 0..length, fields.clone(), Feature::LikeField);
        layout.compare(vocabulary, length..fields.end, 0..length, Feature::LikeMessage);
        layout
    }

    fn append(&mut self, ids: Vec<u32>, position: usize, part: usize, features: &[(usize, f32)]) -> Range<usize> {
        let start = self.tokens.len();
        let token = |(id, position)| Token { id, position, part, features: features.to_vec() };
        self.tokens.extend(ids.into_iter().zip(position..).map(token));
        start..self.tokens.len()
    }

    fn append_field(&mut self, vocabulary: &Vocabulary, field: &FieldText) {
        let part = TOOL_PART + 1 + self.fields.len();
        let mut features = holding(&[
            (Feature::Field, true),
            (Feature::Required, field.is_required),
            (Feature::Asked, field.is_asked),
        ]);
        features.push((Feature::FirstKind as usize + field.kind as usize, 1.0));
        let mut ids = name(vocabulary, &field.name, MOST_NAME_PIECES);
        ids.extend(description(vocabulary, &field.description, MOST_FIELD_DESCRIPTION_PIECES));
        let tokens = self.append(ids, self.tool.end, part, &features);
        let mut position = self.tool.end + tokens.len();
        if let Some(known) = &field.known {
            let ids = vocabulary.ids(&format!("= {known}"), MOST_KNOWN_VALUE_PIECES);
            position += self.append(ids, position, part, &holding(&[(Feature::KnownValue, true)])).len();
        }
        let append_option = |option: &String| {
            let ids = name(vocabulary, option, MOST_OPTION_PIECES);
            self.append(ids, position, part, &holding(&[(Feature::Option, true)]))
        };
        let options = field.options.iter().map(append_option).collect();
        self.fields.push(FieldPlace { tokens, options });
    }

    /// Notes how like each of `tokens` is to the likest of `others`.
    fn compare(&mut self, vocabulary: &Vocabulary, tokens: Range<usize>, others: Range<usize>, likeness: Feature) {
        let telling = |range: Range<usize>| range.filter(|at| self.tokens[*at].id >= FIRST_TELLING_ID).collect();
        let (tokens, others): (Vec<_>, Vec<_>) = (telling(tokens), telling(others));
        if tokens.is_empty() || others.is_empty() {
            return;
        }
        let directions = |places: &[usize]| -> Vec<f32> {
            places.iter().flat_map(|at| direction(vocabulary.vector(self.tokens[*at].id))).collect()
        };
        let (ours, theirs) = (directions(&tokens), directions(&others));
        let mut cosines = vec![0.0; tokens.len() * others.len()];
        add_product(&mut cosines, columns(&ours, WIDTH, 0, WIDTH), columns(&theirs, WIDTH, 0, WIDTH).transposed(), 1.0);
        let other_ids: HashSet<u32> = others.iter().map(|at| self.tokens[*at].id).collect();
        for (at, cosines) in tokens.into_iter().zip(cosines.chunks(others.len())) {
            let token = &mut self.tokens[at];
            let closest = cosines.iter().copied().fold(UNLIKE, f32::max).min(ALIKE);
            token.features.push((likeness as usize, (closest - UNLIKE) / (ALIKE - UNLIKE)));
            let on_both_sides = (Feature::OnBothSides as usize, 1.0);
            if other_ids.contains(&token.id) && !token.features.contains(&on_both_sides) {
                token.features.push(on_both_sides);
            }
        }
    }
}

/// The pieces of a name such as `dueDate` or `due_date`. There is always one.
fn name(vocabulary: &Vocabulary, name: &str, most: usize) -> Vec<u32> {
    let mut words = String::new();
    for letter in name.chars() {
        if letter.is_ascii_uppercase() && words.ends_with(|last: char| last.is_ascii_lowercase()) {
            words.push(' ');
        }
        words.push(if "_.-".contains(letter) { ' ' } else { letter });
    }
    let ids = vocabulary.ids(&words, most);
    if ids.is_empty() { vec![UNKNOWN_ID] } else { ids }
}

fn description(vocabulary: &Vocabulary, text: &str, most: usize) -> Vec<u32> {
    if text.is_empty() { Vec::new() } else { vocabulary.ids(&format!(": {text}"), most) }
}
