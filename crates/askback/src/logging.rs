//! Log events on standard error, one a line. They hold field names and never values.

use std::{fmt::Write as _, io::Write};

use log::kv::{Key, Value, VisitSource};
use serde_json::Map;

use crate::printable::one_line;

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
    /// Libraries stay silent, because they log whole messages, values included.
    pub fn start(&self) {
        let format = self.log_format;
        let mut builder = env_logger::Builder::new();
        builder.filter_module("askback", self.log_level).format(move |line, record| {
            let mut fields = Fields(Map::new());
            record.key_values().visit(&mut fields).map_err(std::io::Error::other)?;
            let (time, level, event) = (jiff::Timestamp::now(), record.level(), record.args());
            let mut text = match format {
                Format::Json => {
                    let (level, event) = (level.as_str().to_lowercase(), serde_json::Value::from(event.to_string()));
                    format!(r#"{{"time":"{time:.3}","level":"{level}","event":{event}"#)
                }
                Format::Text => format!("{time:.3} {level:<5} {event}"),
            };
            let written = fields.0.iter().try_for_each(|(name, value)| match format {
                Format::Json => write!(text, r#","{name}":{value}"#),
                Format::Text => write!(text, " {name}={value}"),
            });
            written.map_err(std::io::Error::other)?;
            // Events are named after tools, which another server may have named. JSON leaves some controls as they are.
            writeln!(line, "{}{}", one_line(&text), if matches!(format, Format::Json) { "}" } else { "" })
        });
        builder.init();
    }
}

/// Values are written as JSON in both formats, which keeps each event on its line.
struct Fields(Map<String, serde_json::Value>);

impl<'a> VisitSource<'a> for Fields {
    fn visit_pair(&mut self, key: Key<'a>, value: Value<'a>) -> Result<(), log::kv::Error> {
        self.0.insert(key.to_string(), serde_json::to_value(value).map_err(log::kv::Error::boxed)?);
        Ok(())
    }
}
