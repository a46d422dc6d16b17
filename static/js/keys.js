// The keyboard, and a presentation clicker, which sends PageUp and PageDown.

const BINDINGS = {
  ArrowRight: "step",
  PageDown: "step",
  ArrowLeft: "back",
  PageUp: "back",
  " ": "play",
  Home: "reset",
  End: "end",
  n: "next-event",
  p: "previous-event",
  "+": "faster",
  "=": "faster",
  "-": "slower",
  g: "go",
  f: "follow",
  e: "edit",
  s: "share",
  "?": "keys",
  Escape: "close",
};
const REPEATING = new Set(["step", "back", "next-event", "previous-event"]);

export function connectKeys(actions) {
  // After a click, keys go back to the player rather than to the control that was clicked.
  let pointing = false;
  document.addEventListener("pointerdown", () => (pointing = true));

  document.addEventListener("keydown", (event) => {
    // A button in the frame may name a key of its own.
    const button = document.querySelector(`#stage [data-key="${CSS.escape(event.key)}"]`);
    const name = button ? "press" : BINDINGS[event.key.length === 1 ? event.key.toLowerCase() : event.key];
    if (event.key === "Tab") pointing = false;
    if (!name || event.ctrlKey || event.metaKey || event.altKey) return;
    if (name !== "close" && belongsToTarget(event, pointing)) return;
    if (name !== "close") event.preventDefault();
    if (button) button.click();
    else if (!event.repeat || REPEATING.has(name)) actions[name]();
  });
}

function belongsToTarget({ target, key }, pointing) {
  if (target.closest(".editor, textarea, input:not([type=range], [readonly])")) return true;
  if (pointing) return false;
  return target.matches("select") ? !key.startsWith("Page") : key === " " && target.matches("button, summary");
}
