CREATE TABLE askback_format (
    version bigint NOT NULL
);

CREATE TABLE calls (
    id text NOT NULL,
    user_id text NOT NULL,
    conversation text,
    round bigint NOT NULL,
    phase text NOT NULL,
    state text NOT NULL,
    origin text NOT NULL,
    digest text NOT NULL,
    acted_at bigint NOT NULL,
    joinable_until bigint NOT NULL,
    stamp bigint NOT NULL,
    page text,
    created_at bigint NOT NULL,
    keep_until bigint NOT NULL
);

CREATE TABLE conversations (
    id text NOT NULL,
    user_id text NOT NULL,
    title text NOT NULL,
    revision bigint NOT NULL,
    wanted bigint NOT NULL,
    served bigint NOT NULL,
    lease text NOT NULL,
    lease_until bigint NOT NULL,
    updated_at bigint NOT NULL
);

CREATE TABLE idempotency_keys (
    user_id text NOT NULL,
    name text NOT NULL,
    request_digest text NOT NULL,
    reply text,
    keep_until bigint NOT NULL
);

CREATE TABLE insight_counts (
    day bigint NOT NULL,
    tool text NOT NULL,
    measure text NOT NULL,
    label text NOT NULL,
    due bigint NOT NULL,
    amount bigint NOT NULL
);

CREATE TABLE insight_steps (
    at bigint NOT NULL,
    lines text NOT NULL
);

CREATE TABLE installation (
    restored_at bigint NOT NULL,
    key_check text NOT NULL
);

CREATE TABLE items (
    conversation text NOT NULL,
    "position" bigint NOT NULL,
    revision bigint NOT NULL,
    content text NOT NULL
);

CREATE TABLE records (
    id text NOT NULL,
    tool text NOT NULL,
    user_id text NOT NULL,
    fields text NOT NULL,
    created_at bigint NOT NULL
);

CREATE TABLE secrets (
    user_id text NOT NULL,
    host text NOT NULL,
    name text NOT NULL,
    sealed text NOT NULL
);

CREATE TABLE sessions (
    id text NOT NULL,
    keep_until bigint NOT NULL
);

CREATE TABLE sign_in_codes (
    digest text NOT NULL,
    user_id text NOT NULL,
    service text,
    keep_until bigint NOT NULL
);

CREATE TABLE tokens (
    digest text NOT NULL,
    id text NOT NULL,
    name text NOT NULL,
    service bigint NOT NULL,
    created_at bigint NOT NULL
);

INSERT INTO askback_format VALUES (1);

