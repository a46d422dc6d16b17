// Wires the explorer's parts together. None of them knows any machine's rules.

import { keepAddress } from "./address.js";
import { connectChanges } from "./changes.js";
import { actionsOf, connectControls } from "./controls.js";
import { connectKeys } from "./keys.js";
import { connectPicking } from "./picking.js";
import { Player } from "./player.js";
import { connectShare } from "./share.js";

const byId = (id) => document.getElementById(id);
const drawer = byId("drawer");
const player = new Player(byId("stage"));
const actions = actionsOf(player);

keepAddress(player);
connectControls(player, actions);
connectShare(player);
connectChanges(player, drawer);
const stopFollowing = connectPicking(player);

function close() {
  if (document.querySelector(":popover-open")) return; // the browser closes those itself
  if (drawer.open) {
    drawer.open = false;
    drawer.firstElementChild.focus();
  } else if (document.activeElement.matches("input:not([type=range])")) document.activeElement.blur();
  else stopFollowing();
}

function edit() {
  drawer.open = !drawer.open;
  [...drawer.querySelectorAll(".field :is(input, textarea)")].find((field) => field.offsetParent)?.focus();
}

connectKeys({
  ...actions,
  close,
  edit,
  go: () => byId("go").elements.t.focus(),
  follow: () => byId("follow").elements.select.focus(),
  share: () => byId("share").togglePopover(),
  keys: () => byId("keys").togglePopover(),
});

// A page that Back brings out of the browser's cache still has the edit that led away from it.
addEventListener("pageshow", ({ persisted }) => persisted && byId("editor").reset());

// A live region that is itself replaced stays silent, so captions are copied into one that stays.
player.addEventListener("show", () => {
  const captions = [...byId("stage").querySelectorAll("[data-announce]")].map((each) => each.textContent);
  byId("announcer").textContent = player.playing ? "" : captions.join(" ");
});
