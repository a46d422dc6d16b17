// A step of a lesson: the explorer's player, a pointer, and an address that stays in the lesson.

import { announceCaptions } from "./announce.js";
import { connectChanges } from "./changes.js";
import { actionsOf, connectControls } from "./controls.js";
import { Frames } from "./frames.js";
import { connectKeys } from "./keys.js";
import { baseOf, copy, isLocal } from "./links.js";
import { wantsMotion } from "./motion.js";
import { connectPicking, tableToggle } from "./picking.js";
import { Player } from "./player.js";
import { noteProgress } from "./progress.js";
import { connectQuestion } from "./question.js";

const ADDRESS_GAP_MS = 150;
const COPIED_MS = 2000;
const ANSWER_CYCLE_MS = 1400;

const byId = (id) => document.getElementById(id);
const guide = byId("guide");
const own = { t: Number(guide.dataset.t), ...JSON.parse(guide.dataset.picture) };
// Most steps are read and not played, so frames are fetched ahead only once the cycle has moved.
let moved = false;
class SparingFrames extends Frames {
  prefetchAround(t, moving) {
    if ((moved ||= t !== Number(guide.dataset.opensAt))) super.prefetchAround(t, moving);
  }
}

const player = new Player(byId("stage"), SparingFrames);
const actions = actionsOf(player);

connectControls(player, actions);
announceCaptions(player);
connectChanges(player, null);
const stopFollowing = connectPicking(player);

function point() {
  const parts = guide.dataset.points ? [...document.querySelectorAll(guide.dataset.points)] : [];
  for (const part of parts) part.classList.add("pointed");
  return parts;
}

function beckon(parts) {
  if (wantsMotion()) for (const part of parts) part.animate([{ offset: 0, outlineOffset: "14px" }], { duration: 450, iterations: 2 });
}

async function restore(keys) {
  const { t, ...picture } = { ...own, ...keys };
  const same = Object.entries(picture).every(([key, value]) => player.frames.picture[key] === value);
  player.pause();
  if (same) await player.frames.get(Number(t)).then(() => player.go(Number(t)));
  else await player.setPicture(picture, { t: Number(t) });
}

/** The step's link, with the answer and whatever differs from the step's own picture. */
function address() {
  const url = new URL(location.href);
  url.pathname = guide.dataset.step;
  for (const [key, value] of Object.entries({ t: player.shown, ...player.frames.picture })) {
    if (value === own[key]) url.searchParams.delete(key);
    else url.searchParams.set(key, value);
  }
  return url;
}

let addressTimer;
player.addEventListener("show", () => {
  point();
  byId("explore").href = player.address;
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => history.replaceState(null, "", address()), ADDRESS_GAP_MS);
});

async function showMe(keys) {
  await restore(keys).catch(() => {}); // the player itself says when the server is away
  const parts = point();
  (parts[0] ?? byId("stage")).scrollIntoView({ block: parts.length ? "center" : "start" });
  beckon(parts);
}

byId("show-me").addEventListener("click", () => showMe({}));

// On a phone the stage is below the lesson, and may be several screens tall.
new IntersectionObserver(([{ isIntersecting }]) => (byId("to-guide").hidden = isIntersecting), {
  rootMargin: "-25% 0px 0px",
}).observe(guide);
byId("to-guide").addEventListener("click", (event) => {
  event.preventDefault();
  guide.scrollIntoView({ block: "end" });
});

// A link such as [the next cycle](?t=4) moves the stage, and leaves the page as it is.
guide.addEventListener("click", (event) => {
  const link = event.target.closest('.markdown a[href^="?"]');
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  showMe(Object.fromEntries(new URL(link.href).searchParams));
});

connectQuestion(guide);

byId("copy-link").addEventListener("click", async ({ currentTarget: button }) => {
  const link = address();
  for (const key of ["answer", "reveal"]) if (link.searchParams.has(key)) link.search = "";
  const label = (button.dataset.label ??= button.textContent);
  const shared = baseOf(button.dataset) + link.pathname.slice(button.dataset.root.length) + link.search;
  const outcome = isLocal(shared) ? "local" : "copied";
  button.textContent = button.dataset[(await copy(shared)) ? outcome : "uncopied"];
  setTimeout(() => (button.textContent = label), COPIED_MS);
});

addEventListener(
  "keydown",
  (event) => {
    const relation = { ArrowRight: "next", ArrowLeft: "prev" }[event.key];
    const typing = event.target.matches("input:not([type=range])");
    const scrolling = event.target.id === "reading" && /^(Page|Home|End)/.test(event.key);
    if (scrolling) event.stopPropagation();
    if (!relation || !event.shiftKey || event.ctrlKey || event.metaKey || event.altKey || typing) return;
    event.stopPropagation();
    event.preventDefault();
    guide.querySelector(`a[rel=${relation}]`)?.click();
  },
  { capture: true },
);

connectKeys({
  ...actions,
  close() {
    if (document.querySelector(":popover-open")) return; // the browser closes those itself
    if (document.activeElement.matches("input:not([type=range])")) document.activeElement.blur();
    else stopFollowing();
  },
  table: tableToggle(player),
  follow: () => byId("follow").elements.select.focus(),
  keys: () => byId("contents").togglePopover(),
});

const { lesson, number, step } = guide.dataset;
noteProgress(lesson, { number: Number(number), address: step, ...("finishes" in guide.dataset && { finished: true }) });
byId("verdict")?.scrollIntoView({ block: "nearest" });
beckon(point());
// The answer to "what happens next?" is that cycle, played.
if ("plays" in guide.dataset && player.shown === own.t) {
  player.stage.show(player.frames.peek(own.t), 1, ANSWER_CYCLE_MS);
  point();
}
