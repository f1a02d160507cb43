// A control that has just taken another's place ignores taps for a moment: they were meant for the other.

{
  const MOMENT = 450;
  const held = new Map(); // control → when it takes taps again
  let finger = null; // { x, y, meant } of the last tap
  let key = null; // { meant } of the last control that was pressed from the keyboard
  let answers = []; // { x, y, meant } of each button that waits in the rail

  const controlAt = (element) => element?.closest("button, [role=button], [role=checkbox]");
  const addressOf = (control) => control?.closest("[hx-post]")?.getAttribute("hx-post");

  // Switches, tracks and steppers are meant to be tapped again, whatever they would now send.
  const meaning = (control) => {
    if (!addressOf(control)) return "";
    const repeats = control.matches("[aria-pressed], [aria-checked], [data-value]");
    return addressOf(control) + (repeats ? "" : control.getAttribute("hx-vals"));
  };

  const showHeld = () => {
    for (const [control, until] of held) {
      if (performance.now() < until) control.setAttribute("aria-disabled", "true");
      else if (held.delete(control)) control.removeAttribute("aria-disabled");
    }
  };

  const holdIfNew = (place, control) => {
    const meant = meaning(control);
    if (meant && meant !== place.meant) {
      held.set(control, performance.now() + MOMENT);
      setTimeout(showHeld, MOMENT + 5);
    }
    place.meant = meant;
  };

  const placeOf = (control) => {
    const { left, top, width, height } = control.getBoundingClientRect();
    return width ? [{ x: left + width / 2, y: top + height / 2, meant: meaning(control) }] : [];
  };

  const look = () => {
    for (const place of finger ? [finger, ...answers] : answers) {
      holdIfNew(place, controlAt(document.elementFromPoint(place.x, place.y)));
    }
    if (key) holdIfNew(key, controlAt(document.activeElement));
    answers = [];
    showHeld();
  };

  htmx.registerExtension("taps", {
    htmx_before_swap() {
      const uncovered = (place) => meaning(controlAt(document.elementFromPoint(place.x, place.y))) === place.meant;
      answers = [...document.querySelectorAll(".pinned button[hx-post]")].flatMap(placeOf).filter(uncovered);
    },
    htmx_after_swap: look,
  });
  document.addEventListener("close", look, true);
  document.addEventListener("keydown", (event) => event.key === "Tab" && (key = null));

  document.addEventListener("click", (event) => {
    const control = controlAt(event.target);
    const byKey = !event.detail && control === document.activeElement;
    if (!event.detail && !byKey) return; // Enter in a field, or a script
    if (held.has(control)) {
      event.preventDefault();
      event.stopPropagation();
      return;
    }
    finger = byKey ? null : { x: event.clientX, y: event.clientY, meant: meaning(control) };
    key = byKey ? { meant: meaning(control) } : null;
  }, true);
}
