## Web pages

# Used on several pages

web-needs-javascript = Diese Seite benötigt JavaScript.
web-yes = Ja
web-no = Nein
web-close = Schließen
web-cancel = Abbrechen
web-retry = Erneut versuchen
web-loading = Wird geladen …
web-working = In Arbeit …
web-unreachable = askback ist nicht erreichbar. Prüfen Sie, ob es läuft, und versuchen Sie es erneut.
web-server-status = Der Server hat mit Status { $status } geantwortet.

# The form

web-form-submit = Absenden
web-form-approve = Genehmigen
web-form-decline = Ablehnen
web-form-required = erforderlich
web-form-choose = Auswählen …
web-form-none = Keine Auswahl
web-form-clear-choice = Auswahl aufheben
web-form-own-answer = Nichts davon? Geben Sie hier Ihre eigene Antwort ein
web-form-show = Anzeigen
web-form-hide = Verbergen
web-form-show-field = { $title } anzeigen
web-form-hide-field = { $title } verbergen
web-form-unfinished = Bitte vervollständigen oder leeren Sie „{ $title }“.
web-form-needs-answer = Hier ist eine Antwort nötig.
web-form-summary = Was ausgeführt wird
web-form-empty = (leer)
web-form-secret-destination = Ihre vertrauliche Angabe wird an { $host } gesendet. Kein KI-Modell sieht sie.
web-form-answer-on-page = Antworten Sie auf der sicheren Seite von askback, nicht in dieser Unterhaltung.
web-form-open-page = Sichere Seite öffnen
web-mark-unsure = Bitte prüfen
web-mark-message = Aus Ihrer Nachricht
web-mark-conversation = Von vorhin
web-hint-remembered = Die Angabe wird verschlüsselt für das nächste Mal gespeichert.
web-hint-lines = Ein Eintrag pro Zeile
web-hint-json = Als JSON
web-hint-at-least = Mindestens { $minimum }
web-hint-at-most = Höchstens { $maximum }
web-hint-between = Von { $minimum } bis { $maximum }
web-time-up = Die Zeit ist abgelaufen
web-time-seconds = Noch { $count } Sek.
web-time-minutes = Noch { $count } Min.
web-time-hours = Noch { $count } Std.

# Where a call stands

web-status-running = Läuft
web-status-asking = Wartet auf Sie
web-status-done = Erledigt
web-status-declined = Abgelehnt
web-status-cancelled = Abgebrochen
web-status-expired = Abgelaufen
web-status-no-match = Kein Tool passt
web-status-failed = Fehlgeschlagen
web-status-unknown = Möglicherweise ausgeführt

# The chat. A placeholder must fit on one line of a phone.

web-chat = Chat
web-chat-not-loaded = Der Chat konnte nicht geladen werden
web-chat-messages = Nachrichten
web-chat-message = Nachricht
web-chat-you = Sie
web-chat-assistant = Assistent
web-chat-send = Senden
web-chat-stop = Anhalten
web-chat-continue = Fortfahren
web-chat-copy = Kopieren
web-chat-copied = Kopiert
web-chat-placeholder = Was brauchen Sie?
web-chat-placeholder-form = Oder hier antworten …
web-chat-placeholder-words = Ihre Antwort …
web-chat-placeholder-page = Hier nichts Vertrauliches
web-chat-suggestions = Antwortvorschläge
web-chat-to-latest = Zur neuesten Nachricht
web-chat-reconnecting = Verbindung unterbrochen. Sie wird wiederhergestellt …
web-chat-gone = Diese Unterhaltung ist nicht mehr da
web-chat-gone-reason = Sie wurde gelöscht oder gehört jemand anderem. { $link }.
web-chat-gone-link = Beginnen Sie eine neue
web-welcome = Was möchten Sie tun?
web-welcome-help = Sagen Sie es in Ihren eigenen Worten. Was fehlt, wird nachgefragt.
web-welcome-examples = Beispielanfragen
web-welcome-no-model = Es ist kein Modell verbunden. Stellen Sie Anfragen daher einzeln und auf Englisch. Um eines zu verbinden, starten Sie askback mit { $setting }.
web-call = Tool-Aufruf: { $title }
web-call-arguments = Argumente
web-call-result = Ergebnis
web-call-selected = Gewählte Angaben

# Around the chat

web-menu = Menü
web-shortcuts = Schnellzugriff
web-skip-to-chat = Zum Chat springen
web-model = Modell: { $name }
web-sidebar = Seitenleiste
web-new-chat = Neuer Chat
web-conversations = Unterhaltungen
web-conversations-none = Noch keine Unterhaltungen.
web-delete = Löschen
web-delete-named = „{ $title }“ löschen
web-delete-question = Diese Unterhaltung löschen?
web-delete-warning = „{ $title }“ wird endgültig gelöscht. Was die Tools getan haben, wird nicht rückgängig gemacht.
web-prefer = Fragen per
web-prefer-forms = Formular
web-prefer-words = Text
web-theme = Design
web-theme-auto = Auto
web-theme-light = Hell
web-theme-dark = Dunkel
web-tools = Tools
web-tools-search = Tools suchen
web-tools-none = Keine Tools gefunden.
web-tools-try = Ausprobieren
web-tools-try-named = { $title } ausprobieren
web-records = Einträge
web-records-of = Einträge von { $title }
web-records-none = Noch keine Einträge.
web-records-saved = Gespeichert
web-records-latest = Dies sind die neuesten { $count }.

