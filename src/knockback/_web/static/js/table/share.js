// The way to the players' screen.

/** @import { LiveFight } from "../server/live-fight.js" */

import { call } from "../server/api.js";
import { openDialog } from "../ui/dialog.js";
import { h, svg } from "../ui/dom.js";

/** @param {LiveFight} fight */
export async function share(fight) {
  const { url, qr } = await call("GET", `${fight.path}/sharing`);
  openDialog({ title: "Share" }, () => [
    h(
      "p",
      {},
      "The players' screen is live and read-only. It leaves out hidden tokens, and the numbers of everyone but the heroes.",
    ),
    qr ? qrCode(qr) : h("p", { class: "hint" }, "For phones, start with: knockback serve --lan"),
    h(
      "footer",
      {},
      h("a", { class: "button primary", href: url, target: "_blank" }, "Open the players' screen"),
    ),
  ]);
}

/** @param {boolean[][]} rows */
function qrCode(rows) {
  const squares = rows.flatMap((row, y) =>
    row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")),
  );
  const side = rows.length + 8;
  const props = {
    class: "qr",
    viewBox: `-4 -4 ${side} ${side}`,
    role: "img",
    "aria-label": "QR code of the players' screen",
  };
  return svg("svg", props, svg("path", { d: squares.join("") }));
}
