// The secure page's entry point.
import { render } from "preact";
import { transfers } from "../api/transfers";
import { TransfersContext } from "../form/files";
import { recall } from "../storage";
import { Page } from "./Page";
import "../shell/shell.css";
import "./page.css";

document.documentElement.dataset.theme = recall<string>("localStorage", "theme") ?? "system";
const root = document.getElementById("app");
if (root)
  render(
    <TransfersContext.Provider value={transfers}>
      <Page path={location.pathname} />
    </TransfersContext.Provider>,
    root,
  );
