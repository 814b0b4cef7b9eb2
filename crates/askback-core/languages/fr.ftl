### askback's own sentences in French. The ids and variables are those of en.ftl, which explains them.

## Small parts

quoted = « { $text } »
list-and = { $most } et { $last }
list-or = { $most } ou { $last }
decimal-mark = ,
weekdays = lundi, mardi, mercredi, jeudi, vendredi, samedi, dimanche
months = janvier, février, mars, avril, mai, juin, juillet, août, septembre, octobre, novembre, décembre
date-in-words = { $weekday } { $day } { $month }
value-yes = oui
value-no = non
value-none = (aucune valeur)
value-empty = (vide)
mark-default = (par défaut)
mark-remembered = (déjà indiqué)
option-new-name = { $name } (nouveau)
mark-unsure = (à vérifier)
the-field = { $field }

## What users say

words-yes = oui, ouais, volontiers, d'accord, exact, exactement, correct, c'est correct, c'est ça, c'est bon, bien sûr, tout à fait, parfait, je confirme, confirmer, j'approuve, approuver, allez-y, vas-y
words-no = non, pas du tout, c'est faux, ce n'est pas ça, pas encore, surtout pas, refuser, je refuse
words-cancel = annuler, annule, annulez, arrêter, arrête, arrêtez, abandonner, laisse tomber, laissez tomber, oublie, oubliez
words-skip = passer, passe, je passe, ignorer, sauter, aucun, aucune, rien, laisser vide, peu importe, je n'en ai pas
words-dont-know = je ne sais pas, je sais pas, je ne sais pas encore, aucune idée, je ne suis pas sûr, je ne suis pas sûre, un instant
words-why = pourquoi, pour quoi faire, c'est quoi, qu'est-ce que c'est, qu'est-ce que ça veut dire, je ne comprends pas, que dois-je mettre, que dois-je mettre ici, je mets quoi, je mets quoi ici, qu'est-ce que je mets ici, par exemple
words-help = aide, de l'aide, à l'aide, aide-moi, aidez-moi, j'ai besoin d'aide, que peux-tu faire, que pouvez-vous faire, que sais-tu faire
words-help-with = aide sur, aide pour
words-greeting = bonjour, bonsoir, salut, coucou
words-thanks = merci, merci beaucoup, merci bien, au revoir
words-undo = défaire, revenir en arrière, annuler la dernière action
words-go-back = continuer, continue, continuez, reprendre, reprenons
words-padding = s'il vous plaît, s'il te plaît, svp, stp, euh, ah, oh, alors, désolé, désolée, je veux, je voudrais
words-today = aujourd'hui
words-tomorrow = demain

## Questions

heading-item = Question { $place } sur { $count } :
heading-which-tool = Laquelle de ces actions voulez-vous ?
heading-provide = { $title } : veuillez fournir les informations
heading-change = { $title } : que voulez-vous modifier ?
heading-check = { $title } : veuillez vérifier avant que je continue
heading-approve = { $title } : approuvez-vous ?
tool-choice-title = Action
other-name-title = { $title } : autre nom
other-name-help = Si ce n'est aucun de ceux-ci
ask-value = Que dois-je indiquer pour { $field } ?
ask-yes-or-no = { $title } : oui ou non ?
ask-change = Que voulez-vous modifier : { $fields } ?
ask-change-other = autre chose
lead-unsure = Je comprends qu'il s'agit de « { $title } » ; sinon, dites « annuler ».
lead-more = J'ai besoin de quelques précisions.
hint-first-options = Voici les { $shown } premières options sur { $all }. Vous pouvez aussi en nommer une autre.
hint-several = Vous pouvez en indiquer plusieurs, séparés par des virgules.
hint-json = Veuillez l'écrire en JSON.
hint-keep = Dites « oui » pour garder cette valeur.
hint-keep-or-skip = Dites « oui » pour garder cette valeur, ou « passer » pour l'omettre.
hint-or-own-words = Ou répondez avec vos propres mots.
hint-pick-or-own-words = Choisissez une option, ou répondez avec vos propres mots.
hint-skip-keeps = Dites « passer » pour garder « { $value } ».
hint-skip = Vous pouvez aussi dire « passer ».
hint-later = (Il me faudra aussi { $fields }.)
review-bare = Je vais exécuter « { $title } ».
review-with = Je vais exécuter « { $title } », avec :
review-approve = Approuvez-vous ? Dites « oui » ou « non », ou indiquez ce qu'il faut modifier.
review-check = Est-ce correct ? Dites « oui », ou indiquez ce qu'il faut modifier.
page-needs = « { $title } » nécessite { $needs }.
page-needs-approval = votre approbation
page-needs-answer = votre réponse
answer-on-page = Veuillez répondre sur cette page, et non ici : { $url }

