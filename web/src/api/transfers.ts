// Uploads and downloads. `fetch` can't tell how far an upload has come, so this uses XMLHttpRequest.
import type { Transfers } from "../form/files";
import { currentLanguage } from "../language/current";
import { t } from "../language/text";
import { sessionEvents } from "./client";
import type { FileInfo } from "./schema";

export const transfers: Transfers = {
  downloadUrl: ({ id }) => `/api/files/${encodeURIComponent(id)}`,
  upload: (file, signal, onProgress) =>
    new Promise((resolve, reject) => {
      const request = new XMLHttpRequest();
      request.open("POST", `/api/files?${new URLSearchParams({ name: file.name }).toString()}`);
      request.setRequestHeader("accept-language", currentLanguage().code);
      request.responseType = "json";
      request.upload.onprogress = ({ loaded, total }) => onProgress(loaded / total);
      request.onerror = request.onabort = () => reject(new Error(t("web-file-cut-off")));
      request.onload = () => {
        const { status } = request;
        if (status === 201) return resolve(request.response as FileInfo);
        if (status === 401) sessionEvents.dispatchEvent(new Event("signed-out"));
        const problem = request.response as { detail?: string } | null;
        reject(new Error(problem?.detail ?? t("web-server-status", { status })));
      };
      signal.addEventListener("abort", () => request.abort());
      request.send(file);
    }),
};
