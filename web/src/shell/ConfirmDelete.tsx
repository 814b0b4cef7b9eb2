// Asks before a conversation is deleted.
import type { JSX } from "preact";
import { api } from "../api/client";
import { useAction } from "../api/hooks";
import type { Conversation } from "../api/schema";
import { Failure } from "../form/Failure";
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
    <Dialog label="Delete this conversation?" place="centre" onClose={onClose}>
      <div class="confirm">
        <h2>Delete this conversation?</h2>
        <p>“{titleOf(conversation)}” will be gone for good. What its tools did is not undone.</p>
        <Failure message={failure} />
        <div class="ask-actions">
          <button type="button" class="ask-button" onClick={onClose}>
            Cancel
          </button>
          <button type="button" class="ask-button danger" aria-disabled={busy} onClick={remove}>
            Delete
          </button>
        </div>
      </div>
    </Dialog>
  );
}