INSERT INTO calls VALUES ('fsp7f7z4rhqhw3hz', 'owner', '9krx3qg4gpj63nmt', 1, 'ended', '{"ended":{"status":"done","message":"List suppliers: done.\n1.\n  - id: 7\n  - name: Acme Paints\n2.\n  - id: 9\n  - name: Acme Ropes\n3.\n  - id: 12\n  - name: Birch","tool":"list_suppliers","done":{"arguments":{},"result":[{"id":7,"name":"Acme Paints"},{"id":9,"name":"Acme Ropes"},{"id":12,"name":"Birch"}],"provenance":{},"answered_form":false}}}', '', 'swN-X0A8UOV6DiB3pyA5YkHRacWJfQA2DSHneUOQCdU', 0, 0, 5808505819554573071, NULL, 1798894802203779, 1798984802203687);
INSERT INTO calls VALUES ('znfjjqs53rgqvx68', 'owner', '9krx3qg4gpj63nmt', 1, 'open', '{"open":{"call":{"id":"znfjjqs53rgqvx68","tool":"order_chairs","fingerprint":"fb737a39b677db9c","round":1,"values":{"email":{"value":"desk@model.example","source":"caller","confidence":1.0}},"confidence":1.0,"open":{"channel":"form","topic":{"about":"field","field":"quantity"},"expires_at":"2027-01-02T14:00:02.272704491Z"},"approach":"mcp_elicitation"},"client":{"forms":true,"own_form":true,"links":false,"relayed":false,"on_page":false,"prefers_words":false},"conversation":"9krx3qg4gpj63nmt","trail":{"day":20820,"approach":"mcp_elicitation","questions":1,"waiting":["quantity"]},"stored":true}}', '', 'z4Wnq57Nqap3NvwAx4MYFlAZD3rBJJeYxchdn0sPPHU', 0, 0, 5747966671406906045, NULL, 1798894802273211, 1798984802273107);
INSERT INTO calls VALUES ('q9gxdzxpzbkv7wv9', 'owner', 'report', 2, 'ended', '{"ended":{"status":"done","message":"Send report: done.\n- id: 1","tool":"send_report","done":{"arguments":{},"result":{"id":1},"provenance":{},"answered_form":true}}}', 'J3JhYerVo8PamoKsD8qbSWEpB7Y7ajtvX9gZByKHlRA', 'J3JhYerVo8PamoKsD8qbSWEpB7Y7ajtvX9gZByKHlRA', 1798894802546295, 1798895402546187, -5802318207797439472, NULL, 1798894802498505, 1798984802546228);
INSERT INTO calls VALUES ('n27m7h5pqvrr5xnk', 'owner', 'vendor', 2, 'ended', '{"ended":{"status":"done","message":"Add vendor: done.\n- id: m2kznmj64b2vwsqf","tool":"add_vendor","done":{"arguments":{"vendor_name":"Harbour Paints","email":"sales@paints.example"},"result":{"id":"m2kznmj64b2vwsqf"},"provenance":{"vendor_name":{"source":"follow_up","confidence":0.999},"email":{"source":"message","confidence":0.991}},"answered_form":false}}}', 'vY3qO91PscmyD0nmDQfSR3Gf6rjh1LrXnOCKRE8v0JA', 'vBn2mlA98KEeA6x56I3hXQWa_ywToFQeAngncMO9gvE', 0, 0, -9008093700661992336, NULL, 1798894802579779, 1798984802593070);
INSERT INTO calls VALUES ('mtzhw5q6vnwkmg8w', 'owner', 'done', 2, 'ended', '{"ended":{"status":"done","message":"Order chairs: done.\n- id: 1","tool":"order_chairs","done":{"arguments":{"quantity":3,"delivery":"standard"},"result":{"id":1},"provenance":{"quantity":{"source":"form","confidence":1.0},"delivery":{"source":"default","confidence":1.0}},"answered_form":true}}}', 'yucFL67mVwNOyFZ04DBR6WP8FieOLfv6eBDbCO7WDUY', '6Ldq18Y1CjtPbz9mo7UB3mrNfb-aaeh9AIQsl_11gJk', 1798894802635892, 0, 8116625142893369757, NULL, 1798894802610084, 1798984802635826);
INSERT INTO calls VALUES ('w47m6m4c6nq22ckv', 'owner', 'declined', 2, 'ended', '{"ended":{"status":"declined","message":"The request was declined. Nothing was done.","tool":"order_chairs","done":null}}', 'yucFL67mVwNOyFZ04DBR6WP8FieOLfv6eBDbCO7WDUY', 'yucFL67mVwNOyFZ04DBR6WP8FieOLfv6eBDbCO7WDUY', 0, 0, 5350299524035292766, NULL, 1798894802622741, 1798984802645570);
INSERT INTO calls VALUES ('pvg466n49b36h9s6', 'owner', 'keyed', 1, 'ended', '{"ended":{"status":"done","message":"Pay invoice: done.\n- id: 1","tool":"pay_invoice","done":{"arguments":{"invoice":40,"currency":"USD"},"result":{"id":1},"provenance":{"invoice":{"source":"message","confidence":0.964},"currency":{"source":"default","confidence":1.0}},"answered_form":false}}}', 'Bk1YMBPjRLe_PmPEDGEiTmGIeof5M0Dsh9ooQdJ-e2c', 'Bk1YMBPjRLe_PmPEDGEiTmGIeof5M0Dsh9ooQdJ-e2c', 1798894802663266, 0, 8729332783997053596, NULL, 1798894802657214, 1798984802663189);
INSERT INTO calls VALUES ('z9t2db42sbq7d3f2', 'owner', 'unknown', 1, 'ended', '{"ended":{"status":"unknown","message":"The backend had an error (HTTP 500). It is unknown whether the action ran, so check before trying again.","tool":"pay_invoice","done":null}}', 'fn1D3ZktiS2DFxfBR_HnKRXkTBeJH8SXzqFv36o6IYo', 'fn1D3ZktiS2DFxfBR_HnKRXkTBeJH8SXzqFv36o6IYo', 1798894802685148, 0, -1415202705407278675, NULL, 1798894802680540, 1798984802685103);
INSERT INTO calls VALUES ('nrgcjgm3pn5csdvt', 'owner', 'missing', 1, 'open', '{"open":{"call":{"id":"nrgcjgm3pn5csdvt","tool":"order_chairs","fingerprint":"fb737a39b677db9c","round":1,"values":{"email":{"value":"desk@words.example","source":"message","confidence":0.990986701347152}},"confidence":0.9432673997868743,"open":{"channel":"words","topic":{"about":"field","field":"quantity"},"expires_at":"2027-01-02T14:00:02.719618999Z"},"approach":"llm_followup"},"client":{"forms":false,"own_form":false,"links":false,"relayed":false,"on_page":false,"prefers_words":false},"conversation":"missing","trail":{"day":20820,"approach":"llm_followup","questions":1,"waiting":["quantity"]},"stored":true,"origin":"sPVEPHoQ1fwvHmwi2iD8GSccNROdCnavO_e13lJCru4"}}', 'sPVEPHoQ1fwvHmwi2iD8GSccNROdCnavO_e13lJCru4', 'sPVEPHoQ1fwvHmwi2iD8GSccNROdCnavO_e13lJCru4', 0, 0, 5293249999874929160, NULL, 1798894802721010, 1798984802720885);
INSERT INTO calls VALUES ('ng2gd6v49xfs6stv', 'owner', 'rejected', 2, 'open', '{"open":{"call":{"id":"ng2gd6v49xfs6stv","tool":"order_chairs","fingerprint":"fb737a39b677db9c","round":2,"values":{"email":{"value":"desk@form.example","source":"form","confidence":1.0},"delivery":{"value":"express","source":"form","confidence":1.0}},"confidence":1.0,"open":{"channel":"form","topic":{"about":"field","field":"quantity"},"expires_at":"2027-01-02T14:00:02.732868471Z"},"approach":"mcp_elicitation","answered_form":true,"reopened":{"quantity":"It must be at most 100."},"settled":["delivery","email","quantity"],"stalls":1},"client":{"forms":true,"own_form":false,"links":false,"relayed":false,"on_page":false,"prefers_words":false},"conversation":"rejected","trail":{"day":20820,"approach":"mcp_elicitation","questions":2,"waiting":["quantity"]},"stored":true,"origin":"yucFL67mVwNOyFZ04DBR6WP8FieOLfv6eBDbCO7WDUY"}}', 'yucFL67mVwNOyFZ04DBR6WP8FieOLfv6eBDbCO7WDUY', 'swA6wW_pD4ZD76hCK1MXAFIb6phy86KHo2w4CDjqWos', 0, 0, -4740084253198392013, NULL, 1798894802699599, 1798984802733788);
INSERT INTO calls VALUES ('vvdb7hh77ctwskbq', 'owner', 'review', 1, 'open', '{"open":{"call":{"id":"vvdb7hh77ctwskbq","tool":"name_boat","fingerprint":"b64a2610295c6822","round":1,"values":{"name":{"value":"Puffin","source":"message","confidence":0.29822008947545886}},"confidence":0.4309441042167387,"open":{"channel":"words","topic":{"about":"review"},"expires_at":"2027-01-02T14:00:02.748697404Z"},"approach":"llm_followup"},"client":{"forms":false,"own_form":false,"links":false,"relayed":false,"on_page":false,"prefers_words":false},"conversation":"review","trail":{"day":20820,"approach":"llm_followup","questions":1,"waiting":["name"]},"stored":true,"origin":"7JSMs5pm47lbLqxDqF8Ga-tE_11r-8kEtmD7a9oL-bg"}}', '7JSMs5pm47lbLqxDqF8Ga-tE_11r-8kEtmD7a9oL-bg', '7JSMs5pm47lbLqxDqF8Ga-tE_11r-8kEtmD7a9oL-bg', 0, 0, -4670594070419717615, NULL, 1798894802750359, 1798984802750226);
INSERT INTO calls VALUES ('zt8z69z7dzjnkv53', 'owner', NULL, 1, 'open', '{"open":{"call":{"id":"zt8z69z7dzjnkv53","tool":"order_chairs","fingerprint":"fb737a39b677db9c","round":1,"values":{"email":{"value":"desk@mcp.example","source":"caller","confidence":1.0}},"confidence":1.0,"open":{"channel":"words","topic":{"about":"field","field":"quantity"},"expires_at":"2027-01-02T14:00:02.88362839Z"},"approach":"llm_followup"},"client":{"forms":false,"own_form":false,"links":false,"relayed":true,"on_page":false,"prefers_words":false},"caller":"test-client","trail":{"day":20820,"approach":"llm_followup","questions":1,"waiting":["quantity"]},"stored":true,"origin":"rf5TaxFQhyPjFL3aoVpB-Yb8i9eRBw-LwiUohE4N4Pk"}}', 'rf5TaxFQhyPjFL3aoVpB-Yb8i9eRBw-LwiUohE4N4Pk', 'rf5TaxFQhyPjFL3aoVpB-Yb8i9eRBw-LwiUohE4N4Pk', 0, 0, -6636524950258635021, NULL, 1798894802884802, 1798984802884683);
INSERT INTO calls VALUES ('nvsx2c6g74bz36tw', 'owner', 'record_approval', 1, 'open', '{"open":{"call":{"id":"nvsx2c6g74bz36tw","tool":"write_off_debt","fingerprint":"a535d8a508bd3b27","round":1,"values":{"amount":{"value":250,"source":"message","confidence":0.9525741268224334}},"confidence":0.9525741268224334,"open":{"channel":"words","topic":{"about":"approval"},"approval":true,"expires_at":"2027-01-02T14:00:02.766237973Z"},"approach":"llm_followup"},"client":{"forms":false,"own_form":false,"links":false,"relayed":false,"on_page":false,"prefers_words":false},"conversation":"record_approval","trail":{"day":20820,"approach":"llm_followup","questions":1,"waiting":[]},"stored":true,"origin":"5YxfUAQj06lyD5vpuR6L8ONrYes4JL1reSxDiCecg4c"}}', '5YxfUAQj06lyD5vpuR6L8ONrYes4JL1reSxDiCecg4c', '5YxfUAQj06lyD5vpuR6L8ONrYes4JL1reSxDiCecg4c', 0, 0, -874694399846113048, NULL, 1798894802767982, 1798984802767848);
INSERT INTO calls VALUES ('jwww69zc26dp8z66', 'owner', 'http_approval', 1, 'open', '{"open":{"call":{"id":"jwww69zc26dp8z66","tool":"refund_order","fingerprint":"e35e1b1d92a38adc","round":1,"values":{"order":{"value":17,"source":"message","confidence":0.9644288107273639}},"confidence":0.9525741268224334,"open":{"channel":"words","topic":{"about":"approval"},"approval":true,"expires_at":"2027-01-02T14:00:02.77506394Z"},"approach":"llm_followup"},"client":{"forms":false,"own_form":false,"links":false,"relayed":false,"on_page":false,"prefers_words":false},"conversation":"http_approval","trail":{"day":20820,"approach":"llm_followup","questions":1,"waiting":[]},"stored":true,"origin":"6pF7i66ZzFlcISPc-FBp_QR5_84yNLbGj8usHs5oLUw"}}', '6pF7i66ZzFlcISPc-FBp_QR5_84yNLbGj8usHs5oLUw', '6pF7i66ZzFlcISPc-FBp_QR5_84yNLbGj8usHs5oLUw', 0, 0, -90683834576061214, NULL, 1798894802778284, 1798984802778152);
INSERT INTO calls VALUES ('8hs3mqrv46hb4t3d', 'owner', 'secret_page', 1, 'open', '{"open":{"call":{"id":"8hs3mqrv46hb4t3d","tool":"close_account","fingerprint":"f09c6f9f5c2a9559","round":1,"values":{"account":{"value":88,"source":"message","confidence":0.9644288107273639}},"confidence":0.9474495500933149,"open":{"channel":"page","topic":{"about":"secret"},"expires_at":"2027-01-02T14:00:02.791770133Z"},"approach":"mcp_elicitation"},"client":{"forms":false,"own_form":false,"links":false,"relayed":false,"on_page":false,"prefers_words":false},"conversation":"secret_page","trail":{"day":20820,"approach":"mcp_elicitation","questions":1,"waiting":["password"]},"stored":true,"origin":"mZ00a4AN12OmgXFfyXGLyRA1M67NNZyx43yPZ_GwEWI"}}', 'mZ00a4AN12OmgXFfyXGLyRA1M67NNZyx43yPZ_GwEWI', 'mZ00a4AN12OmgXFfyXGLyRA1M67NNZyx43yPZ_GwEWI', 0, 1798898402791770, 5102743225367690861, NULL, 1798894802793622, 1798984802793487);
INSERT INTO calls VALUES ('h5b9vwj35qjdksxd', 'owner', 'which_tool', 1, 'open', '{"open":{"call":{"id":"h5b9vwj35qjdksxd","tool":"reserve_room","fingerprint":"e43bc6fc52bf742a","round":1,"values":{},"confidence":1.0,"open":{"channel":"words","topic":{"about":"tool"},"expires_at":"2027-01-02T14:00:02.814259871Z"},"approach":"llm_followup","undecided":{"request":"Reserve for 6 people","tools":[{"value":"reserve_room","label":"Reserve room"},{"value":"reserve_table","label":"Reserve table"}]}},"client":{"forms":false,"own_form":false,"links":false,"relayed":false,"on_page":false,"prefers_words":false},"conversation":"which_tool","trail":{"day":20820,"approach":"llm_followup","questions":1,"waiting":["tool"]},"stored":true,"origin":"dXWQ3PcfhBHx2GcUmXGzjLmkrx5jOUBzY_zZfJqBbys"}}', 'dXWQ3PcfhBHx2GcUmXGzjLmkrx5jOUBzY_zZfJqBbys', 'dXWQ3PcfhBHx2GcUmXGzjLmkrx5jOUBzY_zZfJqBbys', 0, 0, 8646686074691904522, NULL, 1798894802815367, 1798984802815217);
INSERT INTO calls VALUES ('sh6r4vxvxkg47hdw', 'owner', 'which_row', 1, 'open', '{"open":{"call":{"id":"sh6r4vxvxkg47hdw","tool":"create_contract","fingerprint":"a38f240b5a2cadd9","round":1,"values":{"supplier_id":{"value":"Acme","source":"message","confidence":0.8755556795618737},"email":{"value":"desk@rows.example","source":"message","confidence":0.9937499765514585}},"confidence":0.8755556795618737,"open":{"channel":"words","topic":{"about":"field","field":"supplier_id"},"expires_at":"2027-01-02T14:00:02.852000509Z"},"approach":"llm_followup","sought":{"supplier_id":{"given":[],"findings":{"Acme":{"open":{"offers":[{"value":9,"label":"Acme Ropes"},{"value":7,"label":"Acme Paints"}],"problem":"I found no exact match for “Acme”."}}},"passed":null}}},"client":{"forms":false,"own_form":false,"links":false,"relayed":false,"on_page":false,"prefers_words":false},"conversation":"which_row","trail":{"day":20820,"approach":"llm_followup","questions":1,"waiting":["supplier_id"]},"stored":true,"origin":"gG2e6jouuJ9U9njGOn-PDIJUlmJNl2R0kdwb9FEK0vg"}}', 'gG2e6jouuJ9U9njGOn-PDIJUlmJNl2R0kdwb9FEK0vg', 'gG2e6jouuJ9U9njGOn-PDIJUlmJNl2R0kdwb9FEK0vg', 0, 0, -7151918802130079377, NULL, 1798894802854560, 1798984802854388);
INSERT INTO calls VALUES ('pc8tcp4789mr3nvs', 'owner', 'hgrhbvvg69sdfpcq', 1, 'open', '{"open":{"call":{"id":"pc8tcp4789mr3nvs","tool":"order_chairs","fingerprint":"fb737a39b677db9c","round":1,"values":{"email":{"value":"desk@web.example","source":"message","confidence":0.990986701347152}},"confidence":0.9432673997868743,"open":{"channel":"form","topic":{"about":"field","field":"quantity"},"expires_at":"2027-01-02T14:00:03.093119908Z"},"approach":"mcp_elicitation"},"client":{"forms":true,"own_form":true,"links":false,"relayed":false,"on_page":false,"prefers_words":false},"conversation":"hgrhbvvg69sdfpcq","trail":{"day":20820,"approach":"mcp_elicitation","questions":1,"waiting":["quantity"]},"stored":true}}', '', 'BS4wSVnsY6Vg53l40q2VhCp0rkVPadnRw4iB72wxHMA', 0, 0, 2606609272773823289, NULL, 1798894803093635, 1798984803093511);
INSERT INTO calls VALUES ('z9v5tq39rmzg96z5', 'owner', NULL, 2, 'open', '{"open":{"call":{"id":"z9v5tq39rmzg96z5","tool":"ask_user_questions","fingerprint":"62d38f5945647c82","round":2,"values":{"questions":{"value":[{"question":"How should the crate travel?","options":["By rail","By sea"]},{"question":"To?"}],"source":"caller","confidence":1.0},"user_choice_1":{"value":"By sea","source":"follow_up","confidence":1.0}},"confidence":1.0,"open":{"channel":"words","topic":{"about":"field","field":"user_answer_2"},"expires_at":"2027-01-02T14:00:02.87174638Z"},"approach":"llm_followup","settled":["user_answer_1","user_choice_1"]},"client":{"forms":false,"own_form":false,"links":false,"relayed":true,"on_page":false,"prefers_words":false},"caller":"test-client","trail":{"day":20820,"approach":"llm_followup","questions":2,"waiting":["user_answer_2"]},"stored":true,"origin":"Rd0lgCXGJ0kHiH2740hwv5rke2dnuVpI_3UN6rlRm90"}}', 'Rd0lgCXGJ0kHiH2740hwv5rke2dnuVpI_3UN6rlRm90', '1CeyV_o0Wc9Z7c7cZDbM5N8LWW8Wu-LZTYgxmSjmZy4', 0, 0, 5850866823141696991, NULL, 1798894802706257, 1798984802872946);
INSERT INTO calls VALUES ('8qs787b379z6bddp', 'owner', 'rtjwwj2w5wnr4ksq', 2, 'ended', '{"ended":{"status":"done","message":"Add vendor: done.\n- id: gkj2f64dkzpmqh3r","tool":"add_vendor","done":{"arguments":{"vendor_name":"Leith Glass"},"result":{"id":"gkj2f64dkzpmqh3r"},"provenance":{"vendor_name":{"source":"follow_up","confidence":0.999}},"answered_form":false}}}', '', '2K5N96M5pHEafOkpIJH8ZU_uIVKjshAhDbLZ_onOPq0', 0, 0, 4226127770421517238, NULL, 1798894802923540, 1798984802994750);
INSERT INTO calls VALUES ('dpm5cqktczvcdqj4', 'owner', 'c8tq623f9tkwbbbp', 1, 'open', '{"open":{"call":{"id":"dpm5cqktczvcdqj4","tool":"add_vendor","fingerprint":"30274eef6500c698","round":1,"values":{"email":{"value":"sales@ropes.example","source":"message","confidence":0.990986701347152}},"confidence":0.9473499093916468,"open":{"channel":"words","topic":{"about":"field","field":"vendor_name"},"expires_at":"2027-01-02T14:00:03.180181474Z"},"approach":"llm_followup"},"client":{"forms":true,"own_form":true,"links":false,"relayed":false,"on_page":false,"prefers_words":true},"conversation":"c8tq623f9tkwbbbp","trail":{"day":20820,"approach":"llm_followup","questions":1,"waiting":["vendor_name"]},"stored":true}}', '', 'W9e2C9VEmTMXFINFmUYKdkJiQfVqR_soAIGkQULmLe0', 0, 0, -6240750338199444236, NULL, 1798894803180695, 1798984803180551);
INSERT INTO calls VALUES ('8x76pmc92dqkdqhx', 'owner', 'killed', 2, 'running', '{"running":{"tool":"pay_invoice","deadline":"2027-01-02T13:00:38.248631452Z"}}', '-VGateqeZvl7YPv_7jeCNdBmOWWYTM80e_842Xb_W0Q', 'PCS2S63dulrf11qM31CjKQGYH35H-SKsnUJ3XtFG3ro', 1798894803248707, 1798894838248631, -349504308852095323, NULL, 1798894803238264, 1798984803248654);

