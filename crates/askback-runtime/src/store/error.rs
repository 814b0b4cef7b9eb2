//! The ways in which the store fails.

/// Why the store could not be read or written.
#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    /// The database refused, or could not be reached. Nothing was written.
    #[error("{0}")]
    Database(sqlx::Error),
    /// There was no room. Nothing was written.
    #[error("the database's disk is full")]
    Full,
    /// The write may have been made.
    #[error("the connection to the database broke during a write")]
    Unconfirmed,
    // The parser's own message would quote the stored values.
    /// A row could not be decoded.
    #[error("a stored row is not what this version of askback writes")]
    Unreadable,
}

fn code(error: &sqlx::Error) -> String {
    error.as_database_error().and_then(|error| error.code()).unwrap_or_default().into_owned()
}

/// SQLite's `SQLITE_BUSY`.
pub(super) fn is_busy(error: &sqlx::Error) -> bool {
    code(error) == "5"
}

/// The connection ended with no answer, so a statement that was sent may or may not have taken effect.
pub(super) fn is_cut_off(error: &sqlx::Error) -> bool {
    // PostgreSQL's classes for a failed connection and for a server that shuts down. SQLite's codes are plain numbers.
    matches!(error, sqlx::Error::Io(_) | sqlx::Error::Tls(_) | sqlx::Error::Protocol(_))
        || ["08", "57P"].iter().any(|class| code(error).starts_with(class))
}

impl StoreError {
    /// For the statement that would have made a write take effect.
    pub(super) fn of_commit(error: sqlx::Error) -> Self {
        if is_cut_off(&error) { Self::Unconfirmed } else { error.into() }
    }
}

impl From<sqlx::Error> for StoreError {
    fn from(error: sqlx::Error) -> Self {
        // SQLite's `SQLITE_FULL` and `SQLITE_IOERR_SHMSIZE`, and PostgreSQL's `disk_full`.
        match code(&error).as_str() {
            "13" | "4874" | "53100" => Self::Full,
            _ => Self::Database(error),
        }
    }
}

impl From<serde_json::Error> for StoreError {
    fn from(_: serde_json::Error) -> Self {
        Self::Unreadable
    }
}
