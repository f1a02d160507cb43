// The seat's place in the journal: what lies past it is marked in the feed, and counted in the title and the tab bar.

if (document.querySelector("[data-place]")) {
  const SAVES_AFTER = 5000;
  const ASKS_EVERY = 30000; // while the tab is out of sight, and has no stream
  const rail = document.querySelector("[data-place]");
  const { seat } = document.body.dataset;
  const { title } = document;
  let place = Number(rail.dataset.place);
  let count = Number(rail.dataset.count);
  let saved = place;
  let waiting = "";
  let away = document.hidden; // until the stream has caught up again
  let timer = 0;

  const cards = () => [...rail.querySelectorAll(".entry")];
  const isNew = ({ dataset }) => Number(dataset.seq) > place && dataset.bySeat !== seat;
  const isWatching = () => !away && tableside.isShown(rail) && !("event" in document.body.dataset);

  // The last page's word may not have reached the server before this one was drawn.
  const readHere = tableside.recall(`read:${seat}`);
  if (readHere > place && readHere <= tableside.version) {
    place = readHere;
    count = cards().filter(isNew).length;
  }

  const show = () => {
    const number = count ? `(${count < 100 ? count : "99+"})` : "";
    document.getElementById("unread").textContent = number;
    document.title = `${number} ${away && waiting ? `${waiting} · ` : ""}${title}`;
  };

  const save = async () => {
    clearTimeout(timer);
    timer = 0;
    const value = place;
    if (value <= saved) return;
    const headers = { "X-Seat": seat, "X-CSRFToken": tableside.csrfToken() };
    const request = { method: "POST", headers, body: new URLSearchParams({ value }), keepalive: true };
    if ((await fetch(rail.dataset.readAt, request).catch(() => null))?.ok) saved = value;
  };

  // Another device may have read further.
  const ask = async () => {
    await save();
    const answer = await fetch(rail.dataset.newsAt, { headers: { "X-Seat": seat } }).catch(() => null);
    if (!answer?.ok) return;
    const news = await answer.json();
    if (news.place >= place) ({ place, count } = news);
    [waiting] = news.waiting;
    show();
  };

  const read = () => {
    place = Math.max(place, Number(cards()[0]?.dataset.seq ?? 0));
    count = 0;
    tableside.remember(`read:${seat}`, place);
    if (place > saved) timer ||= setTimeout(save, SAVES_AFTER);
    show();
  };

  const look = () => {
    if (!isWatching()) return show();
    const fresh = cards().filter(isNew);
    if (fresh.length) { for (const card of cards()) delete card.dataset.new; }
    for (const card of fresh) card.dataset.new = card === fresh.at(-1) ? "first" : "";
    document.dispatchEvent(new Event("tableside:marked"));
    read();
    if (fresh.length) save();
  };

  tableside.on("tableside:card", ".entry", (card) => {
    if (isWatching()) return read();
    count += isNew(card);
    show();
  });
  tableside.on("click", "[data-show]", look);
  document.addEventListener("tableside:reconnected", async () => {
    if (away) await ask();
    away = document.hidden;
    look();
  });
  document.addEventListener("visibilitychange", () => {
    away ||= document.hidden;
    if (document.hidden) ask();
  });
  addEventListener("pagehide", save);
  setInterval(() => (away || count) && ask(), ASKS_EVERY);
  look();
}
