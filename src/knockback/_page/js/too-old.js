// Tells a browser that is too old for a page so, in place of a page that would not work.
// This is no module, and keeps to what the oldest browsers can read.

/* biome-ignore-all lint/complexity/useArrowFunction: see above */
/* biome-ignore-all lint/style/useTemplate: see above */

(function () {
  var isForWatching = Boolean(document.querySelector("script[data-watching]"));
  // Chromium 94 and Safari 15.4 have the first. The rest came in 2023.
  var canWatch = "hasOwn" in Object && "HTMLDialogElement" in window;
  if (canWatch && isForWatching) return;
  if (canWatch && "togglePopover" in document.body && CSS.supports("selector(:has(a))") && nests())
    return;

  var notice = document.createElement("p");
  notice.setAttribute("role", "alert");
  notice.style.cssText =
    "margin: 2em; padding: 1em; background: #fff; color: #000; font: 24px sans-serif";
  notice.textContent =
    "This browser is too old for this page of Knockback. Update it, or use another device. " +
    (isForWatching
      ? "A TV can also show a computer's screen, through a cable."
      : "Chrome, Edge, Firefox and Safari from 2024 on will do.");
  document.body.appendChild(notice);
  /** @type {Element} */ (document.getElementById("app")).setAttribute("hidden", "");

  /** Whether one rule of a stylesheet may lie in another, as ours do. */
  function nests() {
    var sheet = new CSSStyleSheet();
    sheet.replaceSync("a { b { color: red } }");
    return sheet.cssRules[0].cssText.indexOf("red") >= 0;
  }
})();