## Notices

notice-not-understood = Désolé, je n'ai pas compris.
notice-empty-form = Le formulaire est revenu vide.
notice-no-explicit-yes = Ce n'était pas une approbation : il faut un oui explicite.
notice-answers-kept = J'ai gardé vos réponses. Il en manque encore une pour ce qui suit.
notice-values-kept = J'ai gardé ce que vous aviez saisi : { $values }.
notice-can-not-skip = Je ne peux pas continuer sans { $field }. Vous pouvez dire « annuler » pour arrêter.
notice-can-not-skip-answer = Je ne peux pas continuer sans réponse. Vous pouvez dire « annuler » pour arrêter.
notice-other-request = Cela ressemble à une autre demande. Dites d'abord « annuler » pour abandonner celle-ci.
notice-stale-answer = Cette réponse concernait une question précédente et n'a pas été utilisée.
notice-why-choose = Votre demande peut avoir plusieurs sens.
notice-why-review = Je ne suis pas sûr d'avoir tout compris, et je préfère demander plutôt que me tromper.
notice-why-required = « { $title } » ne peut pas se faire sans { $field }.
notice-why-optional = « { $title } » peut utiliser { $field }, mais ce n'est pas obligatoire.
notice-why-description = C'est-à-dire : { $description }.
notice-example = Par exemple : « { $example } ».
notice-correcting = Corrigeons cela.
notice-give-another-name = Dans ce cas, indiquez un autre nom.
notice-lookup-failed = Je n'ai pas pu rechercher { $field }. { $reason }
notice-ambiguous-number = « { $number } » peut désigner « { $by_place } », qui occupe cette place dans la liste, ou « { $by_label } ». Lequel voulez-vous ? Veuillez indiquer son nom.
notice-tool-changed = Cet outil a changé pendant que la question était ouverte. Veuillez la relire.
notice-destination-changed = La destination a changé pendant que la question était ouverte. Veuillez la relire.
notice-new-destination = L'envoi se fait maintenant vers { $host }.
notice-upgraded = askback a été mis à jour pendant que la question était ouverte. Veuillez y répondre de nouveau.
notice-too-late-to-change = L'action a commencé avec les valeurs précédentes, qui ne peuvent donc plus changer. Répondez pour celles-ci, ou dites « annuler ».
notice-not-read-at-secret = Tant que j'attends un secret, je ne prends aucune valeur dans les messages : rien n'a donc changé. Pour modifier quelque chose, dites « annuler » et refaites la demande.
notice-may-have-run = La même action a peut-être déjà été effectuée : la dernière tentative est restée sans réponse.
notice-left-out =
    { $count ->
        [one] J'omets { $fields }, qui ne s'applique pas ici.
       *[other] J'omets { $fields }, qui ne s'appliquent pas ici.
    }
notice-disagreement = Pour { $field }, { $first }, mais { $second }.
notice-remembered = J'ai repris { $fields } de ce qui précède.
notice-unsure = J'ai un doute sur { $fields }.
notice-other-reading = Pour { $field }, vous voulez peut-être dire « { $second } » et non « { $first } ».
notice-unused = Je n'ai pas utilisé { $phrases }.
notice-could-mean = Il peut s'agir de { $labels }.
notice-could-mean-among-others = Il peut s'agir de { $labels }, entre autres.
notice-later = Ensuite, je passerai à { $requests }.
notice-still-open = Une question reste ouverte.
notice-nothing-to-undo-yet = Rien de cela n'a encore été fait. Indiquez ce qu'il faut modifier, ou dites « annuler ».
claim-message = votre message dit « { $value } »
claim-answer = votre réponse dit « { $value } »
claim-form = vous avez saisi « { $value } »
claim-caller = j'ai reçu « { $value } »
claim-conversation = c'était « { $value } » auparavant
claim-default = la valeur par défaut est « { $value } »

## Why a field is asked for again

