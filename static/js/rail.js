// Cues for what the rail has scrolled out of view: cards that wait for someone, and the feed's newest entries.

{
  const SLIVER = 40; // a card that shows fewer pixels than this cannot be told from its neighbour
  const pinned = document.querySelector(".pinned");
  const cue = document.getElementById("more-pinned");

  const scroller = () => pinned.closest("body[data-event] .rail") ?? pinned;

  const outOfView = () => {
    const { top, bottom } = scroller().getBoundingClientRect();
    const cards = [...pinned.querySelectorAll(".card")].filter((card) => tableside.isShown(card));
    const box = (card) => card.getBoundingClientRect();
    const below = cards.filter((card) => box(card).top > bottom - SLIVER && box(card).bottom > bottom + 1);
    const above = cards.filter((card) => box(card).bottom < top + SLIVER && box(card).top < top - 1);
    return { cards: [...below, ...above], way: below.length ? "down" : "up" };
  };

  const nameOf = (card) =>
    card.getAttribute("aria-label")?.replace(/^Waiting for /, "") ?? card.querySelector("b")?.textContent ?? "1 more";

  const showCue = () => {
    const { cards, way } = outOfView();
    cue.hidden = !cards.length;
    cue.dataset.way = way;
    cue.textContent = `Also waiting: ${cards.length === 1 ? nameOf(cards[0]) : `${cards.length} more`}`;
  };

  cue.addEventListener("click", () => {
    const [card] = outOfView().cards;
    if (!card) return;
    scroller().scrollBy(0, card.getBoundingClientRect().top - scroller().getBoundingClientRect().top);
    card.querySelector("button, summary")?.focus({ preventScroll: true });
  });
  pinned.parentElement.addEventListener("scroll", showCue, true);
  const sizes = new ResizeObserver(showCue);
  for (const part of [pinned, ...pinned.children]) sizes.observe(part);
  document.addEventListener("htmx:after:swap", showCue);
}

{
  const cue = document.getElementById("newer");
  let missed = 0;

  const count = (entries) => {
    missed = entries;
    cue.hidden = !missed;
    cue.textContent = `${missed} new ${missed === 1 ? "entry" : "entries"}`;
  };

  tableside.on("tableside:card", ".feed-scroll .entry", (card) => {
    if (tableside.isShown(card) && tableside.scrolledPast(card)) count(missed + 1);
  });
  // A phone scrolls the page, and a wider screen the feed alone.
  document.addEventListener("scroll", () => {
    if (missed && !tableside.scrolledPast(document.getElementById("feed"))) count(0);
  }, { capture: true });
  cue?.addEventListener("click", () => document.getElementById("feed").focus({ preventScroll: true }));
}
