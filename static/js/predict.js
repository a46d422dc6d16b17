// Hides the next cycle and asks about it. The server words each question and marks the answer.
//
// While `.predicting` is set, the stylesheet hides whatever tells of later cycles.

import { PHONE } from "./frames.js";
import { readScore, writeScore } from "./score.js";

const FORWARD_KEYS = new Set(["ArrowRight", "PageDown", "End", "n", "N"]);
const byId = (id) => document.getElementById(id);

export const isPredicting = () => document.body.classList.contains("predicting");

/** Return the action that starts or stops predicting. */
export function connectPredicting(player) {
  const bar = byId("predict");
  if (!bar) return () => {};
  const holder = byId("asking");
  const [show, next] = [bar.querySelector("[data-predict=show]"), byId("next-question")];
  const marked = new Set();
  let askedAt = null; // the cycle and picture of the question on show
  let request = 0;
  let revealing = false;
  let pictureBefore;

  const here = () => ({ ...player.frames.picture, t: player.shown });

  async function load(keys) {
    const own = ++request;
    const query = new URLSearchParams({ ...keys, screen: PHONE.matches ? "phone" : "wide" });
    const template = document.createElement("template");
    try {
      template.innerHTML = await (await fetch(`${bar.dataset.questions}&${query}`)).text();
    } catch {
      // Tried again below, like any answer that holds no question.
    }
    if (own !== request) return null;
    const question = template.content.querySelector(".question");
    if (question) player.setOffline(false);
    else await player.waitOffline();
    return own === request ? (question ?? load(keys)) : null;
  }

  function put(question) {
    const focused = bar.contains(document.activeElement) || document.activeElement === document.body;
    holder.replaceChildren(question);
    show.hidden = question.dataset.verdict !== "wrong";
    next.hidden = question.dataset.verdict !== "right";
    if (focused) bar.querySelector(".primary:not([hidden]), .options[tabindex], .options button")?.focus({ preventScroll: true });
    showStanding();
  }

  function showStanding() {
    const { right, asked } = readScore();
    byId("score").textContent = `${right} of ${asked}`;
    byId("predict-cycle").textContent = player.shown.toLocaleString("en");
  }

  function point({ lane, pointsAt } = {}) {
    const stage = player.stage.holder;
    for (const each of stage.querySelectorAll(".asked")) each.classList.remove("asked");
    const card = stage.querySelector(`[aria-label="Lane ${lane}"]`);
    const target = pointsAt && (card?.querySelector(pointsAt) ?? stage.querySelector(pointsAt));
    target?.classList?.add("asked");
    if (PHONE.matches) (target || card)?.scrollIntoView({ block: "center" });
  }

  async function ask() {
    const keys = here();
    askedAt = null;
    const question = await load(keys);
    if (!question) return;
    const picture = JSON.parse(question.dataset.picture);
    // Showing the plainer picture asks again.
    if (Object.keys(picture).some((key) => picture[key] !== keys[key])) return player.setPicture(picture);
    askedAt = keys;
    put(question);
    point(question.dataset);
  }

  async function answer(choice) {
    const keys = askedAt;
    const question = keys && (await load({ ...keys, choice }));
    if (!question) return;
    const right = question.dataset.verdict === "right";
    const name = JSON.stringify(keys);
    if (!marked.has(name)) writeScore(readScore().right + right, readScore().asked + 1);
    marked.add(name);
    put(question);
    if (right) reveal();
  }

  function reveal() {
    revealing = true;
    show.hidden = true;
    next.hidden = false;
    next.focus({ preventScroll: true });
    player.go(askedAt.t + 1);
  }

  async function skip() {
    const frame = await player.frames.get(Math.min(player.shown + 1, player.cycles));
    player.go(Math.max(player.shown + 1, Number(frame.dataset.nextEvent) - 1));
  }

  function toggle() {
    const on = bar.hidden;
    bar.hidden = !on;
    document.body.classList.toggle("predicting", on);
    byId("predict-button").ariaPressed = on;
    request++;
    revealing = false;
    holder.replaceChildren();
    point();
    if (!on) {
      byId("predict-button").focus();
      return player.setPicture(pictureBefore);
    }
    pictureBefore = player.frames.picture;
    player.go(player.shown);
    document.activeElement.blur();
    showStanding();
    ask();
  }

  function forget() {
    writeScore(0, 0);
    showStanding();
  }

  const actions = { ask, skip, forget, show: reveal, stop: toggle, restart: () => player.go(0) };
  bar.addEventListener("click", ({ target }) => {
    const { choice, predict } = target.closest("button")?.dataset ?? {};
    if (choice) answer(choice);
    else actions[predict]?.();
  });

  player.addEventListener("show", () => {
    if (bar.hidden) return;
    showStanding();
    if (!revealing) ask();
    revealing = false;
  });

  // This comes before the player's own keys, which would step past the question.
  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (bar.hidden || event.ctrlKey || event.metaKey || event.altKey || target.closest("input, textarea, select")) return;
    if (key === " " && target.closest("button, summary")) return event.stopPropagation();
    if (/^[1-9]$/.test(key)) holder.querySelector(`[data-choice="${key - 1}"]`)?.click();
    else if (key === " " || FORWARD_KEYS.has(key)) bar.querySelector(".primary:not([hidden])")?.click();
    else return;
    event.preventDefault();
    event.stopPropagation();
  }, { capture: true });

  return toggle;
}
