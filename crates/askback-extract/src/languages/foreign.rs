//! Words that give away another language, even in plain ASCII.
//!
//! A reply is too short for statistical identification, so these are the words that change what a message means:
//! denials, conditions, answers and pronouns. None is also an everyday English word or a particle of names.

use std::collections::HashSet;
use std::sync::LazyLock;

/// One entry a language, with accents left off as people often type them.
const WORDS: &[&str] = &[
    // French
    "je tu nous vous ne pas jamais rien aucun aucune oui ouais merci bonjour salut annuler annule annulez arrete \
    arreter arretez attends attendez sais veux voudrais peux pourquoi quoi c'est j'ai d'accord s'il plait avec mais \
    sauf seulement apres demain une cette laisse tomber oublie oubliez supprimer supprime ajouter ajoute passer \
    ignorer peut-etre maintenant",
    // Spanish
    "si nunca nada ninguno ninguna nadie tampoco gracias hola cancelar cancela cancelalo espera espere quiero \
    necesito puedo tengo porque que cual pero despues antes cuando hasta manana una unos esto eso llamado llamada \
    olvidalo dejalo borrar borra eliminar elimina crear crees agregar agregues omitir saltar ayuda quizas claro nombre ahora",
    // Portuguese
    "nao nenhum nenhuma ninguem obrigado obrigada ola sei quero preciso voce uma isso depois amanha esquece deixa \
    chamado apagar criar pular talvez ajuda",
    // German
    "nein nicht nichts nie niemals kein keine keinen keiner ohne ja doch danke bitte hallo abbrechen abbruch stopp \
    warte warten ich wir weiss ahnung warum wieso aber wenn nur und oder ein eine einen ist namens vergiss egal \
    loeschen vielleicht hilfe weiter ueberspringen",
    // Italian
    "niente nulla nessuno nessuna senza grazie ciao annulla annullare aspetta voglio vorrei perche dopo domani \
    questo questa chiamato lascia basta boh forse aiuto",
    // Dutch
    "nee neen niet niets niks nooit geen zonder bedankt alsjeblieft annuleren annuleer wacht ik weet waarom maar \
    een misschien",
    // Danish, Norwegian and Swedish
    "nej nei ikke ikkje inte ingen aldrig aldri uden uten utan jeg takk avbryt annuller hej kanske",
    // Finnish and Hungarian
    "ei kiitos peruuta tieda kylla nem igen tudom megse",
    // Czech, Polish, Romanian and Russian
    "nevim zrusit prosim wiem anuluj prosze dziekuje nigdy bez stiu anuleaza multumesc nyet spasibo otmena znayu",
    // Turkish
    "hayir evet degil yok iptal bilmiyorum tamam lutfen merhaba vazgec",
    // Indonesian, Swahili, Tagalog and Vietnamese
    "tidak bukan jangan belum nggak saya batal batalkan tolong hapana ndiyo sijui huwag ayaw salamat khong",
    // Hindi, Japanese and Chinese in Latin letters
    "nahi nahin haan mujhe kya kaise karo iie wakarimasen arigato arigatou buyao zhidao",
];

/// Whether a lower-case word belongs to another language's grammar.
pub fn is_foreign(word: &str) -> bool {
    static SET: LazyLock<HashSet<&str>> =
        LazyLock::new(|| WORDS.iter().flat_map(|words| words.split_whitespace()).collect());
    SET.contains(word) || word.starts_with("n'") || word.starts_with("qu'")
}
