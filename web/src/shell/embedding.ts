// Tells the site that frames this page when a call has ended. It learns which call and how, and none of its values.
import type { Status } from "../api/schema";
import { recall, remember } from "../storage";
import { IS_EMBEDDED, IS_FRAMED } from "./location";

/** The calls that were announced. It is also stored, since the chat and the secure page may both see one end. */
const announced = new Set<string>();

/** The origins that `--allow-origin` names. Of these, only the parent's, where the browser says which that is. */
function targets(): string[] {
  const listed = document.querySelector<HTMLMetaElement>("meta[name=allowed-origins]")?.content ?? "";
  const ofParent = (location.ancestorOrigins as DOMStringList | undefined)?.[0];
  const isParentHidden = ofParent === undefined || ofParent === "null";
  return listed.split(" ").filter((origin) => origin !== "" && (isParentHidden || origin === ofParent));
}

/** Posts each call's ending once. */
export function announceEnding(call: { id: string; tool: string | null; status: Status }): void {
  const key = `announced:${call.id}`;
  if (!IS_EMBEDDED || !IS_FRAMED || announced.has(call.id) || recall("sessionStorage", key)) return;
  announced.add(call.id);
  remember("sessionStorage", key, true);
  const message = { type: "askback:call-ended", call_id: call.id, tool: call.tool, status: call.status };
  for (const origin of targets()) parent.postMessage(message, origin);
}