INSERT INTO conversations VALUES ('9krx3qg4gpj63nmt', 'owner', 'Who supplies us?', 9, 2, 2, '', 0, 1798894802282564);
INSERT INTO conversations VALUES ('rtjwwj2w5wnr4ksq', 'owner', 'Add a vendor', 5, 3, 3, '', 0, 1798894803011177);
INSERT INTO conversations VALUES ('hgrhbvvg69sdfpcq', 'owner', 'Order chairs with email desk@web.example', 2, 1, 1, '', 0, 1798894803098574);
INSERT INTO conversations VALUES ('c8tq623f9tkwbbbp', 'owner', 'Add a vendor with email sales@ropes.example', 3, 1, 1, '', 0, 1798894803194617);

INSERT INTO idempotency_keys VALUES ('owner', 'payment-40', 'qVD-ADdTlc4Vzw8MLtHXs6uf_Wrsn3k8TBRzJhmeWNs', '{"conversation_id":"keyed","status":"done","message":"Pay invoice: done.\n- id: 1","success":true,"tool":"pay_invoice","arguments":{"invoice":40,"currency":"USD"},"result":{"id":1},"provenance":{"invoice":{"source":"message","confidence":0.964},"currency":{"source":"default","confidence":1.0}},"data_sources":["llm_extraction"],"extraction_method":"llm_only"}', 1798981202647851);

