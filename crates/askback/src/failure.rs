//! Tells whoever runs askback why something failed.

use std::io::IsTerminal;

use askback_core::toolset::Faults;
use askback_runtime::printable::printable;

pub fn report(error: &anyhow::Error) {
    match error.downcast_ref::<Faults>() {
        Some(faults) if std::io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none() => {
            let plain = faults.to_string();
            // A file's own controls can't be told from the colours.
            let safe = printable(&plain);
            eprintln!("{}", if safe == plain { faults.coloured() } else { safe })
        }
        Some(faults) => eprintln!("{}", printable(&faults.to_string())),
        None => eprintln!("error: {}", printable(&format!("{error:#}"))),
    }
}
