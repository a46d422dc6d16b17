// Reads captions to screen readers. A live region that is itself replaced stays silent, so they
// are copied into one that stays. While playing they would come faster than speech.

export function announceCaptions(player) {
  const announcer = document.getElementById("announcer");

  function announce() {
    const captions = [...player.stage.holder.querySelectorAll("[data-announce]:not(.predicting *)")];
    const spoken = captions.map((each) => {
      const lane = captions.length > 1 && each.closest(".lane")?.querySelector("h2");
      return `${lane ? `${lane.textContent}: ` : ""}${each.textContent}`;
    });
    const text = player.playing ? "" : `Cycle ${player.shown}. ${spoken.join(" ")}`.replace(/\s+/g, " ");
    if (announcer.textContent !== text) announcer.textContent = text;
  }

  for (const name of ["show", "status"]) player.addEventListener(name, announce);
}
