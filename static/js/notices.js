// Messages shown beside the control that they are about.

{
  const MARGIN = 8;

  const place = (notice, anchor) => {
    const { width, height } = notice.getBoundingClientRect();
    const box = anchor.isConnected && anchor.getClientRects().length ? anchor.getBoundingClientRect() : null;
    const left = box ? box.left + (box.width - width) / 2 : (innerWidth - width) / 2;
    const below = box ? box.bottom + MARGIN : 60;
    const top = below + height < innerHeight - 60 || !box ? below : box.top - height - MARGIN;
    const within = (value, most) => `${Math.max(MARGIN, Math.min(value, most - MARGIN))}px`;
    notice.style.left = within(left, innerWidth - width);
    notice.style.top = within(top, innerHeight - height);
  };

  // With `choices` (label → function) it stays until one is taken. Without, it passes.
  tableside.notice = (anchor, message, { choices, quote, about } = {}) => {
    tableside.clearNotices(about);
    const notice = Object.assign(document.createElement("div"), { className: "notice", about });
    notice.setAttribute("role", "alert");
    const add = (parent, tag, values) => parent.appendChild(Object.assign(document.createElement(tag), values));
    add(notice, "p", { textContent: message });
    if (quote !== undefined) add(notice, "pre", { textContent: quote, tabIndex: 0 });
    if (choices) {
      const row = add(notice, "div", { className: "row" });
      for (const [label, choose] of Object.entries(choices)) {
        add(row, "button", {
          type: "button",
          textContent: label,
          onclick: () => {
            notice.remove();
            choose();
          },
        });
      }
    } else {
      setTimeout(() => notice.remove(), 4000 + message.length * 60);
    }
    // Everything outside an open dialog is inert.
    (document.querySelector("dialog[open]") ?? document.body).append(notice);
    place(notice, anchor);
  };

  // Clear the passing notices, and the lasting ones `about` something now settled.
  tableside.clearNotices = (about) => {
    for (const notice of document.querySelectorAll(".notice")) {
      if (!notice.querySelector("button") || (about && notice.about === about)) notice.remove();
    }
  };

  document.addEventListener("pointerdown", () => tableside.clearNotices());
}
