//! Follows the link that a paged result gives to its next page.

use url::Url;

use super::Request;

impl Request {
    /// The same request, sent to `link`. None for another origin, which must not get its credentials.
    pub(crate) fn following(&self, link: &str) -> Option<Self> {
        let origin = Url::parse(self.origin()).ok()?;
        let stays = origin.join(link).ok()?.origin() == origin.origin();
        stays.then(|| Self { link: Some(link.to_owned()), ..self.clone() })
    }

    /// Where it goes, given its own address. Links often leave out a filter or a key, so the query keeps those.
    pub(super) fn onward_from(&self, own: Url) -> Url {
        let Some(mut url) = self.link.as_ref().and_then(|link| own.join(link).ok()) else { return own };
        let linked: Vec<_> = url.query_pairs().map(|(key, _)| key.into_owned()).collect();
        for (key, value) in own.query_pairs().filter(|(key, _)| !linked.iter().any(|other| other == key)) {
            url.query_pairs_mut().append_pair(&key, &value);
        }
        url
    }
}
