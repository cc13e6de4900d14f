// Share, on the site: a second window of this browser, and the way to a server for phones.

/** @import { LiveFight } from "../server/live-fight.js" */

import { exportButton } from "../home/fights.js";
import { whatPlayersSee } from "../hosting/share.js";
import { stillButton } from "../map/still.js";
import { button, hint } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";

/** @param {LiveFight} fight */
export function share({ hosting, view }) {
  const openScreen = () => {
    window.open("players.html", "players", "popup,width=1280,height=720");
    return hosting.isShown || hosting.set({ shown: view.name });
  };
  openDialog({ title: "Share", kind: "share" }, () => [
    whatPlayersSee(hosting),
    h("p", {}, "The players' screen is a second window: drag it to a TV on a cable, or share it."),
    hint(
      "Phones and Discord need a server: export this fight, start knockback serve --lan on a computer, and drop the file on its page.",
    ),
    h(
      "footer",
      {},
      exportButton("Export the fight", view.name, {}),
      stillButton(view.name),
      button("Open the players' screen", openScreen, { class: "primary" }),
    ),
  ]);
}