INSERT INTO insight_counts VALUES (20820, 'list_suppliers', 'started', 'llm_only', 0, 1);
INSERT INTO insight_counts VALUES (20820, 'list_suppliers', 'completed', 'llm_only', 0, 1);
INSERT INTO insight_counts VALUES (20820, 'add_vendor', 'completed', 'llm_followup', 0, 1);
INSERT INTO insight_counts VALUES (20820, 'add_vendor', 'questions_of_completed', 'llm_followup', 0, 1);
INSERT INTO insight_counts VALUES (20820, 'add_vendor', 'answered', 'words', 0, 1);
INSERT INTO insight_counts VALUES (20820, 'add_vendor', 'answer_milliseconds', 'words', 0, 23);
INSERT INTO insight_counts VALUES (20820, 'add_vendor', 'answer_time', '0', 0, 2);
INSERT INTO insight_counts VALUES (20820, 'add_vendor', 'unchecked', '99', 0, 3);
INSERT INTO insight_counts VALUES (20820, 'order_chairs', 'started', 'mcp_elicitation', 0, 5);
INSERT INTO insight_counts VALUES (20820, 'order_chairs', 'asked', 'form', 0, 6);
INSERT INTO insight_counts VALUES (20820, 'order_chairs', 'field_missing', 'quantity', 0, 7);
INSERT INTO insight_counts VALUES (20820, 'send_report', 'started', 'mcp_elicitation', 0, 1);
INSERT INTO insight_counts VALUES (20820, 'send_report', 'completed', 'mcp_elicitation', 0, 1);
INSERT INTO insight_counts VALUES (20820, 'send_report', 'questions_of_completed', 'mcp_elicitation', 0, 1);
INSERT INTO insight_counts VALUES (20820, 'send_report', 'asked', 'page', 0, 1);
INSERT INTO insight_counts VALUES (20820, 'send_report', 'answered', 'page', 0, 1);
INSERT INTO insight_counts VALUES (20820, 'send_report', 'answer_milliseconds', 'page', 0, 14);
INSERT INTO insight_counts VALUES (20820, 'send_report', 'answer_time', '0', 0, 1);
INSERT INTO insight_counts VALUES (20820, 'send_report', 'field_missing', 'api_key', 0, 1);
INSERT INTO insight_counts VALUES (20820, 'ask_user_questions', 'started', 'llm_followup', 0, 1);
INSERT INTO insight_counts VALUES (20820, 'ask_user_questions', 'abandoned', 'llm_followup', 1798898403, 1);
INSERT INTO insight_counts VALUES (20820, 'ask_user_questions', 'asked', 'words', 0, 2);
INSERT INTO insight_counts VALUES (20820, 'ask_user_questions', 'answered', 'words', 0, 1);
INSERT INTO insight_counts VALUES (20820, 'ask_user_questions', 'left', 'words', 1798898403, 1);
INSERT INTO insight_counts VALUES (20820, 'ask_user_questions', 'answer_milliseconds', 'words', 0, 167);
INSERT INTO insight_counts VALUES (20820, 'ask_user_questions', 'answer_time', '0', 0, 1);
INSERT INTO insight_counts VALUES (20820, 'ask_user_questions', 'field_missing', 'user_answer_1', 0, 1);
INSERT INTO insight_counts VALUES (20820, 'ask_user_questions', 'field_missing', 'user_answer_2', 0, 1);
INSERT INTO insight_counts VALUES (20820, 'ask_user_questions', 'field_missing', 'user_choice_1', 0, 1);
INSERT INTO insight_counts VALUES (20820, 'ask_user_questions', 'field_abandoned', 'user_answer_2', 1798898403, 1);
INSERT INTO insight_counts VALUES (20820, 'close_account', 'started', 'mcp_elicitation', 0, 1);
INSERT INTO insight_counts VALUES (20820, 'close_account', 'abandoned', 'mcp_elicitation', 1798898403, 1);
INSERT INTO insight_counts VALUES (20820, 'close_account', 'asked', 'page', 0, 1);
INSERT INTO insight_counts VALUES (20820, 'close_account', 'left', 'page', 1798898403, 1);
INSERT INTO insight_counts VALUES (20820, 'close_account', 'field_missing', 'password', 0, 1);
INSERT INTO insight_counts VALUES (20820, 'close_account', 'field_abandoned', 'password', 1798898403, 1);
INSERT INTO insight_counts VALUES (20820, 'create_contract', 'started', 'llm_followup', 0, 1);
INSERT INTO insight_counts VALUES (20820, 'create_contract', 'abandoned', 'llm_followup', 1798898403, 1);
INSERT INTO insight_counts VALUES (20820, 'create_contract', 'asked', 'words', 0, 1);
INSERT INTO insight_counts VALUES (20820, 'create_contract', 'left', 'words', 1798898403, 1);
INSERT INTO insight_counts VALUES (20820, 'create_contract', 'field_missing', 'supplier_id', 0, 1);
INSERT INTO insight_counts VALUES (20820, 'create_contract', 'field_abandoned', 'supplier_id', 1798898403, 1);
INSERT INTO insight_counts VALUES (20820, 'name_boat', 'started', 'llm_followup', 0, 1);
INSERT INTO insight_counts VALUES (20820, 'name_boat', 'abandoned', 'llm_followup', 1798898403, 1);
INSERT INTO insight_counts VALUES (20820, 'name_boat', 'asked', 'words', 0, 1);
INSERT INTO insight_counts VALUES (20820, 'name_boat', 'left', 'words', 1798898403, 1);
INSERT INTO insight_counts VALUES (20820, 'name_boat', 'field_missing', 'name', 0, 1);
INSERT INTO insight_counts VALUES (20820, 'name_boat', 'field_abandoned', 'name', 1798898403, 1);
INSERT INTO insight_counts VALUES (20820, 'order_chairs', 'started', 'llm_followup', 0, 2);
INSERT INTO insight_counts VALUES (20820, 'add_vendor', 'started', 'llm_followup', 0, 2);
INSERT INTO insight_counts VALUES (20820, 'order_chairs', 'completed', 'mcp_elicitation', 0, 1);
INSERT INTO insight_counts VALUES (20820, 'order_chairs', 'declined', 'mcp_elicitation', 0, 1);
INSERT INTO insight_counts VALUES (20820, 'order_chairs', 'abandoned', 'llm_followup', 1798898403, 2);
INSERT INTO insight_counts VALUES (20820, 'order_chairs', 'abandoned', 'mcp_elicitation', 1798898403, 2);
INSERT INTO insight_counts VALUES (20820, 'order_chairs', 'questions_of_completed', 'mcp_elicitation', 0, 1);
INSERT INTO insight_counts VALUES (20820, 'add_vendor', 'asked', 'words', 0, 2);
INSERT INTO insight_counts VALUES (20820, 'order_chairs', 'asked', 'words', 0, 2);
INSERT INTO insight_counts VALUES (20820, 'order_chairs', 'answered', 'form', 0, 2);
INSERT INTO insight_counts VALUES (20820, 'order_chairs', 'refused', 'form', 0, 1);
INSERT INTO insight_counts VALUES (20820, 'order_chairs', 'left', 'form', 1798898403, 2);
INSERT INTO insight_counts VALUES (20820, 'order_chairs', 'left', 'words', 1798898403, 2);
INSERT INTO insight_counts VALUES (20820, 'order_chairs', 'answer_milliseconds', 'form', 0, 59);
INSERT INTO insight_counts VALUES (20820, 'order_chairs', 'answer_time', '0', 0, 2);
INSERT INTO insight_counts VALUES (20820, 'add_vendor', 'field_missing', 'vendor_name', 0, 3);
INSERT INTO insight_counts VALUES (20820, 'order_chairs', 'field_abandoned', 'quantity', 1798898403, 4);
INSERT INTO insight_counts VALUES (20820, 'pay_invoice', 'started', 'llm_only', 0, 2);
INSERT INTO insight_counts VALUES (20820, 'pay_invoice', 'completed', 'llm_only', 0, 1);
INSERT INTO insight_counts VALUES (20820, 'pay_invoice', 'unknown', 'llm_only', 0, 1);
INSERT INTO insight_counts VALUES (20820, 'pay_invoice', 'unchecked', '96', 0, 1);
INSERT INTO insight_counts VALUES (20820, 'refund_order', 'started', 'llm_followup', 0, 1);
INSERT INTO insight_counts VALUES (20820, 'refund_order', 'abandoned', 'llm_followup', 1798898403, 1);
INSERT INTO insight_counts VALUES (20820, 'refund_order', 'asked', 'words', 0, 1);
INSERT INTO insight_counts VALUES (20820, 'refund_order', 'left', 'words', 1798898403, 1);
INSERT INTO insight_counts VALUES (20820, 'reserve_room', 'started', 'llm_followup', 0, 1);
INSERT INTO insight_counts VALUES (20820, 'reserve_room', 'abandoned', 'llm_followup', 1798898403, 1);
INSERT INTO insight_counts VALUES (20820, 'reserve_room', 'asked', 'words', 0, 1);
INSERT INTO insight_counts VALUES (20820, 'reserve_room', 'left', 'words', 1798898403, 1);
INSERT INTO insight_counts VALUES (20820, 'reserve_room', 'field_missing', 'tool', 0, 1);
INSERT INTO insight_counts VALUES (20820, 'reserve_room', 'field_abandoned', 'tool', 1798898403, 1);
INSERT INTO insight_counts VALUES (20820, 'write_off_debt', 'started', 'llm_followup', 0, 1);
INSERT INTO insight_counts VALUES (20820, 'write_off_debt', 'abandoned', 'llm_followup', 1798898403, 1);
INSERT INTO insight_counts VALUES (20820, 'write_off_debt', 'asked', 'words', 0, 1);
INSERT INTO insight_counts VALUES (20820, 'write_off_debt', 'left', 'words', 1798898403, 1);
INSERT INTO insight_counts VALUES (20820, 'add_vendor', 'started', 'mcp_elicitation', 0, 1);
INSERT INTO insight_counts VALUES (20820, 'add_vendor', 'completed', 'mcp_elicitation', 0, 1);
INSERT INTO insight_counts VALUES (20820, 'add_vendor', 'questions_of_completed', 'mcp_elicitation', 0, 1);
INSERT INTO insight_counts VALUES (20820, 'add_vendor', 'asked', 'form', 0, 1);
INSERT INTO insight_counts VALUES (20820, 'add_vendor', 'answered', 'form', 0, 1);
INSERT INTO insight_counts VALUES (20820, 'add_vendor', 'answer_milliseconds', 'form', 0, 71);
INSERT INTO insight_counts VALUES (20820, 'order_chairs', 'abandoned', 'mcp_elicitation', 1798898404, 1);
INSERT INTO insight_counts VALUES (20820, 'order_chairs', 'left', 'form', 1798898404, 1);
INSERT INTO insight_counts VALUES (20820, 'order_chairs', 'field_abandoned', 'quantity', 1798898404, 1);
INSERT INTO insight_counts VALUES (20820, 'add_vendor', 'abandoned', 'llm_followup', 1798898404, 1);
INSERT INTO insight_counts VALUES (20820, 'add_vendor', 'left', 'words', 1798898404, 1);
INSERT INTO insight_counts VALUES (20820, 'add_vendor', 'chosen', 'words', 0, 2);
INSERT INTO insight_counts VALUES (20820, 'add_vendor', 'field_abandoned', 'vendor_name', 1798898404, 1);
INSERT INTO insight_counts VALUES (20820, 'pay_invoice', 'started', 'mcp_elicitation', 0, 1);
INSERT INTO insight_counts VALUES (20820, 'pay_invoice', 'abandoned', 'mcp_elicitation', 1798898404, 1);
INSERT INTO insight_counts VALUES (20820, 'pay_invoice', 'asked', 'form', 0, 1);
INSERT INTO insight_counts VALUES (20820, 'pay_invoice', 'left', 'form', 1798898404, 1);
INSERT INTO insight_counts VALUES (20820, 'pay_invoice', 'field_missing', 'invoice', 0, 1);
INSERT INTO insight_counts VALUES (20820, 'pay_invoice', 'field_abandoned', 'invoice', 1798898404, 1);

