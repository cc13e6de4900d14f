// The first module of each page of the site. It starts Python, and shows how that is going.

import { engine } from "./engine.js";
import { followReleases } from "./releases.js";

const shown = /** @type {HTMLElement} */ (document.getElementById("starting"));
const [words, bar] = shown.children;

followReleases(
  new Promise((resolve) =>
    engine.addEventListener("change", () => {
      const { progress, problem } = engine;
      if (progress === null) resolve(null);
      if (problem) dispatchEvent(new CustomEvent("stopped", { detail: problem }));
      if (shown.role === "alert") return;
      shown.hidden = progress === null;
      words.textContent = Number(progress) < 1 ? "Fetching the rules…" : "Starting…";
      if (Number(progress) < 1) bar.setAttribute("value", String(progress));
      else bar.removeAttribute("value");
    }),
  ),
);
