// Made from schema/web-api.json by `npm run types`. Do not edit.

/**
 * The control that takes a field's value in a form.
 *
 * This interface was referenced by `WebApi`'s JSON-Schema
 * via the `definition` "Control".
 */
export type Control =
  | "RADIO_BUTTON"
  | "TEXT_FIELD"
  | "TEXT_AREA"
  | "COMBO_BOX"
  | "BOOLEAN_FIELD"
  | "MULTI_SELECT"
  | "NUMBER_FIELD"
  | "DATE_PICKER"
  | "PASSWORD_FIELD";
/**
 * The type of a value.
 *
 * This interface was referenced by `WebApi`'s JSON-Schema
 * via the `definition` "Kind".
 */
export type Kind = "any" | "text" | "integer" | "number" | "boolean" | "file" | "json";
/**
 * Where a value came from.
 *
 * This interface was referenced by `WebApi`'s JSON-Schema
 * via the `definition` "Source".
 */
export type Source = "message" | "follow_up" | "form" | "page" | "caller" | "conversation" | "default";
/**
 * Where a field stands.
 *
 * This interface was referenced by `WebApi`'s JSON-Schema
 * via the `definition` "State".
 */
export type State = "fine" | "missing" | "recommended" | "unsure" | "rejected";
/**
 * A change to a conversation.
 *
 * This interface was referenced by `WebApi`'s JSON-Schema
 * via the `definition` "Update".
 */
export type Update =
  | Transcript
  | {
      /**
       * The bytes of text before it, so 0 starts anew.
       */
      offset: number;
      /**
       * The new part.
       */
      text: string;
    };
/**
 * One thing in a transcript. A later item with the same position replaces it.
 *
 * This interface was referenced by `WebApi`'s JSON-Schema
 * via the `definition` "Item".
 */
export type Item = {
  /**
   * Its place in the conversation.
   */
  position: number;
  /**
   * When it was first written.
   */
  at: string;
} & Item1;
export type Item1 =
  | {
      kind: "user";
      text: string;
    }
  | {
      kind: "model";
      text: string;
    }
  | {
      kind: "askback";
      text: string;
    }
  | {
      kind: "notice";
      reason: Halt;
      text: string;
      dismissed: boolean;
    }
  | (ToolUse & {
      kind: "call";
    });
/**
 * Why the agent halted.
 *
 * This interface was referenced by `WebApi`'s JSON-Schema
 * via the `definition` "Halt".
 */
export type Halt = "error" | "stopped" | "limit";
/**
 * The way a question reaches the user.
 *
 * This interface was referenced by `WebApi`'s JSON-Schema
 * via the `definition` "Channel".
 */
export type Channel = "form" | "words" | "page";
/**
 * What an answer in words is about.
 *
 * This interface was referenced by `WebApi`'s JSON-Schema
 * via the `definition` "Topic".
 */
export type Topic =
  | {
      about: "tool";
    }
  | {
      about: "field";
      field: string;
    }
  | {
      about: "change";
    }
  | {
      about: "review";
    }
  | {
      about: "secret";
    }
  | {
      about: "approval";
    };
/**
 * The ways in which a call ends.
 *
 * This interface was referenced by `WebApi`'s JSON-Schema
 * via the `definition` "Status".
 */
export type Status = "done" | "declined" | "cancelled" | "expired" | "no_match" | "failed" | "unknown";
/**
 * What to do about a threshold.
 *
 * This interface was referenced by `WebApi`'s JSON-Schema
 * via the `definition` "Verdict".
 */
export type Verdict =
  | {
      action: "change";
      /**
       * What that one would have done.
       */
      recommended: Estimate;
      /**
       * What the current one would have done, if it is known.
       */
      current: Estimate | null;
    }
  | {
      action: "keep";
    }
  | {
      action: "wait";
      /**
       * What is lacking.
       */
      lacking: Lack[];
    };
/**
 * Why the evidence allows no advice.
 *
 * This interface was referenced by `WebApi`'s JSON-Schema
 * via the `definition` "Lack".
 */
export type Lack =
  | {
      lack: "calls";
      needed: number;
      counted: number;
    }
  | {
      lack: "checked_values";
      needed: number;
      counted: number;
    }
  | {
      lack: "blind_bands";
      spans: [number, number][];
      unseen: number;
      threshold: number;
    };
/**
 * `pending` while the call goes on, or else how it ended.
 *
 * This interface was referenced by `WebApi`'s JSON-Schema
 * via the `definition` "DecidedStatus".
 */