problem-refused = Je ne peux pas utiliser cela pour { $field }. { $problem }
problem-left-empty = Le champ { $field } ne peut pas rester vide.
problem-needs-answer = Une réponse est nécessaire.
problem-came-back-empty = Le champ { $field } est revenu vide. Pour garder « { $value } », indiquez-le de nouveau.
problem-otherwise-left-out = Sinon, il sera omis.
problem-secret-not-accepted = Le service ne l'a pas accepté.
problem-secret-may-be-wrong = La valeur enregistrée est peut-être fausse aussi. Saisissez-en une nouvelle, ou laissez ce champ vide pour la garder.
lookup-tool-gone = L'outil qui fournit la liste n'est pas disponible.
lookup-server-error = Le serveur qui fournit la liste a renvoyé une erreur.
row-list-incomplete = Je n'ai pas pu lire toute la liste : il peut donc y avoir un autre « { $name } ».
row-only-an-id = « { $name } » n'est pas un nom, mais c'est l'identifiant d'un élément.
row-not-found = Je n'ai rien trouvé sous le nom « { $name } ». Essayez un autre nom.
row-not-found-in-part = Je n'ai rien trouvé sous le nom « { $name } » dans la partie de la liste que j'ai pu lire. Essayez un autre nom.
row-only-near = Je n'ai trouvé aucune correspondance exacte pour « { $name } ».
row-only-near-in-part = Je n'ai trouvé aucune correspondance exacte pour « { $name } » dans la partie de la liste que j'ai pu lire.
row-several = Il y a { $count } résultats pour « { $name } ».
invalid-text = La valeur doit être du texte.
invalid-yes-or-no = La valeur doit être « oui » ou « non ».
invalid-number = La valeur doit être un nombre, comme 1250,50.
invalid-whole-number = La valeur doit être un nombre entier.
invalid-unclear-point = Le séparateur peut marquer les milliers ou les décimales. Écrivez le nombre sans séparateur de milliers ni zéro inutile, comme 2500 ou 2,5.
invalid-unclear-commas = Les virgules peuvent séparer des éléments ou faire partie d'un nombre. Mettez une espace après chaque virgule entre éléments, et aucune virgule dans un nombre, comme 1000, 2500.
invalid-too-many-digits = La valeur a trop de chiffres pour être envoyée comme nombre sans arrondi.
invalid-rounded-number = La valeur est un nombre si grand que des chiffres ont pu se perdre. Transmettez tous ses chiffres comme texte, entre guillemets.
invalid-json = La valeur doit être écrite en JSON.
invalid-option = La valeur doit être l'une des options.
invalid-option-of = Les seules valeurs possibles sont : { $labels }.
invalid-no-items = Il faut au moins un élément.
invalid-too-deep = La valeur doit avoir moins de { $limit } niveaux d'imbrication.
invalid-too-long-for-pattern = La valeur est trop longue pour être comparée à son motif.
invalid-faulty-schema = La valeur ne peut pas être vérifiée, car la règle de l'outil est défectueuse.
invalid-other-rule = La valeur n'est pas valide : { $report }.

## A broken rule

invalid-whole = La valeur doit { $demand }.
invalid-item = Chaque élément doit { $demand }.
invalid-part = La partie à { $pointer } doit { $demand }.
demand-email = être une adresse e-mail, comme nom@example.com
demand-date = être une date, comme 31/12/2030
demand-date-time = être une date et une heure avec son fuseau, comme 2030-12-31T14:30:00Z
demand-time = être une heure, comme 14:30
demand-uri = être une adresse web, comme https://example.com
demand-phone = être un numéro de téléphone
demand-format = être au format { $format }
demand-minimum = valoir au moins { $limit }
demand-maximum = valoir au plus { $limit }
demand-more-than = valoir plus de { $limit }
demand-less-than = valoir moins de { $limit }
demand-min-length = compter au moins { $limit } caractères
demand-max-length = compter au plus { $limit } caractères
demand-min-items = compter au moins { $limit } éléments
demand-max-items = compter au plus { $limit } éléments
demand-multiple = être un multiple de { $limit }
demand-unique = être sans doublon
demand-pattern = correspondre au motif { $limit }

## Outcomes

