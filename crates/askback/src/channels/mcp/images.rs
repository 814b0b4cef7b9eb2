//! A backend's image as a content block, which a client can show and its model can see.

use askback_core::{
    file::{FileInfo, Reader},
    user::User,
};
use askback_runtime::Runtime;
use base64::{Engine, engine::general_purpose::STANDARD};
use futures_util::TryStreamExt;
use rmcp::model::ContentBlock;

/// The types that clients and their models take.
const TYPES: [&str; 4] = ["image/png", "image/jpeg", "image/gif", "image/webp"];
/// In Base64 this is one megabyte, which is the most that some clients take in a result.
const LARGEST: u64 = 750_000;

/// None if the file is no such image, or can't be read now. The result's text offers it as a download either way.
pub(super) async fn block(runtime: &Runtime, user: &User, file: &FileInfo) -> Option<ContentBlock> {
    let (file, bytes) =
        runtime.download(Reader { user, is_owner: false, is_approver: false }, &file.id).await.ok()??;
    if file.size > LARGEST || !TYPES.contains(&file.media_type.as_str()) {
        return None;
    }
    Some(ContentBlock::image(STANDARD.encode(bytes.try_concat().await.ok()?), file.media_type))
}
