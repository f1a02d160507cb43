// Stands in for the `:has()` selector, which Firefox lacks before 121. An element that matches the first
// selector and holds something that matches the second gets the name in its `data-has`.

{
  const RULES = {
    anything: [".waiting, .steps, .standing, .latest, .turn > .row", "*"],
    builder: ["#builder", ".builder"],
    button: [".notice", "button"],
    checked: [".segments > label, label.option", ":checked"],
    chip: [".undone", ".chip[aria-hidden]"],
    clocks: [".wall main", ".clock-wall > li"],
    contents: [".rules-page", ".contents"],
    custom: ["form", '[value="custom"]:checked'],
    "die-faces": [".grid tr", ".die-faces"],
    "folded-notes": [".clock-strip li", ".folded-notes"],
    game: [".game", '[name="game"]:checked'],
    group: [".pinned", "#group form"],
    handout: ["main", ".on-show:not([hidden])"],
    "more-pinned": [".stage", "#more-pinned:not([hidden])"],
    "off-card": [".waiting", ":scope > :not(.on-card)"],
    "on-card": [".pinned", ".on-card"],
    overlay: [":root", "body.overlay"],
    pause: [".wall main", ".paused"],
    "real-dice": [".commit", ".real-dice[open]"],
    search: ["dialog", ".search"],
  };

  const mark = () => {
    const names = new Map([...document.querySelectorAll("[data-has]")].map((each) => [each, []]));
    for (const [name, [holders, held]] of Object.entries(RULES)) {
      for (const each of document.querySelectorAll(holders)) {
        if (each.querySelector(held)) names.set(each, [...(names.get(each) ?? []), name]);
      }
    }
    for (const [each, found] of names) {
      if (each.dataset.has !== found.join(" ")) each.dataset.has = found.join(" ");
    }
  };

  const attributeFilter = ["checked", "class", "hidden", "open", "selected"];
  new MutationObserver(mark).observe(document.documentElement, { subtree: true, childList: true, attributeFilter });
  for (const type of ["change", "click", "pageshow"]) addEventListener(type, mark);
}
