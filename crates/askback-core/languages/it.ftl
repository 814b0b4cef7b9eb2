## Web pages

# Used on several pages

web-needs-javascript = Questa pagina richiede JavaScript.
web-yes = Sì
web-no = No
web-close = Chiudi
web-cancel = Annulla
web-retry = Riprova
web-loading = Caricamento…
web-working = Elaborazione in corso…
web-unreachable = Impossibile raggiungere askback. Verifichi che sia in esecuzione e riprovi.
web-server-status = Il server ha risposto con lo stato { $status }.

# The form

web-form-submit = Invia
web-form-approve = Approva
web-form-decline = Rifiuta
web-form-required = obbligatorio
web-form-choose = Seleziona…
web-form-none = Nessuno
web-form-clear-choice = Cancella la scelta
web-form-own-answer = Nessuna di queste? Scriva qui la sua risposta
web-form-show = Mostra
web-form-hide = Nascondi
web-form-show-field = Mostra { $title }
web-form-hide-field = Nascondi { $title }
web-form-unfinished = Completi o cancelli «{ $title }».
web-form-needs-answer = È necessaria una risposta.
web-form-summary = Che cosa verrà fatto
web-form-empty = (vuoto)
web-form-secret-destination = Il suo dato segreto viene inviato a { $host }. Nessun modello di IA lo vede.
web-form-answer-on-page = Risponda nella pagina sicura di askback, non in questa conversazione.
web-form-open-page = Apri la pagina sicura
web-mark-unsure = Da verificare
web-mark-message = Dal suo messaggio
web-mark-conversation = Indicato prima
web-hint-remembered = Verrà conservato, cifrato, per la prossima volta.
web-hint-lines = Uno per riga
web-hint-json = In JSON
web-hint-at-least = Almeno { $minimum }
web-hint-at-most = Al massimo { $maximum }
web-hint-between = Da { $minimum } a { $maximum }
web-time-up = Tempo scaduto
web-time-seconds = Ancora { $count } s
web-time-minutes = Ancora { $count } min
web-time-hours = Ancora { $count } h

# Where a call stands

web-status-running = In corso
web-status-asking = In attesa di risposta
web-status-done = Fatto
web-status-declined = Rifiutato
web-status-cancelled = Annullato
web-status-expired = Scaduto
web-status-no-match = Nessuno strumento adatto
web-status-failed = Non riuscito
web-status-unknown = Forse eseguito

# The chat. A placeholder must fit on one line of a phone.

web-chat = Chat
web-chat-not-loaded = Impossibile caricare la chat
web-chat-messages = Messaggi
web-chat-message = Messaggio
web-chat-you = Lei
web-chat-assistant = Assistente
web-chat-send = Invia messaggio
web-chat-stop = Interrompi
web-chat-continue = Continua
web-chat-copy = Copia
web-chat-copied = Copiato
web-chat-placeholder = Di che cosa ha bisogno?
web-chat-placeholder-form = Oppure risponda qui…
web-chat-placeholder-words = Scriva la sua risposta…
web-chat-placeholder-page = Non scriva segreti qui
web-chat-suggestions = Risposte suggerite
web-chat-to-latest = Vai all’ultimo messaggio
web-chat-reconnecting = Connessione persa. Riconnessione…
web-chat-gone = Questa conversazione non c’è più
web-chat-gone-reason = È stata eliminata o appartiene a un’altra persona. { $link }.
web-chat-gone-link = Ne inizi una nuova
web-welcome = Che cosa desidera fare?
web-welcome-help = Lo dica con parole sue. Le verrà chiesto ciò che manca.
web-welcome-examples = Esempi di richieste
web-welcome-no-model = Nessun modello è collegato, quindi chieda una cosa alla volta, in inglese. Per collegarne uno, avvii askback con { $setting }.
web-call = Chiamata a strumento: { $title }
web-call-arguments = Argomenti
web-call-result = Risultato
web-call-selected = Parametri scelti

# Around the chat

web-menu = Menu
web-shortcuts = Scorciatoie
web-skip-to-chat = Vai alla chat
web-model = Modello: { $name }
web-sidebar = Barra laterale
web-new-chat = Nuova chat
web-conversations = Conversazioni
web-conversations-none = Ancora nessuna conversazione.
web-delete = Elimina
web-delete-named = Elimina «{ $title }»
web-delete-question = Eliminare questa conversazione?
web-delete-warning = «{ $title }» verrà eliminata definitivamente. Ciò che gli strumenti hanno fatto non viene annullato.
web-prefer = Domande
web-prefer-forms = Moduli
web-prefer-words = Testo
web-theme = Tema
web-theme-auto = Auto
web-theme-light = Chiaro
web-theme-dark = Scuro
web-tools = Strumenti
web-tools-search = Cerca strumenti
web-tools-none = Nessuno strumento trovato.
web-tools-try = Prova
web-tools-try-named = Prova { $title }
web-records = Voci salvate
web-records-of = Voci salvate di { $title }
web-records-none = Ancora nessuna voce.
web-records-saved = Salvata il
web-records-latest = Queste sono le { $count } più recenti.

