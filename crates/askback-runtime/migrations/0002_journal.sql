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

DROP INDEX calls_by_action;
DROP INDEX calls_by_origin;
DROP INDEX calls_by_digest;
DROP INDEX calls_by_conversation;
ALTER TABLE calls DROP COLUMN acted_at;
-- What a fresh call joins this one by: how it began, if values were missing, and its final request.
ALTER TABLE calls RENAME COLUMN origin TO opening_key;
ALTER TABLE calls RENAME COLUMN digest TO request_key;
-- Orders the calls of a conversation.
ALTER TABLE calls ADD COLUMN position BIGINT NOT NULL DEFAULT 0;
-- 1 while whoever started it has not heard how it ended.
ALTER TABLE calls ADD COLUMN is_unreported BIGINT NOT NULL DEFAULT 0;
UPDATE calls SET position = created_at, opening_key = '', request_key = '',
                 is_unreported = CASE WHEN phase = 'ended' AND joinable_until > 0 THEN 1 ELSE 0 END;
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
