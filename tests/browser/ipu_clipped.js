// List what spills out of the tile's HTML panels, which faults.js leaves alone.
() => {
  const name = (element) => element.textContent.trim().replace(/\s+/g, " ").slice(0, 60);
  const parts = [...document.querySelectorAll(".pipe, .steps li, .cure, .file > div, .pack, .decoding, .bars, .ipu .card")];
  const spilling = parts.filter((each) => each.scrollWidth > each.clientWidth + 2 || each.scrollHeight > each.clientHeight + 2);
  const cut = [...document.querySelectorAll(".listing [data-in-view]")].filter((line) => {
    const [inner, outer] = [line, line.parentElement].map((each) => each.getBoundingClientRect());
    return inner.top < outer.top - 1 || inner.bottom > outer.bottom + 1;
  });
  return [...spilling, ...cut].map(name);
};
