// Setting the scene for a new fight, and giving a fight another name.

/** @import { Data, SceneryEntry } from "../types.js" */

import { app } from "../gm/app.js";
import { placedAt } from "../map/shapes.js";
import { propArt } from "../props/art.js";
import { call, fightPath, requestId } from "../server/api.js";
import { formDialog } from "../ui/dialog.js";
import { h, svg } from "../ui/dom.js";
import { ownField } from "../ui/fields.js";
import { NAME, newFightFields, startFight } from "./fights.js";

const WALLS_BREAK = ownField("walls_break", "Walls break", "flag", {
  help: "A hard enough throw goes through a wall.",
});
const OPEN_GRID = { name: null, title: "Open grid", blurb: "Draw or import your own map." };

/**
 * The picture with its props, cut to fill its place.
 * @param {SceneryEntry} scenery
 */
export function sceneryPicture({ name, size_ft: [width, height], props }) {
  const href = new URL(`../../examples/${name}.svg`, import.meta.url).href;
  const frame = { viewBox: `0 0 ${width} ${height}`, preserveAspectRatio: "xMidYMid slice" };
  return svg(
    "svg",
    { class: "scenery", "aria-hidden": "true", ...frame },
    svg("image", { href, width, height }),
    props.map((prop, id) => svg("g", { transform: placedAt(prop.at) }, propArt({ ...prop, id }))),
  );
}

export function newFight() {
  const { catalogue } = app;
  /** @type {Data} */
  const body = { name: "", game: Object.keys(catalogue.games)[0], backdrop: null };
  const canBreak = () => Boolean(catalogue.games[body.game].walls_break);
  const choice = (/** @type {SceneryEntry | typeof OPEN_GRID} */ each) =>
    h(
      "label",
      { key: each.title, title: each.blurb },
      each.name === null ? h("span", { class: "scenery" }) : sceneryPicture(each),
      h("input", {
        type: "radio",
        name: "backdrop",
        checked: body.backdrop === each.name,
        oninput: () => (body.backdrop = each.name),
      }),
      each.title,
    );
  const start = () => startFight({ ...body, walls_break: canBreak() ? body.walls_break : null });
  formDialog(
    { title: "New fight", kind: "new-fight" },
    (form) => [
      form.inputs(newFightFields("Name"), body),
      canBreak() && form.inputs([WALLS_BREAK], body, { explained: true }),
      h(
        "div",
        { class: "backdrops", role: "radiogroup", "aria-label": "Backdrop" },
        [OPEN_GRID, ...catalogue.backdrops].map(choice),
      ),
    ],
    { Start: start },
  );
}

/** @param {string} name */
export function renameFight(name) {
  const body = { name };
  const stay = (/** @type {string} */ named) => app.open(app.fight ? named.trim() : null);
  const duplicate = async () => {
    const named = body.name === name ? `${name} (copy)` : body.name;
    await call("POST", `${fightPath(name)}/duplicate`, { body: { name: named, ...requestId() } });
    await stay(named);
  };
  formDialog({ title: "Rename or duplicate", kind: "brief" }, (form) => form.inputs([NAME], body), {
    Rename: () =>
      call("POST", `${fightPath(name)}/rename`, { body, usesUp: true }).then(() => stay(body.name)),
    Duplicate: duplicate,
  });
}
