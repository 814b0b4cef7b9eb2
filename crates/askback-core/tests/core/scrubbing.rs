//! What is hidden in a backend's reply, and what is left alone.

use askback_core::secret::{Scrubber, Secrets};
use base64::Engine;
use base64::engine::general_purpose::{STANDARD, STANDARD_NO_PAD, URL_SAFE, URL_SAFE_NO_PAD};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

fn hiding(secret: &str) -> Scrubber {
    let mut scrubber = Scrubber::default();
    scrubber.hide(secret);
    scrubber
}

/// Each text has its echo between `«` and `»`.
#[track_caller]
fn assert_hidden(secret: &str, texts: &[&str]) {
    for text in texts {
        let (before, rest) = text.split_once('«').unwrap();
        let (echo, after) = rest.split_once('»').unwrap();
        assert_eq!(hiding(secret).text([before, echo, after].concat()), format!("{before}[hidden]{after}"));
    }
}

#[track_caller]
fn assert_untouched(secret: &str, texts: &[&str]) {
    for text in texts {
        assert_eq!(hiding(secret).text((*text).to_owned()), *text);
    }
}

#[test]
fn a_short_secret_is_left_alone_inside_another_number_or_word() {
    assert_untouched("202", &["1202.50", "2027-01-02", "order 12025", "a202f", "order%202", "&#202;", "MjAyNw=="]);
    assert_untouched("ann", &["planned", "Anne", "cGxhbm5lZA=="]);
}

#[test]
fn a_short_secret_is_left_alone_as_one_group_of_a_number_or_date() {
    assert_untouched("202", &["202.50", "$1,202", "0.202", "202,50 EUR", "10.0.202.1", "202-555-0100"]);
    assert_untouched("2027", &["2027-01-02", "2027-01-02T10:00:00Z", "01/02/2027", "2.1.2027"]);
    assert_untouched("30", &["12:30", "2027-01-30T10:30:30.5Z"]);
}

#[test]
fn a_short_secret_is_hidden_where_it_stands_alone() {
    assert_hidden(
        "202",
        &[
            "«202»",
            "PIN «202» is wrong",
            "It was «202».",
            "pin=«202»&x",
            r#"{"pin":«202»,"id":1202}"#,
            "[101,«202»]",
            "/users/7/«202»",
            "user1:«202»",
            "pin%3D«202»%26x",
            r"wrong:\n«202»",
            "密码«202»错误",
            "«%32%30%32»",
            "«323032»",
        ],
    );
    assert_hidden("4711", &["7,«4711»,12"]);
    assert_hidden("a-a", &["xa-«a-a»"]);
    assert_hidden("493817", &["code«493817»"]);
}

#[test]
fn a_long_secret_is_hidden_wherever_it_stands() {
    assert_hidden("correcthorse", &["x«correcthorse»y"]);
    assert_hidden("hunter2", &["my«hunter2»5"]);
    assert_hidden("83749201", &["1«83749201».50"]);
    assert_eq!(hiding("83749201").value(json!([1_837_492_010, 8374])), json!(["[hidden]", 8374]));
}

#[test]
fn a_number_is_hidden_only_if_it_is_the_secret() {
    let reply = json!({"pin": "202", "as_number": 202, "as_float": 202.0, "others": [1202, 202.5, -202]});
    let hidden =
        json!({"pin": "[hidden]", "as_number": "[hidden]", "as_float": "[hidden]", "others": [1202, 202.5, -202]});
    assert_eq!(hiding("202").value(reply), hidden);
}

#[test]
fn a_pin_is_hidden_without_its_leading_zeros() {
    assert_eq!(hiding("0420").value(json!([420, "PIN 420", 4200])), json!(["[hidden]", "PIN [hidden]", 4200]));
}

