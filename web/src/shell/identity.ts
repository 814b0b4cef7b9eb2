// A browser's tabs share one sign-in, so each must notice when another changes it.
import { api } from "../api/client";
import { forgetUnsent } from "../storage";

const otherTabs = new BroadcastChannel("askback:sign-in");

/** Has the other tabs look at who is signed in. */
export function tellOtherTabs(): void {
  otherTabs.postMessage(null);
}

/** Calls `look` whenever someone else may be signed in, until the returned function is called. */
export function watchIdentity(look: () => void): () => void {
  otherTabs.addEventListener("message", look);
  addEventListener("focus", look);
  return () => {
    otherTabs.removeEventListener("message", look);
    removeEventListener("focus", look);
  };
}

export async function signOut(): Promise<void> {
  await api.signOut();
  forgetUnsent();
  tellOtherTabs();
}
