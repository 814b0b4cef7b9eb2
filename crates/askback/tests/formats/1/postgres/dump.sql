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

INSERT INTO calls VALUES ('4dvbt7jbbpn2bnbz', 'owner', 'p9ktmhwrsndt83wt', 1, 'ended', '{"ended":{"status":"done","message":"List suppliers: done.\n1.\n  - id: 7\n  - name: Acme Paints\n2.\n  - id: 9\n  - name: Acme Ropes\n3.\n  - id: 12\n  - name: Birch","tool":"list_suppliers","done":{"arguments":{},"result":[{"id":7,"name":"Acme Paints"},{"id":9,"name":"Acme Ropes"},{"id":12,"name":"Birch"}],"provenance":{},"answered_form":false}}}', '', 'swN-X0A8UOV6DiB3pyA5YkHRacWJfQA2DSHneUOQCdU', 0, 0, 7669809952485101704, NULL, 1798894036750891, 1798984036750799);
INSERT INTO calls VALUES ('czq2svsn4p46dxbv', 'owner', 'p9ktmhwrsndt83wt', 1, 'open', '{"open":{"call":{"id":"czq2svsn4p46dxbv","tool":"order_chairs","fingerprint":"fb737a39b677db9c","round":1,"values":{"email":{"value":"desk@model.example","source":"caller","confidence":1.0}},"confidence":1.0,"open":{"channel":"form","topic":{"about":"field","field":"quantity"},"expires_at":"2027-01-02T13:47:16.829466676Z"},"approach":"mcp_elicitation"},"client":{"forms":true,"own_form":true,"links":false,"relayed":false,"on_page":false,"prefers_words":false},"conversation":"p9ktmhwrsndt83wt","trail":{"day":20820,"approach":"mcp_elicitation","questions":1,"waiting":["quantity"]},"stored":true}}', '', 'z4Wnq57Nqap3NvwAx4MYFlAZD3rBJJeYxchdn0sPPHU', 0, 0, 7314003898874015695, NULL, 1798894036834335, 1798984036834202);
INSERT INTO calls VALUES ('dh66z49qkhzk3tt2', 'owner', 'report', 2, 'ended', '{"ended":{"status":"done","message":"Send report: done.\n- id: 1","tool":"send_report","done":{"arguments":{},"result":{"id":1},"provenance":{},"answered_form":true}}}', 'J3JhYerVo8PamoKsD8qbSWEpB7Y7ajtvX9gZByKHlRA', 'J3JhYerVo8PamoKsD8qbSWEpB7Y7ajtvX9gZByKHlRA', 1798894037170259, 1798894637170159, 2136813694534580166, NULL, 1798894037121435, 1798984037170196);
INSERT INTO calls VALUES ('hmh4kcf9j4rcr7sr', 'owner', 'vendor', 2, 'ended', '{"ended":{"status":"done","message":"Add vendor: done.\n- id: q6v77mtrf356823z","tool":"add_vendor","done":{"arguments":{"vendor_name":"Harbour Paints","email":"sales@paints.example"},"result":{"id":"q6v77mtrf356823z"},"provenance":{"vendor_name":{"source":"follow_up","confidence":0.999},"email":{"source":"message","confidence":0.991}},"answered_form":false}}}', 'vY3qO91PscmyD0nmDQfSR3Gf6rjh1LrXnOCKRE8v0JA', 'vBn2mlA98KEeA6x56I3hXQWa_ywToFQeAngncMO9gvE', 0, 0, 8371632389837119827, NULL, 1798894037206998, 1798984037216474);
INSERT INTO calls VALUES ('tbmwtt5t2jbxwd63', 'owner', 'done', 2, 'ended', '{"ended":{"status":"done","message":"Order chairs: done.\n- id: 1","tool":"order_chairs","done":{"arguments":{"quantity":3,"delivery":"standard"},"result":{"id":1},"provenance":{"quantity":{"source":"form","confidence":1.0},"delivery":{"source":"default","confidence":1.0}},"answered_form":true}}}', 'yucFL67mVwNOyFZ04DBR6WP8FieOLfv6eBDbCO7WDUY', '6Ldq18Y1CjtPbz9mo7UB3mrNfb-aaeh9AIQsl_11gJk', 1798894037251201, 0, -7777132581212053788, NULL, 1798894037230256, 1798984037251129);
INSERT INTO calls VALUES ('x2ps7t28kj6zvsx4', 'owner', 'declined', 2, 'ended', '{"ended":{"status":"declined","message":"The request was declined. Nothing was done.","tool":"order_chairs","done":null}}', 'yucFL67mVwNOyFZ04DBR6WP8FieOLfv6eBDbCO7WDUY', 'yucFL67mVwNOyFZ04DBR6WP8FieOLfv6eBDbCO7WDUY', 0, 0, 6636023179813328303, NULL, 1798894037235815, 1798984037259383);
INSERT INTO calls VALUES ('j2r3wmcxff8xsr6q', 'owner', 'keyed', 1, 'ended', '{"ended":{"status":"done","message":"Pay invoice: done.\n- id: 1","tool":"pay_invoice","done":{"arguments":{"invoice":40,"currency":"USD"},"result":{"id":1},"provenance":{"invoice":{"source":"message","confidence":0.964},"currency":{"source":"default","confidence":1.0}},"answered_form":false}}}', 'Bk1YMBPjRLe_PmPEDGEiTmGIeof5M0Dsh9ooQdJ-e2c', 'Bk1YMBPjRLe_PmPEDGEiTmGIeof5M0Dsh9ooQdJ-e2c', 1798894037307388, 0, -1620014093670579501, NULL, 1798894037298125, 1798984037307293);
INSERT INTO calls VALUES ('55h2h5svssdw6nvj', 'owner', 'unknown', 1, 'ended', '{"ended":{"status":"unknown","message":"The backend had an error (HTTP 500). It is unknown whether the action ran, so check before trying again.","tool":"pay_invoice","done":null}}', 'fn1D3ZktiS2DFxfBR_HnKRXkTBeJH8SXzqFv36o6IYo', 'fn1D3ZktiS2DFxfBR_HnKRXkTBeJH8SXzqFv36o6IYo', 1798894037335123, 0, 4258769082580123213, NULL, 1798894037324925, 1798984037335075);
INSERT INTO calls VALUES ('4zwv6tj85cj4p7qn', 'owner', 'missing', 1, 'open', '{"open":{"call":{"id":"4zwv6tj85cj4p7qn","tool":"order_chairs","fingerprint":"fb737a39b677db9c","round":1,"values":{"email":{"value":"desk@words.example","source":"message","confidence":0.990986701347152}},"confidence":0.9432673997868743,"open":{"channel":"words","topic":{"about":"field","field":"quantity"},"expires_at":"2027-01-02T13:47:17.371160353Z"},"approach":"llm_followup"},"client":{"forms":false,"own_form":false,"links":false,"relayed":false,"on_page":false,"prefers_words":false},"conversation":"missing","trail":{"day":20820,"approach":"llm_followup","questions":1,"waiting":["quantity"]},"stored":true,"origin":"sPVEPHoQ1fwvHmwi2iD8GSccNROdCnavO_e13lJCru4"}}', 'sPVEPHoQ1fwvHmwi2iD8GSccNROdCnavO_e13lJCru4', 'sPVEPHoQ1fwvHmwi2iD8GSccNROdCnavO_e13lJCru4', 0, 0, -7393853714673274293, NULL, 1798894037372495, 1798984037372406);
INSERT INTO calls VALUES ('57vmrfh3jvb3sjgf', 'owner', 'rejected', 2, 'open', '{"open":{"call":{"id":"57vmrfh3jvb3sjgf","tool":"order_chairs","fingerprint":"fb737a39b677db9c","round":2,"values":{"email":{"value":"desk@form.example","source":"form","confidence":1.0},"delivery":{"value":"express","source":"form","confidence":1.0}},"confidence":1.0,"open":{"channel":"form","topic":{"about":"field","field":"quantity"},"expires_at":"2027-01-02T13:47:17.384556815Z"},"approach":"mcp_elicitation","answered_form":true,"reopened":{"quantity":"It must be at most 100."},"settled":["delivery","email","quantity"],"stalls":1},"client":{"forms":true,"own_form":false,"links":false,"relayed":false,"on_page":false,"prefers_words":false},"conversation":"rejected","trail":{"day":20820,"approach":"mcp_elicitation","questions":2,"waiting":["quantity"]},"stored":true,"origin":"yucFL67mVwNOyFZ04DBR6WP8FieOLfv6eBDbCO7WDUY"}}', 'yucFL67mVwNOyFZ04DBR6WP8FieOLfv6eBDbCO7WDUY', 'swA6wW_pD4ZD76hCK1MXAFIb6phy86KHo2w4CDjqWos', 0, 0, -7892530557981005212, NULL, 1798894037347452, 1798984037385291);
INSERT INTO calls VALUES ('tjkxpxrft5jn8btg', 'owner', 'review', 1, 'open', '{"open":{"call":{"id":"tjkxpxrft5jn8btg","tool":"name_boat","fingerprint":"91622fc82187f52a","round":1,"values":{"name":{"value":"Puffin","source":"message","confidence":0.990986701347152}},"confidence":0.9525741268224334,"open":{"channel":"words","topic":{"about":"review"},"expires_at":"2027-01-02T13:47:17.39993863Z"},"approach":"llm_followup"},"client":{"forms":false,"own_form":false,"links":false,"relayed":false,"on_page":false,"prefers_words":false},"conversation":"review","trail":{"day":20820,"approach":"llm_followup","questions":1,"waiting":["name"]},"stored":true,"origin":"7JSMs5pm47lbLqxDqF8Ga-tE_11r-8kEtmD7a9oL-bg"}}', '7JSMs5pm47lbLqxDqF8Ga-tE_11r-8kEtmD7a9oL-bg', '7JSMs5pm47lbLqxDqF8Ga-tE_11r-8kEtmD7a9oL-bg', 0, 0, -5346194925411514431, NULL, 1798894037400984, 1798984037400896);
INSERT INTO calls VALUES ('wn228883mqbrsjqv', 'owner', 'record_approval', 1, 'open', '{"open":{"call":{"id":"wn228883mqbrsjqv","tool":"write_off_debt","fingerprint":"a535d8a508bd3b27","round":1,"values":{"amount":{"value":250,"source":"message","confidence":0.9525741268224334}},"confidence":0.9525741268224334,"open":{"channel":"words","topic":{"about":"approval"},"approval":true,"expires_at":"2027-01-02T13:47:17.418063301Z"},"approach":"llm_followup"},"client":{"forms":false,"own_form":false,"links":false,"relayed":false,"on_page":false,"prefers_words":false},"conversation":"record_approval","trail":{"day":20820,"approach":"llm_followup","questions":1,"waiting":[]},"stored":true,"origin":"5YxfUAQj06lyD5vpuR6L8ONrYes4JL1reSxDiCecg4c"}}', '5YxfUAQj06lyD5vpuR6L8ONrYes4JL1reSxDiCecg4c', '5YxfUAQj06lyD5vpuR6L8ONrYes4JL1reSxDiCecg4c', 0, 0, 2936222977680061993, NULL, 1798894037419379, 1798984037419273);
INSERT INTO calls VALUES ('x86tzwbbnj6474bk', 'owner', 'which_row', 1, 'open', '{"open":{"call":{"id":"x86tzwbbnj6474bk","tool":"create_contract","fingerprint":"a38f240b5a2cadd9","round":1,"values":{"supplier_id":{"value":"Acme","source":"message","confidence":0.8755556795618737},"email":{"value":"desk@rows.example","source":"message","confidence":0.9937499765514585}},"confidence":0.8755556795618737,"open":{"channel":"words","topic":{"about":"field","field":"supplier_id"},"expires_at":"2027-01-02T13:47:17.496016938Z"},"approach":"llm_followup","sought":{"supplier_id":{"given":[],"findings":{"Acme":{"open":{"offers":[{"value":9,"label":"Acme Ropes"},{"value":7,"label":"Acme Paints"}],"problem":"I found no exact match for “Acme”."}}},"passed":null}}},"client":{"forms":false,"own_form":false,"links":false,"relayed":false,"on_page":false,"prefers_words":false},"conversation":"which_row","trail":{"day":20820,"approach":"llm_followup","questions":1,"waiting":["supplier_id"]},"stored":true,"origin":"gG2e6jouuJ9U9njGOn-PDIJUlmJNl2R0kdwb9FEK0vg"}}', 'gG2e6jouuJ9U9njGOn-PDIJUlmJNl2R0kdwb9FEK0vg', 'gG2e6jouuJ9U9njGOn-PDIJUlmJNl2R0kdwb9FEK0vg', 0, 0, 5173816317005153359, NULL, 1798894037497643, 1798984037497473);
INSERT INTO calls VALUES ('5hf2t8cr6p83bk6m', 'owner', NULL, 1, 'open', '{"open":{"call":{"id":"5hf2t8cr6p83bk6m","tool":"order_chairs","fingerprint":"fb737a39b677db9c","round":1,"values":{"email":{"value":"desk@mcp.example","source":"caller","confidence":1.0}},"confidence":1.0,"open":{"channel":"words","topic":{"about":"field","field":"quantity"},"expires_at":"2027-01-02T13:47:17.529492288Z"},"approach":"llm_followup"},"client":{"forms":false,"own_form":false,"links":false,"relayed":true,"on_page":false,"prefers_words":false},"caller":"test-client","trail":{"day":20820,"approach":"llm_followup","questions":1,"waiting":["quantity"]},"stored":true,"origin":"rf5TaxFQhyPjFL3aoVpB-Yb8i9eRBw-LwiUohE4N4Pk"}}', 'rf5TaxFQhyPjFL3aoVpB-Yb8i9eRBw-LwiUohE4N4Pk', 'rf5TaxFQhyPjFL3aoVpB-Yb8i9eRBw-LwiUohE4N4Pk', 0, 0, 7312770574577028232, NULL, 1798894037534949, 1798984037534809);
INSERT INTO calls VALUES ('5t9xqpsk9k9fxbnh', 'owner', 'http_approval', 1, 'open', '{"open":{"call":{"id":"5t9xqpsk9k9fxbnh","tool":"refund_order","fingerprint":"e35e1b1d92a38adc","round":1,"values":{"order":{"value":17,"source":"message","confidence":0.9644288107273639}},"confidence":0.9525741268224334,"open":{"channel":"words","topic":{"about":"approval"},"approval":true,"expires_at":"2027-01-02T13:47:17.42502848Z"},"approach":"llm_followup"},"client":{"forms":false,"own_form":false,"links":false,"relayed":false,"on_page":false,"prefers_words":false},"conversation":"http_approval","trail":{"day":20820,"approach":"llm_followup","questions":1,"waiting":[]},"stored":true,"origin":"6pF7i66ZzFlcISPc-FBp_QR5_84yNLbGj8usHs5oLUw"}}', '6pF7i66ZzFlcISPc-FBp_QR5_84yNLbGj8usHs5oLUw', '6pF7i66ZzFlcISPc-FBp_QR5_84yNLbGj8usHs5oLUw', 0, 0, 2346281298981963096, NULL, 1798894037426656, 1798984037426572);
INSERT INTO calls VALUES ('d2qbs82tvsrwmz4q', 'owner', 'secret_page', 1, 'open', '{"open":{"call":{"id":"d2qbs82tvsrwmz4q","tool":"close_account","fingerprint":"f09c6f9f5c2a9559","round":1,"values":{"account":{"value":88,"source":"message","confidence":0.9644288107273639}},"confidence":0.9474495500933149,"open":{"channel":"page","topic":{"about":"secret"},"expires_at":"2027-01-02T13:47:17.438079516Z"},"approach":"mcp_elicitation"},"client":{"forms":false,"own_form":false,"links":false,"relayed":false,"on_page":false,"prefers_words":false},"conversation":"secret_page","trail":{"day":20820,"approach":"mcp_elicitation","questions":1,"waiting":["password"]},"stored":true,"origin":"mZ00a4AN12OmgXFfyXGLyRA1M67NNZyx43yPZ_GwEWI"}}', 'mZ00a4AN12OmgXFfyXGLyRA1M67NNZyx43yPZ_GwEWI', 'mZ00a4AN12OmgXFfyXGLyRA1M67NNZyx43yPZ_GwEWI', 0, 1798897637438079, 6084975834364858424, NULL, 1798894037439118, 1798984037439026);
INSERT INTO calls VALUES ('wkkb9hv9hzstpprf', 'owner', NULL, 2, 'open', '{"open":{"call":{"id":"wkkb9hv9hzstpprf","tool":"ask_user_questions","fingerprint":"62d38f5945647c82","round":2,"values":{"questions":{"value":[{"question":"How should the crate travel?","options":["By rail","By sea"]},{"question":"To?"}],"source":"caller","confidence":1.0},"user_choice_1":{"value":"By sea","source":"follow_up","confidence":1.0}},"confidence":1.0,"open":{"channel":"words","topic":{"about":"field","field":"user_answer_2"},"expires_at":"2027-01-02T13:47:17.515539576Z"},"approach":"llm_followup","settled":["user_answer_1","user_choice_1"]},"client":{"forms":false,"own_form":false,"links":false,"relayed":true,"on_page":false,"prefers_words":false},"caller":"test-client","trail":{"day":20820,"approach":"llm_followup","questions":2,"waiting":["user_answer_2"]},"stored":true,"origin":"Rd0lgCXGJ0kHiH2740hwv5rke2dnuVpI_3UN6rlRm90"}}', 'Rd0lgCXGJ0kHiH2740hwv5rke2dnuVpI_3UN6rlRm90', '1CeyV_o0Wc9Z7c7cZDbM5N8LWW8Wu-LZTYgxmSjmZy4', 0, 0, 1512102259541249867, NULL, 1798894037356680, 1798984037516654);
INSERT INTO calls VALUES ('pzbz63jrwwv6wcwx', 'owner', 'njpngt2jfxvqcxrq', 2, 'ended', '{"ended":{"status":"done","message":"Add vendor: done.\n- id: 25wj8jtmdtjdtm7c","tool":"add_vendor","done":{"arguments":{"vendor_name":"Leith Glass"},"result":{"id":"25wj8jtmdtjdtm7c"},"provenance":{"vendor_name":{"source":"follow_up","confidence":0.999}},"answered_form":false}}}', '', '2K5N96M5pHEafOkpIJH8ZU_uIVKjshAhDbLZ_onOPq0', 0, 0, 2485629543841911362, NULL, 1798894037557197, 1798984037590798);
INSERT INTO calls VALUES ('w4s4kx3fvsv5mkft', 'owner', 'killed', 2, 'running', '{"running":{"tool":"pay_invoice","deadline":"2027-01-02T12:47:52.843167195Z"}}', '-VGateqeZvl7YPv_7jeCNdBmOWWYTM80e_842Xb_W0Q', 'PCS2S63dulrf11qM31CjKQGYH35H-SKsnUJ3XtFG3ro', 1798894037843233, 1798894072843167, -317724668380990381, NULL, 1798894037828743, 1798984037843187);
INSERT INTO calls VALUES ('zksmnpdwnzcm9mvk', 'owner', 'which_tool', 1, 'open', '{"open":{"call":{"id":"zksmnpdwnzcm9mvk","tool":"reserve_room","fingerprint":"e43bc6fc52bf742a","round":1,"values":{},"confidence":1.0,"open":{"channel":"words","topic":{"about":"tool"},"expires_at":"2027-01-02T13:47:17.451155018Z"},"approach":"llm_followup","undecided":{"request":"Reserve for 6 people","tools":[{"value":"reserve_room","label":"Reserve room"},{"value":"reserve_table","label":"Reserve table"}]}},"client":{"forms":false,"own_form":false,"links":false,"relayed":false,"on_page":false,"prefers_words":false},"conversation":"which_tool","trail":{"day":20820,"approach":"llm_followup","questions":1,"waiting":["tool"]},"stored":true,"origin":"dXWQ3PcfhBHx2GcUmXGzjLmkrx5jOUBzY_zZfJqBbys"}}', 'dXWQ3PcfhBHx2GcUmXGzjLmkrx5jOUBzY_zZfJqBbys', 'dXWQ3PcfhBHx2GcUmXGzjLmkrx5jOUBzY_zZfJqBbys', 0, 0, 6132835011882829528, NULL, 1798894037451908, 1798984037451805);
INSERT INTO calls VALUES ('2zg3bnxr89wrdfrz', 'owner', '3sjjc9vckhnq9stk', 1, 'open', '{"open":{"call":{"id":"2zg3bnxr89wrdfrz","tool":"order_chairs","fingerprint":"fb737a39b677db9c","round":1,"values":{"email":{"value":"desk@web.example","source":"message","confidence":0.990986701347152}},"confidence":0.9432673997868743,"open":{"channel":"form","topic":{"about":"field","field":"quantity"},"expires_at":"2027-01-02T13:47:17.687353911Z"},"approach":"mcp_elicitation"},"client":{"forms":true,"own_form":true,"links":false,"relayed":false,"on_page":false,"prefers_words":false},"conversation":"3sjjc9vckhnq9stk","trail":{"day":20820,"approach":"mcp_elicitation","questions":1,"waiting":["quantity"]},"stored":true}}', '', 'BS4wSVnsY6Vg53l40q2VhCp0rkVPadnRw4iB72wxHMA', 0, 0, 1181068409020564949, NULL, 1798894037687868, 1798984037687735);
INSERT INTO calls VALUES ('pfgw7mkhfghr4vsp', 'owner', 'gnnpqzfwdrb68548', 1, 'open', '{"open":{"call":{"id":"pfgw7mkhfghr4vsp","tool":"add_vendor","fingerprint":"30274eef6500c698","round":1,"values":{"email":{"value":"sales@ropes.example","source":"message","confidence":0.990986701347152}},"confidence":0.9473499093916468,"open":{"channel":"words","topic":{"about":"field","field":"vendor_name"},"expires_at":"2027-01-02T13:47:17.779040662Z"},"approach":"llm_followup"},"client":{"forms":true,"own_form":true,"links":false,"relayed":false,"on_page":false,"prefers_words":true},"conversation":"gnnpqzfwdrb68548","trail":{"day":20820,"approach":"llm_followup","questions":1,"waiting":["vendor_name"]},"stored":true}}', '', 'W9e2C9VEmTMXFINFmUYKdkJiQfVqR_soAIGkQULmLe0', 0, 0, -1956758267772223087, NULL, 1798894037779677, 1798984037779492);

