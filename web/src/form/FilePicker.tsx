// The control for a file, or a list of files. Each is uploaded as soon as it is picked or dropped.
import type { JSX } from "preact";
import { useContext, useEffect, useRef, useState } from "preact/hooks";
import type { Entry, FileInfo } from "../api/schema";
import { t } from "../language/text";
import type { ControlProps } from "./Control";
import { FileLink } from "./FileLinks";
import { asFiles, sizeInWords, type Transfers, TransfersContext } from "./files";

interface Upload {
  name: string;
  /** From 0 to 1. */
  share: number;
}

export function FilePicker({ entry, id, held, onChange, aria }: ControlProps): JSX.Element {
  const transfers = useContext(TransfersContext);
  const input = useRef<HTMLInputElement>(null);
  const stop = useRef(new AbortController());
  const queue = useRef(Promise.resolve());
  const [upload, setUpload] = useState<Upload>();
  const [failures, setFailures] = useState<string[]>([]);
  const files = asFiles(held);
  // An upload ends several drawings after it began, and must add to what the field holds by then.
  const latest = useRef({ files, onChange });
  latest.current = { files, onChange };
  useEffect(() => () => stop.current.abort(), []);

  function hold(next: FileInfo[]): void {
    latest.current.files = next;
    latest.current.onChange(next);
  }

  /** Files that are picked during an upload wait for it. */
  function take(picked: File[], { upload: send }: Transfers): void {
    const { signal } = stop.current;
    setFailures([]);
    queue.current = queue.current.then(() => uploadEach(picked, send, signal));
  }

  async function uploadEach(picked: File[], send: Transfers["upload"], signal: AbortSignal): Promise<void> {
    for (const file of picked) {
      if (signal.aborted) return;
      try {
        requireWithinSize(file, entry);
        setUpload({ name: file.name, share: 0 });
        const stored = await send(file, signal, (share) => setUpload({ name: file.name, share }));
        hold(entry.list ? [...latest.current.files, stored] : [stored]);
      } catch (error) {
        if (signal.aborted) return;
        const failure = t("web-file-not-uploaded", { name: file.name, reason: (error as Error).message });
        setFailures((earlier) => [...earlier, failure]);
      }
    }
    setUpload(undefined);
  }

  function cancel(): void {
    stop.current.abort();
    stop.current = new AbortController();
    setUpload(undefined);
    input.current?.focus();
  }

  function remove(file: FileInfo): void {
    hold(files.filter((other) => other !== file));
    input.current?.focus();
  }

  const invitation = entry.list ? "web-file-add" : files.length > 0 ? "web-file-replace" : "web-file-choose";
  return (
    <div class="ask-files" data-uploading={upload?.name}>
      <ul id={`${id}-files`} aria-live="polite">
        {files.map((file) => (
          <li key={file.id}>
            <FileLink file={file} />
            <button
              type="button"
              class="ask-clear"
              aria-label={t("web-file-remove-named", { name: file.name })}
              onClick={() => remove(file)}
            >
              {t("web-file-remove")}
            </button>
          </li>
        ))}
        {upload && (
          <li>
            <bdi class="ask-file-name">{upload.name}</bdi>
            <progress value={upload.share} aria-label={t("web-file-uploading", { name: upload.name })} />
            <button type="button" class="ask-clear" onClick={cancel}>
              {t("web-cancel")}
            </button>
          </li>
        )}
      </ul>
      {transfers ? (
        <div class="ask-drop">
          <span aria-hidden="true">{t(invitation)}</span>
          <input
            {...aria}
            ref={input}
            id={id}
            type="file"
            title=""
            multiple={entry.list}
            accept={entry.file_rules?.accept.join(",")}
            aria-describedby={`${id}-failures ${id}-files ${aria["aria-describedby"]}`}
            aria-invalid={aria["aria-invalid"] || failures.length > 0}
            onChange={({ currentTarget }) => {
              const picked = [...(currentTarget.files ?? [])];
              // Otherwise the same file could not be picked again after a failure.
              currentTarget.value = "";
              if (picked.length > 0) take(picked, transfers);
            }}
          />
        </div>
      ) : (
        files.length === 0 && <p class="ask-help">{t("web-file-only-on-page")}</p>
      )}
      <div id={`${id}-failures`} role="alert">
        {failures.map((failure, at) => (
          <p key={at} class="ask-problem">
            {failure}
          </p>
        ))}
      </div>
    </div>
  );
}

/** The server checks this too, when the form is sent. Saying it now spares a long upload. */
function requireWithinSize(file: File, { file_rules }: Entry): void {
  const limit = file_rules?.max_size;
  if (limit != null && file.size > limit) throw new Error(t("web-file-too-large", { limit: sizeInWords(limit) }));
}

/** Throws while a file is on its way. Sending the form would leave it out unseen. */
export function requireUploaded(form: Element | null): void {
  const name = form?.querySelector<HTMLElement>("[data-uploading]")?.dataset.uploading;
  if (name !== undefined) throw new Error(t("web-file-wait", { name }));
}
