// Plays a cycle from what its frame declares. The frame at rest is the truth; this only leads up to it.
//
//   data-from="dx,dy"   glide here from that offset
//   data-motion         enters, leaves, yields, lands, follows or arrives: see FADES
//   data-flies-to=id    a hidden copy that flies to that element at the end

const GLIDED = 0.5;
const LANDED = 0.64;

// Opacity over the cycle, as [offset, opacity].
const FADES = {
  enters: [[0, 0], [GLIDED, 1]],
  leaves: [[0, 1], [GLIDED * 0.8, 0]],
  yields: [[GLIDED, 1], [LANDED - 0.06, 0]],
  lands: [[GLIDED + 0.04, 0], [LANDED, 1]],
  follows: [[LANDED - 0.01, 0], [LANDED, 1]],
  arrives: [[0.92, 0], [1, 1]],
};
const FLIGHT = [[LANDED - 0.01, 0], [LANDED, 1], [0.92, 1], [1, 0]];

export function wantsMotion() {
  return !matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/** Start the animations of everything in `root`, and return them. */
export function play(root, duration, direction = "normal") {
  // All measuring comes before any animating, so that the page is laid out only once.
  const plans = [...root.querySelectorAll("[data-from], [data-motion], [data-flies-to]")].flatMap(
    (element) => keyframesOf(element).map((keyframes) => [element, keyframes]),
  );
  return plans.map(([element, keyframes]) => element.animate(keyframes, { duration, direction }));
}

function keyframesOf(element) {
  const { from, motion, fliesTo } = element.dataset;
  if (fliesTo) {
    const offset = offsetTo(element, document.getElementById(fliesTo));
    return offset ? [fade(FLIGHT), glide([0, 0], offset, LANDED, 0.96)] : [];
  }
  const span = motion === "follows" ? [LANDED, 0.96] : [0, GLIDED];
  return [from && glide(from.split(","), [0, 0], ...span), motion && fade(FADES[motion])].filter(Boolean);
}

function glide(start, end, begins, ends) {
  const [from, to] = [start, end].map(([x, y]) => `${x}px ${y}px`);
  return [
    { offset: 0, translate: from },
    { offset: begins, translate: from, easing: "ease-in-out" },
    { offset: ends, translate: to },
    { offset: 1, translate: to },
  ];
}

function fade(stops) {
  const held = [[0, stops[0][1]], ...stops, [1, stops.at(-1)[1]]];
  return held.map(([offset, opacity]) => ({ offset, opacity, visibility: "visible" }));
}

/** Measure the way from an SVG element to any other, in the SVG's own units. */
function offsetTo(element, target) {
  if (!target) return null;
  const [from, to] = [element, target].map((each) => each.getBoundingClientRect());
  const scale = element.ownerSVGElement.getScreenCTM().a;
  return [
    (to.x + to.width / 2 - from.x - from.width / 2) / scale,
    (to.y + to.height / 2 - from.y - from.height / 2) / scale,
  ];
}