INSERT INTO conversations VALUES ('p9ktmhwrsndt83wt', 'owner', 'Who supplies us?', 9, 2, 2, '', 0, 1798894036842513);
INSERT INTO conversations VALUES ('njpngt2jfxvqcxrq', 'owner', 'Add a vendor', 5, 3, 3, '', 0, 1798894037595434);
INSERT INTO conversations VALUES ('3sjjc9vckhnq9stk', 'owner', 'Order chairs with email desk@web.example', 2, 1, 1, '', 0, 1798894037690752);
INSERT INTO conversations VALUES ('gnnpqzfwdrb68548', 'owner', 'Add a vendor with email sales@ropes.example', 3, 1, 1, '', 0, 1798894037803976);

INSERT INTO idempotency_keys VALUES ('owner', 'payment-40', 'qVD-ADdTlc4Vzw8MLtHXs6uf_Wrsn3k8TBRzJhmeWNs', '{"conversation_id":"keyed","status":"done","message":"Pay invoice: done.\n- id: 1","success":true,"tool":"pay_invoice","arguments":{"invoice":40,"currency":"USD"},"result":{"id":1},"provenance":{"invoice":{"source":"message","confidence":0.964},"currency":{"source":"default","confidence":1.0}},"data_sources":["llm_extraction"],"extraction_method":"llm_only"}', 1798980437266351);