# Signing in

web-sign-in = Accedi
web-sign-out = Esci
web-sign-in-heading = Acceda ad askback
web-sign-in-help = Apra il link mostrato da askback all’avvio oppure incolli un token.
web-sign-in-token = Token
web-sign-in-use-token = Usa invece un token
web-sign-in-unknown-token = Questo token non appartiene a questo server.
web-sign-in-company = Accedi con l’account aziendale
web-sign-in-other-account = Accedi con un altro account
web-sign-in-used-link = Questo link è già stato usato o è scaduto. Ne richieda uno nuovo oppure acceda qui.
web-sign-in-expired = L’accesso ha richiesto troppo tempo o è iniziato in un altro browser. Riprovi.
web-sign-in-refused = L’accesso non è avvenuto. Se non lo ha annullato, l’amministratore troverà il motivo nel log di askback.
web-sign-in-unreachable = Il servizio di accesso della sua azienda non è raggiungibile. Riprovi tra poco.

# The secure page

web-page-not-loaded = Impossibile caricare la domanda
web-page-sign-in = Acceda per rispondere
web-page-sign-in-reason = Solo la persona a cui è rivolta può vedere questa domanda.
web-page-sign-in-help = Incolli il suo token. Se askback è in esecuzione nel suo client MCP, esegua { $command } in un terminale. Verrà mostrato un link.
web-page-absent = Questa domanda non esiste
web-page-absent-reason = È conclusa oppure è stata rivolta a un’altra persona.
web-page-absent-help = Se ha un altro account, acceda con il relativo token.
web-page-signed-in-as = Accesso effettuato come { $user }
web-page-question-changed = La domanda è cambiata, quindi la sua risposta non è stata usata. La controlli e risponda di nuovo.
web-page-close = Può chiudere questa pagina e tornare alla conversazione.
web-page-back = Torna alla chat

# The MCP App. It adds the "say" messages to the conversation as the user's own words.

web-app-cancelled = Annullato.
web-app-not-loaded = Impossibile caricare il modulo. Risponda nella conversazione.
web-app-host-refused = Riprovi o chieda all’assistente un altro modo per rispondere. L’applicazione segnala: { $reason }
web-app-no-response = Non è arrivata alcuna risposta.
web-app-page-not-opened = La pagina non si è aperta. Copi il link nel browser.
web-app-answered = Ho risposto
web-app-tell-assistant = Dica all’assistente che ha risposto, così potrà continuare.
web-app-assistant-told = L’assistente è stato avvisato.
web-app-say-answered-on-page = Ho risposto a «{ $title }» nella pagina sicura. Continui pure.
web-app-say-answered = Ho risposto a «{ $title }».
web-app-say-declined = Ho rifiutato «{ $title }».
web-app-say-carry-on = Continui pure dal risultato.

# Insights, which only owners see

web-insights = Statistiche
web-insights-period = Periodo
web-insights-today = Oggi
web-insights-last-days = Ultimi { $count } giorni
web-insights-all-time = Dall’inizio
web-insights-tool = Strumento
web-insights-all-tools = Tutti gli strumenti
web-insights-refresh = Aggiorna
web-insights-no-match = Nessuna chiamata corrisponde
web-insights-no-match-help = Scelga un periodo più lungo o un altro strumento.
web-insights-no-calls = Ancora nessuna chiamata
web-insights-no-calls-help = Quando i suoi strumenti verranno usati, questa pagina mostrerà quanto spesso fanno domande, dove gli utenti rinunciano e quali campi migliorare. Conserva i nomi dei campi, mai i loro valori.
web-insights-try-tool = Prova uno strumento nella chat
web-insights-calls = Chiamate
web-insights-completed = Completate
web-insights-errors = Errori
web-insights-refused = Rifiuti
web-insights-abandoned = Abbandoni
web-insights-open = Aperte
web-insights-questions = Domande
web-insights-still-open = { $count } ancora in corso
web-insights-of-ended =
    { $count ->
        [one] { $part } su { $count } chiamata conclusa
       *[other] { $part } su { $count } chiamate concluse
    }
