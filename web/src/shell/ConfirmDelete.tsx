// Asks before a conversation is deleted.
import type { JSX } from "preact";
import { api } from "../api/client";
import { useAction } from "../api/hooks";
import type { Conversation } from "../api/schema";
import { Failure } from "../form/Failure";
import { t } from "../language/text";
import { Dialog } from "./Dialog";
import { titleOf } from "./Sidebar";

interface ConfirmDeleteProps {
  conversation: Conversation;
  onDeleted: () => void;
  onClose: () => void;
}

export function ConfirmDelete({ conversation, onDeleted, onClose }: ConfirmDeleteProps): JSX.Element {
  const { busy, failure, run } = useAction();
  const remove = (): void => run(() => api.remove(conversation.id).then(onDeleted).then(onClose));
  return (
    <Dialog label={t("web-delete-question")} place="centre" onClose={onClose}>
      <div class="confirm">
        <h2>{t("web-delete-question")}</h2>
        <p>{t("web-delete-warning", { title: titleOf(conversation) })}</p>
        <Failure message={failure} />
        <div class="ask-actions">
          <button type="button" class="ask-button" onClick={onClose}>
            {t("web-cancel")}
          </button>
          <button type="button" class="ask-button danger" aria-disabled={busy} onClick={remove}>
            {t("web-delete")}
          </button>
        </div>
      </div>
    </Dialog>
  );
}
