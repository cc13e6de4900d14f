// Giving a character a portrait, from a picture that is dropped or chosen.

/** @import { LiveFight } from "../server/live-fight.js" */
/** @import { Data } from "../types.js" */

import { call } from "../server/api.js";
import { Refusal } from "../server/refusal.js";
import { chooseFiles } from "../ui/controls.js";
import { attempt } from "../ui/toast.js";
import { squared } from "./portraits.js";

/** @typedef {(portrait: Blob) => Promise<unknown>} Keep */

const LIMIT_MB = 50;
export const UNREADABLE = {
  message: "This picture cannot be read. Save it as PNG, JPEG, WebP or GIF.",
};

/**
 * @param {LiveFight} fight
 * @param {number} who
 * @returns {Keep}
 */
export function inFight(fight, who) {
  return (portrait) => fight.upload("/portraits", portrait, { who });
}

/**
 * @param {Data} sheet
 * @returns {Keep}
 */
export function inRoster({ name, game }) {
  return (body) => call("POST", "/roster/portraits", { body, query: { name, game } });
}

/**
 * Any other file is left for the page to take.
 * @param {DragEvent} event
 * @param {Keep} keep
 */
export function takePortrait(event, keep) {
  const [file, ...others] = event.dataTransfer?.files ?? [];
  if (!file?.type.startsWith("image/") || others.length) return;
  event.preventDefault();
  event.stopPropagation();
  return portray(file, keep);
}

/**
 * For a character's form, which is saved first.
 * @param {Data} sheet
 * @param {(force: boolean) => Promise<unknown>} save
 * @param {Keep} keep
 * @returns {import("../ui/dialog.js").Buttons}
 */
export function portraitButtons(sheet, save, keep) {
  if (!sheet.portrait)
    return {
      "Portrait…": (force) =>
        save(force).then(() => chooseFiles("image/*", ([file]) => portray(file, keep))),
    };
  return {
    "Remove portrait": (force) => {
      sheet.portrait = null;
      return save(force);
    },
  };
}

/**
 * @param {Blob} file
 * @param {Keep} keep
 */
function portray(file, keep) {
  return attempt(async () => {
    if (file.size > LIMIT_MB * 2 ** 20)
      throw new Refusal({ message: `A portrait is made from a picture of up to ${LIMIT_MB} MB.` });
    const image = await createImageBitmap(file).catch(() => {
      throw new Refusal(UNREADABLE);
    });
    const canvas = squared(image, false);
    await keep(
      await new Promise((done) => canvas.toBlob((blob) => blob && done(blob), "image/jpeg")),
    );
  });
}
