// A lesson's question. The server marks it; a right answer is a page of its own, as the stage may change.

export function connectQuestion(guide) {
  guide.addEventListener("submit", async (event) => {
    event.preventDefault();
    const form = event.target;
    const query = new URLSearchParams(new FormData(form, event.submitter));
    const marked = await fetchForm(`${form.dataset.marks}?${query}`);
    // Tries do not pile up in the history, so Back goes to the step before.
    if (marked && "settled" in marked.dataset) return location.replace(`${guide.dataset.step}?${query}`);
    if (!marked) return form.querySelector("[data-unsent]").removeAttribute("hidden");
    form.replaceWith(marked);
    const tried = marked.querySelector("[autofocus]");
    tried?.focus();
    tried?.select?.();
    marked.querySelector("#verdict").scrollIntoView({ block: "nearest" });
  });
}

async function fetchForm(address) {
  const holder = document.createElement("template");
  try {
    const response = await fetch(address);
    holder.innerHTML = response.ok ? await response.text() : "";
  } catch {
    return null;
  }
  return holder.content.querySelector("form");
}
