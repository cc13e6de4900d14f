// Plain words for what goes wrong in a worker.

import { DownloadFailure, Unfit } from "./python.js";

/** @param {unknown} error */
export function troubleOf(error) {
  if (error instanceof Unfit)
    return "This browser cannot run Knockback. Use an up-to-date Chrome, Edge, Firefox or Safari.";
  if (error instanceof DownloadFailure)
    return "A part of Knockback could not be downloaded. Check the network, and try again.";
  if (error instanceof DOMException && error.name === "QuotaExceededError")
    return "This browser's storage is full, so that was not done. Your fights are as they were. Back up everything, then delete a fight or free some space on this device.";
  if (error instanceof DOMException && error.name === "NotReadableError")
    return "The browser could not read that. If it is a file, choose it again.";
  if (error instanceof DOMException)
    return "This browser does not let Knockback use its storage, so nothing was done. Allow this site's cookies and data, then reload the page.";
  if (error instanceof RangeError || /MemoryError\s*$/.test(String(error)))
    return "This is too large for the memory that this browser allows, so nothing was done. Use a smaller file, or knockback serve.";
  console.error(error);
  return "Knockback met a fault of its own, and nothing was changed. Reload the page.";
}
