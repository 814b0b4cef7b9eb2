// The language that the page is in. The server puts its messages into the page's HTML.
import { FluentBundle, FluentResource } from "@fluent/bundle";
import type { WebMessages } from "../api/schema";

interface Language {
  /** Such as `de`. */
  code: string;
  /** The code with the browser's region, such as `de-CH`, which decides how dates and numbers are written. */
  locale: string;
  bundle: FluentBundle;
}

let current = languageOf(JSON.parse(document.getElementById("messages")?.textContent ?? "") as WebMessages);

function languageOf({ language: code, fluent }: WebMessages): Language {
  const ofBrowser = Intl.DateTimeFormat().resolvedOptions().locale;
  const locale = ofBrowser.split("-")[0] === code ? ofBrowser : code;
  // Isolation marks are invisible, and would end up in what users copy and in what the App tells a model.
  const bundle = new FluentBundle(locale, { useIsolating: false });
  bundle.addResource(new FluentResource(fluent));
  return { code, locale, bundle };
}

export function currentLanguage(): Language {
  return current;
}

/** Whatever is drawn from now on is in the language of `messages`. */
export function switchLanguage(messages: WebMessages): void {
  current = languageOf(messages);
  document.documentElement.lang = current.code;
}