INSERT INTO insight_counts VALUES (20820, 'list_suppliers', 'started', 'llm_only', 0, 1);
INSERT INTO insight_counts VALUES (20820, 'list_suppliers', 'completed', 'llm_only', 0, 1);
INSERT INTO insight_counts VALUES (20820, 'order_chairs', 'abandoned', 'mcp_elicitation', 1798897637, 1);
INSERT INTO insight_counts VALUES (20820, 'order_chairs', 'left', 'form', 1798897637, 1);
INSERT INTO insight_counts VALUES (20820, 'order_chairs', 'field_abandoned', 'quantity', 1798897637, 1);
INSERT INTO insight_counts VALUES (20820, 'add_vendor', 'completed', 'llm_followup', 0, 1);
INSERT INTO insight_counts VALUES (20820, 'add_vendor', 'questions_of_completed', 'llm_followup', 0, 1);
INSERT INTO insight_counts VALUES (20820, 'add_vendor', 'answered', 'words', 0, 1);
INSERT INTO insight_counts VALUES (20820, 'add_vendor', 'answer_milliseconds', 'words', 0, 17);
INSERT INTO insight_counts VALUES (20820, 'add_vendor', 'started', 'llm_followup', 0, 2);
INSERT INTO insight_counts VALUES (20820, 'order_chairs', 'completed', 'mcp_elicitation', 0, 1);
INSERT INTO insight_counts VALUES (20820, 'order_chairs', 'declined', 'mcp_elicitation', 0, 1);
INSERT INTO insight_counts VALUES (20820, 'order_chairs', 'questions_of_completed', 'mcp_elicitation', 0, 1);
INSERT INTO insight_counts VALUES (20820, 'add_vendor', 'asked', 'words', 0, 2);
INSERT INTO insight_counts VALUES (20820, 'order_chairs', 'refused', 'form', 0, 1);
INSERT INTO insight_counts VALUES (20820, 'add_vendor', 'answer_time', '0', 0, 2);
INSERT INTO insight_counts VALUES (20820, 'send_report', 'started', 'mcp_elicitation', 0, 1);
INSERT INTO insight_counts VALUES (20820, 'send_report', 'completed', 'mcp_elicitation', 0, 1);
INSERT INTO insight_counts VALUES (20820, 'send_report', 'questions_of_completed', 'mcp_elicitation', 0, 1);
INSERT INTO insight_counts VALUES (20820, 'send_report', 'asked', 'page', 0, 1);
INSERT INTO insight_counts VALUES (20820, 'send_report', 'answered', 'page', 0, 1);
INSERT INTO insight_counts VALUES (20820, 'send_report', 'answer_milliseconds', 'page', 0, 24);
INSERT INTO insight_counts VALUES (20820, 'send_report', 'answer_time', '0', 0, 1);
INSERT INTO insight_counts VALUES (20820, 'send_report', 'field_missing', 'api_key', 0, 1);
INSERT INTO insight_counts VALUES (20820, 'ask_user_questions', 'started', 'llm_followup', 0, 1);
INSERT INTO insight_counts VALUES (20820, 'ask_user_questions', 'abandoned', 'llm_followup', 1798897638, 1);
INSERT INTO insight_counts VALUES (20820, 'ask_user_questions', 'asked', 'words', 0, 2);
INSERT INTO insight_counts VALUES (20820, 'ask_user_questions', 'answered', 'words', 0, 1);
INSERT INTO insight_counts VALUES (20820, 'ask_user_questions', 'left', 'words', 1798897638, 1);
INSERT INTO insight_counts VALUES (20820, 'ask_user_questions', 'answer_milliseconds', 'words', 0, 160);
INSERT INTO insight_counts VALUES (20820, 'ask_user_questions', 'answer_time', '0', 0, 1);
INSERT INTO insight_counts VALUES (20820, 'ask_user_questions', 'field_missing', 'user_answer_1', 0, 1);
INSERT INTO insight_counts VALUES (20820, 'ask_user_questions', 'field_missing', 'user_answer_2', 0, 1);
INSERT INTO insight_counts VALUES (20820, 'ask_user_questions', 'field_missing', 'user_choice_1', 0, 1);
INSERT INTO insight_counts VALUES (20820, 'ask_user_questions', 'field_abandoned', 'user_answer_2', 1798897638, 1);
INSERT INTO insight_counts VALUES (20820, 'close_account', 'started', 'mcp_elicitation', 0, 1);
INSERT INTO insight_counts VALUES (20820, 'close_account', 'abandoned', 'mcp_elicitation', 1798897638, 1);
INSERT INTO insight_counts VALUES (20820, 'close_account', 'asked', 'page', 0, 1);
INSERT INTO insight_counts VALUES (20820, 'close_account', 'left', 'page', 1798897638, 1);
INSERT INTO insight_counts VALUES (20820, 'close_account', 'field_missing', 'password', 0, 1);
INSERT INTO insight_counts VALUES (20820, 'close_account', 'field_abandoned', 'password', 1798897638, 1);
INSERT INTO insight_counts VALUES (20820, 'create_contract', 'started', 'llm_followup', 0, 1);
INSERT INTO insight_counts VALUES (20820, 'create_contract', 'abandoned', 'llm_followup', 1798897638, 1);
INSERT INTO insight_counts VALUES (20820, 'create_contract', 'asked', 'words', 0, 1);
INSERT INTO insight_counts VALUES (20820, 'create_contract', 'left', 'words', 1798897638, 1);
INSERT INTO insight_counts VALUES (20820, 'create_contract', 'field_missing', 'supplier_id', 0, 1);
INSERT INTO insight_counts VALUES (20820, 'create_contract', 'field_abandoned', 'supplier_id', 1798897638, 1);
INSERT INTO insight_counts VALUES (20820, 'name_boat', 'started', 'llm_followup', 0, 1);
INSERT INTO insight_counts VALUES (20820, 'name_boat', 'abandoned', 'llm_followup', 1798897638, 1);
INSERT INTO insight_counts VALUES (20820, 'name_boat', 'asked', 'words', 0, 1);
INSERT INTO insight_counts VALUES (20820, 'name_boat', 'left', 'words', 1798897638, 1);
INSERT INTO insight_counts VALUES (20820, 'name_boat', 'field_missing', 'name', 0, 1);
INSERT INTO insight_counts VALUES (20820, 'name_boat', 'field_abandoned', 'name', 1798897638, 1);
INSERT INTO insight_counts VALUES (20820, 'order_chairs', 'started', 'llm_followup', 0, 2);
INSERT INTO insight_counts VALUES (20820, 'order_chairs', 'abandoned', 'llm_followup', 1798897638, 2);
INSERT INTO insight_counts VALUES (20820, 'order_chairs', 'asked', 'words', 0, 2);
INSERT INTO insight_counts VALUES (20820, 'order_chairs', 'answered', 'form', 0, 2);
INSERT INTO insight_counts VALUES (20820, 'order_chairs', 'left', 'words', 1798897638, 2);
INSERT INTO insight_counts VALUES (20820, 'order_chairs', 'answer_milliseconds', 'form', 0, 56);
INSERT INTO insight_counts VALUES (20820, 'order_chairs', 'answer_time', '0', 0, 2);
INSERT INTO insight_counts VALUES (20820, 'pay_invoice', 'started', 'llm_only', 0, 2);
INSERT INTO insight_counts VALUES (20820, 'pay_invoice', 'completed', 'llm_only', 0, 1);
INSERT INTO insight_counts VALUES (20820, 'pay_invoice', 'unknown', 'llm_only', 0, 1);
INSERT INTO insight_counts VALUES (20820, 'pay_invoice', 'unchecked', '96', 0, 1);
INSERT INTO insight_counts VALUES (20820, 'refund_order', 'started', 'llm_followup', 0, 1);
INSERT INTO insight_counts VALUES (20820, 'refund_order', 'abandoned', 'llm_followup', 1798897638, 1);
INSERT INTO insight_counts VALUES (20820, 'refund_order', 'asked', 'words', 0, 1);
INSERT INTO insight_counts VALUES (20820, 'refund_order', 'left', 'words', 1798897638, 1);
INSERT INTO insight_counts VALUES (20820, 'reserve_room', 'started', 'llm_followup', 0, 1);
INSERT INTO insight_counts VALUES (20820, 'reserve_room', 'abandoned', 'llm_followup', 1798897638, 1);
INSERT INTO insight_counts VALUES (20820, 'reserve_room', 'asked', 'words', 0, 1);
INSERT INTO insight_counts VALUES (20820, 'reserve_room', 'left', 'words', 1798897638, 1);
INSERT INTO insight_counts VALUES (20820, 'reserve_room', 'field_missing', 'tool', 0, 1);
INSERT INTO insight_counts VALUES (20820, 'reserve_room', 'field_abandoned', 'tool', 1798897638, 1);
INSERT INTO insight_counts VALUES (20820, 'write_off_debt', 'started', 'llm_followup', 0, 1);
INSERT INTO insight_counts VALUES (20820, 'add_vendor', 'field_missing', 'vendor_name', 0, 3);
INSERT INTO insight_counts VALUES (20820, 'add_vendor', 'unchecked', '99', 0, 3);
INSERT INTO insight_counts VALUES (20820, 'order_chairs', 'started', 'mcp_elicitation', 0, 5);
INSERT INTO insight_counts VALUES (20820, 'order_chairs', 'abandoned', 'mcp_elicitation', 1798897638, 2);
INSERT INTO insight_counts VALUES (20820, 'order_chairs', 'asked', 'form', 0, 6);
INSERT INTO insight_counts VALUES (20820, 'order_chairs', 'left', 'form', 1798897638, 2);
INSERT INTO insight_counts VALUES (20820, 'write_off_debt', 'abandoned', 'llm_followup', 1798897638, 1);
INSERT INTO insight_counts VALUES (20820, 'write_off_debt', 'asked', 'words', 0, 1);
INSERT INTO insight_counts VALUES (20820, 'write_off_debt', 'left', 'words', 1798897638, 1);
INSERT INTO insight_counts VALUES (20820, 'add_vendor', 'started', 'mcp_elicitation', 0, 1);
INSERT INTO insight_counts VALUES (20820, 'add_vendor', 'completed', 'mcp_elicitation', 0, 1);
INSERT INTO insight_counts VALUES (20820, 'add_vendor', 'abandoned', 'llm_followup', 1798897638, 1);
INSERT INTO insight_counts VALUES (20820, 'add_vendor', 'questions_of_completed', 'mcp_elicitation', 0, 1);
INSERT INTO insight_counts VALUES (20820, 'add_vendor', 'asked', 'form', 0, 1);
INSERT INTO insight_counts VALUES (20820, 'add_vendor', 'answered', 'form', 0, 1);
INSERT INTO insight_counts VALUES (20820, 'add_vendor', 'left', 'words', 1798897638, 1);
INSERT INTO insight_counts VALUES (20820, 'add_vendor', 'chosen', 'words', 0, 2);
INSERT INTO insight_counts VALUES (20820, 'add_vendor', 'answer_milliseconds', 'form', 0, 33);
INSERT INTO insight_counts VALUES (20820, 'add_vendor', 'field_abandoned', 'vendor_name', 1798897638, 1);
INSERT INTO insight_counts VALUES (20820, 'order_chairs', 'field_missing', 'quantity', 0, 7);
INSERT INTO insight_counts VALUES (20820, 'order_chairs', 'field_abandoned', 'quantity', 1798897638, 4);
INSERT INTO insight_counts VALUES (20820, 'pay_invoice', 'started', 'mcp_elicitation', 0, 1);
INSERT INTO insight_counts VALUES (20820, 'pay_invoice', 'abandoned', 'mcp_elicitation', 1798897638, 1);
INSERT INTO insight_counts VALUES (20820, 'pay_invoice', 'asked', 'form', 0, 1);
INSERT INTO insight_counts VALUES (20820, 'pay_invoice', 'left', 'form', 1798897638, 1);
INSERT INTO insight_counts VALUES (20820, 'pay_invoice', 'field_missing', 'invoice', 0, 1);
INSERT INTO insight_counts VALUES (20820, 'pay_invoice', 'field_abandoned', 'invoice', 1798897638, 1);