export type DecidedStatus = string | Status;
/**
 * What an entry records. The last six are how a call ended.
 *
 * This interface was referenced by `WebApi`'s JSON-Schema
 * via the `definition` "AuditEvent".
 */
export type AuditEvent =
  | "requested"
  | "approved"
  | "rejected"
  | "started"
  | "server_asked"
  | "sent_back"
  | "waived"
  | "waiver_ended"
  | "done"
  | "declined"
  | "cancelled"
  | "expired"
  | "failed"
  | "unknown";
/**
 * How the user would like to be asked.
 *
 * This interface was referenced by `WebApi`'s JSON-Schema
 * via the `definition` "Preference".
 */
export type Preference = "form" | "chat";
/**
 * This interface was referenced by `WebApi`'s JSON-Schema
 * via the `definition` "Action".
 */
export type Action = "accept" | "decline" | "cancel";
/**
 * Yes or no.
 *
 * This interface was referenced by `WebApi`'s JSON-Schema
 * via the `definition` "ApproverVerdict".
 */
export type ApproverVerdict = "approve" | "reject";

export interface WebApi {
  [k: string]: unknown;
}
/**
 * This interface was referenced by `WebApi`'s JSON-Schema
 * via the `definition` "Session".
 */
export interface Session {
  user: string;
  /**
   * What to call them.
   */
  user_name: string;
  /**
   * They may see the insights.
   */
  owner: boolean;
  /**
   * Their groups, with those that the toolset puts them in.
   */
  groups: string[];
  /**
   * Some tool needs approval, so there is an inbox.
   */
  has_inbox: boolean;
  /**
   * They can decide approvals in this session.
   */
  may_approve: boolean;
  /**
   * They can allow some wrapped tool for good.
   */
  has_waivable_tools: boolean;
  /**
   * Calls are recorded for the insights.
   */
  records_insights: boolean;
  /**
   * The toolset's name.
   */
  name: string;
  description: string | null;
  /**
   * The language model, if there is one.
   */
  model: string | null;
  /**
   * Requests to try.
   */
  examples: string[];
}
/**
 * The web pages' messages in one language.
 *
 * This interface was referenced by `WebApi`'s JSON-Schema
 * via the `definition` "WebMessages".
 */
export interface WebMessages {
  /**
   * The language's code, such as `de`.
   */
  language: string;
  /**
   * The messages, as Fluent text. English stands in for any that the language lacks.
   */
  fluent: string;
}
/**
 * How a browser can sign in, besides with a token.
 *
 * This interface was referenced by `WebApi`'s JSON-Schema
 * via the `definition` "SignInWays".
 */
export interface SignInWays {
  /**
   * Where to go to sign in at the company's provider, if there is one. It takes `next`, a path to come back to.
   */
  provider_url: string | null;
  /**
   * What to call whoever is signed in already.
   */
  signed_in_as: string | null;
}
/**
 * This interface was referenced by `WebApi`'s JSON-Schema
 * via the `definition` "ToolSummary".
 */
export interface ToolSummary {
  name: string;
  title: string;
  description: string;
  keeps_records: boolean;
  /**
   * What its caller must supply.
   */
  inputs: Entry[];
}
/**
 * One field of a question.
 *
 * This interface was referenced by `WebApi`'s JSON-Schema
 * via the `definition` "Entry".
 */
export interface Entry {
  /**
   * The key of its answer.
   */
  name: string;
  /**
   * Its label.
   */
  title: string;
  /**
   * Help to show beside it. May be empty.
   */
  description: string;
  /**
   * The declared wording of its question in words.
   */
  question: string | null;
  /**
   * Its control.
   */
  control: Control;
  /**
   * The type of its value, or of each item.
   */
  kind: Kind;
  /**
   * Its value is a list.
   */
  list: boolean;
  /**
   * The JSON Schema `format`.
   */
  format: string | null;
  /**
   * The only values allowed. Empty if any is.
   */
  options: Choice[];
  /**
   * The bounds of a number.
   */
  minimum: number | null;
  /**
   * See `minimum`.
   */
  maximum: number | null;
  /**
   * The tool can't run without it.
   */
  required: boolean;
  /**
   * It takes the user's own answer in place of, or beside, an option of the entry before it.
   */
  own_answer: boolean;
  /**
   * It is only shown, as part of what will be done.
   */
  fixed: boolean;
  /**
   * It is a secret that will be kept, encrypted, for next time.
   */
  remembered: boolean;
  /**
   * Its value so far.
   */
  value: unknown;
  /**
   * What it allows, if its value is a file or a list of files.
   */
  file_rules?: FileRules | null;
  /**
   * `file_rules` in words, to show under the field.
   */
  file_hint?: string | null;
  /**
   * The files whose ids stand in `value`.
   */
  files?: FileInfo[];
  /**
   * Where `value` came from.
   */
  source: Source | null;
  /**
   * What is wanted of the user.
   */
  state: State;
  /**
   * Why its last value was refused.
   */
  problem: string | null;
  /**
   * Set if its value is rows: a list of objects, each with a key for each column that has a value.
   */
  table: Table | null;
  /**
   * Set if it is one cell of a table, which is how a table is asked for in words: "Line 2".
   */
  row: string | null;
  /**
   * It follows from the other values, and is only shown.
   */
  computed: boolean;
}
/**
 * One allowed value.
 *
 * This interface was referenced by `WebApi`'s JSON-Schema
 * via the `definition` "Choice".
 */
