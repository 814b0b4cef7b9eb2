//! Turns the insights' counts into the store's plain sums, and back.

use askback_core::outcome::Status;
use jiff::Timestamp;

use super::{Counts, Key, Measure, Period, Step, Total};
use crate::store::{Store, StoreError, SumKey, Sums};

impl Measure {
    fn stored_name(self) -> Result<String, StoreError> {
        Ok(serde_json::from_value(serde_json::to_value(self)?)?)
    }

    fn from_stored_name(name: String) -> Result<Self, StoreError> {
        Ok(serde_json::from_value(name.into())?)
    }
}

impl Counts {
    pub(super) fn to_stored(&self) -> Result<Sums, StoreError> {
        let stored = |(Key { day, tool, measure, label, due }, amount)| {
            Ok((SumKey { day, tool, measure: measure.stored_name()?, label, due }, amount))
        };
        self.iter().map(stored).collect()
    }

    pub(super) fn from_stored(sums: Sums) -> Result<Self, StoreError> {
        let mut counts = Self::default();
        for (SumKey { day, tool, measure, label, due }, amount) in sums {
            counts.add(Key { day, tool, measure: Measure::from_stored_name(measure)?, label, due }, amount);
        }
        Ok(counts)
    }
}

impl Period {
    /// What `store` has counted in this period.
    pub async fn totals(&self, store: &Store) -> Result<Vec<Total>, StoreError> {
        let daily = Measure::Started.stored_name()?;
        let sums = store.insight_totals(self.first_day(), self.tool.as_deref(), &daily).await?;
        let total = |(SumKey { day, tool, measure, label, .. }, sum)| {
            Ok(Total { day, tool, measure: Measure::from_stored_name(measure)?, label, sum })
        };
        let mut totals = sums.into_iter().map(total).collect::<Result<Vec<_>, StoreError>>()?;
        totals.extend(self.lost_calls(store).await?);
        Ok(totals)
    }

    /// What the lost calls of this period add, until a process that serves takes them into the stored sums.
    async fn lost_calls(&self, store: &Store) -> Result<Vec<Total>, StoreError> {
        let (now, mut counts) = (Timestamp::now(), Counts::default());
        for call in store.lost_calls(now).await? {
            counts.add_step(&Step::lost(call, Status::Unknown));
        }
        let is_in_period =
            |key: &Key| key.day >= self.first_day() && self.tool.as_ref().is_none_or(|tool| *tool == key.tool);
        let counted = counts.iter().filter(|(key, _)| is_in_period(key) && key.due <= now.as_second());
        Ok(counted
            .map(|(Key { day, tool, measure, label, .. }, sum)| Total { day, tool, measure, label, sum })
            .collect())
    }
}
