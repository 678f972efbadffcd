// Double taps. The answer to the first tap can move another control under the finger.

const DOUBLE_TAP_MILLISECONDS = 500;
const SAME_SPOT_PIXELS = 24;

let last = null; // The last tap on a button.

export function ignoreStrayTaps(list) {
  // A menu opens when the finger goes down, and a button acts on the click.
  list.addEventListener("mousedown", stopIfStray, { capture: true });
  list.addEventListener("click", stopIfStray, { capture: true });
  list.addEventListener("click", remember);
}

function remember(event) {
  const button = event.target.closest("button");
  if (button && byPointer(event)) last = { button, x: event.clientX, y: event.clientY, time: Date.now() };
}

function stopIfStray(event) {
  if (!isStray(event)) return;
  event.preventDefault();
  event.stopPropagation();
}

function isStray(event) {
  if (!last || !byPointer(event)) return false;
  const soon = Date.now() - last.time < DOUBLE_TAP_MILLISECONDS;
  const sameSpot = Math.hypot(event.clientX - last.x, event.clientY - last.y) < SAME_SPOT_PIXELS;
  const sameButton = last.button.contains(event.target);
  return soon && sameSpot && !sameButton;
}

// A click that comes from the keyboard counts no taps.
function byPointer(event) {
  return event.detail > 0;
}
