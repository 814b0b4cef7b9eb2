BEGIN TRANSACTION;
CREATE TABLE askback_format (version BIGINT PRIMARY KEY);
INSERT INTO "askback_format" VALUES(1);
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
INSERT INTO "calls" VALUES('qdf65trbcqf2646m','owner','default',2,'ended','{"ended":{"status":"done","message":"Send report: done.\n- id: 1","tool":"send_report","done":{"arguments":{},"result":{"id":1},"provenance":{},"answered_form":true}}}','J3JhYerVo8PamoKsD8qbSWEpB7Y7ajtvX9gZByKHlRA','J3JhYerVo8PamoKsD8qbSWEpB7Y7ajtvX9gZByKHlRA',1798871825731039,1798872425730662,6835554211382407167,NULL,1798871825671008,35979236514614720);
INSERT INTO "calls" VALUES('bwh5k6zwc7xz9zjc','owner','ended',2,'ended','{"ended":{"status":"done","message":"Add vendor: done.\n- id: 264rg2k6cf35xhpc","tool":"add_vendor","done":{"arguments":{"vendor_name":"Harbour Paints"},"result":{"id":"264rg2k6cf35xhpc"},"provenance":{"vendor_name":{"source":"follow_up","confidence":0.999}},"answered_form":false}}}','NSfxohnC9DIZH4cQULBRNTD92qENW-FVADPNGUCXsqE','6jB5LEPUaNt5_xmrwzWgvgZeHslcg7JQOkWvctOlXhw',0,0,-3210404923817905208,NULL,1798871825840961,35979236517280560);
INSERT INTO "calls" VALUES('x72jh89fvwqrs6rx','owner','open',1,'open','{"open":{"call":{"id":"x72jh89fvwqrs6rx","tool":"add_vendor","fingerprint":"30274eef6500c698","round":1,"values":{"email":{"value":"sales@glass.example","source":"message","confidence":0.990986701347152}},"confidence":0.9525741268224334,"open":{"channel":"words","topic":{"about":"field","field":"vendor_name"},"expires_at":"3027-01-02T07:37:05.883312217Z"},"approach":"llm_followup"},"client":{"forms":false,"own_form":false,"links":false,"relayed":false,"on_page":false,"prefers_words":false},"conversation":"open","trail":{"day":20820,"approach":"llm_followup","questions":1,"waiting":["vendor_name"]},"stored":true,"origin":"HegowVgw1NJ4BH6DE0ai7joE_YYWYp7ZhoQL0amFc38"}}','HegowVgw1NJ4BH6DE0ai7joE_YYWYp7ZhoQL0amFc38','HegowVgw1NJ4BH6DE0ai7joE_YYWYp7ZhoQL0amFc38',0,0,6415465970220658883,NULL,1798871825885338,35979236517698760);
INSERT INTO "calls" VALUES('44rt6t7vc52rq65j','owner','h32q8wbh5nht7n4k',1,'open','{"open":{"call":{"id":"44rt6t7vc52rq65j","tool":"add_vendor","fingerprint":"30274eef6500c698","round":1,"values":{"email":{"value":"sales@timber.example","source":"message","confidence":0.990986701347152}},"confidence":0.9525741268224334,"open":{"channel":"form","topic":{"about":"field","field":"vendor_name"},"expires_at":"3027-01-02T07:37:05.905085832Z"},"approach":"mcp_elicitation"},"client":{"forms":true,"own_form":true,"links":false,"relayed":false,"on_page":false,"prefers_words":false},"conversation":"h32q8wbh5nht7n4k","trail":{"day":20820,"approach":"mcp_elicitation","questions":1,"waiting":["vendor_name"]},"stored":true}}','','V2JEp5DNx_5SM1hkZrXfoLVl7VpG7EM6aY8aoRnDzpA',0,0,-3737138894770114339,NULL,1798871825906044,35979236518113800);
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
INSERT INTO "conversations" VALUES('h32q8wbh5nht7n4k','owner','Add a vendor with email sales@timber.example',2,1,1,'',0,1798871825908169);
CREATE TABLE idempotency_keys (
    user_id TEXT NOT NULL,
    name TEXT NOT NULL,
    request_digest TEXT NOT NULL,
    -- JSON, or null while the first request is at work.
    reply TEXT,
    keep_until BIGINT NOT NULL,
    PRIMARY KEY (user_id, name)
);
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
INSERT INTO "insight_counts" VALUES(20820,'add_vendor','started','llm_followup',0,2);
INSERT INTO "insight_counts" VALUES(20820,'add_vendor','started','mcp_elicitation',0,1);
INSERT INTO "insight_counts" VALUES(20820,'add_vendor','completed','llm_followup',0,1);
INSERT INTO "insight_counts" VALUES(20820,'add_vendor','abandoned','llm_followup',35977508520,1);
INSERT INTO "insight_counts" VALUES(20820,'add_vendor','abandoned','mcp_elicitation',35977508520,1);
INSERT INTO "insight_counts" VALUES(20820,'add_vendor','questions_of_completed','llm_followup',0,1);
INSERT INTO "insight_counts" VALUES(20820,'add_vendor','asked','form',0,1);
INSERT INTO "insight_counts" VALUES(20820,'add_vendor','asked','words',0,2);
INSERT INTO "insight_counts" VALUES(20820,'add_vendor','answered','words',0,1);
INSERT INTO "insight_counts" VALUES(20820,'add_vendor','left','form',35977508520,1);
INSERT INTO "insight_counts" VALUES(20820,'add_vendor','left','words',35977508520,1);
INSERT INTO "insight_counts" VALUES(20820,'add_vendor','answer_milliseconds','words',0,15);
INSERT INTO "insight_counts" VALUES(20820,'add_vendor','answer_time','0',0,1);
INSERT INTO "insight_counts" VALUES(20820,'add_vendor','field_missing','vendor_name',0,3);
INSERT INTO "insight_counts" VALUES(20820,'add_vendor','field_abandoned','vendor_name',35977508520,2);
INSERT INTO "insight_counts" VALUES(20820,'add_vendor','unchecked','99',0,1);
CREATE TABLE insight_steps (
    at BIGINT NOT NULL,
    lines TEXT NOT NULL
);
INSERT INTO "insight_steps" VALUES(1798871825925522,'{"call":"bwh5k6zwc7xz9zjc","tool":"add_vendor","approach":"llm_followup","asked":{"channel":"words","fields":["vendor_name"]}}
{"call":"bwh5k6zwc7xz9zjc","tool":"add_vendor","approach":"llm_followup","last":{"reaction":"answered","milliseconds":15},"ended":{"status":"done","questions":1,"unchecked":[99]}}
{"call":"x72jh89fvwqrs6rx","tool":"add_vendor","approach":"llm_followup","asked":{"channel":"words","fields":["vendor_name"]}}
{"call":"44rt6t7vc52rq65j","tool":"add_vendor","approach":"mcp_elicitation","asked":{"channel":"form","fields":["vendor_name"]}}
');
CREATE TABLE installation (
    -- When the database was last restored from a backup, or 0.
    restored_at BIGINT NOT NULL,
    -- Sealed by the replica that started last. The next must be able to open it.
    key_check TEXT NOT NULL
);
INSERT INTO "installation" VALUES(0,'');
CREATE TABLE items (
    conversation TEXT NOT NULL REFERENCES conversations (id) ON DELETE CASCADE,
    position BIGINT NOT NULL,
    revision BIGINT NOT NULL,
    -- JSON.
    content TEXT NOT NULL,
    PRIMARY KEY (conversation, position)
);
INSERT INTO "items" VALUES('h32q8wbh5nht7n4k',1,1,'{"at":"2027-01-02T06:37:05.894646011Z","content":{"kind":"user","text":"Add a vendor with email sales@timber.example"},"origin":{"request":{"call":"44rt6t7vc52rq65j","setting":{"client":{"forms":true,"own_form":true,"links":false,"relayed":false,"on_page":false,"prefers_words":false},"zone":null}}}}');
INSERT INTO "items" VALUES('h32q8wbh5nht7n4k',2,2,'{"at":"2027-01-02T06:37:05.907255398Z","content":{"kind":"call","id":"44rt6t7vc52rq65j","tool":"add_vendor","title":"Add vendor","arguments":{},"question":{"id":"44rt6t7vc52rq65j-1","tool":"add_vendor","title":"Add vendor","channel":"form","topic":{"about":"field","field":"vendor_name"},"note":null,"message":"Please provide vendor information","scripted":false,"unsure":false,"approval":false,"host":null,"fields":[{"name":"vendor_name","title":"Vendor name","description":"The vendor''s name","question":null,"control":"TEXT_FIELD","kind":"text","list":false,"format":null,"options":[],"minimum":null,"maximum":null,"required":true,"own_answer":false,"fixed":false,"remembered":false,"value":null,"source":null,"state":"missing","problem":null},{"name":"email","title":"Email","description":"Contact email","question":null,"control":"TEXT_FIELD","kind":"text","list":false,"format":"email","options":[],"minimum":null,"maximum":null,"required":false,"own_answer":false,"fixed":false,"remembered":false,"value":"sales@timber.example","source":"message","state":"fine","problem":null}],"consent":"confirm","expires_at":"3027-01-02T07:37:05.905085832Z"},"selected":[],"outcome":null},"origin":"other"}');
CREATE TABLE records (
    id TEXT PRIMARY KEY,
    tool TEXT NOT NULL,
    user_id TEXT NOT NULL,
    -- JSON: the arguments.
    fields TEXT NOT NULL,
    created_at BIGINT NOT NULL
);
INSERT INTO "records" VALUES('264rg2k6cf35xhpc','add_vendor','owner','{"vendor_name":"Harbour Paints"}',1798871825863806);
CREATE TABLE secrets (
    user_id TEXT NOT NULL,
    host TEXT NOT NULL,
    name TEXT NOT NULL,
    -- Encrypted, and bound to the other three.
    sealed TEXT NOT NULL,
    PRIMARY KEY (user_id, host, name)
);
INSERT INTO "secrets" VALUES('owner','http://reports.test','api_key','ZyEqEUo_LuoMEdZbGG4nxOnOhGj4JgeBkS4HDB-MxvbY1sEzlg-HuqwgRCnorw');
CREATE TABLE sessions (
    id TEXT PRIMARY KEY,
    keep_until BIGINT NOT NULL
);
CREATE TABLE sign_in_codes (
    digest TEXT PRIMARY KEY,
    user_id TEXT NOT NULL,
    -- The hash of the service token that asked for it. Null if askback made it for its owner.
    service TEXT,
    keep_until BIGINT NOT NULL
);
INSERT INTO "sign_in_codes" VALUES('DpaHAtHX5pSOvsozO9lryVMVmQCGEck87dpgG3EpMC8','owner',NULL,1798875425532203);
INSERT INTO "sign_in_codes" VALUES('6NA0iwYzFyiiZmVmQ87U3amMK63pD8qjzTnv7jDCddY','owner',NULL,1798875425562037);
CREATE TABLE tokens (
    digest TEXT PRIMARY KEY,
    id TEXT NOT NULL,
    name TEXT NOT NULL,
    -- 1 if `name` is a service, which names its user in each request.
    service BIGINT NOT NULL,
    created_at BIGINT NOT NULL
);
INSERT INTO "tokens" VALUES('ZjQ8mBkgUWABECXABNQD7sFRp4eTSykwwYSqeTULb8o','qbs65v269j9xbwff','second',0,1798871825947068);
CREATE INDEX calls_by_action ON calls (user_id, digest, acted_at) WHERE acted_at > 0;
CREATE INDEX calls_by_origin ON calls (user_id, origin) WHERE joinable_until > 0;
CREATE INDEX calls_by_digest ON calls (user_id, digest) WHERE joinable_until > 0;
CREATE INDEX calls_by_conversation ON calls (user_id, conversation, created_at) WHERE conversation IS NOT NULL;
CREATE INDEX calls_open ON calls (user_id, keep_until) WHERE phase = 'open';
CREATE INDEX calls_by_age ON calls (keep_until);
CREATE INDEX records_by_tool ON records (tool, created_at);
CREATE INDEX records_by_user ON records (user_id, tool, created_at);
CREATE INDEX idempotency_keys_by_age ON idempotency_keys (keep_until);
CREATE INDEX conversations_by_user ON conversations (user_id, updated_at);
CREATE INDEX conversations_unused ON conversations (updated_at) WHERE revision = 0;
CREATE INDEX items_by_revision ON items (conversation, revision);
CREATE INDEX sign_in_codes_by_age ON sign_in_codes (keep_until);
CREATE INDEX sessions_by_age ON sessions (keep_until);
CREATE INDEX insight_steps_by_age ON insight_steps (at);
COMMIT;