#[test]
fn a_secret_is_hidden_however_it_is_escaped() {
    assert_hidden(
        "s3/c é\"t",
        &[
            "is «s3%2Fc%20%C3%A9%22t».",
            "«s3%2fc%20%c3%a9%22t»",
            "«s3/c+%C3%A9%22t»",
            "«s3%252Fc%2520%25C3%25A9%2522t»",
            r#"«s3\/c \u00e9\"t»"#,
            r"«s3\u002Fc \u00E9\u0022t»",
            r#"«s3/c \\u00e9\\\"t»"#,
            "«s3/c é&quot;t»",
            "«s3&sol;c &eacute;&quot;t»",
            "«s3&#47;c &#233;&#034;t»",
            "«s3&#x2F;c &#xe9;&#x22;t»",
            "«s3/c é&amp;quot;t»",
        ],
    );
    assert_hidden("key-🔑-one", &[r"«key-\ud83d\udd11-one»"]);
}

#[test]
fn a_secret_that_looks_escaped_is_hidden_too() {
    assert_hidden(r"a\%00a", &[r"«a\\%00a»"]);
    assert_hidden(r#"p%41&"\n"#, &[r#"«p%41&"\n»"#, r#"«p%41&\"\\n»"#, r"«p%41&amp;&quot;\n»", "«p%2541%26%22%5Cn»"]);
}

#[test]
fn a_secret_is_hidden_in_another_case_and_in_hex() {
    assert_hidden("Straße-Été9", &["«STRASSE-ÉTÉ9»", "«straße-été9»"]);
    assert_hidden("hunter2", &["«HUNTER2»", "0x«68756e74657232»", "«68756E74657232»"]);
}

#[test]
fn a_secret_is_hidden_in_base64_whatever_comes_before_it() {
    for secret in ["202", "7", "s3cr3t?>>~pass"] {
        for engine in [STANDARD, STANDARD_NO_PAD, URL_SAFE, URL_SAFE_NO_PAD] {
            for (before, after) in [("", ""), ("al:", ""), ("bob:", ""), ("carl:", ""), ("bob:", " and")] {
                let encoded = engine.encode([before, secret, after].concat());
                assert_hidden(secret, &[&format!("Basic «{encoded}» failed"), &format!("/reset/«{encoded}»")]);
            }
        }
    }
}

#[test]
fn secrets_that_overlap_leave_nothing_of_either() {
    let mut scrubber = hiding("correcthorse");
    scrubber.hide("horsebattery");
    assert_eq!(scrubber.text("a correcthorsebattery b".into()), "a [hidden] b");
}

#[test]
fn each_part_of_a_secret_is_hidden_in_keys_too() {
    let mut secrets = Secrets::default();
    secrets.add("logins", json!([{"pin": 4711, "word": "sesame", "is_new": true}]));
    assert_eq!(secrets.scrubber().value(json!({"sesame": [4711, true]})), json!({"[hidden]": ["[hidden]", true]}));
}

#[test]
fn a_setting_is_hidden_if_its_name_says_that_it_is_a_credential() {
    let is_hidden = |name: &str| {
        let mut scrubber = Scrubber::default();
        scrubber.hide_credentials(&[(name.to_owned(), "Ada Lovelace".to_owned())]);
        scrubber.text("by Lovelace".into()) == "by [hidden]"
    };
    assert_eq!(["Authorization", "X-Auth", "X-Api-Key-V2", "GITHUB_TOKEN", "PGPASSWORD"].map(is_hidden), [true; 5]);
    assert_eq!(["X-Author", "GIT_AUTHOR_NAME", "X-Keywords", "Accept"].map(is_hidden), [false; 4]);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_secret_is_hidden_as_a_library_escapes_it(secret in r#"[a-z%&\\"é🔑][a-fnu0-9%&#;\\"+/ éİ]{0,12}[a-z;\\]"#) {
        let quoted = Value::from(secret.as_str()).to_string();
        let in_form: String = url::form_urlencoded::byte_serialize(secret.as_bytes()).collect();
        for echo in [&secret, &quoted[1..quoted.len() - 1], &in_form, &html_escape::encode_safe(&secret)] {
            prop_assert_eq!(hiding(&secret).text(format!("( {echo} )")), "( [hidden] )");
        }
    }

    #[test]
    fn a_text_without_the_secret_comes_back_as_it_was(text in r#"[a-fux0-9%&#;\\=+/é🔑İ ]{0,40}"#) {
        prop_assert_eq!(hiding("zqzqz").text(text.clone()), text);
    }
}