web-insights-per-call = per chiamata completata
web-insights-time = Tempo di risposta
web-insights-time-mean =
    { $count ->
        [one] media di { $count } risposta
       *[other] media di { $count } risposte
    }
web-insights-time-note = Da una domanda alla sua risposta.
web-insights-time-none = Nessuna domanda ha ricevuto risposta.
web-insights-seconds = { $amount } s
web-insights-minutes = { $amount } min
web-insights-up-to = Fino a { $time }
web-insights-over = Oltre { $time }
web-insights-approaches = Chiamate per approccio
web-insights-approaches-note = Che cosa ha fatto askback per prima cosa con ogni chiamata. I giorni sono in UTC.
web-insights-approach = Approccio
web-insights-approach-ran = Eseguita senza domande
web-insights-approach-words = Domanda a parole
web-insights-approach-form = Domanda con modulo o pagina
web-insights-per-days =
    { $count ->
        [one] al giorno
       *[other] ogni { $count } giorni
    }
web-insights-chart = Chiamate { $period }, al massimo { $count }. Seguono i dati.
web-insights-peak =
    { $count ->
        [one] Picco: { $count } chiamata { $period }
       *[other] Picco: { $count } chiamate { $period }
    }
web-insights-column =
    { $count ->
        [one] { $dates }: { $count } chiamata
       *[other] { $dates }: { $count } chiamate
    }
web-insights-as-table = Mostra come tabella
web-insights-by-date = Chiamate per data
web-insights-date = Data
web-insights-endings = Come si sono concluse le chiamate
web-insights-endings-note = I tassi escludono le chiamate aperte. Una chiamata è abbandonata quando la sua domanda scade senza risposta.
web-insights-endings-table = Esiti per approccio
web-insights-completion = Completamento
web-insights-error-rate = Tasso di errore
web-insights-accuracy = Precisione delle decisioni
web-insights-accuracy-note = In base a ciò che gli utenti hanno mantenuto e modificato.
web-insights-values-right = Valori letti correttamente
web-insights-values-changed =
    { $count ->
        [one] Gli utenti ne hanno modificati { $part } su { $count } valore controllato.
       *[other] Gli utenti ne hanno modificati { $part } su { $count } valori controllati.
    }
web-insights-questions-needed = Domande necessarie
web-insights-questions-needless =
    { $count ->
        [one] Semplici conferme di quanto già compilato: { $part } su { $count } risposta.
       *[other] Semplici conferme di quanto già compilato: { $part } su { $count } risposte.
    }
web-insights-values-unchecked =
    { $count ->
        [one] { $count } valore è stato usato senza chiedere. Questi valori non vengono mai controllati, quindi non contano né come giusti né come sbagliati.
       *[other] { $count } valori sono stati usati senza chiedere. Questi valori non vengono mai controllati, quindi non contano né come giusti né come sbagliati.
    }
web-insights-tune = Esegua { $command } per bilanciare valori errati e domande superflue e ottenere una soglia per ogni strumento.
web-insights-channels = Come preferiscono rispondere gli utenti
web-insights-channels-note = «Scelto» conta le volte in cui un utente ha chiesto un canale o vi è passato.
web-insights-channels-table = Domande per canale
web-insights-channel = Canale
web-insights-channel-form = Modulo
web-insights-channel-words = Testo
web-insights-channel-page = Pagina
web-insights-asked = Domande
web-insights-chosen = Scelto
web-insights-answered = Risposte
web-insights-never-shown = Senza visualizzazione
web-insights-fields = Campi da migliorare
web-insights-fields-note = Spesso mancante: provi un valore predefinito. Spesso corretto o abbandonato: provi una descrizione più chiara o delle opzioni.
web-insights-fields-none = Nessun campo è risultato mancante, corretto o abbandonato.
web-insights-fields-table = Conteggi per campo
web-insights-fields-fewer = Mostra meno
web-insights-fields-all = Mostra { $count } campi
web-insights-field = Campo
web-insights-in-tool = in { $tool }
web-insights-missing = Mancante
web-insights-corrected = Corretto
web-insights-clients = Client che non mostrano i moduli
web-insights-clients-note = Client MCP che hanno ricevuto un modulo e non lo hanno mostrato.
web-insights-clients-none = Nessun client ha omesso di mostrare un modulo.
web-insights-clients-table = Moduli per client
web-insights-client = Client
web-insights-forms-sent = Moduli inviati
web-insights-share = Quota
