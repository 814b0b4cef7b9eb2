-- Moves this format's numeric times on by the same span, so that a test finds the data freshly written.
UPDATE calls SET created_at = created_at + {microseconds}, keep_until = keep_until + {microseconds};
UPDATE calls SET acted_at = acted_at + {microseconds} WHERE acted_at > 0;
UPDATE calls SET joinable_until = joinable_until + {microseconds} WHERE joinable_until > 0;
UPDATE conversations SET updated_at = updated_at + {microseconds};
UPDATE conversations SET lease_until = lease_until + {microseconds} WHERE lease_until > 0;
UPDATE idempotency_keys SET keep_until = keep_until + {microseconds};
UPDATE records SET created_at = created_at + {microseconds};
UPDATE sessions SET keep_until = keep_until + {microseconds};
UPDATE sign_in_codes SET keep_until = keep_until + {microseconds};
UPDATE tokens SET created_at = created_at + {microseconds};
UPDATE insight_steps SET at = at + {microseconds};
-- These columns are part of a key. Going by way of negative numbers keeps one row from landing on another.
UPDATE insight_counts SET day = -(day + {days});
UPDATE insight_counts SET day = -day;
UPDATE insight_counts SET due = -(due + {seconds}) WHERE due > 0;
UPDATE insight_counts SET due = -due WHERE due < 0;
