// The running score of predictions. It stays in this browser, or in this page if storage is off.

const KEY = "cyclescope.score";
let score = { right: 0, asked: 0 };

export function readScore() {
  try {
    const { right, asked } = JSON.parse(localStorage.getItem(KEY));
    if (Number.isInteger(right) && Number.isInteger(asked)) score = { right, asked };
  } catch {
    // Nothing is stored yet, or storage is off.
  }
  return score;
}

export function writeScore(right, asked) {
  score = { right, asked };
  try {
    localStorage.setItem(KEY, JSON.stringify(score));
  } catch {
    // The score lasts as long as the page.
  }
}
