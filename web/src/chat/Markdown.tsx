// A model's Markdown. HTML in it stays text, and an image becomes a link, so nothing is loaded from elsewhere.
import DOMPurify from "dompurify";
import { Marked } from "marked";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";

const ALLOWED = {
  ALLOWED_TAGS: "a blockquote br code del em h2 h3 h4 h5 h6 hr li ol p pre strong table tbody td th thead tr ul".split(
    " ",
  ),
  ALLOWED_ATTR: ["align", "href", "start", "title"],
};
const LINK_SCHEMES = /^(https?|mailto):/i;

const markdown = new Marked({
  breaks: true,
  tokenizer: { html: () => undefined, tag: () => undefined },
  renderer: {
    image(token) {
      return this.link({
        ...token,
        type: "link",
        tokens: [{ type: "text", raw: token.raw, text: token.text || token.href }],
      });
    },
    checkbox: ({ checked }) => (checked ? "☑ " : "☐ "),
    // The first level is the page's own.
    heading({ depth, tokens }) {
      const tag = `h${Math.max(depth, 2)}`;
      return `<${tag}>${this.parser.parseInline(tokens)}</${tag}>`;
    },
  },
});

DOMPurify.addHook("afterSanitizeAttributes", (node) => {
  // These scroll sideways, which a keyboard can do only if they take the focus.
  if (node.tagName === "PRE" || node.tagName === "TABLE") node.setAttribute("tabindex", "0");
  if (node.tagName !== "A") return;
  if (!LINK_SCHEMES.test(node.getAttribute("href") ?? "")) node.removeAttribute("href");
  node.setAttribute("target", "_blank");
  node.setAttribute("rel", "noopener noreferrer");
});

export function Markdown({ text }: { text: string }): JSX.Element {
  const html = useMemo(() => DOMPurify.sanitize(markdown.parse(text, { async: false }), ALLOWED), [text]);
  return <div class="markdown" dir="auto" dangerouslySetInnerHTML={{ __html: html }} />;
}