INSERT INTO insight_steps VALUES (1798894802300256, '{"call":"fsp7f7z4rhqhw3hz","tool":"list_suppliers","approach":"llm_only","ended":{"status":"done","questions":0}}
{"call":"znfjjqs53rgqvx68","tool":"order_chairs","approach":"mcp_elicitation","asked":{"channel":"form","fields":["quantity"]}}
');
INSERT INTO insight_steps VALUES (1798894802643025, '{"call":"q9gxdzxpzbkv7wv9","tool":"send_report","approach":"mcp_elicitation","asked":{"channel":"page","fields":["api_key"]}}
{"call":"q9gxdzxpzbkv7wv9","tool":"send_report","approach":"mcp_elicitation","last":{"reaction":"answered","milliseconds":14},"ended":{"status":"done","questions":1}}
{"call":"n27m7h5pqvrr5xnk","tool":"add_vendor","approach":"llm_followup","asked":{"channel":"words","fields":["vendor_name"]}}
{"call":"n27m7h5pqvrr5xnk","tool":"add_vendor","approach":"llm_followup","last":{"reaction":"answered","milliseconds":23},"ended":{"status":"done","questions":1,"unchecked":[99,99]}}
{"call":"mtzhw5q6vnwkmg8w","tool":"order_chairs","approach":"mcp_elicitation","asked":{"channel":"form","fields":["quantity"]}}
{"call":"w47m6m4c6nq22ckv","tool":"order_chairs","approach":"mcp_elicitation","asked":{"channel":"form","fields":["quantity"]}}
');
INSERT INTO insight_steps VALUES (1798894802911539, '{"call":"mtzhw5q6vnwkmg8w","tool":"order_chairs","approach":"mcp_elicitation","last":{"reaction":"answered","milliseconds":25},"ended":{"status":"done","questions":1}}
{"call":"w47m6m4c6nq22ckv","tool":"order_chairs","approach":"mcp_elicitation","last":{"reaction":"refused","milliseconds":23},"ended":{"status":"declined","questions":1}}
{"call":"pvg466n49b36h9s6","tool":"pay_invoice","approach":"llm_only","ended":{"status":"done","questions":0,"unchecked":[96]}}
{"call":"z9t2db42sbq7d3f2","tool":"pay_invoice","approach":"llm_only","ended":{"status":"unknown","questions":0}}
{"call":"ng2gd6v49xfs6stv","tool":"order_chairs","approach":"mcp_elicitation","asked":{"channel":"form","fields":["quantity"]}}
{"call":"z9v5tq39rmzg96z5","tool":"ask_user_questions","approach":"llm_followup","asked":{"channel":"words","fields":["user_choice_1","user_answer_1","user_answer_2"]}}
{"call":"nrgcjgm3pn5csdvt","tool":"order_chairs","approach":"llm_followup","asked":{"channel":"words","fields":["quantity"]}}
{"call":"ng2gd6v49xfs6stv","tool":"order_chairs","approach":"mcp_elicitation","last":{"reaction":"answered","milliseconds":34},"asked":{"channel":"form","fields":["quantity"]}}
{"call":"vvdb7hh77ctwskbq","tool":"name_boat","approach":"llm_followup","asked":{"channel":"words","fields":["name"]}}
{"call":"nvsx2c6g74bz36tw","tool":"write_off_debt","approach":"llm_followup","asked":{"channel":"words","fields":[]}}
{"call":"jwww69zc26dp8z66","tool":"refund_order","approach":"llm_followup","asked":{"channel":"words","fields":[]}}
{"call":"8hs3mqrv46hb4t3d","tool":"close_account","approach":"mcp_elicitation","asked":{"channel":"page","fields":["password"]}}
{"call":"h5b9vwj35qjdksxd","tool":"reserve_room","approach":"llm_followup","asked":{"channel":"words","fields":["tool"]}}
{"call":"sh6r4vxvxkg47hdw","tool":"create_contract","approach":"llm_followup","asked":{"channel":"words","fields":["supplier_id"]}}
{"call":"z9v5tq39rmzg96z5","tool":"ask_user_questions","approach":"llm_followup","last":{"reaction":"answered","milliseconds":167},"asked":{"channel":"words","fields":["user_answer_2"]}}
{"call":"zt8z69z7dzjnkv53","tool":"order_chairs","approach":"llm_followup","asked":{"channel":"words","fields":["quantity"]}}
');
INSERT INTO insight_steps VALUES (1798894803181470, '{"call":"8qs787b379z6bddp","tool":"add_vendor","approach":"mcp_elicitation","asked":{"channel":"form","fields":["vendor_name"]}}
{"call":"8qs787b379z6bddp","tool":"add_vendor","approach":"mcp_elicitation","last":{"reaction":"answered","milliseconds":71},"ended":{"status":"done","questions":1,"unchecked":[99]}}
{"call":"pc8tcp4789mr3nvs","tool":"order_chairs","approach":"mcp_elicitation","asked":{"channel":"form","fields":["quantity"]}}
');
INSERT INTO insight_steps VALUES (1798894803259601, '{"call":"dpm5cqktczvcdqj4","tool":"add_vendor","approach":"llm_followup","asked":{"channel":"words","fields":["vendor_name"]}}
{"call":"8x76pmc92dqkdqhx","tool":"pay_invoice","approach":"mcp_elicitation","asked":{"channel":"form","fields":["invoice"]}}
');

INSERT INTO installation VALUES (0, 'OZ9OY0uyTe2QOEUwr5q4cEk0mJlzaIqK2snhuqD-gJl_Ew');

INSERT INTO items VALUES ('9krx3qg4gpj63nmt', 1, 1, '{"at":"2027-01-02T13:00:02.124674567Z","content":{"kind":"user","text":"Who supplies us?"},"origin":{"request":{"call":"j3t63sjf4gqwmtmq","setting":{"client":{"forms":true,"own_form":true,"links":false,"relayed":false,"on_page":false,"prefers_words":false},"zone":null}}}}');
INSERT INTO items VALUES ('9krx3qg4gpj63nmt', 2, 3, '{"at":"2027-01-02T13:00:02.174780467Z","content":{"kind":"model","text":""},"origin":"other"}');
INSERT INTO items VALUES ('9krx3qg4gpj63nmt', 3, 4, '{"at":"2027-01-02T13:00:02.174828619Z","content":{"kind":"call","id":"fsp7f7z4rhqhw3hz","tool":"list_suppliers","title":"List suppliers","arguments":{},"question":null,"selected":[],"outcome":{"status":"done","message":"List suppliers: done.\n1.\n  - id: 7\n  - name: Acme Paints\n2.\n  - id: 9\n  - name: Acme Ropes\n3.\n  - id: 12\n  - name: Birch","tool":"list_suppliers","done":{"arguments":{},"result":[{"id":7,"name":"Acme Paints"},{"id":9,"name":"Acme Ropes"},{"id":12,"name":"Birch"}],"provenance":{},"answered_form":false}}},"origin":{"model":{"call_id":"call_list_suppliers","fn_name":"list_suppliers","fn_arguments":{}}}}');
INSERT INTO items VALUES ('9krx3qg4gpj63nmt', 5, 5, '{"at":"2027-01-02T13:00:02.222529918Z","content":{"kind":"model","text":"There are three suppliers."},"origin":"other"}');
INSERT INTO items VALUES ('9krx3qg4gpj63nmt', 6, 6, '{"at":"2027-01-02T13:00:02.236071576Z","content":{"kind":"user","text":"Order chairs for desk@model.example"},"origin":{"request":{"call":"stx8d8kzqksr7fsq","setting":{"client":{"forms":true,"own_form":true,"links":false,"relayed":false,"on_page":false,"prefers_words":false},"zone":null}}}}');
INSERT INTO items VALUES ('9krx3qg4gpj63nmt', 7, 8, '{"at":"2027-01-02T13:00:02.260669923Z","content":{"kind":"model","text":""},"origin":"other"}');
INSERT INTO items VALUES ('9krx3qg4gpj63nmt', 8, 9, '{"at":"2027-01-02T13:00:02.260711384Z","content":{"kind":"call","id":"znfjjqs53rgqvx68","tool":"order_chairs","title":"Order chairs","arguments":{"email":"desk@model.example"},"question":{"id":"znfjjqs53rgqvx68-1","tool":"order_chairs","title":"Order chairs","channel":"form","topic":{"about":"field","field":"quantity"},"note":null,"message":"Order chairs: please provide the details","scripted":false,"unsure":false,"approval":false,"host":null,"fields":[{"name":"quantity","title":"Quantity","description":"Number of chairs","question":null,"control":"NUMBER_FIELD","kind":"integer","list":false,"format":null,"options":[],"minimum":1.0,"maximum":100.0,"required":true,"own_answer":false,"fixed":false,"remembered":false,"value":null,"source":null,"state":"missing","problem":null},{"name":"email","title":"Email","description":"Contact email","question":null,"control":"TEXT_FIELD","kind":"text","list":false,"format":"email","options":[],"minimum":null,"maximum":null,"required":false,"own_answer":false,"fixed":false,"remembered":false,"value":"desk@model.example","source":"caller","state":"fine","problem":null},{"name":"delivery","title":"Delivery","description":"","question":null,"control":"RADIO_BUTTON","kind":"text","list":false,"format":null,"options":[{"value":"standard","label":"standard"},{"value":"express","label":"express"}],"minimum":null,"maximum":null,"required":false,"own_answer":false,"fixed":false,"remembered":false,"value":"standard","source":"default","state":"fine","problem":null}],"consent":"confirm","expires_at":"2027-01-02T14:00:02.272704491Z"},"selected":[],"outcome":null},"origin":{"model":{"call_id":"call_order_chairs","fn_name":"order_chairs","fn_arguments":{"email":"desk@model.example"}}}}');
INSERT INTO items VALUES ('rtjwwj2w5wnr4ksq', 1, 1, '{"at":"2027-01-02T13:00:02.90055333Z","content":{"kind":"user","text":"Add a vendor"},"origin":{"request":{"call":"8qs787b379z6bddp","setting":{"client":{"forms":true,"own_form":true,"links":false,"relayed":false,"on_page":false,"prefers_words":false},"zone":null}}}}');
INSERT INTO items VALUES ('rtjwwj2w5wnr4ksq', 3, 3, '{"at":"2027-01-02T13:00:02.989428594Z","content":{"kind":"user","text":"Leith Glass"},"origin":"other"}');
INSERT INTO items VALUES ('rtjwwj2w5wnr4ksq', 2, 5, '{"at":"2027-01-02T13:00:02.925380077Z","content":{"kind":"call","id":"8qs787b379z6bddp","tool":"add_vendor","title":"Add vendor","arguments":{"vendor_name":"Leith Glass"},"question":null,"selected":[{"name":"vendor_name","title":"Vendor name","value":"Leith Glass"}],"outcome":{"status":"done","message":"Add vendor: done.\n- id: gkj2f64dkzpmqh3r","tool":"add_vendor","done":{"arguments":{"vendor_name":"Leith Glass"},"result":{"id":"gkj2f64dkzpmqh3r"},"provenance":{"vendor_name":{"source":"follow_up","confidence":0.999}},"answered_form":false}}},"origin":"other"}');
INSERT INTO items VALUES ('rtjwwj2w5wnr4ksq', 5, 5, '{"at":"2027-01-02T13:00:03.011043395Z","content":{"kind":"askback","text":"Add vendor: done.\n- id: gkj2f64dkzpmqh3r"},"origin":"other"}');
INSERT INTO items VALUES ('hgrhbvvg69sdfpcq', 1, 1, '{"at":"2027-01-02T13:00:03.077291376Z","content":{"kind":"user","text":"Order chairs with email desk@web.example"},"origin":{"request":{"call":"pc8tcp4789mr3nvs","setting":{"client":{"forms":true,"own_form":true,"links":false,"relayed":false,"on_page":false,"prefers_words":false},"zone":null}}}}');
INSERT INTO items VALUES ('hgrhbvvg69sdfpcq', 2, 2, '{"at":"2027-01-02T13:00:03.098386181Z","content":{"kind":"call","id":"pc8tcp4789mr3nvs","tool":"order_chairs","title":"Order chairs","arguments":{},"question":{"id":"pc8tcp4789mr3nvs-1","tool":"order_chairs","title":"Order chairs","channel":"form","topic":{"about":"field","field":"quantity"},"note":null,"message":"Order chairs: please provide the details","scripted":false,"unsure":false,"approval":false,"host":null,"fields":[{"name":"quantity","title":"Quantity","description":"Number of chairs","question":null,"control":"NUMBER_FIELD","kind":"integer","list":false,"format":null,"options":[],"minimum":1.0,"maximum":100.0,"required":true,"own_answer":false,"fixed":false,"remembered":false,"value":null,"source":null,"state":"missing","problem":null},{"name":"email","title":"Email","description":"Contact email","question":null,"control":"TEXT_FIELD","kind":"text","list":false,"format":"email","options":[],"minimum":null,"maximum":null,"required":false,"own_answer":false,"fixed":false,"remembered":false,"value":"desk@web.example","source":"message","state":"fine","problem":null},{"name":"delivery","title":"Delivery","description":"","question":null,"control":"RADIO_BUTTON","kind":"text","list":false,"format":null,"options":[{"value":"standard","label":"standard"},{"value":"express","label":"express"}],"minimum":null,"maximum":null,"required":false,"own_answer":false,"fixed":false,"remembered":false,"value":"standard","source":"default","state":"fine","problem":null}],"consent":"confirm","expires_at":"2027-01-02T14:00:03.093119908Z"},"selected":[],"outcome":null},"origin":"other"}');
INSERT INTO items VALUES ('c8tq623f9tkwbbbp', 1, 1, '{"at":"2027-01-02T13:00:03.160524916Z","content":{"kind":"user","text":"Add a vendor with email sales@ropes.example"},"origin":{"request":{"call":"dpm5cqktczvcdqj4","setting":{"client":{"forms":true,"own_form":true,"links":false,"relayed":false,"on_page":false,"prefers_words":true},"zone":null}}}}');
INSERT INTO items VALUES ('c8tq623f9tkwbbbp', 3, 3, '{"at":"2027-01-02T13:00:03.194487564Z","content":{"kind":"askback","text":"I need some more information. What is the vendor''s name?"},"origin":{"question":"dpm5cqktczvcdqj4-1"}}');
INSERT INTO items VALUES ('c8tq623f9tkwbbbp', 2, 2, '{"at":"2027-01-02T13:00:03.185285805Z","content":{"kind":"call","id":"dpm5cqktczvcdqj4","tool":"add_vendor","title":"Add vendor","arguments":{},"question":{"id":"dpm5cqktczvcdqj4-1","tool":"add_vendor","title":"Add vendor","channel":"words","topic":{"about":"field","field":"vendor_name"},"note":null,"message":"Please provide vendor information","scripted":false,"unsure":false,"approval":false,"host":null,"fields":[{"name":"vendor_name","title":"Vendor name","description":"The vendor''s name","question":null,"control":"TEXT_FIELD","kind":"text","list":false,"format":null,"options":[],"minimum":null,"maximum":null,"required":true,"own_answer":false,"fixed":false,"remembered":false,"value":null,"source":null,"state":"missing","problem":null},{"name":"email","title":"Email","description":"Contact email","question":null,"control":"TEXT_FIELD","kind":"text","list":false,"format":"email","options":[],"minimum":null,"maximum":null,"required":false,"own_answer":false,"fixed":false,"remembered":false,"value":"sales@ropes.example","source":"message","state":"fine","problem":null}],"consent":"confirm","expires_at":"2027-01-02T14:00:03.180181474Z"},"selected":[],"outcome":null},"origin":"other"}');

INSERT INTO records VALUES ('m2kznmj64b2vwsqf', 'add_vendor', 'owner', '{"vendor_name":"Harbour Paints","email":"sales@paints.example"}', 1798894802592943);
INSERT INTO records VALUES ('gkj2f64dkzpmqh3r', 'add_vendor', 'owner', '{"vendor_name":"Leith Glass"}', 1798894802994597);

INSERT INTO secrets VALUES ('owner', 'http://shop.test', 'api_key', 'OZ94mBgSrI33NkReO8Rl2IGjN7SZ5jSxPFX92FsqgL4K1dmHkuMYw00nSl_b8g');

INSERT INTO tokens VALUES ('IfTvbKjnrdaSg_QF4DkS8jSo_E99koydFGNqcaUfbqY', '4sx3dngv3h7qjvmb', 'second', 0, 1798894803307058);

ALTER TABLE ONLY askback_format
    ADD CONSTRAINT askback_format_pkey PRIMARY KEY (version);

ALTER TABLE ONLY calls
    ADD CONSTRAINT calls_pkey PRIMARY KEY (id);

ALTER TABLE ONLY conversations
    ADD CONSTRAINT conversations_pkey PRIMARY KEY (id);

ALTER TABLE ONLY idempotency_keys
    ADD CONSTRAINT idempotency_keys_pkey PRIMARY KEY (user_id, name);

ALTER TABLE ONLY insight_counts
    ADD CONSTRAINT insight_counts_pkey PRIMARY KEY (due, day, tool, measure, label);

ALTER TABLE ONLY items
    ADD CONSTRAINT items_pkey PRIMARY KEY (conversation, "position");

ALTER TABLE ONLY records
    ADD CONSTRAINT records_pkey PRIMARY KEY (id);

ALTER TABLE ONLY secrets
    ADD CONSTRAINT secrets_pkey PRIMARY KEY (user_id, host, name);

ALTER TABLE ONLY sessions
    ADD CONSTRAINT sessions_pkey PRIMARY KEY (id);

ALTER TABLE ONLY sign_in_codes
    ADD CONSTRAINT sign_in_codes_pkey PRIMARY KEY (digest);

ALTER TABLE ONLY tokens
    ADD CONSTRAINT tokens_pkey PRIMARY KEY (digest);

CREATE INDEX calls_by_action ON calls USING btree (user_id, digest, acted_at) WHERE (acted_at > 0);

CREATE INDEX calls_by_age ON calls USING btree (keep_until);

CREATE INDEX calls_by_conversation ON calls USING btree (user_id, conversation, created_at) WHERE (conversation IS NOT NULL);

CREATE INDEX calls_by_digest ON calls USING btree (user_id, digest) WHERE (joinable_until > 0);

CREATE INDEX calls_by_origin ON calls USING btree (user_id, origin) WHERE (joinable_until > 0);

CREATE INDEX calls_open ON calls USING btree (user_id, keep_until) WHERE (phase = 'open'::text);

CREATE INDEX conversations_by_user ON conversations USING btree (user_id, updated_at);

CREATE INDEX conversations_unused ON conversations USING btree (updated_at) WHERE (revision = 0);

CREATE INDEX idempotency_keys_by_age ON idempotency_keys USING btree (keep_until);

CREATE INDEX insight_steps_by_age ON insight_steps USING btree (at);

CREATE INDEX items_by_revision ON items USING btree (conversation, revision);

CREATE INDEX records_by_tool ON records USING btree (tool, created_at);

CREATE INDEX records_by_user ON records USING btree (user_id, tool, created_at);

CREATE INDEX sessions_by_age ON sessions USING btree (keep_until);

CREATE INDEX sign_in_codes_by_age ON sign_in_codes USING btree (keep_until);

ALTER TABLE ONLY items
    ADD CONSTRAINT items_conversation_fkey FOREIGN KEY (conversation) REFERENCES conversations(id) ON DELETE CASCADE;