export interface Choice {
  /**
   * What the tool gets.
   */
  value: unknown;
  /**
   * What the user sees.
   */
  label: string;
  /**
   * What choosing it means.
   */
  description?: string | null;
}
/**
 * What a parameter of `type: file` allows.
 *
 * This interface was referenced by `WebApi`'s JSON-Schema
 * via the `definition` "FileRules".
 */
export interface FileRules {
  /**
   * Media types, families such as `image/*`, and extensions such as `.csv`. Empty if any file will do.
   */
  accept: string[];
  /**
   * The most bytes, if the parameter has a limit of its own.
   */
  max_size: number | null;
}
/**
 * What is known of a stored file.
 *
 * This interface was referenced by `WebApi`'s JSON-Schema
 * via the `definition` "FileInfo".
 */
export interface FileInfo {
  /**
   * The value to give for a parameter of `type: file`. It is no credential.
   */
  id: string;
  /**
   * Its name, with no folder.
   */
  name: string;
  /**
   * Its media type, such as `application/pdf`.
   */
  type: string;
  /**
   * In bytes.
   */
  size: number;
  /**
   * The hash of its bytes, in hexadecimal.
   */
  sha256: string;
}
/**
 * What a form needs in order to show a field as a table.
 *
 * This interface was referenced by `WebApi`'s JSON-Schema
 * via the `definition` "Table".
 */
export interface Table {
  /**
   * What one row is called: "Line".
   */
  row_title: string;
  /**
   * A column's `value` is its default. If its control takes text, its `options` are only suggestions.
   */
  columns: Entry[];
  /**
   * The cells that must be mended.
   */
  faults: CellFault[];
}
/**
 * A cell that lacks a value, or whose value was refused.
 *
 * This interface was referenced by `WebApi`'s JSON-Schema
 * via the `definition` "CellFault".
 */
export interface CellFault {
  /**
   * From 0.
   */
  row: number;
  /**
   * The column's name.
   */
  column: string;
  /**
   * Why, as a sentence.
   */
  problem: string;
  /**
   * The names that its value may have meant.
   */
  options: Choice[];
}
/**
 * This interface was referenced by `WebApi`'s JSON-Schema
 * via the `definition` "SavedRecord".
 */
export interface SavedRecord {
  id: string;
  created_at: string;
  fields: {
    [k: string]: unknown;
  };
}
/**
 * Tells of a secret that is kept for a user, and never what it is.
 *
 * This interface was referenced by `WebApi`'s JSON-Schema
 * via the `definition` "RememberedSecret".
 */
export interface RememberedSecret {
  /**
   * The origin that it is sent to.
   */
  host: string;
  /**
   * Its parameter's name.
   */
  name: string;
  /**
   * That parameter's name for people.
   */
  title: string;
  /**
   * It is an account that the user has signed in to, and not something that they typed.
   */
  is_account: boolean;
}
/**
 * A conversation, without its items.
 *
 * This interface was referenced by `WebApi`'s JSON-Schema
 * via the `definition` "Conversation".
 */
export interface Conversation {
  /**
   * Names it in addresses.
   */
  id: string;
  /**
   * Its first words. Empty until there are any.
   */
  title: string;
  /**
   * Grows with each change to its items.
   */
  revision: number;
  /**
   * The agent has work to do on it.
   */
  working: boolean;
  /**
   * When its items last changed.
   */
  updated_at: string;
}
/**
 * A conversation, with the items that changed after some revision.
 *
 * This interface was referenced by `WebApi`'s JSON-Schema
 * via the `definition` "Transcript".
 */
