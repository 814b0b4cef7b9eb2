// Files as a form holds and shows them, and the means to move them, which the MCP App does not have.
import { createContext } from "preact";
import type { Entry, FileInfo } from "../api/schema";
import { formatNumber } from "../language/formats";

const UNITS = ["B", "kB", "MB", "GB"];

export interface Transfers {
  /** If the promise is rejected, its error's message is fit to show. `onProgress` gets a share from 0 to 1. */
  upload: (file: File, signal: AbortSignal, onProgress: (share: number) => void) => Promise<FileInfo>;
  downloadUrl: (file: FileInfo) => string;
}

/** Undefined where the server can't be reached. */
export const TransfersContext = createContext<Transfers | undefined>(undefined);

/** Whether a value in a result or a record describes a file. */
export function isFile(value: unknown): value is FileInfo {
  const { id, name, size } = (value ?? {}) as Partial<FileInfo>;
  return typeof id === "string" && /^file_\w+$/.test(id) && typeof name === "string" && typeof size === "number";
}

/** The files that a value is: one, or a list of nothing else. Empty for any other value. */
export function asFiles(value: unknown): FileInfo[] {
  const items: unknown[] = Array.isArray(value) ? value : [value];
  return items.every(isFile) ? items : [];
}

/** The files whose ids are the entry's value. An id that names no file of the user's is left out. */
export function filesOf({ value, files = [] }: Entry): FileInfo[] {
  const ids: unknown[] = Array.isArray(value) ? value : [value];
  return ids.flatMap((id) => files.find((file) => file.id === id) ?? []);
}

/** As the server writes it: `48.2 kB`. */
export function sizeInWords(bytes: number): string {
  const step = Math.min(Math.floor(Math.log10(Math.max(bytes, 1)) / 3), UNITS.length - 1);
  return `${formatNumber(bytes / 1000 ** step, { maximumFractionDigits: 1 })} ${UNITS[step]}`;
}

export function fileInWords({ name, size }: FileInfo): string {
  return `${name} (${sizeInWords(size)})`;
}
