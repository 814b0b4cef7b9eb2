//! An installation's database: SQLite, or a schema of its own on the PostgreSQL at `ASKBACK_TEST_POSTGRES`.

use sqlx::{AnyConnection, AssertSqlSafe, Connection};

use super::{Install, waiting::RUNTIME};

const URL: &str = "ASKBACK_DATABASE_URL";

fn execute(url: &str, statements: &str) {
    sqlx::any::install_default_drivers();
    RUNTIME.block_on(async {
        let mut connection = AnyConnection::connect(url).await.unwrap();
        sqlx::raw_sql(AssertSqlSafe(statements)).execute(&mut connection).await.unwrap();
        connection.close().await.unwrap();
    });
}

impl Install {
    pub(super) fn on_chosen_database(self) -> Self {
        let Ok(server) = std::env::var("ASKBACK_TEST_POSTGRES") else { return self };
        let schema = format!("test_{}", rand::random::<u64>());
        execute(&server, &format!("CREATE SCHEMA {schema}"));
        self.env(URL, &format!("{server}?options[search_path]={schema}"))
            .env("ASKBACK_SECRET_KEY", &schema.repeat(3))
            .env("ASKBACK_TOKENS", "owner:owner-token")
    }

    /// For a test of what only the data folder has.
    pub fn on_sqlite(self) -> Self {
        self.without_env(URL).without_env("ASKBACK_SECRET_KEY").without_env("ASKBACK_TOKENS")
    }

    /// Does `work` while another connection holds the write lock of its SQLite file.
    pub fn while_locked(&self, work: impl FnOnce()) {
        sqlx::any::install_default_drivers();
        let file = url::Url::from_file_path(self.path("data/askback.db")).unwrap();
        let mut connection = RUNTIME.block_on(AnyConnection::connect(&format!("sqlite://{}", file.path()))).unwrap();
        RUNTIME.block_on(sqlx::raw_sql("BEGIN IMMEDIATE").execute(&mut connection)).unwrap();
        work();
        RUNTIME.block_on(connection.close()).unwrap();
    }

    /// Runs statements on its database.
    pub fn sql(&self, statements: &str) {
        std::fs::create_dir_all(self.path("data")).unwrap();
        let file = url::Url::from_file_path(self.path("data/askback.db")).unwrap();
        execute(self.variable(URL).unwrap_or(&format!("sqlite://{}?mode=rwc", file.path())), statements);
    }
}
