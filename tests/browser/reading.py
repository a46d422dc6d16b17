"""Read the stage as a student would, and say what the model expects there."""

from playwright.sync_api import expect

# Note where an element is at several points of the cycle that the next key press plays.
WATCH = """(selector) => {
  const placeAt = (share) => {
    for (const each of document.getAnimations()) {
      each.currentTime = share * each.effect.getTiming().duration;
    }
    const box = document.querySelector(selector).getBoundingClientRect();
    return [Math.round(box.x + box.width / 2), Math.round(box.y + box.height / 2)];
  };
  window.track = new Promise((resolve) => {
    const watcher = new MutationObserver(() => {
      watcher.disconnect();
      resolve([0, 0.25, 0.55, 0.8, 0.999].map(placeAt));
    });
    watcher.observe(document.getElementById("stage"), { attributeFilter: ["data-cycle"] });
  });
}"""


def track(page, selector, key):
    page.wait_for_timeout(150)  # sooner than this, a step counts as a held key and is not animated
    page.evaluate(WATCH, selector)
    page.keyboard.press(key)
    return page.evaluate("window.track")


def expect_cycle(page, t):
    expect(page.locator("#stage")).to_have_attribute("data-cycle", str(t))


def settle(page):
    page.evaluate("Promise.allSettled(document.getAnimations().map((each) => each.finished))")


def drawn_registers(page, lane):
    tokens = page.locator(".lane").nth(lane).locator(".array:not(.rewinding) [data-register]")
    read = "(all) => all.map((g) => [g.dataset.register, g.querySelector('.value').textContent])"
    return {name: int(text.replace("−", "-")) for name, text in tokens.evaluate_all(read)}


def model_registers(frame):
    return {
        f"{cell.pe.row},{cell.pe.col},{name}": word.value
        for row in frame.registers
        for cell in row
        for name in ("east", "south", "held", "shadow")
        if (word := getattr(cell, name))
    }


def drawn_matrix(page, lane, name):
    rows = page.locator(".lane").nth(lane).locator(f"table.{name} tr")
    read = "(all) => all.map((row) => [...row.cells].map((cell) => cell.textContent))"
    return [
        [int(text.replace("−", "-")) if text else None for text in row]
        for row in rows.evaluate_all(read)
    ]
