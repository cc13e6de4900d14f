// When the page is drawn. After any event or reply, every screen is drawn again from its state.

/** @type {Set<() => void>} */
const drawings = new Set();
let isDue = false;
let isPressed = false;

/**
 * Draw now, and at every redraw.
 * @param {() => void} draw
 * @returns {() => void} stops that
 */
export function keepDrawn(draw) {
  drawings.add(draw);
  draw();
  return () => drawings.delete(draw);
}

export function redraw() {
  isDue = true;
  queueMicrotask(drawIfDue);
}

function drawIfDue() {
  if (!isDue || isPressed) return;
  isDue = false;
  for (const draw of drawings) draw();
}

// Nothing moves while a control is held down, so that the click lands on what was pressed.
addEventListener("pointerdown", ({ target, button }) => {
  const control = target instanceof Element && target.closest("button, summary, [type=checkbox]");
  isPressed = button === 0 && Boolean(control);
});
for (const release of ["pointerup", "pointercancel", "contextmenu", "blur"]) {
  addEventListener(release, () => {
    isPressed = false;
    setTimeout(drawIfDue);
  });
}
