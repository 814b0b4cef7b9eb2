### askback's own sentences in English, in Fluent: https://projectfluent.org
### To add a language, copy this file to CODE.ftl and translate it. docs/languages.md has the details.

## Small parts

quoted = “{ $text }”
list-and = { $most } and { $last }
list-or = { $most } or { $last }
decimal-mark = .
weekdays = Monday, Tuesday, Wednesday, Thursday, Friday, Saturday, Sunday
months = January, February, March, April, May, June, July, August, September, October, November, December
date-in-words = { $weekday } { $day } { $month }
value-yes = yes
value-no = no
value-none = (none)
value-empty = (empty)
mark-default = (default)
mark-remembered = (from earlier)
option-new-name = { $name } (new)
mark-unsure = (please check)
the-field = the { $field }

## What users say, as lists with commas. Capitals and accents make no difference.
## These are understood in every language. English itself has more, in the reader's code.

words-yes = yes, yeah, yep, ok, okay
words-no = no, nope
words-cancel = cancel, stop, never mind
words-skip = skip
words-dont-know = i don't know, don't know, no idea
words-why = why, what do i put here
words-help = help
# These are followed by a topic.
words-help-with = help with
words-greeting = hello, hi
words-thanks = thanks, thank you
words-undo = undo
# Besides a yes, these take up an offer to go back to a request.
words-go-back = go back, continue
# These may stand beside any of the above, and change nothing.
words-padding = please
words-today = today
words-tomorrow = tomorrow

## Questions. Outside English, $field, $fields and $tools hold titles in quotation marks, which need no article.

