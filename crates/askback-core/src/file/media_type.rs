//! Works out a file's media type from what its sender says, its name and its first bytes.

use infer::MatcherType;

/// The type of a file of which nothing is known.
pub const ANY_BYTES: &str = "application/octet-stream";
/// How much of a file's start is looked at.
pub const BYTES_THAT_TELL_THE_TYPE: usize = 8 << 10;
/// What clients send when they don't know. The last is curl's, for any body.
const UNSPECIFIC: [&str; 3] = [ANY_BYTES, "binary/octet-stream", "application/x-www-form-urlencoded"];
/// How the types of the replies begin that are files even if they would read as text.
const FILE_REPLIES: [&str; 5] = ["image/", "audio/", "video/", "application/pdf", "application/zip"];
/// RFC 6838 allows this many bytes on each side of the slash.
const LONGEST_PART: usize = 127;

/// The type of a file that came with this `Content-Type` and name, and whose bytes begin with `start`.
pub fn media_type_of(content_type: Option<&str>, name: &str, start: &[u8]) -> String {
    let stated = content_type.and_then(essence).filter(|stated| !UNSPECIFIC.contains(&stated.as_str()));
    let claimed = stated.or_else(|| mime_guess::from_path(name).first_raw().map(str::to_owned));
    match (claimed, infer::get(start)) {
        (Some(claimed), Some(found)) if !is_disproved(&claimed, found, start) => claimed,
        (_, Some(found)) => found.mime_type().to_owned(),
        (claimed, None) => claimed.unwrap_or_else(|| ANY_BYTES.to_owned()),
    }
}

/// Many formats are built on others: a spreadsheet on ZIP, SVG on XML, a camera's raw image on TIFF. And a text can
/// begin like anything. So what was `found` overrules the claim only where it can't be such a case.
fn is_disproved(claimed: &str, found: infer::Type, start: &[u8]) -> bool {
    let has_a_fixed_start =
        claimed == "application/pdf" || (claimed.starts_with("image/") && infer::is_mime_supported(claimed));
    let is_binary = start.contains(&0);
    has_a_fixed_start || (is_binary && (claimed.starts_with("text/") || found.matcher_type() == MatcherType::App))
}

/// A media type in lower case and without its parameters. None if it is malformed.
pub(super) fn essence(content_type: &str) -> Option<String> {
    let essence = content_type.split(';').next()?.trim().to_ascii_lowercase();
    let is_part = |part: &str| {
        (1..=LONGEST_PART).contains(&part.len())
            && part.chars().all(|letter| letter.is_ascii_alphanumeric() || "!#$&^_.+-".contains(letter))
    };
    essence.split_once('/').is_some_and(|(family, kind)| is_part(family) && is_part(kind)).then_some(essence)
}

/// Whether a backend's reply is a file, and not data or text. `content_type` is in lower case.
pub fn is_file_reply(content_type: &str, start: &[u8]) -> bool {
    // Such a text has zero bytes too.
    let is_wide_text = content_type.contains("charset=utf-16");
    let is_labelled_as_file = FILE_REPLIES.iter().any(|family| content_type.starts_with(family));
    let may_be_json = matches!(start.trim_ascii_start().first(), None | Some(b'{' | b'['));
    (start.contains(&0) && !is_wide_text) || start.starts_with(b"%PDF-") || (is_labelled_as_file && !may_be_json)
}

/// The extension, without its dot, of a file that begins with `start`.
pub fn usual_extension(start: &[u8]) -> Option<&'static str> {
    infer::get(start).map(|found| found.extension())
}
