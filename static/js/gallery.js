// Marks the lessons that were finished, and offers to go on with those that were begun.

import { readProgress } from "./progress.js";

function mark() {
  const progress = readProgress();
  for (const card of document.querySelectorAll("[data-lesson]")) {
    const { finished, number, address } = progress[card.dataset.lesson] ?? {};
    const resume = card.querySelector("[data-resume]");
    card.querySelector("[data-finished]").hidden = !finished;
    resume.hidden = Boolean(finished) || !(number > 1);
    if (resume.hidden) continue;
    resume.href = address;
    resume.firstElementChild.textContent = number;
  }
}

addEventListener("pageshow", mark);
mark();
