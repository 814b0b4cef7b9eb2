//! Files as channels reach them: uploading one, reading one, and telling a call of the ones that it is given.

use askback_core::{
    call::Call,
    engine::{self, Input},
    file::{FileInfo, Reader},
    toolset::Tool,
    user::User,
};
use futures_util::{Stream, TryStreamExt};
use jiff::Timestamp;

use super::{Refusal, Runtime};
use crate::files::{Arriving, FileError, Intake};

impl Runtime {
    /// Stores a file for `user`, whose bytes come from `pieces`. Its id is then a value for a parameter of `type: file`.
    pub async fn upload<Piece: AsRef<[u8]>, Error>(
        &self,
        user: &User,
        arriving: Arriving<'_>,
        pieces: impl Stream<Item = Result<Piece, Error>>,
    ) -> Result<FileInfo, FileError> {
        Intake { store: &self.store, limits: &self.limits, user }.take(arriving, pieces).await
    }

    /// A file and its bytes. None if there is no such file, or `reader` may not read it.
    ///
    /// `reader.is_approver` says here that they could be one. Whether they are is looked up.
    pub async fn download(
        &self,
        reader: Reader<'_>,
        id: &str,
    ) -> Result<Option<(FileInfo, impl Stream<Item = Result<Vec<u8>, Refusal>> + Send + use<>)>, Refusal> {
        let Some((file, access)) = self.store.file(id).await? else { return Ok(None) };
        let is_approver =
            reader.is_approver && access.user != *reader.user && self.is_asked_about_file(reader.user, id).await?;
        if !access.allows(Reader { is_approver, ..reader }) {
            return Ok(None);
        }
        let bytes = self.store.file_bytes(&file).map_err(Refusal::from);
        Ok(Some((file, bytes)))
    }

    /// Tells the call which of the files that it or `input` names are the user's, and keeps those as long as the call.
    pub(super) async fn find_files(
        &self,
        user: &User,
        tool: &Tool,
        call: &mut Call,
        input: &Input,
    ) -> Result<(), Refusal> {
        let answerable_until = Timestamp::now().checked_add(tool.timeout).unwrap_or(Timestamp::MAX);
        let mut files = Vec::new();
        for id in engine::file_ids(call, input) {
            // It is kept first, so that no sweep can come between finding it and using it.
            self.store.keep_file(user, &id, answerable_until).await?;
            let own = self.store.file(&id).await?.filter(|(_, access)| access.user == *user);
            files.extend(own.map(|(file, _)| file));
        }
        engine::note_files(call, files);
        Ok(())
    }
}
