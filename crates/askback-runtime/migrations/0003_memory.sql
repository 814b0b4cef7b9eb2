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
