// A roll is an event. On a phone, one's own comes up over the page, until it is put away or another is begun.
{
  const { body } = document;
  const rail = document.querySelector(".rail");
  const seen = `tip:${body.dataset.seat}`;

  const dropTip = () => {
    document.getElementById("tip")?.remove();
    tableside.remember(seen, true);
  };
  if (tableside.recall(seen)) dropTip();
  tableside.on("click", "#tip button", dropTip);

  const close = () => {
    for (const each of document.querySelectorAll("[data-event]")) delete each.dataset.event;
  };

  // What others have asked of this seat since the roll comes first, unless its card has something to answer.
  const asked = () => [...rail.querySelectorAll(".pinned .card:not(.building)")].map((each) => each.textContent).join();
  let wasAsked = "";
  let byOthers = false;

  tableside.on("tableside:card", ".feed-scroll .entry", (card) => {
    if (card.dataset.bySeat !== body.dataset.seat) return void (byOthers = true);
    const isRoll = card.querySelector(".roll");
    if (isRoll) dropTip();
    if (!("event" in body.dataset || (isRoll && !tableside.isShown(card)))) return;
    body.dataset.event = card.dataset.event = "";
    document.getElementById("toast").hidden = true;
    document.getElementById("announcer").textContent = card.textContent;
    if (isRoll) rail.scrollTo(0, card.offsetTop - 12);
  });

  document.addEventListener("htmx:after:swap", () => {
    const answering = [...rail.querySelectorAll(".entry[data-event] .prompt")].some(tableside.isShown);
    if (document.querySelector(".builder") || (byOthers && asked() !== wasAsked && !answering)) close();
    else if ("event" in body.dataset && asked() !== wasAsked) {
      rail.querySelector(".pinned .urgent:not(.on-card)")?.scrollIntoView({ block: "nearest" });
    }
    [wasAsked, byOthers] = [asked(), false];
  });

  // A dialog opened from the card belongs to it.
  document.addEventListener("click", ({ target }) => {
    if (!target.closest(".feed, #more-pinned, dialog, .notice")) close();
  }, true);
  document.addEventListener("keydown", ({ key }) => {
    if (key === "Escape" && !document.querySelector("dialog[open]")) close();
  });
}