export interface Transcript {
  /**
   * Names it in addresses.
   */
  id: string;
  /**
   * Its first words. Empty until there are any.
   */
  title: string;
  /**
   * Grows with each change to its items.
   */
  revision: number;
  /**
   * The agent has work to do on it.
   */
  working: boolean;
  /**
   * When its items last changed.
   */
  updated_at: string;
  /**
   * The server's time, against which a question's `expires_at` counts.
   */
  now: string;
  /**
   * In order.
   */
  items: Item[];
}
/**
 * A call of a tool. With no question, no `pending` and no outcome, it is running.
 *
 * This interface was referenced by `WebApi`'s JSON-Schema
 * via the `definition` "ToolUse".
 */
export interface ToolUse {
  /**
   * The call's id.
   */
  id: string;
  /**
   * The tool's name.
   */
  tool: string;
  /**
   * The tool's name for people.
   */
  title: string;
  /**
   * What it was passed, and once it is done, what it ran with.
   */
  arguments: {
    [k: string]: unknown;
  };
  /**
   * The question that it waits on.
   */
  question: Question | null;
  /**
   * The words of its latest form, if that was itself a question, such as one that a model wrote.
   */
  asked: string | null;
  /**
   * Set while it needs approval. Its conversation goes on meanwhile.
   */
  pending: PendingCall | null;
  /**
   * The values that the user's answers settled.
   */
  selected: Selected[];
  /**
   * How it ended.
   */
  outcome: Outcome | null;
  /**
   * Its outcome ends with an offer to go back to an earlier request, which a yes or a no answers.
   */
  offers_to_go_back: boolean;
}
/**
 * What a call needs from the user now.
 *
 * This interface was referenced by `WebApi`'s JSON-Schema
 * via the `definition` "Question".
 */
export interface Question {
  /**
   * Names this round of this call.
   */
  id: string;
  /**
   * The tool's name.
   */
  tool: string;
  /**
   * The tool's name for people.
   */
  title: string;
  /**
   * The language that it is put in.
   */
  language: string;
  /**
   * How to put it.
   */
  channel: Channel;
  /**
   * What an answer in words is about.
   */
  topic: Topic;
  /**
   * What to say first, such as a reaction to the last answer.
   */
  note: string | null;
  /**
   * The heading of its form.
   */
  message: string;
  /**
   * The heading was written for this tool (`elicitation_config.message`), and is the question itself.
   */
  scripted: boolean;
  /**
   * It is not sure that this is what the user asked for, or all of it.
   */
  unsure: boolean;
  /**
   * The call goes ahead only on an explicit yes to the values shown.
   */
  approval: boolean;
  /**
   * Set if the user may allow the tool from now on: the version of the tool that this would be for.
   */
  waiver?: string | null;
  /**
   * Where the secrets that it asks for will be sent.
   */
  host: string | null;
  /**
   * Its fields, in declared order.
   */
  fields: Entry[];
  /**
   * The name under which a form may send an explicit yes or no. No field has it.
   */
  consent: string;
  /**
   * From this moment an answer is too late.
   */
  expires_at: string;
}
/**
 * Where a call stands that needs approval.
 *
 * This interface was referenced by `WebApi`'s JSON-Schema
 * via the `definition` "PendingCall".
 */
export interface PendingCall {
  /**
   * Fit to show to the user.
   */
  message: string;
  /**
   * When it runs out.
   */
  expires_at: string;
  /**
   * Set if it was approved, and this question now waits for the user on the page.
   */
  question_id: string | null;
}
/**
 * A value that a finished call ran with.
 *
 * This interface was referenced by `WebApi`'s JSON-Schema
 * via the `definition` "Selected".
 */
export interface Selected {
  /**
   * The field's name.
   */
  name: string;
  /**
   * Its name for people.
   */
  title: string;
  /**
   * As a person would say it.
   */
  value: string;
}
/**
 * The end of a call.
 *
 * This interface was referenced by `WebApi`'s JSON-Schema
 * via the `definition` "Outcome".
 */
export interface Outcome {
  /**
   * How it ended.
   */
  status: Status;
  /**
   * Fit to show to the user.
   */
  message: string;
  /**
   * The tool, if one was chosen.
   */
  tool: string | null;
  /**
   * Set when the status is [`Status::Done`].
   */
  done: Done | null;
}
/**
 * What a finished action was given and gave back.
 *
 * This interface was referenced by `WebApi`'s JSON-Schema
 * via the `definition` "Done".
 */
