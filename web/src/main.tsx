// The chat page's entry point.
import { render } from "preact";
import { transfers } from "./api/transfers";
import { TransfersContext } from "./form/files";
import { App } from "./shell/App";
import "./shell/shell.css";
import "./chat/chat.css";
import "./chat/markdown.css";
import "./tools/tools.css";
import "./insights/insights.css";

const root = document.getElementById("app");
if (root)
  render(
    <TransfersContext.Provider value={transfers}>
      <App />
    </TransfersContext.Provider>,
    root,
  );