INSERT INTO insight_steps VALUES (1798894036898894, '{"call":"4dvbt7jbbpn2bnbz","tool":"list_suppliers","approach":"llm_only","ended":{"status":"done","questions":0}}
{"call":"czq2svsn4p46dxbv","tool":"order_chairs","approach":"mcp_elicitation","asked":{"channel":"form","fields":["quantity"]}}
');
INSERT INTO insight_steps VALUES (1798894037270653, '{"call":"dh66z49qkhzk3tt2","tool":"send_report","approach":"mcp_elicitation","asked":{"channel":"page","fields":["api_key"]}}
{"call":"dh66z49qkhzk3tt2","tool":"send_report","approach":"mcp_elicitation","last":{"reaction":"answered","milliseconds":24},"ended":{"status":"done","questions":1}}
{"call":"hmh4kcf9j4rcr7sr","tool":"add_vendor","approach":"llm_followup","asked":{"channel":"words","fields":["vendor_name"]}}
{"call":"hmh4kcf9j4rcr7sr","tool":"add_vendor","approach":"llm_followup","last":{"reaction":"answered","milliseconds":17},"ended":{"status":"done","questions":1,"unchecked":[99,99]}}
{"call":"tbmwtt5t2jbxwd63","tool":"order_chairs","approach":"mcp_elicitation","asked":{"channel":"form","fields":["quantity"]}}
{"call":"x2ps7t28kj6zvsx4","tool":"order_chairs","approach":"mcp_elicitation","asked":{"channel":"form","fields":["quantity"]}}
{"call":"tbmwtt5t2jbxwd63","tool":"order_chairs","approach":"mcp_elicitation","last":{"reaction":"answered","milliseconds":17},"ended":{"status":"done","questions":1}}
{"call":"x2ps7t28kj6zvsx4","tool":"order_chairs","approach":"mcp_elicitation","last":{"reaction":"refused","milliseconds":24},"ended":{"status":"declined","questions":1}}
');
INSERT INTO insight_steps VALUES (1798894037541091, '{"call":"j2r3wmcxff8xsr6q","tool":"pay_invoice","approach":"llm_only","ended":{"status":"done","questions":0,"unchecked":[96]}}
{"call":"55h2h5svssdw6nvj","tool":"pay_invoice","approach":"llm_only","ended":{"status":"unknown","questions":0}}
{"call":"57vmrfh3jvb3sjgf","tool":"order_chairs","approach":"mcp_elicitation","asked":{"channel":"form","fields":["quantity"]}}
{"call":"wkkb9hv9hzstpprf","tool":"ask_user_questions","approach":"llm_followup","asked":{"channel":"words","fields":["user_choice_1","user_answer_1","user_answer_2"]}}
{"call":"4zwv6tj85cj4p7qn","tool":"order_chairs","approach":"llm_followup","asked":{"channel":"words","fields":["quantity"]}}
{"call":"57vmrfh3jvb3sjgf","tool":"order_chairs","approach":"mcp_elicitation","last":{"reaction":"answered","milliseconds":39},"asked":{"channel":"form","fields":["quantity"]}}
{"call":"tjkxpxrft5jn8btg","tool":"name_boat","approach":"llm_followup","asked":{"channel":"words","fields":["name"]}}
{"call":"wn228883mqbrsjqv","tool":"write_off_debt","approach":"llm_followup","asked":{"channel":"words","fields":[]}}
{"call":"5t9xqpsk9k9fxbnh","tool":"refund_order","approach":"llm_followup","asked":{"channel":"words","fields":[]}}
{"call":"d2qbs82tvsrwmz4q","tool":"close_account","approach":"mcp_elicitation","asked":{"channel":"page","fields":["password"]}}
{"call":"zksmnpdwnzcm9mvk","tool":"reserve_room","approach":"llm_followup","asked":{"channel":"words","fields":["tool"]}}
{"call":"x86tzwbbnj6474bk","tool":"create_contract","approach":"llm_followup","asked":{"channel":"words","fields":["supplier_id"]}}
{"call":"wkkb9hv9hzstpprf","tool":"ask_user_questions","approach":"llm_followup","last":{"reaction":"answered","milliseconds":160},"asked":{"channel":"words","fields":["user_answer_2"]}}
{"call":"5hf2t8cr6p83bk6m","tool":"order_chairs","approach":"llm_followup","asked":{"channel":"words","fields":["quantity"]}}
');
INSERT INTO insight_steps VALUES (1798894037828873, '{"call":"pzbz63jrwwv6wcwx","tool":"add_vendor","approach":"mcp_elicitation","asked":{"channel":"form","fields":["vendor_name"]}}
{"call":"pzbz63jrwwv6wcwx","tool":"add_vendor","approach":"mcp_elicitation","last":{"reaction":"answered","milliseconds":33},"ended":{"status":"done","questions":1,"unchecked":[99]}}
{"call":"2zg3bnxr89wrdfrz","tool":"order_chairs","approach":"mcp_elicitation","asked":{"channel":"form","fields":["quantity"]}}
{"call":"pfgw7mkhfghr4vsp","tool":"add_vendor","approach":"llm_followup","asked":{"channel":"words","fields":["vendor_name"]}}
');
INSERT INTO insight_steps VALUES (1798894037858838, '{"call":"w4s4kx3fvsv5mkft","tool":"pay_invoice","approach":"mcp_elicitation","asked":{"channel":"form","fields":["invoice"]}}
');

INSERT INTO installation VALUES (0, 'OZ_yd5-MKDVjhXuQBhgrnVu0DGAI6LYI6amFZtAqMPlLWA');

INSERT INTO items VALUES ('p9ktmhwrsndt83wt', 1, 1, '{"at":"2027-01-02T12:47:16.671679054Z","content":{"kind":"user","text":"Who supplies us?"},"origin":{"request":{"call":"t39dgxhb9qdhq8f6","setting":{"client":{"forms":true,"own_form":true,"links":false,"relayed":false,"on_page":false,"prefers_words":false},"zone":null}}}}');
INSERT INTO items VALUES ('p9ktmhwrsndt83wt', 2, 3, '{"at":"2027-01-02T12:47:16.723514106Z","content":{"kind":"model","text":""},"origin":"other"}');
INSERT INTO items VALUES ('p9ktmhwrsndt83wt', 3, 4, '{"at":"2027-01-02T12:47:16.723566173Z","content":{"kind":"call","id":"4dvbt7jbbpn2bnbz","tool":"list_suppliers","title":"List suppliers","arguments":{},"question":null,"selected":[],"outcome":{"status":"done","message":"List suppliers: done.\n1.\n  - id: 7\n  - name: Acme Paints\n2.\n  - id: 9\n  - name: Acme Ropes\n3.\n  - id: 12\n  - name: Birch","tool":"list_suppliers","done":{"arguments":{},"result":[{"id":7,"name":"Acme Paints"},{"id":9,"name":"Acme Ropes"},{"id":12,"name":"Birch"}],"provenance":{},"answered_form":false}}},"origin":{"model":{"call_id":"call_list_suppliers","fn_name":"list_suppliers","fn_arguments":{}}}}');
INSERT INTO items VALUES ('p9ktmhwrsndt83wt', 5, 5, '{"at":"2027-01-02T12:47:16.767104988Z","content":{"kind":"model","text":"There are three suppliers."},"origin":"other"}');
INSERT INTO items VALUES ('p9ktmhwrsndt83wt', 6, 6, '{"at":"2027-01-02T12:47:16.784222826Z","content":{"kind":"user","text":"Order chairs for desk@model.example"},"origin":{"request":{"call":"qfkd564xh6fhc26g","setting":{"client":{"forms":true,"own_form":true,"links":false,"relayed":false,"on_page":false,"prefers_words":false},"zone":null}}}}');
INSERT INTO items VALUES ('p9ktmhwrsndt83wt', 7, 8, '{"at":"2027-01-02T12:47:16.810419528Z","content":{"kind":"model","text":""},"origin":"other"}');
INSERT INTO items VALUES ('p9ktmhwrsndt83wt', 8, 9, '{"at":"2027-01-02T12:47:16.810468952Z","content":{"kind":"call","id":"czq2svsn4p46dxbv","tool":"order_chairs","title":"Order chairs","arguments":{"email":"desk@model.example"},"question":{"id":"czq2svsn4p46dxbv-1","tool":"order_chairs","title":"Order chairs","channel":"form","topic":{"about":"field","field":"quantity"},"note":null,"message":"Order chairs: please provide the details","scripted":false,"unsure":false,"approval":false,"host":null,"fields":[{"name":"quantity","title":"Quantity","description":"Number of chairs","question":null,"control":"NUMBER_FIELD","kind":"integer","list":false,"format":null,"options":[],"minimum":1.0,"maximum":100.0,"required":true,"own_answer":false,"fixed":false,"remembered":false,"value":null,"source":null,"state":"missing","problem":null},{"name":"email","title":"Email","description":"Contact email","question":null,"control":"TEXT_FIELD","kind":"text","list":false,"format":"email","options":[],"minimum":null,"maximum":null,"required":false,"own_answer":false,"fixed":false,"remembered":false,"value":"desk@model.example","source":"caller","state":"fine","problem":null},{"name":"delivery","title":"Delivery","description":"","question":null,"control":"RADIO_BUTTON","kind":"text","list":false,"format":null,"options":[{"value":"standard","label":"standard"},{"value":"express","label":"express"}],"minimum":null,"maximum":null,"required":false,"own_answer":false,"fixed":false,"remembered":false,"value":"standard","source":"default","state":"fine","problem":null}],"consent":"confirm","expires_at":"2027-01-02T13:47:16.829466676Z"},"selected":[],"outcome":null},"origin":{"model":{"call_id":"call_order_chairs","fn_name":"order_chairs","fn_arguments":{"email":"desk@model.example"}}}}');
INSERT INTO items VALUES ('njpngt2jfxvqcxrq', 1, 1, '{"at":"2027-01-02T12:47:17.548530763Z","content":{"kind":"user","text":"Add a vendor"},"origin":{"request":{"call":"pzbz63jrwwv6wcwx","setting":{"client":{"forms":true,"own_form":true,"links":false,"relayed":false,"on_page":false,"prefers_words":false},"zone":null}}}}');
INSERT INTO items VALUES ('njpngt2jfxvqcxrq', 3, 3, '{"at":"2027-01-02T12:47:17.581851051Z","content":{"kind":"user","text":"Leith Glass"},"origin":"other"}');
INSERT INTO items VALUES ('njpngt2jfxvqcxrq', 2, 5, '{"at":"2027-01-02T12:47:17.557749868Z","content":{"kind":"call","id":"pzbz63jrwwv6wcwx","tool":"add_vendor","title":"Add vendor","arguments":{"vendor_name":"Leith Glass"},"question":null,"selected":[{"name":"vendor_name","title":"Vendor name","value":"Leith Glass"}],"outcome":{"status":"done","message":"Add vendor: done.\n- id: 25wj8jtmdtjdtm7c","tool":"add_vendor","done":{"arguments":{"vendor_name":"Leith Glass"},"result":{"id":"25wj8jtmdtjdtm7c"},"provenance":{"vendor_name":{"source":"follow_up","confidence":0.999}},"answered_form":false}}},"origin":"other"}');
INSERT INTO items VALUES ('njpngt2jfxvqcxrq', 5, 5, '{"at":"2027-01-02T12:47:17.594373878Z","content":{"kind":"askback","text":"Add vendor: done.\n- id: 25wj8jtmdtjdtm7c"},"origin":"other"}');
INSERT INTO items VALUES ('3sjjc9vckhnq9stk', 1, 1, '{"at":"2027-01-02T12:47:17.671260353Z","content":{"kind":"user","text":"Order chairs with email desk@web.example"},"origin":{"request":{"call":"2zg3bnxr89wrdfrz","setting":{"client":{"forms":true,"own_form":true,"links":false,"relayed":false,"on_page":false,"prefers_words":false},"zone":null}}}}');
INSERT INTO items VALUES ('3sjjc9vckhnq9stk', 2, 2, '{"at":"2027-01-02T12:47:17.690534139Z","content":{"kind":"call","id":"2zg3bnxr89wrdfrz","tool":"order_chairs","title":"Order chairs","arguments":{},"question":{"id":"2zg3bnxr89wrdfrz-1","tool":"order_chairs","title":"Order chairs","channel":"form","topic":{"about":"field","field":"quantity"},"note":null,"message":"Order chairs: please provide the details","scripted":false,"unsure":false,"approval":false,"host":null,"fields":[{"name":"quantity","title":"Quantity","description":"Number of chairs","question":null,"control":"NUMBER_FIELD","kind":"integer","list":false,"format":null,"options":[],"minimum":1.0,"maximum":100.0,"required":true,"own_answer":false,"fixed":false,"remembered":false,"value":null,"source":null,"state":"missing","problem":null},{"name":"email","title":"Email","description":"Contact email","question":null,"control":"TEXT_FIELD","kind":"text","list":false,"format":"email","options":[],"minimum":null,"maximum":null,"required":false,"own_answer":false,"fixed":false,"remembered":false,"value":"desk@web.example","source":"message","state":"fine","problem":null},{"name":"delivery","title":"Delivery","description":"","question":null,"control":"RADIO_BUTTON","kind":"text","list":false,"format":null,"options":[{"value":"standard","label":"standard"},{"value":"express","label":"express"}],"minimum":null,"maximum":null,"required":false,"own_answer":false,"fixed":false,"remembered":false,"value":"standard","source":"default","state":"fine","problem":null}],"consent":"confirm","expires_at":"2027-01-02T13:47:17.687353911Z"},"selected":[],"outcome":null},"origin":"other"}');
INSERT INTO items VALUES ('gnnpqzfwdrb68548', 1, 1, '{"at":"2027-01-02T12:47:17.753121925Z","content":{"kind":"user","text":"Add a vendor with email sales@ropes.example"},"origin":{"request":{"call":"pfgw7mkhfghr4vsp","setting":{"client":{"forms":true,"own_form":true,"links":false,"relayed":false,"on_page":false,"prefers_words":true},"zone":null}}}}');
INSERT INTO items VALUES ('gnnpqzfwdrb68548', 3, 3, '{"at":"2027-01-02T12:47:17.803830544Z","content":{"kind":"askback","text":"I need some more information. What is the vendor''s name?"},"origin":{"question":"pfgw7mkhfghr4vsp-1"}}');
INSERT INTO items VALUES ('gnnpqzfwdrb68548', 2, 2, '{"at":"2027-01-02T12:47:17.786219751Z","content":{"kind":"call","id":"pfgw7mkhfghr4vsp","tool":"add_vendor","title":"Add vendor","arguments":{},"question":{"id":"pfgw7mkhfghr4vsp-1","tool":"add_vendor","title":"Add vendor","channel":"words","topic":{"about":"field","field":"vendor_name"},"note":null,"message":"Please provide vendor information","scripted":false,"unsure":false,"approval":false,"host":null,"fields":[{"name":"vendor_name","title":"Vendor name","description":"The vendor''s name","question":null,"control":"TEXT_FIELD","kind":"text","list":false,"format":null,"options":[],"minimum":null,"maximum":null,"required":true,"own_answer":false,"fixed":false,"remembered":false,"value":null,"source":null,"state":"missing","problem":null},{"name":"email","title":"Email","description":"Contact email","question":null,"control":"TEXT_FIELD","kind":"text","list":false,"format":"email","options":[],"minimum":null,"maximum":null,"required":false,"own_answer":false,"fixed":false,"remembered":false,"value":"sales@ropes.example","source":"message","state":"fine","problem":null}],"consent":"confirm","expires_at":"2027-01-02T13:47:17.779040662Z"},"selected":[],"outcome":null},"origin":"other"}');

INSERT INTO records VALUES ('q6v77mtrf356823z', 'add_vendor', 'owner', '{"vendor_name":"Harbour Paints","email":"sales@paints.example"}', 1798894037216356);
INSERT INTO records VALUES ('25wj8jtmdtjdtm7c', 'add_vendor', 'owner', '{"vendor_name":"Leith Glass"}', 1798894037590666);

INSERT INTO secrets VALUES ('owner', 'http://shop.test', 'api_key', 'OZ_NOPH37am9yZkiBdsEimFAgvR6gKlOt5mctGFTo1kJvqPOsti5C50XWFQoRQ');

INSERT INTO tokens VALUES ('JHnKj5ptx510XcUOKTnqG5zGiV_fqEsDK2IuZH87YE0', 'kh6c3r2pffpxn3km', 'second', 0, 1798894037921555);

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
