-- Format 2. The JSON of open calls is rewritten too, in store/format/from_1.rs.

-- What was attempted, and how calls with effects ended. Rows are only ever added, and they hold no values.
CREATE TABLE journal (
    call_id TEXT NOT NULL,
    round BIGINT NOT NULL,
    -- 'claimed', 'server_asked', 'refused', or the status that the call ended with.
    event TEXT NOT NULL,
    user_id TEXT NOT NULL,
    tool TEXT NOT NULL,
    -- A hash of the final request. Empty for a call that ended before it had one.
    request TEXT NOT NULL,
    -- Orders one user's entries for one request, whatever the clock does.
    position BIGINT NOT NULL,
    -- When the claim or the server's question runs out, or 0.
    deadline BIGINT NOT NULL,
    -- The call that the user was warned of before they approved this one.
    repeats_call TEXT,
    at BIGINT NOT NULL,
    PRIMARY KEY (call_id, round, event)
);
CREATE INDEX journal_by_request ON journal (user_id, request, position);
CREATE INDEX journal_by_age ON journal (at);

-- Format 1 knew a request by a hash of its tool and values. There, any later success ended the doubt about it.
INSERT INTO journal (call_id, round, event, user_id, tool, request, position, deadline, repeats_call, at)
SELECT id, round,
       CASE WHEN phase = 'running' THEN 'claimed'
            WHEN state LIKE '{"ended":{"status":"done"%' THEN 'done'
            WHEN state LIKE '{"ended":{"status":"declined"%' THEN 'declined'
            WHEN state LIKE '{"ended":{"status":"cancelled"%' THEN 'cancelled'
            WHEN state LIKE '{"ended":{"status":"expired"%' THEN 'expired'
            WHEN state LIKE '{"ended":{"status":"failed"%' THEN 'failed'
            ELSE 'unknown' END,
       user_id, '', digest,
       CASE WHEN acted_at > 0 THEN acted_at ELSE created_at END,
       CASE WHEN phase = 'running' THEN joinable_until ELSE 0 END,
       '',
       CASE WHEN acted_at > 0 THEN acted_at ELSE created_at END
FROM calls WHERE phase <> 'open';

-- Until then, the journal is also searched by the hashes of format 1.
ALTER TABLE installation ADD COLUMN format_1_doubts_until BIGINT NOT NULL DEFAULT 0;
UPDATE installation SET format_1_doubts_until = (
    SELECT COALESCE(MAX(keep_until), 0) FROM calls
    WHERE id IN (SELECT call_id FROM journal WHERE event IN ('claimed', 'unknown'))
);
-- 1 in a copy that `askback backup` made, until that copy is first opened.
ALTER TABLE installation ADD COLUMN is_backup BIGINT NOT NULL DEFAULT 0;

-- The table is made anew, since SQLite takes longer over each renamed column than over all of format 1.
CREATE TABLE calls_of_format_1 AS SELECT * FROM calls;
DROP TABLE calls;
CREATE TABLE calls (
    id TEXT PRIMARY KEY,
    user_id TEXT NOT NULL,
    conversation TEXT,
    -- Orders the calls of a conversation.
    position BIGINT NOT NULL,
    round BIGINT NOT NULL,
    -- 'open', 'running' or 'ended'.
    phase TEXT NOT NULL,
    -- JSON: the call while it is open, the claim while it runs, then the outcome.
    state TEXT NOT NULL,
    -- What a fresh call joins this one by: how it began, if values were missing, and its final request.
    opening_key TEXT NOT NULL,
    request_key TEXT NOT NULL,
    -- Until then, the same call made afresh joins this one.
    joinable_until BIGINT NOT NULL,
    -- 1 while whoever started it has not heard how it ended.
    is_unreported BIGINT NOT NULL,
    -- Random, from its last move. A mover that lost its connection knows by this that the move was made.
    stamp BIGINT NOT NULL,
    -- The address of its page, where a process serves one for this call alone.
    page TEXT,
    created_at BIGINT NOT NULL,
    keep_until BIGINT NOT NULL
);
INSERT INTO calls
SELECT id, user_id, conversation, created_at, round, phase, state, '', '', joinable_until,
       CASE WHEN phase = 'ended' AND joinable_until > 0 THEN 1 ELSE 0 END, stamp, page, created_at, keep_until
FROM calls_of_format_1;
DROP TABLE calls_of_format_1;
CREATE INDEX calls_open ON calls (user_id, keep_until) WHERE phase = 'open';
CREATE INDEX calls_by_age ON calls (keep_until);
CREATE INDEX calls_by_opening ON calls (user_id, opening_key) WHERE joinable_until > 0;
CREATE INDEX calls_by_request ON calls (user_id, request_key) WHERE joinable_until > 0;
CREATE INDEX calls_by_conversation ON calls (user_id, conversation, position) WHERE conversation IS NOT NULL;

DROP INDEX records_by_tool;
DROP INDEX records_by_user;
-- Orders the records of a tool.
ALTER TABLE records ADD COLUMN position BIGINT NOT NULL DEFAULT 0;
UPDATE records SET position = created_at;
CREATE INDEX records_by_tool ON records (tool, position);
CREATE INDEX records_by_user ON records (user_id, tool, position);

CREATE INDEX idempotency_keys_with_replies ON idempotency_keys (keep_until) WHERE reply IS NOT NULL;