export interface Done {
  /**
   * What it ran with.
   */
  arguments: {
    [k: string]: unknown;
  };
  /**
   * What it gave back.
   */
  result: unknown;
  /**
   * Where each field's value came from.
   */
  provenance: {
    [k: string]: Provenance;
  };
  /**
   * The user answered a form on the way.
   */
  answered_form: boolean;
  /**
   * Its result for people to read, if that is a list.
   */
  table?: ResultTable | null;
}
/**
 * Where one value came from.
 *
 * This interface was referenced by `WebApi`'s JSON-Schema
 * via the `definition` "Provenance".
 */
export interface Provenance {
  /**
   * Who gave it.
   */
  source: Source;
  /**
   * From 0 to 1.
   */
  confidence: number;
}
/**
 * A list, with each cell as text.
 *
 * This interface was referenced by `WebApi`'s JSON-Schema
 * via the `definition` "ResultTable".
 */
export interface ResultTable {
  /**
   * Their titles.
   */
  columns: string[];
  /**
   * The first thousand at most.
   */
  rows: string[][];
  /**
   * How many items the list has.
   */
  count: number;
  /**
   * The part of the outcome's message that shows the same. A screen that draws the table leaves that out.
   */
  text: string;
}
/**
 * A call as its page shows it: the open question, its wait for an approver, or how it ended. With none of those, its action is running.
 *
 * This interface was referenced by `WebApi`'s JSON-Schema
 * via the `definition` "PageView".
 */
export interface PageView {
  /**
   * What to call the user.
   */
  user: string;
  /**
   * The call's id.
   */
  call_id: string;
  /**
   * The tool's name for people, if it is known.
   */
  title: string | null;
  /**
   * The language of the question or the outcome.
   */
  language: string | null;
  now: string;
  question: Question | null;
  pending: Pending | null;
  outcome: Outcome | null;
  /**
   * The user can allow some wrapped tool for good.
   */
  has_waivable_tools: boolean;
}
/**
 * What the requester is told.
 *
 * This interface was referenced by `WebApi`'s JSON-Schema
 * via the `definition` "Pending".
 */
export interface Pending {
  /**
   * Names this round of the call. It changes with each stage, and with the values.
   */
  id: string;
  /**
   * The call's id.
   */
  call_id: string;
  /**
   * The tool's name.
   */
  tool: string;
  /**
   * The tool's name for people.
   */
  title: string;
  /**
   * Fit to show to the user.
   */
  message: string;
  /**
   * The language of `message`.
   */
  language: string;
  /**
   * Who may approve now, in words.
   */
  waiting_for: string;
  /**
   * The stages that have been passed.
   */
  approved: GivenApproval[];
  /**
   * How many stages there are.
   */
  stages: number;
  /**
   * When the current stage runs out.
   */
  expires_at: string;
}
/**
 * A yes that was given.
 *
 * This interface was referenced by `WebApi`'s JSON-Schema
 * via the `definition` "GivenApproval".
 */
export interface GivenApproval {
  /**
   * Who gave it.
   */
  approver: Person;
  /**
   * What they wrote with it.
   */
  comment: string | null;
  /**
   * When.
   */
  at: string;
}
/**
 * A user as others are shown them.
 *
 * This interface was referenced by `WebApi`'s JSON-Schema
 * via the `definition` "Person".
 */
export interface Person {
  /**
   * Their id.
   */
  id: string;
  /**
   * Their name, which they may have chosen themselves.
   */
  name: string | null;
  /**
   * Their address, if it is known to be theirs.
   */
  email: string | null;
}
/**
 * How the calls of a period went.
 *
 * This interface was referenced by `WebApi`'s JSON-Schema
 * via the `definition` "Report".
 */
