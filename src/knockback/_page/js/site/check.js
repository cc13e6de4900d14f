// Says plainly why the site cannot start. It is no module, so that a browser too old for the rest,
// or a page opened as a file, still runs it.

{
  const shown = /** @type {HTMLElement} */ (document.getElementById("starting"));
  const stop = (/** @type {string} */ problem) => {
    if (shown.getAttribute("role") === "alert") return;
    shown.setAttribute("role", "alert");
    shown.hidden = false;
    shown.children[0].textContent = problem;
  };
  const needs = ["WebAssembly", "Worker", "indexedDB", "BroadcastChannel", "DecompressionStream"];

  shown.children[2].addEventListener("click", () => location.reload());
  if (location.protocol === "file:")
    stop("This folder must be opened through a web server, not as a file.");
  if (!needs.every((name) => name in window))
    stop("This browser cannot run Knockback. Use an up-to-date Chrome, Edge, Firefox or Safari.");
  addEventListener("stopped", (event) => stop(/** @type {CustomEvent} */ (event).detail));
  addEventListener(
    "error",
    ({ target }) => {
      const isUndrawn = target === window && document.querySelector("#app > noscript");
      if (isUndrawn || target instanceof HTMLScriptElement)
        stop("Knockback could not start. Check the network, and that this site may store data.");
    },
    true,
  );
}