heading-item = Question { $place } of { $count }:
heading-which-tool = Which of these do you mean?
heading-provide = { $title }: please provide the details
heading-change = { $title }: what do you want to change?
heading-check = { $title }: please check this before I go ahead
heading-approve = { $title }: do you approve?
tool-choice-title = Action
other-name-title = { $title }: another name
other-name-help = If it is none of these
ask-value = What is the { $field }?
ask-yes-or-no = { $title }: yes or no?
ask-change = What do you want to change: { $fields }?
ask-change-other = something else
lead-unsure = I take this to mean “{ $title }”; say "cancel" if not.
lead-more = I need some more information.
hint-first-options = These are the first { $shown } of { $all }. You can name any of the others too.
hint-several = You can give several, separated by commas.
hint-json = Please write it as JSON.
hint-keep = Say "yes" to keep it.
hint-keep-or-skip = Say "yes" to keep it, or "skip" to leave it out.
hint-or-own-words = Or answer in your own words.
hint-pick-or-own-words = Pick one, or answer in your own words.
hint-skip-keeps = Say "skip" to keep “{ $value }”.
hint-skip = You can also say "skip".
hint-later = (I'll also need the { $fields }.)
review-bare = I'm about to do “{ $title }”.
review-with = I'm about to do “{ $title }”, with:
review-approve = Do you approve? Say yes or no, or tell me what to change.
review-check = Is that right? Say yes, or tell me what to change.
page-needs = “{ $title }” needs { $needs }.
page-needs-approval = your approval
page-needs-answer = your answer
answer-on-page = Please answer on this page, and not here: { $url }

## Notices, which are said before a question

notice-not-understood = Sorry, I didn't get that.
notice-empty-form = The form came back empty.
notice-no-explicit-yes = That was no approval: it takes an explicit yes.
notice-answers-kept = I have kept your answers. What follows still needs one.
notice-values-kept = I have kept what you entered earlier: { $values }.
notice-can-not-skip = I can't go ahead without the { $field }. You can say "cancel" to stop.
notice-can-not-skip-answer = I can't go ahead without an answer. You can say "cancel" to stop.
notice-other-request = That sounds like another request. Say "cancel" to drop this one first.
notice-stale-answer = That answer was for an earlier question, and was not used.
notice-why-choose = Your request could mean more than one thing.
notice-why-review = I'm not sure that I understood everything, and I'd rather ask than get it wrong.
notice-why-required = “{ $title }” can't go ahead without the { $field }.
notice-why-optional = “{ $title }” can use, but doesn't need, the { $field }.
notice-why-description = That is: { $description }.
notice-example = For example: “{ $example }”.
notice-correcting = Let's put that right.
notice-give-another-name = Then give me another name.
notice-lookup-failed = I could not look up the { $field }. { $reason }
notice-ambiguous-number = “{ $number }” could mean “{ $by_place }”, which has that place in the list, or “{ $by_label }”. Which do you mean? Please give its name.
notice-tool-changed = This tool changed while the question was open, so please look again.
notice-destination-changed = Where this is sent changed while the question was open, so please look again.
notice-new-destination = It now goes to { $host }.
notice-upgraded = askback was upgraded while the question was open, so please answer it again.
notice-too-late-to-change = The action has begun with the earlier values, so they can't be changed. Answer for those, or cancel.
notice-not-read-at-secret = I take no values from a message while I wait for a secret, so nothing has changed. To change something, cancel and ask again.
notice-may-have-run = The same action may already have been carried out: its last attempt ended with no answer.
notice-left-out =
    { $count ->
        [one] I'm leaving out the { $fields }, which doesn't apply here.
       *[other] I'm leaving out the { $fields }, which don't apply here.
    }
notice-disagreement = For the { $field }, { $first }, but { $second }.
notice-remembered = I took the { $fields } from earlier.
notice-unsure = I'm not sure of the { $fields }.
notice-other-reading = For the { $field }, you may mean “{ $second }” and not “{ $first }”.
notice-unused = I didn't use { $phrases }.
notice-could-mean = That could be { $labels }.
notice-could-mean-among-others = That could be { $labels }, among others.
notice-later = After this, I'll go on to { $requests }.
notice-still-open = One question is still open.
notice-nothing-to-undo-yet = Nothing of this has been done yet. Tell me what to change, or say "cancel".
claim-message = your message says “{ $value }”
claim-answer = your answer says “{ $value }”
claim-form = you entered “{ $value }”
claim-caller = I was given “{ $value }”
claim-conversation = earlier it was “{ $value }”
claim-default = the default is “{ $value }”

## Why a field is asked for again

problem-refused = I can't use that for the { $field }. { $problem }
problem-left-empty = The { $field } can't be left empty.
problem-needs-answer = This needs an answer.
problem-came-back-empty = The { $field } came back empty. To keep “{ $value }”, give it again.
problem-otherwise-left-out = Otherwise it is left out.
problem-secret-not-accepted = The backend did not accept it.
problem-secret-may-be-wrong = The saved one may be wrong too. Enter a new one, or leave this empty to keep it.
lookup-tool-gone = The tool that lists them is not served.
lookup-server-error = The server that lists them gave an error.
row-list-incomplete = I could not read the whole list, so there may be another “{ $name }”.
row-only-an-id = “{ $name }” is no name, but one has it as its id.
row-not-found = I found nothing called “{ $name }”. Try another name.
row-not-found-in-part = I found nothing called “{ $name }” in the part of the list that I could read. Try another name.
row-only-near = I found no exact match for “{ $name }”.
row-only-near-in-part = I found no exact match for “{ $name }” in the part of the list that I could read.
row-several = There are { $count } that match “{ $name }”.
invalid-text = It must be text.
invalid-yes-or-no = It must be yes or no.
invalid-number = It must be a number, like 1250.50.
invalid-whole-number = It must be a whole number.
invalid-unclear-point = Its point could mark thousands or decimals. Write it with no thousands separator and no needless zero, like 2500 or 2.5.
invalid-unclear-commas = Its commas could separate items or be part of a number. Put a space after each comma between items, and no comma inside a number, like 1000, 2500.
invalid-too-many-digits = It has too many digits to be sent as a number without rounding.
invalid-rounded-number = It came as a number so large that digits may be lost. Pass all its digits as text, in quotes.
invalid-json = It must be written as JSON.
invalid-option = It must be one of the options.
invalid-option-of = It must be one of: { $labels }.
invalid-no-items = It must have at least one item.
invalid-too-deep = It must nest less than { $limit } levels deep.
invalid-too-long-for-pattern = It is too long to be checked against its pattern.
invalid-faulty-schema = It can't be checked, because the tool's rule for it is faulty.
invalid-other-rule = It is not valid: { $report }.

## A broken rule. $demand is one of the demand- messages.

invalid-whole = It must { $demand }.
invalid-item = Each item must { $demand }.
invalid-part = The part at { $pointer } must { $demand }.
demand-email = be an email address, like name@example.com
demand-date = be a date, written as year-month-day, like 2030-12-31
demand-date-time = be a date and time with its offset, like 2030-12-31T14:30:00Z
demand-time = be a time, like 14:30
demand-uri = be a web address, like https://example.com
demand-phone = be a phone number
demand-format = be a valid { $format }
demand-minimum = be at least { $limit }
demand-maximum = be at most { $limit }
demand-more-than = be more than { $limit }
demand-less-than = be less than { $limit }
demand-min-length = have at least { $limit } characters
demand-max-length = have at most { $limit } characters
demand-min-items = have at least { $limit } items
demand-max-items = have at most { $limit } items
demand-multiple = be a multiple of { $limit }
demand-unique = not repeat an item
demand-pattern = match the pattern { $limit }

## Outcomes

outcome-done = { $title }: done.
outcome-nothing-found = { $title }: nothing was found.
outcome-failed = { $title }: failed.
outcome-accepted = { $title }: accepted. The backend has yet to carry it out.
outcome-result-lost = { $title }: done, but its result was lost. { $reason }
outcome-nothing-done = Nothing was done.
outcome-may-have-run = It is unknown whether the action ran, so check before trying again.
outcome-about-earlier = About your earlier request: { $outcome }
outcome-no-more = I have no tool for your last message, so I did no more.
outcome-guessed = I took that to mean “{ $title }”.
outcome-guessed-with = I took that to mean “{ $title }”, with { $values }.
outcome-repeated = This is the outcome of the same request made earlier. It was not sent again: to do it once more, ask again.
outcome-values-too-late = This is the outcome of the earlier call, which had ended. The values that came with this one were not used.
records-has-more = These are the newest { $count }. There are more.
ending-declined = The request was declined.
ending-cancelled = The request was cancelled.
ending-expired = The question expired before it was answered.
ending-no-match = I have no tool for that, so nothing was done.
ending-can-do = I can do: { $tools }.
ending-can-do-more = more
ending-see-help = Say "help" to see the rest.
ending-no-such-tool = There is no tool of that name.
ending-tool-gone = The tool that asked this is no longer served.
ending-tool-fault = A template or condition of `{ $tool }` failed: { $error }.
ending-no-progress = I asked several times and got no further.
ending-server-unanswered = The server had begun, and its question got no answer.
ending-interrupted = askback stopped during the action.
ending-no-trace = askback stopped at this call, and has no trace of it.
ending-restored = askback's database was restored from a backup after this question was asked.
ending-done-long-ago = That was done earlier, and its result is no longer kept.
ending-failed-long-ago = That failed earlier, and the reason is no longer kept.
ending-unknown-long-ago = That was tried earlier, with no clear answer.
lack-understanding = I'm not sure that I understood the request.
lack-change = There is nothing to change: give { $names }.
lack-approval = It was not approved.
lack-missing =
    { $count ->
        [one] { $names } is missing.
       *[other] { $names } are missing.
    }
lack-refused = { $name } was refused.
lack-unsure = I'm not sure of { $name }.
lack-candidates = It may be { $labels }.

## Several requests, help and manners

later-not-started = I did not go on to { $requests }.
later-stopped = I could not go on to { $requests }. { $reason }
request-with-values = “{ $title }”, with { $values }
offer-again = Shall I go back to { $request }? Say yes or no.
offer-again-and-then = Shall I go back to { $request }, and then { $later }? Say yes or no.
offer-declined = All right, I have dropped that.
no-question-open = No question is open, so I did nothing more.
greeting = Hello!
greeting-with-example = Hello! Tell me what you need, as in “{ $example }”, or say "help".
you-are-welcome = You're welcome.
undo-impossible = I can't undo “{ $title }”: it stays done.
undo-with-other-tool = You can ask for “{ $title }”.
undo-nothing = I can't undo anything, and I remember no change from this conversation.
help-tools = I can do these:
help-groups = I can help with:
help-tool-with-example = { $title }, as in “{ $example }”
help-tool-with-needs = { $title }, given the { $fields }
help-and-more = and { $count } more
help-more = { $count } more
help-ask-for-more = Say what you need, as in “{ $example }”, or "help with { $topic }".

## Why an action failed

backend-not-reached = The backend could not be reached.
backend-timed-out = The backend did not answer in time.
backend-disconnected = The connection to the backend broke.
backend-web-page = The backend sent a web page in place of data. It may want a sign-in.
backend-request-not-made = The tool's request could not be made.
backend-reports-failure = The backend reported a failure.
backend-undecided = The backend did not say whether it succeeded.
backend-said = It said: { $words }
backend-wait-seconds =
    { $count ->
        [one] It asks for a second's wait.
       *[other] It asks for a wait of { $count } seconds.
    }
backend-wait-minutes = It asks for a wait of { $count } minutes.
backend-redirected = The backend pointed to another address, perhaps a sign-in page
backend-unauthorized = The backend did not accept the credentials
backend-forbidden = The backend does not allow this
backend-not-found = The backend could not find that
backend-conflict = That conflicts with what the backend already has
backend-busy = The backend is getting too many requests
backend-refused = The backend refused the request
backend-unavailable = The backend is not available
backend-error = The backend had an error
backend-reply-is-file = The backend's reply is a file, not data.
backend-reply-broke-off = The backend's reply broke off.
backend-reply-too-long = The backend's reply is too long: over { $limit } bytes.
backend-reply-too-deep = The backend's reply nests deeper than { $limit } levels.
backend-reply-too-many = The backend's reply has more than { $limit } keys and values.
server-reports-failure = The MCP server reported a failure.
server-undecided = The MCP server did not say whether it succeeded.
action-unfinished = The action did not finish.

## Why a message was not taken

refusal-no-such-question = There is no such question. It may have ended long ago, or be someone else's.
refusal-no-such-conversation = There is no such conversation.
refusal-too-fast = That is more than { $limit } calls a second. Wait a moment, and try again.
refusal-too-many-open = You have { $limit } questions open, which is the most. Answer or cancel one first.
refusal-no-such-tool = There is no such tool.
refusal-not-served-here = That question is for a tool that is not served here at the moment.
refusal-busy = The assistant is still at work. Wait for it, or stop it.
refusal-stale = That question has already been answered, and a later one is open. This answer was not used.
refusal-too-long = The message is longer than { $limit } bytes.
refusal-stopping = askback is stopping. Try again shortly.
refusal-store = askback's database can't be used right now, so this request changed nothing. Send it again shortly.
refusal-disk-full = askback's disk is full, so this request changed nothing. Send it again once there is room.
refusal-unconfirmed = askback lost its database while it saved this request, which may have taken effect. If it was an answer, send it again to learn what became of it.
refusal-crashed = askback failed unexpectedly. Send the same answer again to learn what became of it.

## The terminal

terminal-welcome = Say what you want done, such as:
terminal-keys = Esc drops a question. Ctrl-C leaves.
terminal-no-browser = If no browser has opened, `askback open` prints a link.
terminal-try-again = Press Enter to try again.
terminal-go-on = Press Enter to go on.
terminal-done = done
terminal-you = You:
terminal-type-instead = Type something else…
terminal-skip = Skip
terminal-leave-out = Leave it out
terminal-empty-skips = An empty answer leaves it out
terminal-may-ask-why = You can also ask why, or correct an earlier answer
terminal-sent-to-host = Sent only to { $host }
terminal-sent-to-tool = Sent only to the tool
terminal-approve = Do you approve?
terminal-yes = Yes
terminal-no = No
terminal-go-ahead = Yes, go ahead
terminal-decline = No, don't do it
terminal-review = { $title }: is this right?
terminal-review-keys = ↑↓ to move; Enter on a value changes it

## MCP forms

form-correct = Please correct:
form-with = With:
form-so-far = So far:
form-approve = Approve
form-go-ahead = Go ahead
form-any-of = Any of these, separated by commas: { $labels }
form-several = Separate several with commas.
form-yes-or-no = Yes or no.
form-json = Write it as JSON.

## The agent

agent-restored = askback was restored from a backup. Check what was done before you go on.
agent-paused = The assistant has taken { $count } steps on this request, and has paused.
agent-no-answer = The model gave no answer: { $fault }.
agent-too-many-tools = The model asked for more than { $count } tools at once.
agent-length-limit = The answer reached the model's length limit.
