// Builds the chat into the crate, which embeds it, so that installing askback needs no Node.
import { defineConfig } from "vite";

export default defineConfig({
  base: "/assets/",
  build: {
    outDir: "../crates/askback/assets/web",
    emptyOutDir: true,
    // The first versions with `light-dark()`, on which the themes rest.
    target: ["chrome123", "firefox120", "safari17.5"],
    modulePreload: false,
    license: { fileName: "licenses.txt" },
    rolldownOptions: { output: { entryFileNames: "chat.js", assetFileNames: "chat[extname]" } },
  },
});
