// Puts one frame on stage. The swap is immediate, so `data-cycle` never disagrees with the page.

import { play, wantsMotion } from "./motion.js";

export class Stage {
  #animations = [];

  constructor(element) {
    this.element = element;
    this.holder = element.querySelector(".frames");
    this.#scrollCurrentIntoView();
  }

  /** `step` is 1 or -1 to play the cycle in between, forwards or in reverse. */
  show(frame, step = 0, duration = 0) {
    for (const animation of this.#animations) animation.cancel();
    const old = this.holder.firstElementChild;
    const focused = old.contains(document.activeElement) && document.activeElement.id;
    const scrolled = [...old.querySelectorAll("[data-keeps-scroll]")].map((each) => [each.id, each.scrollLeft, each.scrollTop]);

    const fresh = frame.cloneNode(true);
    this.holder.replaceChildren(fresh);
    this.element.dataset.cycle = frame.dataset.t;
    for (const [id, left, top] of scrolled) if (left || top) document.getElementById(id)?.scrollTo(left, top);
    if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
    this.#scrollCurrentIntoView();

    this.#animations = [];
    if (!duration || !wantsMotion()) return;
    if (step === 1) this.#animations = play(fresh, duration);
    if (step === -1) this.#animations = rewind(old, fresh, duration);
  }

  #scrollCurrentIntoView() {
    for (const item of this.holder.querySelectorAll("[data-in-view]")) {
      const list = item.parentElement;
      list.scrollLeft = item.offsetLeft - (list.clientWidth - item.offsetWidth) / 2;
      // Up and down, a list keeps still for as long as it can.
      const above = item.offsetTop - list.scrollTop;
      const spare = list.clientHeight - item.offsetHeight;
      if (above < 0 || above > spare) list.scrollTop = item.offsetTop - Math.max(0, spare) * 0.4;
    }
  }
}

/** Lay the later frame's drawings over the earlier one's, and play them backwards. */
function rewind(later, earlier, duration) {
  const drawings = (frame) => [...frame.querySelectorAll("[data-animated]:not(.rewinding)")];
  const beneath = drawings(earlier);
  return drawings(later).flatMap((drawing, index) => {
    drawing.classList.add("rewinding");
    drawing.setAttribute("aria-hidden", "true");
    beneath[index]?.after(drawing);
    const cover = drawing.animate({ opacity: [1, 1] }, duration);
    cover.onfinish = cover.oncancel = () => drawing.remove();
    return [cover, ...play(drawing, duration, "reverse")];
  });
}
