## Web pages

# Used on several pages

web-needs-javascript = Cette page nécessite JavaScript.
web-yes = Oui
web-no = Non
web-close = Fermer
web-cancel = Annuler
web-retry = Réessayer
web-loading = Chargement…
web-working = Traitement en cours…
web-unreachable = Impossible de joindre askback. Vérifiez qu’il fonctionne, puis réessayez.
web-server-status = Le serveur a répondu avec le code { $status }.

# The form

web-form-submit = Valider
web-form-approve = Approuver
web-form-decline = Refuser
web-form-required = obligatoire
web-form-choose = Choisir…
web-form-none = Aucun
web-form-clear-choice = Effacer le choix
web-form-own-answer = Aucun de ces choix ? Saisissez votre réponse ici
web-form-show = Afficher
web-form-hide = Masquer
web-form-show-field = Afficher { $title }
web-form-hide-field = Masquer { $title }
web-form-unfinished = Complétez ou effacez « { $title } ».
web-form-needs-answer = Une réponse est nécessaire.
web-form-summary = Ce qui sera fait
web-form-empty = (vide)
web-form-secret-destination = Votre secret est envoyé à { $host }. Aucun modèle d’IA ne le voit.
web-form-answer-on-page = Répondez sur la page sécurisée d’askback, et non dans cette conversation.
web-form-open-page = Ouvrir la page sécurisée
web-mark-unsure = À vérifier
web-mark-message = De votre message
web-mark-conversation = Déjà indiqué
web-hint-remembered = Il sera conservé, chiffré, pour la prochaine fois.
web-hint-lines = Un par ligne
web-hint-json = En JSON
web-hint-at-least = Au moins { $minimum }
web-hint-at-most = Au plus { $maximum }
web-hint-between = De { $minimum } à { $maximum }
web-time-up = Le délai est écoulé
web-time-seconds = Encore { $count } s
web-time-minutes = Encore { $count } min
web-time-hours = Encore { $count } h

# Where a call stands

web-status-running = En cours
web-status-asking = En attente de réponse
web-status-done = Terminé
web-status-declined = Refusé
web-status-cancelled = Annulé
web-status-expired = Expiré
web-status-no-match = Aucun outil ne convient
web-status-failed = Échec
web-status-unknown = Peut-être exécuté

# The chat. A placeholder must fit on one line of a phone.

web-chat = Discussion
web-chat-not-loaded = Impossible de charger la discussion
web-chat-messages = Messages
web-chat-message = Message
web-chat-you = Vous
web-chat-assistant = Assistant
web-chat-send = Envoyer
web-chat-stop = Arrêter
web-chat-continue = Continuer
web-chat-copy = Copier
web-chat-copied = Copié
web-chat-placeholder = Que vous faut-il ?
web-chat-placeholder-form = Ou répondez ici…
web-chat-placeholder-words = Votre réponse…
web-chat-placeholder-page = Pas de secrets ici
web-chat-suggestions = Réponses suggérées
web-chat-to-latest = Aller au dernier message
web-chat-reconnecting = Connexion perdue. Reconnexion…
web-chat-gone = Cette conversation n’existe plus
web-chat-gone-reason = Elle a été supprimée ou appartient à quelqu’un d’autre. { $link }.
web-chat-gone-link = Commencez-en une nouvelle
web-welcome = Que souhaitez-vous faire ?
web-welcome-help = Dites-le avec vos mots. Ce qui manque vous sera demandé.
web-welcome-examples = Exemples de demandes
web-welcome-no-model = Aucun modèle n’est connecté : demandez une chose à la fois, en anglais. Pour en connecter un, lancez askback avec { $setting }.
web-call = Appel d’outil : { $title }
web-call-arguments = Arguments
web-call-result = Résultat
web-call-selected = Paramètres choisis

# Around the chat

web-menu = Menu
web-shortcuts = Raccourcis
web-skip-to-chat = Aller à la discussion
web-model = Modèle : { $name }
web-sidebar = Barre latérale
web-new-chat = Nouvelle discussion
web-conversations = Conversations
web-conversations-none = Aucune conversation pour l’instant.
web-delete = Supprimer
web-delete-named = Supprimer « { $title } »
web-delete-question = Supprimer cette conversation ?
web-delete-warning = « { $title } » sera supprimée définitivement. Ce que ses outils ont fait ne sera pas annulé.
web-prefer = Questions
web-prefer-forms = Formulaire
web-prefer-words = Texte
web-theme = Thème
web-theme-auto = Auto
web-theme-light = Clair
web-theme-dark = Sombre
web-tools = Outils
web-tools-search = Rechercher un outil
web-tools-none = Aucun outil trouvé.
web-tools-try = Essayer
web-tools-try-named = Essayer { $title }
web-records = Enregistrements
web-records-of = Enregistrements de { $title }
web-records-none = Aucun enregistrement pour l’instant.
web-records-saved = Enregistré le
web-records-latest = Voici les { $count } plus récents.