export interface Report {
  /**
   * The first day, if the period has one.
   */
  since: string | null;
  /**
   * The calls that began in the period.
   */
  calls: number;
  /**
   * Calls by tool.
   */
  tools: {
    [k: string]: number;
  };
  /**
   * How each tool's calls went.
   */
  by_tool: {
    [k: string]: ToolFigures;
  };
  /**
   * Calls by day and approach.
   */
  days: {
    [k: string]: {
      [k: string]: number;
    };
  };
  /**
   * By a call's first decision.
   */
  approaches: {
    [k: string]: ApproachFigures;
  };
  /**
   * How often extracted values were right, and questions needed.
   */
  decision_accuracy: Accuracy;
  /**
   * Questions by channel.
   */
  preference: {
    [k: string]: ChannelFigures;
  };
  /**
   * Of the calls that succeeded.
   */
  questions_per_finished_call: number | null;
  /**
   * From a question to its answer.
   */
  time_to_answer: AnswerTimes;
  /**
   * Each field that was missing, corrected or left at. Those at which most users left come first.
   */
  fields: FieldFigures[];
  /**
   * The MCP clients that have failed to show a question.
   */
  clients: ClientFigures[];
}
/**
 * How some calls ended: those of one approach, or of one tool.
 *
 * This interface was referenced by `WebApi`'s JSON-Schema
 * via the `definition` "ToolFigures".
 */
export interface ToolFigures {
  calls: number;
  completed: number;
  failed: number;
  unknown: number;
  declined: number;
  cancelled: number;
  /**
   * Its question expired.
   */
  abandoned: number;
  open: number;
  share: number | null;
  /**
   * Of the calls that have ended.
   */
  completion_rate: number | null;
  /**
   * Failed or unknown, of the calls that have ended.
   */
  error_rate: number | null;
  questions_per_finished_call: number | null;
  /**
   * The field at which most of its users left, if any left at one.
   */
  most_left_at: string | null;
}
/**
 * How some calls ended: those of one approach, or of one tool.
 *
 * This interface was referenced by `WebApi`'s JSON-Schema
 * via the `definition` "ApproachFigures".
 */
export interface ApproachFigures {
  calls: number;
  completed: number;
  failed: number;
  unknown: number;
  declined: number;
  cancelled: number;
  /**
   * Its question expired.
   */
  abandoned: number;
  open: number;
  share: number | null;
  /**
   * Of the calls that have ended.
   */
  completion_rate: number | null;
  /**
   * Failed or unknown, of the calls that have ended.
   */
  error_rate: number | null;
}
/**
 * This interface was referenced by `WebApi`'s JSON-Schema
 * via the `definition` "Accuracy".
 */
export interface Accuracy {
  /**
   * Extracted values that a user was shown, or corrected.
   */
  values_checked: number;
  values_changed: number;
  value_accuracy: number | null;
  /**
   * Nobody knows whether these were right.
   */
  values_run_unchecked: number;
  questions_answered: number;
  needless_questions: number;
  /**
   * Reviews to which the user said no. They were needed.
   */
  reviews_rejected: number;
  /**
   * Of the answered questions and the rejected reviews.
   */
  question_accuracy: number | null;
}
/**
 * This interface was referenced by `WebApi`'s JSON-Schema
 * via the `definition` "ChannelFigures".
 */
export interface ChannelFigures {
  asked: number;
  answered: number;
  refused: number;
  abandoned: number;
  /**
   * The client never showed it.
   */
  unseen: number;
  /**
   * Calls in which the user asked for this channel, or used it in place of another.
   */
  chosen: number;
}
/**
 * This interface was referenced by `WebApi`'s JSON-Schema
 * via the `definition` "AnswerTimes".
 */
export interface AnswerTimes {
  answers: number;
  mean_seconds: number | null;
  buckets: AnswerBucket[];
}
/**
 * This interface was referenced by `WebApi`'s JSON-Schema
 * via the `definition` "AnswerBucket".
 */
export interface AnswerBucket {
  up_to_seconds: number | null;
  answers: number;
}
/**
 * This interface was referenced by `WebApi`'s JSON-Schema
 * via the `definition` "FieldFigures".
 */
export interface FieldFigures {
  tool: string;
  field: string;
  /**
   * Absent, unsure or rejected when a question was put.
   */
  missing: number;
  corrected: number;
  /**
   * The user left while it was asked for: they refused, or let the question expire.
   */
  abandoned: number;
}
/**
 * This interface was referenced by `WebApi`'s JSON-Schema
 * via the `definition` "ClientFigures".
 */
export interface ClientFigures {
  client: string;
  forms: number;
  unseen: number;
}
/**
 * The advice for one tool that is served.
 *
 * This interface was referenced by `WebApi`'s JSON-Schema
 * via the `definition` "ThresholdAdvice".
 */
export interface ThresholdAdvice {
  /**
   * The tool's name.
   */
  tool: string;
  /**
   * Its threshold today.
   */
  current: number;
  /**
   * What to do.
   */
  verdict: Verdict;
}
/**
 * What one threshold would have done with the recorded values.
 *
 * This interface was referenced by `WebApi`'s JSON-Schema
 * via the `definition` "Estimate".
 */
