//! The ways in which a client can speak MCP: each transport, in each version.

use crate::support::each_of;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Transport {
    Stdio,
    Http,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Version {
    June2025,
    November2025,
    July2026,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Way(pub Transport, pub Version);

impl Version {
    pub const ALL: [Self; 3] = [Self::June2025, Self::November2025, Self::July2026];
    /// The versions in which the server sends a form as a request of its own.
    pub const OF_2025: [Self; 2] = [Self::June2025, Self::November2025];

    pub fn name(self) -> &'static str {
        match self {
            Self::June2025 => "2025-06-18",
            Self::November2025 => "2025-11-25",
            Self::July2026 => "2026-07-28",
        }
    }
}

/// Runs `test` in each version, side by side. A failure's thread is named after its version.
pub fn each_version(test: impl Fn(Version) + Sync) {
    each_of(Version::ALL, test);
}

/// Runs `test` on both transports in each of `versions`, side by side. A failure's thread is named after its way.
pub fn each_way(versions: impl IntoIterator<Item = Version>, test: impl Fn(Way) + Sync) {
    let both = |version| [Way(Transport::Stdio, version), Way(Transport::Http, version)];
    each_of(versions.into_iter().flat_map(both), test);
}
