export interface Session { user: string; name: string; description: string; model: string | null; examples: string[] }
export interface ToolSummary { name: string; title: string; description: string; keeps_records: boolean; inputs: Entry[] }
export interface SavedRecord { id: string; created_at: string; fields: Record<string, unknown> }
export interface Conversation { id: string; title: string; updated_at: string }
export interface Transcript { id: string; title: string; revision: number; working: boolean; now: string; items: Item[] }
export type Update = Transcript | { offset: number; text: string };
export type Preference = "form" | "chat";
export type Item = { position: number; at: string } & ({ kind: "user"; text: string } | { kind: "model"; text: string } | { kind: "askback"; text: string } | { kind: "notice"; reason: "error" | "stopped" | "limit"; text: string; dismissed: boolean } | { kind: "call"; id: string; tool: string; title: string; arguments: unknown; question: Question | null; selected: { name: string; title: string; value: string }[]; outcome: Outcome | null });
export interface Outcome { status: "done" | "declined" | "cancelled" | "expired" | "no_match" | "failed" | "unknown"; message: string; done: { arguments: unknown; result: unknown } | null }
export interface Choice { value: unknown; label: string }
export interface Question { id: string; tool: string; title: string; channel: "form" | "words"; topic: { about: "tool" } | { about: "review" } | { about: "field"; field: string }; note: string | null; message: string; scripted: boolean; unsure: boolean; fields: Entry[]; consent: string; expires_at: string }
export interface Entry { name: string; title: string; description: string; control: "RADIO_BUTTON" | "TEXT_FIELD" | "TEXT_AREA" | "COMBO_BOX" | "BOOLEAN_FIELD" | "MULTI_SELECT" | "NUMBER_FIELD" | "DATE_PICKER"; kind: "any" | "text" | "integer" | "number" | "boolean" | "json"; list: boolean; format: string | null; options: Choice[]; minimum: number | null; maximum: number | null; required: boolean; own_answer: boolean; value: unknown; source: "message" | "follow_up" | "form" | "caller" | "default" | null; state: "fine" | "missing" | "recommended" | "unsure" | "rejected"; problem: string | null }
