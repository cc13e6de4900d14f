// Where a map or a picture goes: into the open fight, or else into a new one.

/** @import { Data } from "../types.js" */
/** @import { Form } from "../ui/form.js" */

import { app } from "../gm/app.js";
import { newFightFields } from "../home/fights.js";
import { call, fightPath, requestId } from "../server/api.js";

export class Destination {
  /** @param {Blob} file */
  constructor(file) {
    this.fight = app.fight;
    this.file = file;
    const name = file instanceof File ? file.name.replace(/\.[^.]*$/, "") : "New map";
    this.newFight = { name, game: Object.keys(app.catalogue.games)[0] };
  }

  /** @param {Form} form */
  inputs(form) {
    return !this.fight && form.inputs(newFightFields("Name of the new fight"), this.newFight);
  }

  /**
   * @param {string} route
   * @param {Data} query
   */
  async upload(route, query) {
    if (this.fight) return this.fight.upload(route, this.file, query);
    const { name } = await call("POST", "/fights", { body: { ...this.newFight, ...requestId() } });
    try {
      await call("POST", fightPath(name) + route, { body: this.file, query });
    } catch (error) {
      await call("DELETE", fightPath(name)); // an empty fight would block the next try
      throw error;
    }
    await app.open(name);
  }
}
