// The tab's one stream of updates. It is open only while the tab is visible, since a browser allows
// just six connections to a host.

{
  const { stream, page, seat, role } = document.body.dataset;
  const SILENCE = 40000; // the server beats every 15 seconds
  const NAP = 10000;
  const badge = document.getElementById("connection");
  const signedOut = document.getElementById("signed-out");
  let source = null;
  let timer = 0;
  let failures = 0;
  let redraw = false;

  const show = (text, tone) => {
    if (badge.textContent !== text) Object.assign(badge, { textContent: text, className: `chip ${tone}` });
  };
  const address = () =>
    `${stream}?${new URLSearchParams({ page, seat, role, since: tableside.version })}${redraw ? "&redraw" : ""}`;

  const close = () => {
    source?.close();
    clearTimeout(timer);
    redraw = true;
  };

  const drop = () => {
    close();
    show(signedOut.hidden ? "Reconnecting" : "No seat", "bad");
    timer = setTimeout(connect, Math.min(400 * 2 ** failures++, 4000) * (0.75 + Math.random() / 2));
  };

  const alive = () => {
    clearTimeout(timer);
    timer = setTimeout(drop, SILENCE);
  };

  const setSeatless = (seatless) => {
    signedOut.hidden = !seatless;
    document.body.toggleAttribute("data-seatless", seatless);
  };

  // EventSource does not say why it was turned away.
  const askWhy = async () => {
    const answer = await fetch(address(), { method: "HEAD" }).catch(() => null);
    if ([403, 404].includes(answer?.status)) setSeatless(true);
    if (answer?.status === 422) show("Too many tabs", "bad");
  };

  function connect() {
    if (document.hidden) return;
    const opened = (source = new EventSource(address()));
    let greeted = false;
    alive();
    opened.addEventListener("beat", alive);
    opened.addEventListener("reload", () => {
      close();
      location.reload();
    });
    opened.addEventListener("gone", () => {
      setSeatless(true);
      drop();
    });
    opened.addEventListener("error", () => {
      if (opened.readyState === EventSource.CLOSED) askWhy();
      drop();
    });
    opened.addEventListener("panels", ({ data, lastEventId }) => {
      alive();
      htmx.swap({ text: data, swap: "none", sourceElement: document.body, target: document.body });
      tableside.caughtUpTo(lastEventId);
      if (greeted) return;
      greeted = true;
      setSeatless(false);
      failures = 0;
      show("Live", "good");
      htmx.trigger(document.body, "tableside:reconnected");
    });
  }

  // Whatever the old stream missed, the new one's greeting redraws. Until then, the page does not claim to be live.
  const reconnect = () => {
    close();
    failures = 0;
    if (badge.textContent === "Live") show("Connecting", "");
    connect();
  };

  // A device that sleeps with the page showing sends no event on waking, but its clock jumps.
  let lastSeen = Date.now();
  setInterval(() => {
    if (Date.now() - lastSeen > NAP && !document.hidden) reconnect();
    lastSeen = Date.now();
  }, 500);

  document.addEventListener("visibilitychange", () => {
    lastSeen = Date.now();
    reconnect();
  });
  addEventListener("online", reconnect);
  addEventListener("offline", drop);
  addEventListener("pagehide", close);
  addEventListener("pageshow", (event) => (event.persisted ? reconnect() : connect()));
}
