// The table screen stays awake, can fill the display, and shows the whole of a handout.

{
  // Browsers allow this only over HTTPS or on localhost, and let go of it whenever the page is hidden.
  const stayAwake = () => document.hidden || navigator.wakeLock?.request().catch(() => {});
  document.addEventListener("visibilitychange", stayAwake);
  stayAwake();

  tableside.on(
    "click",
    "[data-full-screen]",
    () => (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen?.()),
  );
}

// Nobody scrolls a TV. A handout shrinks to fit while it can be read from across a room, then turns its own pages.
{
  const SIZES = [1.2, 1.1, 1, 0.9, 0.8, 0.7]; // rem
  const TIME_FOR_A_WORD = 350;
  const SHORTEST_PAGE = 8000;
  const handout = () => document.querySelector("[data-handout]");
  const pagesOf = (text) => Math.round(text.scrollWidth / text.clientWidth);
  let showing = null;
  let page = 0;
  let timer = 0;

  const turnTo = (wanted) => {
    const text = handout();
    const pages = text ? pagesOf(text) : 0;
    if (wanted !== page || pages < 2) timer = clearTimeout(timer);
    if (!pages) return;
    page = wanted % pages;
    text.scrollLeft = page * text.getBoundingClientRect().width;
    document.getElementById("handout-page").textContent = pages > 1 ? `Page ${page + 1} of ${pages}` : "";
    const words = text.textContent.split(/\s+/).length / pages;
    if (pages > 1) timer ||= setTimeout(() => turnTo(page + 1), Math.max(words * TIME_FOR_A_WORD, SHORTEST_PAGE));
  };

  const fit = () => {
    const text = handout();
    if (text?.dataset.handout !== showing) [page, timer] = [0, clearTimeout(timer)];
    showing = text?.dataset.handout;
    for (const size of text ? SIZES : []) {
      document.documentElement.style.setProperty("--handout-size", `${size}rem`);
      if (pagesOf(text) === 1) break;
    }
    turnTo(page);
  };

  document.addEventListener("htmx:after:swap", fit);
  addEventListener("resize", fit);
  document.fonts.ready.then(fit);
  tableside.on("click", "[data-handout]", () => turnTo(page + 1));
}
