// Choosing what to look at: a value to follow, a view, a window, or a cycle from a list.

const PICTURE_KEYS = ["select", "window", "view"];

export function connectPicking(player) {
  const form = document.getElementById("follow"); // an embedded view has none
  const message = form?.querySelector(".error");

  async function change(picture, cause) {
    try {
      await player.setPicture(picture, { cause });
      return true;
    } catch (refusal) {
      if (message) Object.assign(message, { textContent: refusal.message, hidden: false });
      return false;
    }
  }

  document.querySelector("main").addEventListener("click", (event) => {
    const chart = event.target.closest("[data-scrubs]")?.getBoundingClientRect();
    if (chart) return player.go(Math.ceil(((event.clientX - chart.left) / chart.width) * player.cycles));
    const target = event.target.closest("[data-select], [data-window], [data-view], [data-go]");
    if (!target || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    if ("go" in target.dataset) return player.go(Number(target.dataset.go));
    const keys = PICTURE_KEYS.filter((each) => each in target.dataset);
    const again = keys.length === 1 && target.dataset.select === player.frames.picture.select;
    change(again ? { select: "" } : Object.fromEntries(keys.map((key) => [key, target.dataset[key]])));
  });

  if (form) connectField(player, form, change);
  connectMaps(player.stage.element, change);
  return () => player.frames.picture.select && change({ select: "" });
}

/** Return the action that goes to the table view, and back to the view that it came from. */
export function tableToggle(player) {
  let before = "";
  return () => {
    const { view } = player.frames.picture;
    player.setPicture({ view: view === "table" ? before : "table" });
    if (view !== "table") before = view;
  };
}

function connectField(player, form, change) {
  const [field, message] = [form.elements.select, form.querySelector(".error")];
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const typed = field.value;
    if (!(await change({ select: typed }))) return;
    field.value = typed; // in place of the link's spelling
    field.blur();
  });
  field.addEventListener("focus", () => field.select());
  for (const name of ["input", "blur"]) field.addEventListener(name, () => (message.hidden = true));

  let shownPicture = player.frames.picture.select;
  player.addEventListener("show", () => {
    const { select, view } = player.frames.picture;
    if (select !== shownPicture) field.value = shownPicture = select;
    for (const tab of document.querySelectorAll(".tabs a")) {
      tab.ariaCurrent = tab.dataset.view === view ? "true" : null;
      tab.href = withKeys(tab.href, { ...player.frames.picture, ...tab.dataset, t: player.shown });
    }
  });
}

function withKeys(address, keys) {
  const url = new URL(address);
  for (const [key, value] of Object.entries(keys)) url.searchParams.set(key, value);
  return url;
}

/** A map whose units are the machine's cells sets a key to the cell under the pointer. */
function connectMaps(stage, change) {
  let map = null; // measured once: the element itself is replaced with every frame
  let wanted = null;
  let asking = false;

  async function pick({ clientX, clientY }) {
    const { box, grid, picks, size, prefix = "", suffix = "" } = map;
    const [rows, cols] = size.split(",").map(Number);
    const corner = (share, cells, span) => Math.min(Math.max(0, Math.round(share * cells - span / 2)), cells - span);
    const row = grid.y + corner((clientY - box.top) / box.height, grid.height, rows);
    const col = grid.x + corner((clientX - box.left) / box.width, grid.width, cols);
    wanted = { [picks]: `${prefix}${row},${col}${suffix}` };
    if (asking) return;
    asking = true;
    for (let asked; asked !== wanted; ) await change((asked = wanted), "drag");
    asking = false;
  }

  stage.addEventListener("pointerdown", (event) => {
    const svg = event.target.closest("[data-picks]");
    if (!svg) return;
    const { x, y, width, height } = svg.viewBox.baseVal;
    map = { ...svg.dataset, box: svg.getBoundingClientRect(), grid: { x, y, width, height } };
    stage.setPointerCapture(event.pointerId);
    pick(event);
  });
  stage.addEventListener("pointermove", (event) => map && pick(event));
  for (const name of ["pointerup", "pointercancel"]) stage.addEventListener(name, () => (map = null));
}
