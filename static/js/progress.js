// How far each lesson has got. It stays in this browser, and everything works without it.

const KEY = "lessons";

export function readProgress() {
  try {
    return JSON.parse(localStorage.getItem(KEY)) ?? {};
  } catch {
    return {};
  }
}

export function noteProgress(lesson, news) {
  const all = readProgress();
  try {
    localStorage.setItem(KEY, JSON.stringify({ ...all, [lesson]: { ...all[lesson], ...news } }));
  } catch {
    // storage is blocked
  }
}
