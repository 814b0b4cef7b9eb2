// Lists the tools, to try one or see its records.
import type { JSX } from "preact";
import { useId, useRef, useState } from "preact/hooks";
import { api } from "../api/client";
import { useAction, useLoaded } from "../api/hooks";
import type { Entry, ToolSummary } from "../api/schema";
import { contentOf, type Edits, withEdit } from "../form/edits";
import { Failure } from "../form/Failure";
import { Fields, requireFinished } from "../form/Fields";
import { IconButton } from "../Icon";
import { t } from "../language/text";
import { Dialog } from "../shell/Dialog";
import { Records } from "./Records";
import { findTools } from "./search";
import { BrokenSave, useToolsetState } from "./toolset";

/** With more tools than this, the panel has a search box. */
const MOST_UNSEARCHED = 6;

type Try = (tool: string, values: object) => Promise<void>;

export function ToolsPanel({ onTry, onClose }: { onTry: Try; onClose: () => void }): JSX.Element {
  const toolset = useToolsetState();
  const { value: tools, failure } = useLoaded(api.tools, [toolset?.loaded_at]);
  const [search, setSearch] = useState("");
  const found = tools && findTools(tools, search);
  return (
    <Dialog label={t("web-tools")} place="right" onClose={onClose}>
      <div class="bar">
        <h2>{t("web-tools")}</h2>
        <IconButton icon="close" label={t("web-close")} onClick={onClose} />
      </div>
      <div class="tools">
        <Failure message={failure} />
        <BrokenSave fault={toolset?.last_fault} />
        {tools && (tools.length > MOST_UNSEARCHED || search) && (
          <input
            class="ask-input"
            type="search"
            aria-label={t("web-tools-search")}
            placeholder={t("web-tools-search")}
            value={search}
            onInput={({ currentTarget }) => setSearch(currentTarget.value)}
          />
        )}
        {found?.length === 0 && <p class="quiet">{t("web-tools-none")}</p>}
        {found?.map((tool) => (
          <Tool key={tool.name} tool={tool} onTry={onTry} />
        ))}
      </div>
    </Dialog>
  );
}

const withoutBackticks = (text: string): string => text.replace(/`+([^`]+)`+/g, "$1");

/** An input's description is written for a model, but a person need not spell a list as JSON. */
function forPeople(entry: Entry): Entry {
  const help = entry.list ? entry.description.replace(/,? as an? JSON (list|array)\b.*/is, "") : entry.description;
  return { ...entry, description: withoutBackticks(help) };
}

function Tool({ tool, onTry }: { tool: ToolSummary; onTry: Try }): JSX.Element {
  const heading = useId();
  const card = useRef<HTMLElement>(null);
  const [edits, setEdits] = useState<Edits>({});
  const [showsRecords, setShowsRecords] = useState(false);
  const [wasTried, setTried] = useState(false);
  const { busy, failure, run } = useAction();
  const content = contentOf(tool.inputs, edits);
  // Only a caller can give these, so a call without one could ask nobody, and would fail.
  const isLacking = ({ required, name }: Entry): boolean => required && content[name] === "";
  const flagged = (entry: Entry): Entry =>
    wasTried && isLacking(entry) ? { ...entry, problem: t("web-form-needs-answer") } : entry;

  function start(): void {
    setTried(true);
    if (tool.inputs.some(isLacking)) return;
    const given = Object.entries(content).filter(([, value]) => value !== "");
    run(async () => {
      requireFinished(card.current);
      await onTry(tool.name, Object.fromEntries(given));
    });
  }

  return (
    <section ref={card} class="tool" aria-labelledby={heading}>
      <div class="tool-name">
        <h3 id={heading}>{tool.title}</h3>
        <code>{tool.name}</code>
      </div>
      {tool.description && <p class="quiet">{withoutBackticks(tool.description)}</p>}
      <Fields
        fields={tool.inputs.map(forPeople).map(flagged)}
        edits={edits}
        onEdit={(entry, held) => setEdits(withEdit(edits, entry, held))}
        onEnter={start}
      />
      <Failure message={failure} />
      <div class="ask-actions">
        <button
          type="button"
          class="ask-button try"
          aria-label={t("web-tools-try-named", { title: tool.title })}
          aria-disabled={busy}
          onClick={start}
        >
          {t("web-tools-try")}
        </button>
        {tool.keeps_records && (
          <button
            type="button"
            class="ask-button"
            aria-label={t("web-records-of", { title: tool.title })}
            aria-expanded={showsRecords}
            onClick={() => setShowsRecords(!showsRecords)}
          >
            {t("web-records")}
          </button>
        )}
      </div>
      {showsRecords && <Records tool={tool} />}
    </section>
  );
}
