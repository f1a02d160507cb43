// The message box outlives a reload, and a message that could not be sent goes when the connection is back.

{
  const STILL_WANTED = 60 * 60 * 1000; // after an hour, a message waits in the box instead
  const form = document.querySelector(".chat");
  const box = form.elements.text;
  const place = `chat:${document.body.dataset.seat}`;
  const kept = tableside.recall(place);
  let unanswered = kept?.unanswered; // { text, key, at }
  const store = () => tableside.remember(place, box.value ? { text: box.value, unanswered } : null);

  htmx.registerExtension("chat", {
    htmx_config_request(source, { ctx }) {
      if (source !== form) return;
      const text = ctx.request.body.get("text");
      if (unanswered?.text === text) ctx.key = unanswered.key;
      unanswered = { text, key: ctx.key, at: Date.now() };
      store();
    },
  });

  const settle = (_, { detail: { ctx, mayRetry } }) => {
    if (!mayRetry && unanswered?.key === ctx.key) unanswered = undefined;
    store();
  };
  tableside.on("tableside:saved", ".chat", settle);
  tableside.on("tableside:failed", ".chat", settle);
  box.addEventListener("input", store);

  // Taking a message out of the box calls it off.
  document.addEventListener("tableside:reconnected", () => {
    const wanted = unanswered && box.value.startsWith(unanswered.text) && Date.now() - unanswered.at < STILL_WANTED;
    if (wanted && !form.sending) {
      htmx.ajax("POST", form.getAttribute("hx-post"), { source: form, values: { text: unanswered.text } });
    }
  });

  box.value ||= kept?.text ?? "";
}
