// What lies past the map's edge, as the Map dialog asks for it: a drop, and what is down there.

/** @import { Data, MapView } from "../types.js" */
/** @import { Form } from "../ui/form.js" */

import { changesBetween, isEmpty, ownField } from "../ui/fields.js";

const FIELDS = [
  ownField("drop_ft", "A drop of (ft)", "number", { nullable: true }),
  ownField("name", "Down to", "text", { nullable: true, help: "Such as the street." }),
  ownField("water", "It is water", "flag"),
];

export class Beyond {
  /** @param {MapView} board */
  constructor({ outside, picture }) {
    this.outside = outside;
    this.picture = picture;
    this.opened = {
      drop_ft: outside && 0 - outside.height_ft,
      name: outside?.name ?? null,
      water: outside?.kind === "water",
    };
    this.typed = { ...this.opened };
  }

  /** @param {Form} form */
  inputs(form) {
    return form.inputs(FIELDS, this.typed);
  }

  /**
   * A map that has no edge yet takes its picture's, so that a rooftop is one step.
   * @param {Data} board as it is typed
   */
  changes({ width_ft, height_ft }) {
    const { picture, typed } = this;
    if (isEmpty(changesBetween(this.opened, typed))) return {};
    const { drop_ft, name, water } = typed;
    if (drop_ft === null && !water) return { outside: null };
    const kind = water ? "water" : "ground";
    const edge = picture && {
      ...(!width_ft && { width_ft: picture.at[0] + picture.width_ft }),
      ...(!height_ft && { height_ft: picture.at[1] + picture.height_ft }),
    };
    return { ...edge, outside: { ...this.outside, height_ft: 0 - (drop_ft ?? 0), name, kind } };
  }
}
