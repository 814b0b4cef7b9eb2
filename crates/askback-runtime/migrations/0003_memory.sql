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

-- 1 if a service may decide approvals for its users.
ALTER TABLE tokens ADD COLUMN may_approve BIGINT NOT NULL DEFAULT 0;

-- What was last said of each user by the provider, by a stored token or by a service.
CREATE TABLE profiles (
    user_id TEXT NOT NULL,
    -- 'provider', or the id of a token.
    source TEXT NOT NULL,
    -- JSON.
    content TEXT NOT NULL,
    PRIMARY KEY (user_id, source)
);
-- Finds the approvers in a group, or with an address.
CREATE TABLE profile_parties (
    user_id TEXT NOT NULL,
    source TEXT NOT NULL,
    party TEXT NOT NULL,
    PRIMARY KEY (user_id, source, party),
    FOREIGN KEY (user_id, source) REFERENCES profiles (user_id, source) ON DELETE CASCADE
);
CREATE INDEX profile_parties_by_party ON profile_parties (party);

-- Finds the calls that wait for an approver. Their `phase` is 'pending'.
CREATE TABLE inbox (
    call_id TEXT NOT NULL,
    -- A party that may decide, 'not ' and a party that may not, 'file ' and a file of the call, or '' for its expiry.
    name TEXT NOT NULL,
    tool TEXT NOT NULL,
    asked_at BIGINT NOT NULL,
    expires_at BIGINT NOT NULL,
    PRIMARY KEY (call_id, name)
);
CREATE INDEX inbox_by_name ON inbox (name, expires_at, asked_at, call_id, tool);
CREATE INDEX calls_pending ON calls (user_id, created_at) WHERE phase = 'pending';
CREATE INDEX calls_running ON calls (joinable_until) WHERE phase = 'running';

-- 1 if it is a call that waits for an approver, and so may change long after its turn.
ALTER TABLE items ADD COLUMN is_pending BIGINT NOT NULL DEFAULT 0;
CREATE INDEX items_pending ON items (conversation) WHERE is_pending = 1;
-- JSON: a large item with only what the agent needs of it in later turns. Null for any other.
ALTER TABLE items ADD COLUMN abridged TEXT;
CREATE INDEX conversations_by_age ON conversations (updated_at);

-- News of calls that has yet to be addressed, and the messages that have yet to be delivered.
CREATE TABLE outbox (
    id TEXT PRIMARY KEY,
    -- JSON.
    content TEXT NOT NULL,
    -- When it is next tried. 0 once it is given up.
    due_at BIGINT NOT NULL,
    attempts BIGINT NOT NULL,
    -- Why the latest attempt failed, or empty.
    error TEXT NOT NULL,
    created_at BIGINT NOT NULL
);
CREATE INDEX outbox_by_due ON outbox (due_at);
CREATE INDEX outbox_failing ON outbox (created_at) WHERE error <> '';

-- The wrapped tools that a user has allowed for good.
CREATE TABLE waivers (
    user_id TEXT NOT NULL,
    tool TEXT NOT NULL,
    destination TEXT NOT NULL,
    -- A hash of the tool as it was then.
    version TEXT NOT NULL,
    PRIMARY KEY (user_id, tool, destination)
);

-- The journal is the audit trail too. It gains the events 'requested', 'approved', 'rejected', 'waived' and 'waiver_ended'.
-- The approver, or empty.
ALTER TABLE journal ADD COLUMN actor TEXT NOT NULL DEFAULT '';
-- JSON: the names, values and comment. Empty for an entry that is not, or no longer, in the audit trail.
ALTER TABLE journal ADD COLUMN audit TEXT NOT NULL DEFAULT '';
CREATE INDEX audit_by_age ON journal (at, call_id) WHERE audit <> '';
CREATE INDEX audit_by_user ON journal (user_id, at, call_id) WHERE audit <> '';
CREATE INDEX audit_by_actor ON journal (actor, at, call_id) WHERE actor <> '';
CREATE INDEX audit_by_tool ON journal (tool, at, call_id) WHERE audit <> '';
CREATE INDEX audit_by_event ON journal (event, at, call_id) WHERE audit <> '';
ALTER TABLE installation ADD COLUMN keep_audit_days BIGINT NOT NULL DEFAULT 365;