# Signing in

web-sign-in = Anmelden
web-sign-out = Abmelden
web-sign-in-heading = Bei askback anmelden
web-sign-in-help = Öffnen Sie den Link, den askback beim Start ausgegeben hat, oder fügen Sie ein Token ein.
web-sign-in-token = Token
web-sign-in-use-token = Stattdessen ein Token verwenden
web-sign-in-unknown-token = Dieses Token gehört nicht zu diesem Server.
web-sign-in-company = Mit Ihrem Firmenkonto anmelden
web-sign-in-other-account = Mit einem anderen Konto anmelden
web-sign-in-used-link = Dieser Link wurde schon verwendet oder ist abgelaufen. Fordern Sie einen neuen an oder melden Sie sich hier an.
web-sign-in-expired = Die Anmeldung hat zu lange gedauert oder wurde in einem anderen Browser begonnen. Versuchen Sie es erneut.
web-sign-in-refused = Sie wurden nicht angemeldet. Falls Sie nicht abgebrochen haben, findet der Betreiber den Grund im Protokoll von askback.
web-sign-in-unreachable = Der Anmeldedienst Ihrer Firma ist nicht erreichbar. Versuchen Sie es gleich noch einmal.

# The secure page

web-page-not-loaded = Die Frage konnte nicht geladen werden
web-page-sign-in = Melden Sie sich an, um zu antworten
web-page-sign-in-reason = Nur die gefragte Person kann diese Frage sehen.
web-page-sign-in-help = Fügen Sie Ihr Token ein. Wenn askback in Ihrem MCP-Client läuft, führen Sie { $command } in einem Terminal aus. Der Befehl gibt einen Link aus.
web-page-absent = Diese Frage gibt es nicht
web-page-absent-reason = Sie ist abgeschlossen oder wurde jemand anderem gestellt.
web-page-absent-help = Wenn Sie ein anderes Konto haben, melden Sie sich mit dessen Token an.
web-page-signed-in-as = Angemeldet als { $user }
web-page-question-changed = Die Frage hat sich geändert, daher wurde Ihre Antwort nicht verwendet. Prüfen Sie sie und antworten Sie erneut.
web-page-close = Sie können diese Seite schließen und zu Ihrer Unterhaltung zurückkehren.
web-page-back = Zurück zum Chat

# The MCP App. It adds the "say" messages to the conversation as the user's own words.

web-app-cancelled = Abgebrochen.
web-app-not-loaded = Das Formular konnte nicht geladen werden. Antworten Sie stattdessen in der Unterhaltung.
web-app-host-refused = Versuchen Sie es erneut oder bitten Sie den Assistenten um einen anderen Weg zu antworten. Die Anwendung meldet: { $reason }
web-app-no-response = Es kam keine Antwort.
web-app-page-not-opened = Die Seite wurde nicht geöffnet. Kopieren Sie den Link in Ihren Browser.
web-app-answered = Ich habe geantwortet
web-app-tell-assistant = Sagen Sie dem Assistenten, dass Sie geantwortet haben, damit er fortfährt.
web-app-assistant-told = Der Assistent wurde informiert.
web-app-say-answered-on-page = Ich habe „{ $title }“ auf der sicheren Seite beantwortet. Bitte fortfahren.
web-app-say-answered = Ich habe „{ $title }“ beantwortet.
web-app-say-declined = Ich habe „{ $title }“ abgelehnt.
web-app-say-carry-on = Bitte mit dem Ergebnis fortfahren.

# Insights, which only owners see

web-insights = Auswertung
web-insights-period = Zeitraum
web-insights-today = Heute
web-insights-last-days = Letzte { $count } Tage
web-insights-all-time = Gesamter Zeitraum
web-insights-tool = Tool
web-insights-all-tools = Alle Tools
web-insights-refresh = Aktualisieren
web-insights-no-match = Keine passenden Aufrufe
web-insights-no-match-help = Wählen Sie einen längeren Zeitraum oder ein anderes Tool.
web-insights-no-calls = Noch keine Aufrufe
web-insights-no-calls-help = Sobald Ihre Tools genutzt werden, zeigt diese Seite, wie oft sie nachfragen, wo Nutzer aufgeben und welche Felder sich verbessern lassen. Sie speichert die Namen der Felder, nie deren Werte.
web-insights-try-tool = Ein Tool im Chat ausprobieren
web-insights-calls = Aufrufe
web-insights-completed = Abgeschlossen
web-insights-errors = Fehler
web-insights-refused = Abgelehnt
web-insights-abandoned = Aufgegeben
web-insights-open = Offen
web-insights-questions = Fragen
web-insights-still-open = { $count } noch offen
web-insights-of-ended =
    { $count ->
        [one] { $part } von { $count } beendeten Aufruf
       *[other] { $part } von { $count } beendeten Aufrufen
    }
