// What the site adds to the GM's page.

import { host } from "../server/host.js";
import { keepingButton, keepingPanel, watchKeeping } from "./keeping.js";
import { note, noted } from "./notes.js";
import { share } from "./share.js";

host.share = share;
host.atHome = keepingPanel;
host.inBar = ({ view }) => {
  // A hit that waits for dice holds a new release back, even after the browser was closed on it.
  const waitsIn = noted("hit waits");
  if (view.pending && !waitsIn) note("hit waits", view.name);
  if (!view.pending && waitsIn === view.name) note("hit waits", null);
  return keepingButton();
};
watchKeeping();
