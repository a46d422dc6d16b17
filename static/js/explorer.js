// Wires the explorer's parts together. None of them knows any machine's rules.

import { keepAddress } from "./address.js";
import { announceCaptions } from "./announce.js";
import { connectChanges } from "./changes.js";
import { actionsOf, connectControls } from "./controls.js";
import { connectFiles } from "./files.js";
import { connectKeys } from "./keys.js";
import { connectPicking, tableToggle } from "./picking.js";
import { Player } from "./player.js";
import { connectPredicting, isPredicting } from "./predict.js";
import { connectPresenting, isPresenting } from "./present.js";
import { connectShare } from "./share.js";

const byId = (id) => document.getElementById(id);
const drawer = byId("drawer");
const player = new Player(byId("stage"));
const actions = actionsOf(player);

keepAddress(player);
connectControls(player, actions);
connectShare(player);
connectFiles(player);
announceCaptions(player);
connectChanges(player, drawer);
const stopFollowing = connectPicking(player);
const predict = connectPredicting(player);
const present = connectPresenting(player);

function close() {
  if (document.querySelector(":popover-open")) return; // the browser closes those itself
  if (drawer.open) {
    drawer.open = false;
    drawer.firstElementChild.focus();
  } else if (document.activeElement.matches("input:not([type=range])")) document.activeElement.blur();
  else if (isPredicting()) predict();
  else if (isPresenting()) present();
  else stopFollowing();
}

function edit() {
  if (isPresenting()) present();
  drawer.open = !drawer.open;
  [...drawer.querySelectorAll(".field :is(input, textarea)")].find((field) => field.offsetParent)?.focus();
}

function retitle() {
  if (!drawer.open) edit();
  byId("editor").elements.title.focus();
}

connectKeys({
  ...actions,
  close,
  edit,
  retitle,
  predict,
  present,
  table: tableToggle(player),
  follow: () => byId("follow").elements.select.focus(),
  share: () => byId("share").togglePopover(),
  join: () => byId("join").togglePopover(),
});

// A page that Back brings out of the browser's cache still has the edit that led away from it.
addEventListener("pageshow", ({ persisted }) => persisted && byId("editor").reset());
