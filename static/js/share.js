// Share copies the address of this moment, and says what might get in its way.

const LOCAL_HOST = /^(localhost|127\.[\d.]+|\[::1\]|0\.0\.0\.0)$/;

export function connectShare(player) {
  const dialog = document.getElementById("share");
  const field = dialog.querySelector("input");

  dialog.addEventListener("toggle", async ({ newState }) => {
    if (newState !== "open") return;
    player.pause();
    field.value = location.origin + player.address;
    field.select();
    const copied = await copy(field.value);
    const facts = {
      copied,
      uncopied: !copied,
      long: field.value.length > Number(dialog.dataset.long),
      local: LOCAL_HOST.test(location.hostname),
    };
    for (const line of dialog.querySelectorAll("[data-when]")) line.hidden = !facts[line.dataset.when];
  });
  // The link in the dialog is of one moment, so it closes with the next.
  player.addEventListener("show", () => dialog.togglePopover(false));
}

async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // A classroom server on plain HTTP has no clipboard API.
    return document.execCommand("copy");
  }
}
