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

  tableside.on("tableside:card", ".feed-scroll .entry", (card) => {
    if (card.dataset.bySeat !== body.dataset.seat) return;
    const isRoll = card.querySelector(".roll");
    if (isRoll) dropTip();
    if (!("event" in body.dataset || (isRoll && !tableside.isShown(card)))) return;
    body.dataset.event = card.dataset.event = "";
    document.getElementById("toast").hidden = true;
    document.getElementById("announcer").textContent = card.textContent;
    rail.scrollTo(0, 0);
  });

  // A dialog opened from the card belongs to it.
  document.addEventListener("click", ({ target }) => {
    if (target.closest("#event-close, [data-show]") || !target.closest(".rail, dialog, .notice")) close();
  }, true);
  document.addEventListener("keydown", ({ key }) => key === "Escape" && !document.querySelector("dialog[open]") && close());
  document.addEventListener("htmx:after:swap", () => document.querySelector(".builder") && close());
}