web-insights-per-call = pro abgeschlossenem Aufruf
web-insights-time = Antwortzeit
web-insights-time-mean =
    { $count ->
        [one] Mittel aus { $count } Antwort
       *[other] Mittel aus { $count } Antworten
    }
web-insights-time-note = Von einer Frage bis zu ihrer Antwort.
web-insights-time-none = Es wurde noch keine Frage beantwortet.
web-insights-seconds = { $amount } Sek.
web-insights-minutes = { $amount } Min.
web-insights-up-to = Bis { $time }
web-insights-over = Über { $time }
web-insights-approaches = Aufrufe nach Vorgehen
web-insights-approaches-note = Was askback bei jedem Aufruf zuerst getan hat. Tage gelten in UTC.
web-insights-approach = Vorgehen
web-insights-approach-ran = Ohne Rückfrage ausgeführt
web-insights-approach-words = Per Text gefragt
web-insights-approach-form = Per Formular oder Seite gefragt
web-insights-per-days =
    { $count ->
        [one] pro Tag
       *[other] pro { $count } Tage
    }
web-insights-chart = Aufrufe { $period }, höchstens { $count }. Die Zahlen folgen.
web-insights-peak =
    { $count ->
        [one] Höchstwert: { $count } Aufruf { $period }
       *[other] Höchstwert: { $count } Aufrufe { $period }
    }
web-insights-column =
    { $count ->
        [one] { $dates }: { $count } Aufruf
       *[other] { $dates }: { $count } Aufrufe
    }
web-insights-as-table = Als Tabelle anzeigen
web-insights-by-date = Aufrufe nach Datum
web-insights-date = Datum
web-insights-endings = Wie Aufrufe endeten
web-insights-endings-note = Offene Aufrufe zählen nicht zu den Quoten. Ein Aufruf gilt als aufgegeben, wenn seine Frage unbeantwortet abläuft.
web-insights-endings-table = Ausgang nach Vorgehen
web-insights-completion = Abschlussquote
web-insights-error-rate = Fehlerquote
web-insights-accuracy = Treffsicherheit
web-insights-accuracy-note = Gemessen daran, was Nutzer beibehalten und geändert haben.
web-insights-values-right = Richtig erkannte Werte
web-insights-values-changed =
    { $count ->
        [one] Nutzer haben { $part } von { $count } geprüften Wert geändert.
       *[other] Nutzer haben { $part } von { $count } geprüften Werten geändert.
    }
web-insights-questions-needed = Nötige Fragen
web-insights-questions-needless =
    { $count ->
        [one] Bei { $part } von { $count } Antwort wurde nur das Vorausgefüllte bestätigt.
       *[other] Bei { $part } von { $count } Antworten wurde nur das Vorausgefüllte bestätigt.
    }
web-insights-values-unchecked =
    { $count ->
        [one] { $count } Wert wurde ohne Rückfrage verwendet. Solche Werte werden nie geprüft und zählen daher weder als richtig noch als falsch.
       *[other] { $count } Werte wurden ohne Rückfrage verwendet. Solche Werte werden nie geprüft und zählen daher weder als richtig noch als falsch.
    }
web-insights-tune = Führen Sie { $command } aus, um falsche Werte gegen unnötige Fragen abzuwägen und für jedes Tool einen Schwellenwert zu erhalten.
web-insights-channels = Wie Nutzer am liebsten antworten
web-insights-channels-note = „Gewählt“ zählt, wie oft ein Kanal gewünscht oder zu ihm gewechselt wurde.
web-insights-channels-table = Fragen nach Kanal
web-insights-channel = Kanal
web-insights-channel-form = Formular
web-insights-channel-words = Text
web-insights-channel-page = Seite
web-insights-asked = Gefragt
web-insights-chosen = Gewählt
web-insights-answered = Beantwortet
web-insights-never-shown = Nie angezeigt
web-insights-fields = Verbesserungswürdige Felder
web-insights-fields-note = Fehlt oft: Versuchen Sie einen Standardwert. Oft korrigiert oder aufgegeben: Versuchen Sie eine klarere Beschreibung oder eine Auswahl.
web-insights-fields-none = Kein Feld hat gefehlt oder wurde korrigiert oder aufgegeben.
web-insights-fields-table = Anzahl nach Feld
web-insights-fields-fewer = Weniger anzeigen
web-insights-fields-all = { $count } Felder anzeigen
web-insights-field = Feld
web-insights-in-tool = in { $tool }
web-insights-missing = Fehlend
web-insights-corrected = Korrigiert
web-insights-clients = Clients, die Formulare nicht anzeigen
web-insights-clients-note = MCP-Clients, die ein Formular erhalten und nicht angezeigt haben.
web-insights-clients-none = Kein Client hat ein Formular ausgelassen.
web-insights-clients-table = Formulare nach Client
web-insights-client = Client
web-insights-forms-sent = Gesendete Formulare
web-insights-share = Anteil