export interface Estimate {
  /**
   * From 0.05 to 1.
   */
  threshold: number;
  /**
   * The wrong values that would have run unseen.
   */
  wrong_values: number;
  /**
   * The right values that would have been asked about.
   */
  needless_questions: number;
  /**
   * In questions.
   */
  cost: number;
}
/**
 * The toolset as this process has it.
 *
 * This interface was referenced by `WebApi`'s JSON-Schema
 * via the `definition` "ToolsetState".
 */
export interface ToolsetState {
  /**
   * When the tools that are served were loaded.
   */
  loaded_at: string;
  /**
   * How many there are.
   */
  tools: number;
  /**
   * The last time that the toolset could not be loaded again. Only owners get it.
   */
  last_fault: ToolsetFault | null;
}
/**
 * Why a saved toolset was not loaded.
 *
 * This interface was referenced by `WebApi`'s JSON-Schema
 * via the `definition` "ToolsetFault".
 */
export interface ToolsetFault {
  /**
   * When that was.
   */
  at: string;
  /**
   * What is wrong and where, as `askback check` prints it.
   */
  message: string;
  /**
   * A later save has loaded.
   */
  is_mended: boolean;
}
/**
 * One page of records, the latest first.
 *
 * This interface was referenced by `WebApi`'s JSON-Schema
 * via the `definition` "RecordTable".
 */
export interface RecordTable {
  /**
   * The fields that have a value on this page.
   */
  columns: RecordColumn[];
  rows: RecordRow[];
  /**
   * Send it as `after` to get the next page. Null on the last.
   */
  next: string | null;
  /**
   * The records on all pages. Null for a search.
   */
  total: number | null;
}
/**
 * This interface was referenced by `WebApi`'s JSON-Schema
 * via the `definition` "RecordColumn".
 */
export interface RecordColumn {
  name: string;
  title: string;
}
/**
 * This interface was referenced by `WebApi`'s JSON-Schema
 * via the `definition` "RecordRow".
 */
export interface RecordRow {
  id: string;
  created_at: string;
  /**
   * Who saved it. Only owners get this.
   */
  user: string | null;
  /**
   * For each column, the lines of its value in words. A value that is only files has none.
   */
  cells: string[][];
  /**
   * For each column, the files in its value.
   */
  files: FileInfo[][];
}
/**
 * What an approver decides on. It holds no secret.
 *
 * This interface was referenced by `WebApi`'s JSON-Schema
 * via the `definition` "ApprovalRequest".
 */
export interface ApprovalRequest {
  /**
   * Names these values at this stage, so that a decision can be for no others.
   */
  id: string;
  /**
   * The call's id.
   */
  call_id: string;
  /**
   * The tool's name.
   */
  tool: string;
  /**
   * The tool's name for people.
   */
  title: string;
  /**
   * Who asks.
   */
  requester: Person;
  /**
   * The values for people to read, each with where it came from.
   */
  fields: Entry[];
  /**
   * The values that the action will run with.
   */
  arguments: {
    [k: string]: unknown;
  };
  /**
   * Where they will be sent.
   */
  host: string | null;
  /**
   * The requester knows that an earlier attempt at the same request may have run.
   */
  may_repeat: boolean;
  /**
   * The stages that have been passed.
   */
  approved: GivenApproval[];
  /**
   * How many stages there are.
   */
  stages: number;
  /**
   * When this stage began.
   */
  asked_at: string;
  /**
   * From this moment a decision is too late.
   */
  expires_at: string;
}
/**
 * What came of a decision. The action's result is the requester's alone.
 *
 * This interface was referenced by `WebApi`'s JSON-Schema
 * via the `definition` "DecisionReply".
 */
export interface DecisionReply {
  status: DecidedStatus;
  /**
   * Fit to show to the approver.
   */
  message: string;
}
/**
 * How much waits for the user.
 *
 * This interface was referenced by `WebApi`'s JSON-Schema
 * via the `definition` "InboxCount".
 */
export interface InboxCount {
  count: number;
}
/**
 * One page of the audit trail, the latest first.
 *
 * This interface was referenced by `WebApi`'s JSON-Schema
 * via the `definition` "AuditPage".
 */
