// The phone's tab bar, and what stands in for the feed while it is out of sight.

{
  const toast = document.getElementById("toast");
  const pinned = document.querySelector(".pinned");
  const feed = document.querySelector(".feed-scroll");
  let timer = 0;

  tableside.on("click", "[data-show]", ({ dataset: { show } }) => {
    document.body.dataset.tab = show;
    for (const tab of document.querySelectorAll(".tabs [data-show]")) {
      tab.setAttribute("aria-pressed", tab.dataset.show === show);
    }
    if (show === "table") toast.hidden = true;
    scrollTo(0, 0);
    feed.scrollTo(0, 0);
  });

  tableside.scrolledPast = (card) =>
    card.getBoundingClientRect().top < Math.max(feed.getBoundingClientRect().top, 0) - 20;

  tableside.on("tableside:card", ".entry", (card) => {
    const news = card.querySelector("[data-news]");
    if (!news || !feed.contains(card) || "event" in card.dataset) return;
    if (tableside.isShown(card) && !tableside.scrolledPast(card)) return;
    toast.replaceChildren(news.cloneNode(true));
    // The toast is a button, so it can hold no other.
    for (const term of toast.querySelectorAll("[data-rule], a")) term.replaceWith(...term.childNodes);
    const add = (className, textContent) =>
      toast.append(Object.assign(document.createElement("span"), { className, textContent }));
    const bookkeeping = card.querySelector(".roll") && card.querySelector(".lines > div")?.textContent.trim();
    if (bookkeeping) add("hint outcome", bookkeeping);
    if (card.querySelector(".steps button:not(.minor), a.button")) add("hint", "Tap for what you can do next");
    toast.hidden = false;
    if (!tableside.isShown(card)) document.getElementById("announcer").textContent = card.textContent;
    clearTimeout(timer);
    timer = setTimeout(() => {
      toast.hidden = true;
    }, 7000);
  });

  const watcher = new IntersectionObserver(
    (seen) => pinned.classList.toggle("card-away", !seen.at(-1).isIntersecting),
    { threshold: 0.6 },
  );
  const watchNewestCard = () => {
    const prompt = document.querySelector(".current .prompt");
    watcher.disconnect();
    if (prompt) watcher.observe(prompt);
  };
  document.addEventListener("htmx:after:swap", watchNewestCard);
  watchNewestCard();

  // The page leaves room for whatever is pinned above the tab bar.
  new ResizeObserver(() => {
    const height = getComputedStyle(pinned).position === "fixed" ? pinned.offsetHeight : 0;
    document.documentElement.style.setProperty("--pinned", `${height}px`);
  }).observe(pinned);
}