outcome-done = { $title } : c'est fait.
outcome-nothing-found = { $title } : aucun résultat.
outcome-failed = { $title } : échec.
outcome-accepted = { $title } : accepté. Le service doit encore l'exécuter.
outcome-result-lost = { $title } : c'est fait, mais le résultat a été perdu. { $reason }
outcome-nothing-done = Rien n'a été fait.
outcome-may-have-run = On ne sait pas si l'action a été exécutée : vérifiez avant de réessayer.
outcome-about-earlier = À propos de votre demande précédente : { $outcome }
outcome-no-more = Je n'ai pas d'outil pour votre dernier message, je n'ai donc rien fait de plus.
outcome-guessed = J'ai compris qu'il s'agissait de « { $title } ».
outcome-guessed-with = J'ai compris qu'il s'agissait de « { $title } », avec { $values }.
outcome-repeated = Voici le résultat de la même demande faite plus tôt. Elle n'a pas été renvoyée : pour la répéter, redemandez-la.
outcome-values-too-late = Voici le résultat de l'appel précédent, qui était terminé. Les nouvelles valeurs n'ont pas été utilisées.
records-has-more = Voici les { $count } plus récents. Il y en a d'autres.
ending-declined = La demande a été refusée.
ending-cancelled = La demande a été annulée.
ending-expired = La question a expiré avant de recevoir une réponse.
ending-no-match = Je n'ai pas d'outil pour cela, rien n'a donc été fait.
ending-can-do = Je peux faire : { $tools }.
ending-can-do-more = plus encore
ending-see-help = Dites « aide » pour voir le reste.
ending-no-such-tool = Aucun outil ne porte ce nom.
ending-tool-gone = L'outil qui a posé cette question n'est plus disponible.
ending-tool-fault = Un modèle ou une condition de `{ $tool }` a échoué : { $error }.
ending-no-progress = J'ai demandé plusieurs fois sans avancer.
ending-server-unanswered = Le serveur avait commencé, et sa question est restée sans réponse.
ending-interrupted = askback s'est arrêté pendant l'action.
ending-no-trace = askback s'est arrêté à cet appel et n'en a aucune trace.
ending-restored = La base de données d'askback a été restaurée depuis une sauvegarde après cette question.
ending-done-long-ago = Cela a été fait plus tôt, et le résultat n'est plus conservé.
ending-failed-long-ago = Cela a échoué plus tôt, et la raison n'est plus conservée.
ending-unknown-long-ago = Cela a été tenté plus tôt, sans réponse claire.
lack-understanding = Je ne suis pas sûr d'avoir compris la demande.
lack-change = Il n'y a rien à modifier : indiquez { $names }.
lack-approval = Cela n'a pas été approuvé.
lack-missing = Il manque { $names }.
lack-refused = La valeur de { $name } a été refusée.
lack-unsure = J'ai un doute sur { $name }.
lack-candidates = Il peut s'agir de { $labels }.

## Several requests, help and manners

later-not-started = Je ne suis pas passé à { $requests }.
later-stopped = Je n'ai pas pu passer à { $requests }. { $reason }
request-with-values = « { $title } », avec { $values }
offer-again = Dois-je revenir à { $request } ? Dites « oui » ou « non ».
offer-again-and-then = Dois-je revenir à { $request }, puis à { $later } ? Dites « oui » ou « non ».
offer-declined = D'accord, j'ai abandonné cette demande.
no-question-open = Aucune question n'est ouverte, je n'ai donc rien fait de plus.
greeting = Bonjour !
greeting-with-example = Bonjour ! Dites-moi ce qu'il vous faut, par exemple « { $example } », ou dites « aide ».
you-are-welcome = Je vous en prie.
undo-impossible = Je ne peux pas défaire « { $title } » : cela reste fait.
undo-with-other-tool = Vous pouvez demander « { $title } ».
undo-nothing = Je ne peux rien défaire, et je ne me souviens d'aucune modification dans cette conversation.
help-tools = Voici ce que je peux faire :
help-groups = Je peux vous aider pour :
help-tool-with-example = { $title }, par exemple « { $example } »
help-tool-with-needs = { $title }, avec { $fields }
help-and-more = et { $count } de plus
help-more = { $count } de plus
help-ask-for-more = Dites ce qu'il vous faut, par exemple « { $example } », ou « aide sur { $topic } ».

## Why an action failed

backend-not-reached = Le service est injoignable.
backend-timed-out = Le service n'a pas répondu à temps.
backend-disconnected = La connexion au service a été coupée.
backend-web-page = Le service a envoyé une page web au lieu de données. Il demande peut-être une connexion.
backend-request-not-made = La requête de l'outil n'a pas pu être créée.
backend-reports-failure = Le service a signalé un échec.
backend-undecided = Le service n'a pas dit s'il avait réussi.
backend-said = Son message : { $words }
backend-wait-seconds =
    { $count ->
        [one] Il demande d'attendre { $count } seconde.
       *[other] Il demande d'attendre { $count } secondes.
    }
