// Where a map or a picture goes: into the open fight, or else into a new one.

/** @import { Data } from "../types.js" */
/** @import { App } from "../gm/app.js" */
/** @import { Form } from "../ui/form.js" */

import { newFightFields } from "../home/fights.js";
import { call, fightPath, requestId } from "../server/api.js";

export class Destination {
  /**
   * @param {App} app
   * @param {Blob} file
   */
  constructor(app, file) {
    this.app = app;
    this.fight = app.fight;
    this.file = file;
    const name = file instanceof File ? file.name.replace(/\.[^.]*$/, "") : "New map";
    this.newFight = { name, game: Object.keys(app.catalogue.games)[0] };
  }

  /** @param {Form} form */
  inputs(form) {
    const fields = newFightFields(this.app.catalogue, "Name of the new fight");
    return !this.fight && form.inputs(fields, this.newFight);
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
    await this.app.open(name);
  }
}
