// An MCP Apps host, made of the official bridge. The test stands in for its MCP client, its model and its user.
/* global window, document, matchMedia */
import { AppBridge, PostMessageTransport } from "@modelcontextprotocol/ext-apps/app-bridge";

window.draw = async ({ input, result, capabilities }) => {
  const frame = document.querySelector("iframe");
  const dark = matchMedia("(prefers-color-scheme: dark)");
  const context = () => ({ theme: dark.matches ? "dark" : "light" });
  const bridge = new AppBridge(null, { name: "askback-tests", version: "0" }, capabilities, { hostContext: context() });
  dark.onchange = () => bridge.setHostContext(context());
  bridge.oncalltool = (params) => window.callTool(params);
  if (capabilities.message) bridge.onmessage = (params) => window.note("messages", params.content[0].text);
  if (capabilities.openLinks) bridge.onopenlink = (params) => window.note("links", params.url);
  if (capabilities.updateModelContext) {
    bridge.onupdatemodelcontext = (params) => window.note("contexts", params.content[0].text);
  }
  bridge.onsizechange = ({ height }) => (frame.style.height = `${height}px`);
  bridge.oninitialized = async () => {
    await bridge.sendToolInput({ arguments: input });
    await bridge.sendToolResult(result);
  };
  await bridge.connect(new PostMessageTransport(frame.contentWindow, frame.contentWindow));
  frame.src = "/app";
};
