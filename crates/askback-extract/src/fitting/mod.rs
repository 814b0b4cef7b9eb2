//! Fits the scorer's trees to labelled cases, and predicts each case with its whole domain left out.

mod boost;
mod probes;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use askback_core::reading::Reading;
use askback_core::toolset::Tool;

use crate::assign::Assignment;
use crate::cases::{Case, Prediction};
use crate::embedder::Encoding;
use crate::index::Index;
use crate::meaning::Sense;
use crate::profile::Profile;
use crate::scene::{Message, Scene};
use crate::scorer::probes::Probes;
use crate::scorer::{Claim, Fitted, Scorer, Stage};
use crate::{Embedder, reply, request, tokens};
use boost::{Plan, Row, Table};

/// Into how many parts the domains are dealt.
const FOLDS: usize = 5;
/// The size of each stage's forest.
const PLANS: [(Stage, Plan); 4] = [
    (Stage::Pair, Plan { trees: 220, depth: 6, rate: 0.12, trust: 0.8 }),
    (Stage::Pick, Plan { trees: 60, depth: 3, rate: 0.08, trust: 0.9 }),
    (Stage::Tool, Plan { trees: 150, depth: 4, rate: 0.08, trust: 0.5 }),
    (Stage::Call, Plan { trees: 220, depth: 3, rate: 0.05, trust: 0.2 }),
];

/// A labelled case to fit on.
pub struct Lesson {
    /// The case.
    pub case: Case,
    /// Cases of one domain are left out together.
    pub domain: String,
    /// How much it counts.
    pub weight: f32,
}

/// What fitting gives.
pub struct Outcome {
    /// The forests fitted on every case, as the JSON that the scorer reads.
    pub forests: String,
    /// For each case, the prediction of the forests that were fitted without its domain.
    pub left_out: Vec<Prediction>,
}

/// A lesson, with all that is the same at every stage.
struct Prepared<'a> {
    lesson: &'a Lesson,
    fold: usize,
    tools: Vec<Arc<Tool>>,
    index: Index,
    sense: Option<(&'a Embedder, Arc<Encoding>)>,
}

/// Judges with the stages fitted so far, and notes the claims of the next one.
struct Recorder<'a> {
    prepared: &'a Prepared<'a>,
    fitted: &'a Fitted,
    stage: Stage,
    rows: &'a RefCell<Vec<Row>>,
}

/// Fits each stage in turn. A stage learns from earlier stages' left-out judgements, as it will meet them in use.
pub fn fit(lessons: &[Lesson], model: Option<&Embedder>) -> Result<Outcome, serde_json::Error> {
    let folds = deal(lessons);
    let prepared: Vec<_> = lessons.iter().map(|one| Prepared::new(one, folds[one.domain.as_str()], model)).collect();
    // The last one leaves nothing out.
    let mut fits: [Fitted; FOLDS + 1] = Default::default();
    fits.iter_mut().enumerate().for_each(|(fold, fitted)| fitted.probes = probes::fit(&prepared, fold));
    for (stage, plan) in &PLANS {
        let rows = RefCell::default();
        for prepared in &prepared {
            let recorder = Recorder { prepared, fitted: &fits[prepared.fold], stage: *stage, rows: &rows };
            prepared.read(&recorder, *stage);
        }
        let rows = rows.into_inner();
        let table = Table::new(&rows);
        fits.iter_mut().enumerate().for_each(|(fold, fitted)| fitted.forests.push(table.fit(plan, fold)));
    }
    let left_out = prepared.iter().map(|one| one.read(&fits[one.fold], Stage::Call)).collect();
    Ok(Outcome { forests: serde_json::to_string(&fits[FOLDS])?, left_out })
}

/// Each domain's fold. Domains are dealt in turn, largest first, so that the folds are of a size.
fn deal(lessons: &[Lesson]) -> BTreeMap<&str, usize> {
    let mut sizes: BTreeMap<&str, usize> = BTreeMap::new();
    lessons.iter().for_each(|lesson| *sizes.entry(&lesson.domain).or_default() += 1);
    let mut domains: Vec<_> = sizes.into_iter().collect();
    domains.sort_by_key(|(_, size)| std::cmp::Reverse(*size));
    domains.into_iter().enumerate().map(|(at, (domain, _))| (domain, at % FOLDS)).collect()
}

impl<'a> Prepared<'a> {
    fn new(lesson: &'a Lesson, fold: usize, model: Option<&'a Embedder>) -> Self {
        let tools = lesson.case.declared();
        let sense = model.and_then(|model| Sense::new(model, &tokens::split(&lesson.case.message)));
        let sense = sense.map(|sense| (sense.model, sense.encoding));
        Self { lesson, fold, index: Index::new(tools.clone()), tools, sense }
    }

    /// Reads the case as far as `stage`. Values are learnt under the right tool, whichever would be chosen.
    fn read(&self, scorer: &dyn Scorer, stage: Stage) -> Prediction {
        let case = &self.lesson.case;
        case.predict_by(&self.tools, |context| {
            let sense = self.sense.clone().map(|(model, encoding)| Sense { model, encoding });
            let message = &Message { sense, scorer, ..Message::new(&case.message, context.now) };
            match (&context.open, stage) {
                (Some(_), Stage::Tool) => {}
                (Some(open), Stage::Call) => return reply::read(&self.index, message, open),
                (None, Stage::Call) => return request::read(&self.index, message).reading,
                (None, Stage::Tool) => drop(request::rank(&self.index, message)),
                (open, _) => {
                    if let Some(tool) = self.tools.iter().find(|tool| Some(&tool.name) == case.tool.as_ref()) {
                        let profile = Profile::new(tool);
                        let scene = Scene::new(message, &profile, open.as_ref());
                        scene.is_familiar().then(|| Assignment::fitted(&scene));
                    }
                }
            }
            Reading::default()
        })
    }
}

impl Scorer for Recorder<'_> {
    fn logit(&self, scene: &Scene<'_>, claim: &Claim<'_>) -> f64 {
        let Lesson { case, weight, .. } = self.prepared.lesson;
        if claim.stage == self.stage && scene.open.is_none() == case.asked.is_empty() {
            let (tool, values) = (Some(scene.profile.name.as_str()), (claim.values)());
            let truth = tool == case.tool.as_deref()
                && values.iter().all(|(field, value)| case.accepts(tool, field, value))
                && (claim.stage != Stage::Call || values.len() == case.values.len());
            let (features, fold) = (claim.features.clone(), self.prepared.fold);
            self.rows.borrow_mut().push(Row { features, prior: claim.prior, truth, weight: *weight, fold });
        }
        self.fitted.logit(scene, claim)
    }

    fn probes(&self) -> &Probes {
        &self.fitted.probes
    }
}
