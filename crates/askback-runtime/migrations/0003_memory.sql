-- Format 3.

-- Whether a language model may lead.
CREATE TABLE examinations (
    -- The examination's edition, and the model's address and name.
    model TEXT PRIMARY KEY,
    -- 'passed', 'failed', or empty while there is none.
    result TEXT NOT NULL,
    -- The process that is examining it, until then.
    holder TEXT NOT NULL,
    held_until BIGINT NOT NULL
);

-- What a conversation remembers besides its calls.
CREATE TABLE memories (
    user_id TEXT NOT NULL,
    conversation TEXT NOT NULL,
    -- JSON.
    content TEXT NOT NULL,
    keep_until BIGINT NOT NULL,
    PRIMARY KEY (user_id, conversation)
);
CREATE INDEX memories_by_age ON memories (keep_until);

-- Uploads, and the files that backends reply with.
CREATE TABLE files (
    id TEXT PRIMARY KEY,
    user_id TEXT NOT NULL,
    name TEXT NOT NULL,
    media_type TEXT NOT NULL,
    -- The bytes that have arrived so far.
    size BIGINT NOT NULL,
    -- Empty until all of it has arrived.
    sha256 TEXT NOT NULL,
    -- 1 if a record holds it. It is then never swept.
    is_in_record BIGINT NOT NULL,
    keep_until BIGINT NOT NULL
);
CREATE INDEX files_by_user ON files (user_id, size);
CREATE INDEX files_by_age ON files (keep_until) WHERE is_in_record = 0;

CREATE TABLE file_chunks (
    file TEXT NOT NULL REFERENCES files (id) ON DELETE CASCADE,
    position BIGINT NOT NULL,
    -- SQLite doesn't know this type, and keeps bytes as they are in any column.
    bytes BYTEA NOT NULL,
    PRIMARY KEY (file, position)
);

-- From this time on the call has ended `unknown`, and the insights have yet to count that. Otherwise 0.
ALTER TABLE calls ADD COLUMN lost_at BIGINT NOT NULL DEFAULT 0;
-- JSON: what the insights need to count it.
ALTER TABLE calls ADD COLUMN lost_call TEXT NOT NULL DEFAULT '';
CREATE INDEX calls_lost ON calls (lost_at) WHERE lost_at > 0;

-- JSON: what the values that were looked up are called, by field name.
ALTER TABLE records ADD COLUMN labels TEXT NOT NULL DEFAULT '{}';
-- Records are paged by position and id, since two replicas can give out the same position.
DROP INDEX records_by_tool;
DROP INDEX records_by_user;
CREATE INDEX records_by_tool ON records (tool, position, id);
CREATE INDEX records_by_user ON records (user_id, tool, position, id);
