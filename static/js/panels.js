// Putting the server's panels on the page, whether they came in the stream or in answer to a write.

tableside.version = Number(document.body.dataset.version);
tableside.caughtUpTo = (version) => {
  tableside.version = Math.max(tableside.version, Number(version) || 0);
};

{
  const calm = matchMedia("(prefers-reduced-motion: reduce)");
  const animate = (element, frames, timing) => calm.matches || element.animate(frames, timing);
  const seq = (element) => Number(element.dataset.seq);
  const shown = new WeakSet(document.querySelectorAll("[data-arrives]"));
  let lent = null;

  const showLocalTimes = () => {
    let day = "";
    for (const time of document.querySelectorAll("time[datetime]")) {
      const moment = new Date(time.dateTime);
      const known = time.closest(".entry") && moment.toDateString() === day; // from the entry above
      time.textContent = moment.toLocaleString([], { dateStyle: known ? undefined : "medium", timeStyle: "short" });
      day = moment.toDateString();
    }
  };

  // A card that is not on the page yet goes into the feed, in order, unless it is older than the feed's end.
  const slotIntoFeed = (task, card) => {
    const feed = document.getElementById("feed");
    const next = [...feed.children].find((entry) => seq(entry) < seq(card)); // a session's heading has none
    if (!next) return;
    task.target = next;
    task.swapSpec = { style: "beforebegin" };
    task.newCard = card;
    feed.dataset.v = Math.max(feed.dataset.v, card.dataset.v);
  };

  htmx.registerExtension("panels", {
    htmx_before_swap(_, { tasks }) {
      const isCard = (task) => !task.target && task.fragment.firstElementChild?.dataset.seq;
      const cards = tasks.filter(isCard).sort((a, b) =>
        seq(b.fragment.firstElementChild) - seq(a.fragment.firstElementChild)
      );
      for (const task of cards) slotIntoFeed(task, task.fragment.firstElementChild);
      tasks.splice(0, tasks.length, ...cards, ...tasks.filter((task) => !cards.includes(task)));
    },

    htmx_before_morph_node(_, { oldNode, newNode }) {
      if (Number(oldNode.dataset?.v) > Number(newNode.dataset?.v)) return false;
      if (oldNode.matches("[data-flash]") && oldNode.textContent !== newNode.textContent) {
        const glow = getComputedStyle(oldNode).getPropertyValue("--fill");
        animate(oldNode, { textShadow: [`0 0 12px ${glow}`, "none"], opacity: [0.3, 1] }, 700);
      }
      return true;
    },

    htmx_after_settle(_, { task }) {
      if (!task.newCard) return;
      animate(task.newCard, { opacity: [0, 1] }, 250);
      task.newCard.querySelectorAll(".die").forEach((die, place) => {
        animate(die, { rotate: ["-200deg", "0deg"], translate: ["-14px -8px", "0 0"] }, {
          duration: 320 + place * 50,
          easing: "ease-out",
        });
      });
      task.newCard.dispatchEvent(new CustomEvent("tableside:card", { bubbles: true }));
    },

    htmx_after_swap() {
      tableside.resetLists();
      showLocalTimes();
      // A builder or a wizard's step takes the focus as it appears, unless someone is typing, and hands it back.
      if (lent && !lent.to.isConnected) {
        if (document.activeElement === document.body) lent.from.focus({ preventScroll: true });
        lent = null;
      }
      for (const part of document.querySelectorAll("[data-arrives]")) {
        if (shown.has(part)) continue;
        shown.add(part);
        if (document.activeElement.matches("textarea, input")) continue;
        const target = part.matches("[tabindex]") ? part : part.querySelector("[tabindex], input, button");
        lent = { from: document.activeElement, to: part };
        target.focus({ preventScroll: true });
        if (target !== part) target.scrollIntoView({ block: target.matches("h1") ? "end" : "center" });
      }
    },
  });

  // Once someone has picked from a list, the browser stops following its `selected` attributes.
  tableside.resetLists = () => {
    for (const list of document.querySelectorAll("select[hx-post]")) {
      const saved = Math.max([...list.options].findIndex((option) => option.defaultSelected), 0);
      if (!list.sending && list.selectedIndex !== saved) list.selectedIndex = saved;
    }
  };

  // Clock segments are SVG, so they need the keys that a button has.
  tableside.on("keydown", "path[role=button]", (segment, event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    segment.dispatchEvent(new MouseEvent("click", { bubbles: true }));
  });

  showLocalTimes();
}
