// No browser says outright that a window is private.

/** Firefox and Safari give such a window no private file system. */
export async function isPrivateWindow() {
  try {
    await navigator.storage?.getDirectory();
    return false;
  } catch {
    return true;
  }
}
