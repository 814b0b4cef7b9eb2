//! Everyday nouns that people use for one another, though a toolset may keep them apart.

use std::sync::LazyLock;

use crate::english;

const KINDRED: &[&str] = &[
    "event meeting appointment calendar",
    "booking reservation",
    "trip journey travel",
    "customer client",
    "supplier vendor",
    "company business organization",
    "employee staff worker colleague",
    "user account login",
    "student pupil",
    "teacher tutor instructor",
    "course class lesson",
    "candidate applicant",
    "job position role vacancy",
    "task todo chore",
    "ticket issue case bug",
    "problem issue fault defect",
    "invoice bill",
    "deal opportunity",
    "contract agreement",
    "lease tenancy",
    "apartment flat unit",
    "house home property",
    "vehicle car van truck",
    "boat vessel ship yacht",
    "server instance machine vm host",
    "document file",
    "folder directory",
    "note memo",
    "comment remark",
    "product item article",
    "stock inventory",
    "shipment package delivery",
    "pickup collection",
    "discount coupon promo promotion",
    "fine penalty",
    "donation gift contribution",
    "leave vacation pto",
    "backup snapshot",
    "alert alarm warning",
    "record entry",
    "plan tier tariff",
    "permission access",
    "group team",
    "song music",
    "movie flick",
    "light lamp lighting",
    "medicine medication drug",
    "route directions",
    "list roster",
];

static GROUPS: LazyLock<Vec<Vec<String>>> =
    LazyLock::new(|| KINDRED.iter().map(|group| group.split(' ').map(english::stem).collect()).collect());

/// The stems that may stand for `stem`.
pub fn kindred(stem: &String) -> impl Iterator<Item = &'static String> {
    GROUPS.iter().filter(move |group| group.contains(stem)).flatten().filter(move |other| *other != stem)
}