backend-wait-minutes = Il demande d'attendre { $count } minutes.
backend-redirected = Le service a renvoyé vers une autre adresse, peut-être une page de connexion
backend-unauthorized = Le service n'a pas accepté les identifiants
backend-forbidden = Le service ne l'autorise pas
backend-not-found = Le service ne l'a pas trouvé
backend-conflict = Cela entre en conflit avec les données du service
backend-busy = Le service reçoit trop de requêtes
backend-refused = Le service a refusé la requête
backend-unavailable = Le service n'est pas disponible
backend-error = Le service a rencontré une erreur
backend-reply-is-file = La réponse du service est un fichier, et non des données.
backend-reply-broke-off = La réponse du service s'est interrompue.
backend-reply-too-long = La réponse du service est trop longue : plus de { $limit } octets.
backend-reply-too-deep = La réponse du service a plus de { $limit } niveaux d'imbrication.
backend-reply-too-many = La réponse du service compte plus de { $limit } clés et valeurs.
server-reports-failure = Le serveur MCP a signalé un échec.
server-undecided = Le serveur MCP n'a pas dit s'il avait réussi.
action-unfinished = L'action n'a pas abouti.

## Why a message was not taken

refusal-no-such-question = Cette question n'existe pas. Elle est peut-être terminée depuis longtemps, ou destinée à quelqu'un d'autre.
refusal-no-such-conversation = Cette conversation n'existe pas.
refusal-too-fast = Cela fait plus de { $limit } appels par seconde. Patientez un instant, puis réessayez.
refusal-too-many-open = Vous avez { $limit } questions ouvertes, soit le maximum. Répondez d'abord à l'une d'elles, ou annulez-la.
refusal-no-such-tool = Cet outil n'existe pas.
refusal-not-served-here = Cette question concerne un outil qui n'est pas disponible ici pour le moment.
refusal-busy = L'assistant travaille encore. Attendez, ou arrêtez-le.
refusal-stale = Cette question a déjà reçu une réponse, et une autre est ouverte. Cette réponse n'a pas été utilisée.
refusal-too-long = Le message dépasse { $limit } octets.
refusal-stopping = askback est en train de s'arrêter. Réessayez dans un instant.
refusal-store = La base de données d'askback est inutilisable pour le moment : cette demande n'a donc rien changé. Renvoyez-la dans un instant.
refusal-disk-full = Le disque d'askback est plein : cette demande n'a donc rien changé. Renvoyez-la quand il y aura de la place.
refusal-unconfirmed = askback a perdu sa base de données en enregistrant cette demande, qui a peut-être pris effet. Si c'était une réponse, renvoyez-la pour savoir ce qu'il en est.
refusal-crashed = askback a rencontré une erreur inattendue. Renvoyez la même réponse pour savoir ce qu'il en est.

## The terminal

terminal-welcome = Dites ce que vous voulez faire, par exemple :
terminal-keys = Échap abandonne une question. Ctrl-C quitte.
terminal-no-browser = Si aucun navigateur ne s'est ouvert, `askback open` affiche un lien.
terminal-try-again = Appuyez sur Entrée pour réessayer.
terminal-go-on = Appuyez sur Entrée pour continuer.
terminal-done = fait
terminal-you = Vous :
terminal-type-instead = Saisir autre chose…
terminal-skip = Passer
terminal-leave-out = Omettre
terminal-empty-skips = Une réponse vide omet ce champ
terminal-may-ask-why = Vous pouvez aussi demander « pourquoi », ou corriger une réponse précédente
terminal-sent-to-host = Envoyé uniquement à { $host }
terminal-sent-to-tool = Envoyé uniquement à l'outil
terminal-approve = Approuvez-vous ?
terminal-yes = Oui
terminal-no = Non
terminal-go-ahead = Oui, continuer
terminal-decline = Non, ne pas le faire
terminal-review = { $title } : est-ce correct ?
terminal-review-keys = ↑↓ pour se déplacer ; Entrée sur une valeur la modifie

## MCP forms

form-correct = Veuillez corriger :
form-with = Avec :
form-so-far = Jusqu'ici :
form-approve = Approuver
form-go-ahead = Continuer
form-any-of = Au choix, séparés par des virgules : { $labels }
form-several = S'il y en a plusieurs, séparez-les par des virgules.
form-yes-or-no = Oui ou non.
form-json = Écrivez-le en JSON.

## The agent

agent-restored = askback a été restauré depuis une sauvegarde. Vérifiez ce qui a été fait avant de continuer.
agent-paused = L'assistant a effectué { $count } étapes pour cette demande et s'est mis en pause.
agent-no-answer = Le modèle n'a pas répondu : { $fault }.
agent-too-many-tools = Le modèle a demandé plus de { $count } outils à la fois.
agent-length-limit = La réponse a atteint la longueur maximale du modèle.