# Signing in

web-sign-in = Se connecter
web-sign-out = Se déconnecter
web-sign-in-heading = Connectez-vous à askback
web-sign-in-help = Ouvrez le lien affiché par askback à son démarrage, ou collez un jeton.
web-sign-in-token = Jeton
web-sign-in-use-token = Utiliser plutôt un jeton
web-sign-in-unknown-token = Ce jeton n’appartient pas à ce serveur.
web-sign-in-company = Se connecter avec votre compte professionnel
web-sign-in-other-account = Se connecter avec un autre compte
web-sign-in-used-link = Ce lien a déjà servi ou a expiré. Demandez-en un nouveau, ou connectez-vous ici.
web-sign-in-expired = La connexion a pris trop de temps ou a commencé dans un autre navigateur. Réessayez.
web-sign-in-refused = La connexion n’a pas abouti. Si vous ne l’avez pas annulée, l’administrateur en trouvera la raison dans le journal d’askback.
web-sign-in-unreachable = Le service de connexion de votre entreprise est injoignable. Réessayez dans un instant.

# The secure page

web-page-not-loaded = Impossible de charger la question
web-page-sign-in = Connectez-vous pour répondre
web-page-sign-in-reason = Seule la personne à qui cette question a été posée peut la voir.
web-page-sign-in-help = Collez votre jeton. Si askback fonctionne dans votre client MCP, lancez { $command } dans un terminal. Un lien s’affichera.
web-page-absent = Cette question n’existe pas
web-page-absent-reason = Elle est close, ou a été posée à quelqu’un d’autre.
web-page-absent-help = Si vous avez un autre compte, connectez-vous avec son jeton.
web-page-signed-in-as = Session de { $user }
web-page-question-changed = La question a changé, votre réponse n’a donc pas été utilisée. Relisez-la et répondez à nouveau.
web-page-close = Vous pouvez fermer cette page et revenir à votre conversation.
web-page-back = Retour à la discussion

# The MCP App. It adds the "say" messages to the conversation as the user's own words.

web-app-cancelled = Annulé.
web-app-not-loaded = Impossible de charger le formulaire. Répondez plutôt dans la conversation.
web-app-host-refused = Réessayez, ou demandez à l’assistant un autre moyen de répondre. L’application indique : { $reason }
web-app-no-response = Aucune réponse n’est arrivée.
web-app-page-not-opened = La page ne s’est pas ouverte. Copiez le lien dans votre navigateur.
web-app-answered = J’ai répondu
web-app-tell-assistant = Dites à l’assistant que vous avez répondu, pour qu’il continue.
web-app-assistant-told = L’assistant a été prévenu.
web-app-say-answered-on-page = J’ai répondu à « { $title } » sur la page sécurisée. Veuillez continuer.
web-app-say-answered = J’ai répondu à « { $title } ».
web-app-say-declined = J’ai refusé « { $title } ».
web-app-say-carry-on = Veuillez continuer à partir du résultat.

# Insights, which only owners see

web-insights = Statistiques
web-insights-period = Période
web-insights-today = Aujourd’hui
web-insights-last-days = { $count } derniers jours
web-insights-all-time = Depuis le début
web-insights-tool = Outil
web-insights-all-tools = Tous les outils
web-insights-refresh = Actualiser
web-insights-no-match = Aucun appel ne correspond
web-insights-no-match-help = Choisissez une période plus longue ou un autre outil.
web-insights-no-calls = Aucun appel pour l’instant
web-insights-no-calls-help = Dès que vos outils seront utilisés, cette page montrera à quelle fréquence ils posent des questions, où les utilisateurs abandonnent et quels champs améliorer. Elle conserve le nom des champs, jamais leur valeur.
web-insights-try-tool = Essayer un outil dans la discussion
web-insights-calls = Appels
web-insights-completed = Aboutis
web-insights-errors = Erreurs
web-insights-refused = Refus
web-insights-abandoned = Abandons
web-insights-open = En cours
web-insights-questions = Questions
web-insights-still-open = { $count } encore en cours
web-insights-of-ended =
    { $count ->
        [one] { $part } sur { $count } appel terminé
       *[other] { $part } sur { $count } appels terminés
    }
