// What the table is being used for. A tool has the map's pointers, the side panel and some keys.

/** @import { Point } from "../types.js" */
/** @import { Table } from "./screen.js" */

/** @type {Record<string, Point>} in squares, by the key's name in lower case */
export const STEPS = {
  arrowleft: [-1, 0],
  arrowright: [1, 0],
  arrowup: [0, -1],
  arrowdown: [0, 1],
};

export class TableTool {
  /** @param {Table} table */
  constructor(table) {
    this.table = table;
    this.stage = table.stage;
    this.fight = table.fight;
    this.lineUp = table.lineUp;
  }
}
