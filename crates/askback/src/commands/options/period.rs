//! The flags that choose which calls a report covers.

use askback_runtime::insights::Period;

/// Which calls to look at.
#[derive(clap::Args, Clone, Debug)]
pub struct PeriodOptions {
    /// Only the last so many days, today included [default: all that is kept]
    #[arg(long, value_name = "N")]
    days: Option<u32>,
    /// Only this tool
    #[arg(long, value_name = "NAME")]
    tool: Option<String>,
}

impl PeriodOptions {
    pub fn period(&self) -> Period {
        Period { days: self.days, tool: self.tool.clone() }
    }
}