export interface AuditPage {
  entries: AuditEntry[];
  /**
   * Send it as `after` to get the next page. Null on the last.
   */
  next: string | null;
  /**
   * For how many days entries are kept.
   */
  kept_days: number;
}
/**
 * One thing that happened. It never holds a secret or a result.
 *
 * This interface was referenced by `WebApi`'s JSON-Schema
 * via the `definition` "AuditEntry".
 */
export interface AuditEntry {
  /**
   * When.
   */
  at: string;
  /**
   * What.
   */
  event: AuditEvent;
  /**
   * The call that it is about. A waiver has an id of its own.
   */
  call_id: string;
  /**
   * The tool's name.
   */
  tool: string;
  /**
   * Whose call it is.
   */
  user: Person;
  /**
   * Who approved or rejected it.
   */
  approver: Person | null;
  /**
   * What they wrote.
   */
  comment: string | null;
  /**
   * Who is asked to approve.
   */
  asked: string[];
  /**
   * The ids of those who have approved so far.
   */
  approved_by: string[];
  /**
   * `given` if the user said yes to these values, and `waived` if they have allowed the tool for good.
   */
  consent: string | null;
  /**
   * Where the values go.
   */
  host: string | null;
  /**
   * The values, once they are final.
   */
  values: {
    [k: string]: unknown;
  } | null;
}
/**
 * A notification whose latest attempt failed.
 *
 * This interface was referenced by `WebApi`'s JSON-Schema
 * via the `definition` "FailingNotification".
 */
export interface FailingNotification {
  /**
   * The call that it is about.
   */
  call_id: string;
  /**
   * What it says.
   */
  subject: string;
  /**
   * The webhook's host, or the email address. Empty if no address is known.
   */
  to: string;
  /**
   * Why it failed.
   */
  error: string;
  /**
   * How often it has been tried.
   */
  attempts: number;
  /**
   * When it was first due.
   */
  since: string;
  /**
   * When it is tried again. Null once it is given up.
   */
  retry_at: string | null;
}
/**
 * A tool whose yes can be waived.
 *
 * This interface was referenced by `WebApi`'s JSON-Schema
 * via the `definition` "Waivable".
 */
export interface Waivable {
  /**
   * Its name.
   */
  tool: string;
  /**
   * Its name for people.
   */
  title: string;
  /**
   * What its server says that it does.
   */
  description: string;
  /**
   * That server.
   */
  host: string | null;
  /**
   * Names the tool as it is now. A waiver is for this version alone.
   */
  version: string;
  /**
   * The user has allowed it.
   */
  is_waived: boolean;
}
/**
 * This interface was referenced by `WebApi`'s JSON-Schema
 * via the `definition` "NewMessage".
 */
export interface NewMessage {
  text: string;
  /**
   * What was entered in the open question's form, and not yet submitted.
   */
  content?: {
    [k: string]: unknown;
  };
  prefer?: Preference | null;
  /**
   * An IANA name.
   */
  timezone?: string | null;
  /**
   * The language of askback's own sentences, such as `de`. Left out, it is taken from `Accept-Language`.
   */
  language?: string | null;
}
/**
 * This interface was referenced by `WebApi`'s JSON-Schema
 * via the `definition` "NewCall".
 */
export interface NewCall {
  tool: string;
  arguments?: {
    [k: string]: unknown;
  };
  prefer?: Preference | null;
  timezone?: string | null;
  /**
   * The language of askback's own sentences, such as `de`. Left out, it is taken from `Accept-Language`.
   */
  language?: string | null;
}
/**
 * A field that is sent empty is cleared.
 *
 * This interface was referenced by `WebApi`'s JSON-Schema
 * via the `definition` "NewAnswer".
 */
export interface NewAnswer {
  question_id: string;
  action: Action;
  content?: {
    [k: string]: unknown;
  } | null;
}
/**
 * The answer to `elicitation/create`.
 *
 * This interface was referenced by `WebApi`'s JSON-Schema
 * via the `definition` "PageAnswer".
 */
export interface PageAnswer {
  /**
   * The question that was shown. Left out, it is the one in the address.
   */
  question_id?: string | null;
  action: Action;
  content?: {
    [k: string]: unknown;
  } | null;
}
/**
 * An approver's yes or no.
 *
 * This interface was referenced by `WebApi`'s JSON-Schema
 * via the `definition` "NewDecision".
 */
export interface NewDecision {
  decision: ApproverVerdict;
  /**
   * It reaches the requester with a refusal, and is kept in the audit trail.
   */
  comment?: string | null;
}