web-insights-per-call = par appel abouti
web-insights-time = Temps de réponse
web-insights-time-mean =
    { $count ->
        [one] moyenne sur { $count } réponse
       *[other] moyenne sur { $count } réponses
    }
web-insights-time-note = D’une question à sa réponse.
web-insights-time-none = Aucune question n’a reçu de réponse.
web-insights-seconds = { $amount } s
web-insights-minutes = { $amount } min
web-insights-up-to = Jusqu’à { $time }
web-insights-over = Plus de { $time }
web-insights-approaches = Appels par approche
web-insights-approaches-note = Ce qu’askback a fait en premier pour chaque appel. Les jours sont en UTC.
web-insights-approach = Approche
web-insights-approach-ran = Exécuté sans question
web-insights-approach-words = Question par texte
web-insights-approach-form = Question par formulaire ou page
web-insights-per-days =
    { $count ->
        [one] par jour
       *[other] par période de { $count } jours
    }
web-insights-chart = Appels { $period }, au plus { $count }. Les chiffres suivent.
web-insights-peak =
    { $count ->
        [one] Pic : { $count } appel { $period }
       *[other] Pic : { $count } appels { $period }
    }
web-insights-column =
    { $count ->
        [one] { $dates } : { $count } appel
       *[other] { $dates } : { $count } appels
    }
web-insights-as-table = Afficher en tableau
web-insights-by-date = Appels par date
web-insights-date = Date
web-insights-endings = Issue des appels
web-insights-endings-note = Les taux excluent les appels en cours. Un appel est abandonné quand sa question expire sans réponse.
web-insights-endings-table = Issues par approche
web-insights-completion = Taux de réussite
web-insights-error-rate = Taux d’erreur
web-insights-accuracy = Justesse des décisions
web-insights-accuracy-note = D’après ce que les utilisateurs ont gardé et modifié.
web-insights-values-right = Valeurs lues correctement
web-insights-values-changed =
    { $count ->
        [one] Les utilisateurs en ont modifié { $part } sur { $count } valeur vérifiée.
       *[other] Les utilisateurs en ont modifié { $part } sur { $count } valeurs vérifiées.
    }
web-insights-questions-needed = Questions nécessaires
web-insights-questions-needless =
    { $count ->
        [one] Simples confirmations des valeurs préremplies : { $part } sur { $count } réponse.
       *[other] Simples confirmations des valeurs préremplies : { $part } sur { $count } réponses.
    }
web-insights-values-unchecked =
    { $count ->
        [one] { $count } valeur a été utilisée sans question. Ces valeurs ne sont jamais vérifiées et ne comptent donc ni comme justes ni comme fausses.
       *[other] { $count } valeurs ont été utilisées sans question. Ces valeurs ne sont jamais vérifiées et ne comptent donc ni comme justes ni comme fausses.
    }
web-insights-tune = Lancez { $command } pour mettre en balance valeurs fausses et questions inutiles, et obtenir un seuil pour chaque outil.
web-insights-channels = Comment les utilisateurs préfèrent répondre
web-insights-channels-note = « Choisi » compte les fois où un utilisateur a demandé un canal ou y est passé.
web-insights-channels-table = Questions par canal
web-insights-channel = Canal
web-insights-channel-form = Formulaire
web-insights-channel-words = Texte
web-insights-channel-page = Page
web-insights-asked = Questions
web-insights-chosen = Choisi
web-insights-answered = Réponses
web-insights-never-shown = Sans affichage
web-insights-fields = Champs à améliorer
web-insights-fields-note = Souvent manquant : essayez une valeur par défaut. Souvent corrigé ou abandonné : essayez une description plus claire, ou des choix.
web-insights-fields-none = Aucun champ n’a été manquant, corrigé ou abandonné.
web-insights-fields-table = Décompte par champ
web-insights-fields-fewer = Afficher moins
web-insights-fields-all = Afficher { $count } champs
web-insights-field = Champ
web-insights-in-tool = dans { $tool }
web-insights-missing = Manquant
web-insights-corrected = Corrigé
web-insights-clients = Clients qui n’affichent pas les formulaires
web-insights-clients-note = Clients MCP qui ont reçu un formulaire sans l’afficher.
web-insights-clients-none = Aucun client n’a omis d’afficher un formulaire.
web-insights-clients-table = Formulaires par client
web-insights-client = Client
web-insights-forms-sent = Formulaires envoyés
web-insights-share = Part
