// Builds the chat, the page or the MCP App (by mode) into the crate, which embeds them, so that installing needs no Node.
import { defineConfig } from "vite";
import { viteSingleFile } from "vite-plugin-singlefile";

export default defineConfig(({ mode }) => {
  // The chat is built first, and has every library that the other two have.
  const isChat = mode === "chat";
  return {
    base: "/assets/",
    plugins: mode === "app" ? [viteSingleFile()] : [],
    build: {
      outDir: "../crates/askback/assets/web",
      emptyOutDir: isChat,
      // The first versions with `light-dark()`, on which the themes rest.
      target: ["chrome123", "firefox120", "safari17.5"],
      modulePreload: false,
      license: isChat && { fileName: "licenses.txt" },
      rolldownOptions: {
        input: isChat ? "index.html" : `${mode}.html`,
        output: { entryFileNames: `${mode}.js`, assetFileNames: `${mode}[extname]` },
      },
    },
  };
});
