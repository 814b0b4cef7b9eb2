//! Who may read a file.

use crate::user::User;

/// What decides who may read a stored file.
#[derive(Clone, Debug)]
pub struct Access {
    /// Who uploaded it, or whose call got it from a backend.
    pub user: User,
    /// A record holds it.
    pub is_in_record: bool,
}

/// Someone who asks for a file's bytes.
#[derive(Clone, Copy, Debug)]
pub struct Reader<'a> {
    /// Who they are.
    pub user: &'a User,
    /// They are one of the installation's owners.
    pub is_owner: bool,
    /// They are asked to approve a call that holds the file.
    pub is_approver: bool,
}

impl Access {
    /// Every download asks here, and each way to be allowed is one condition.
    pub fn allows(&self, reader: Reader<'_>) -> bool {
        let is_their_own = self.user == *reader.user;
        let is_in_a_record_they_oversee = self.is_in_record && reader.is_owner;
        is_their_own || is_in_a_record_they_oversee || reader.is_approver
    }
}
