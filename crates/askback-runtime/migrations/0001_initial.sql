-- Only TEXT and BIGINT, so that every database takes the same statements. Times are microseconds since 1970.

-- One row.
CREATE TABLE installation (
    -- When the database was last restored from a backup, or 0.
    restored_at BIGINT NOT NULL,
    -- Sealed by the replica that started last. The next must be able to open it.
    key_check TEXT NOT NULL
);
INSERT INTO installation (restored_at, key_check) VALUES (0, '');

CREATE TABLE calls (
    id TEXT PRIMARY KEY,
    user_id TEXT NOT NULL,
    conversation TEXT,
    round BIGINT NOT NULL,
    -- 'open', 'running' or 'ended'.
    phase TEXT NOT NULL,
    -- JSON: the call while it is open, the claim while it runs, then the outcome.
    state TEXT NOT NULL,
    -- Hashes of the tool and its values: when the call began, and now.
    origin TEXT NOT NULL,
    digest TEXT NOT NULL,
    -- When its action was claimed, or ended. 0 before that.
    acted_at BIGINT NOT NULL,
    -- Until then, the same call made afresh joins this one.
    joinable_until BIGINT NOT NULL,
    -- Random, from its last move. A mover that lost its connection knows by this that the move was made.
    stamp BIGINT NOT NULL,
    -- The address of its page, where a process serves one for this call alone.
    page TEXT,
    created_at BIGINT NOT NULL,
    keep_until BIGINT NOT NULL
);
CREATE INDEX calls_by_action ON calls (user_id, digest, acted_at) WHERE acted_at > 0;
CREATE INDEX calls_by_origin ON calls (user_id, origin) WHERE joinable_until > 0;
CREATE INDEX calls_by_digest ON calls (user_id, digest) WHERE joinable_until > 0;
CREATE INDEX calls_by_conversation ON calls (user_id, conversation, created_at) WHERE conversation IS NOT NULL;
CREATE INDEX calls_open ON calls (user_id, keep_until) WHERE phase = 'open';
CREATE INDEX calls_by_age ON calls (keep_until);

CREATE TABLE records (
    id TEXT PRIMARY KEY,
    tool TEXT NOT NULL,
    user_id TEXT NOT NULL,
    -- JSON: the arguments.
    fields TEXT NOT NULL,
    created_at BIGINT NOT NULL
);
CREATE INDEX records_by_tool ON records (tool, created_at);

CREATE INDEX records_by_user ON records (user_id, tool, created_at);

CREATE TABLE idempotency_keys (
    user_id TEXT NOT NULL,
    name TEXT NOT NULL,
    request_digest TEXT NOT NULL,
    -- JSON, or null while the first request is at work.
    reply TEXT,
    keep_until BIGINT NOT NULL,
    PRIMARY KEY (user_id, name)
);
CREATE INDEX idempotency_keys_by_age ON idempotency_keys (keep_until);

CREATE TABLE conversations (
    id TEXT PRIMARY KEY,
    user_id TEXT NOT NULL,
    title TEXT NOT NULL,
    -- Counts the changes to its items.
    revision BIGINT NOT NULL,
    -- The agent has work while `wanted` is ahead of `served`. Only the holder of a live lease does it.
    wanted BIGINT NOT NULL,
    served BIGINT NOT NULL,
    lease TEXT NOT NULL,
    lease_until BIGINT NOT NULL,
    updated_at BIGINT NOT NULL
);
CREATE INDEX conversations_by_user ON conversations (user_id, updated_at);
CREATE INDEX conversations_unused ON conversations (updated_at) WHERE revision = 0;

CREATE TABLE items (
    conversation TEXT NOT NULL REFERENCES conversations (id) ON DELETE CASCADE,
    position BIGINT NOT NULL,
    revision BIGINT NOT NULL,
    -- JSON.
    content TEXT NOT NULL,
    PRIMARY KEY (conversation, position)
);
CREATE INDEX items_by_revision ON items (conversation, revision);

CREATE TABLE sign_in_codes (
    digest TEXT PRIMARY KEY,
    user_id TEXT NOT NULL,
    -- The hash of the service token that asked for it. Null if askback made it for its owner.
    service TEXT,
    keep_until BIGINT NOT NULL
);
CREATE INDEX sign_in_codes_by_age ON sign_in_codes (keep_until);

-- The browsers that are signed in. Who each one is stands in its sealed cookie.
CREATE TABLE sessions (
    id TEXT PRIMARY KEY,
    keep_until BIGINT NOT NULL
);
CREATE INDEX sessions_by_age ON sessions (keep_until);

CREATE TABLE tokens (
    digest TEXT PRIMARY KEY,
    id TEXT NOT NULL,
    name TEXT NOT NULL,
    -- 1 if `name` is a service, which names its user in each request.
    service BIGINT NOT NULL,
    created_at BIGINT NOT NULL
);

CREATE TABLE secrets (
    user_id TEXT NOT NULL,
    host TEXT NOT NULL,
    name TEXT NOT NULL,
    -- Encrypted, and bound to the other three.
    sealed TEXT NOT NULL,
    PRIMARY KEY (user_id, host, name)
);

-- What each call's steps added up to. Days count from 1970, in UTC.
CREATE TABLE insight_counts (
    day BIGINT NOT NULL,
    tool TEXT NOT NULL,
    measure TEXT NOT NULL,
    label TEXT NOT NULL,
    -- 0, or the second from which it counts: an open question is abandoned once it has expired.
    due BIGINT NOT NULL,
    amount BIGINT NOT NULL,
    PRIMARY KEY (due, day, tool, measure, label)
);

-- The steps themselves, a batch a row, as lines of JSON. They hold field names and no values.
CREATE TABLE insight_steps (
    at BIGINT NOT NULL,
    lines TEXT NOT NULL
);
CREATE INDEX insight_steps_by_age ON insight_steps (at);
