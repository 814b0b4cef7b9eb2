//! Log events on standard error, one a line. They hold field names and never values.

use std::io::Write;

use askback_runtime::{printable::one_line, standard_error};
use log::{
    Log, Metadata, Record,
    kv::{self, Key, Value, VisitSource},
};

/// Bytes enough for most lines.
const USUAL_LINE: usize = 256;

/// How to log.
#[derive(clap::Args, Clone, Debug)]
pub struct Logging {
    /// Format of the log on standard error
    #[arg(long, env = "ASKBACK_LOG_FORMAT", value_enum, default_value_t)]
    log_format: Format,
    /// Least important events to log: info, warn, error or off
    #[arg(long, env = "ASKBACK_LOG_LEVEL", default_value = "info", value_name = "LEVEL")]
    log_level: log::LevelFilter,
}

#[derive(clap::ValueEnum, Clone, Copy, Debug, Default)]
enum Format {
    #[default]
    Text,
    Json,
}

impl Logging {
    pub fn start(&self) {
        if log::set_boxed_logger(Box::new(self.log_format)).is_ok() {
            log::set_max_level(self.log_level);
        }
    }
}

impl Log for Format {
    /// Libraries stay silent, because they log whole messages, values included.
    fn enabled(&self, metadata: &Metadata<'_>) -> bool {
        metadata.target().starts_with("askback")
    }

    fn log(&self, record: &Record<'_>) {
        if self.enabled(record.metadata())
            && let Ok(Ok(line)) = Line::of(*self, record).map(String::from_utf8)
        {
            // Events are named after tools, which another server may have named. JSON leaves some controls as they are.
            let mut line = one_line(&line);
            line.push('\n');
            standard_error::write(line.as_bytes());
        }
    }

    fn flush(&self) {}
}

/// Values are written as JSON in both formats, which keeps each event on its line.
struct Line(Format, Vec<u8>);

impl Line {
    fn of(format: Format, record: &Record<'_>) -> Result<Vec<u8>, kv::Error> {
        let (time, level, event) = (jiff::Timestamp::now(), record.level(), record.args());
        let mut line = Self(format, Vec::with_capacity(USUAL_LINE));
        match format {
            Format::Json => {
                let (level, event) = (level.as_str().to_lowercase(), serde_json::Value::from(event.to_string()));
                write!(line.1, r#"{{"time":"{time:.3}","level":"{level}","event":{event}"#)?
            }
            Format::Text => write!(line.1, "{time:.3} {level:<5} {event}")?,
        }
        record.key_values().visit(&mut line)?;
        line.1.extend(matches!(format, Format::Json).then_some(b'}'));
        Ok(line.1)
    }
}

impl<'a> VisitSource<'a> for Line {
    fn visit_pair(&mut self, key: Key<'a>, value: Value<'a>) -> Result<(), kv::Error> {
        match self.0 {
            Format::Json => write!(self.1, r#","{key}":"#)?,
            Format::Text => write!(self.1, " {key}=")?,
        }
        serde_json::to_writer(&mut self.1, &value).map_err(kv::Error::boxed)
    }
}
