// The message box outlives a reload, and a message that could not be sent goes when the connection is back.

{
  const STILL_WANTED = 60 * 60 * 1000; // after an hour, a message waits in the box instead
  const form = document.querySelector(".chat");
  const box = form.elements.text;
  const { placeholder } = box;
  const long = form.querySelector("[data-long]");
  const place = `chat:${document.body.dataset.seat}`;
  const kept = tableside.recall(place);
  const chosen = kept?.chosen ?? {}; // "speaker" and "to" → [value, label]
  let unanswered = kept?.unanswered; // { text, speaker, to, key, at }
  const store = () => tableside.remember(place, { text: box.value, unanswered, chosen, long: isLong() });
  const isLong = () => long.getAttribute("aria-pressed") === "true";

  const fit = () => {
    box.rows = Math.min(Math.max(box.value.split("\n").length, box.value.length / 40, isLong() ? 5 : 1), 8);
    box.enterKeyHint = isLong() ? "enter" : "send";
  };

  // Neither a reload nor an update may turn a whisper into a message for all. A choice that has gone is refused.
  const showChosen = () => {
    for (const [name, [value, label]] of Object.entries(chosen)) {
      const field = form.elements[name];
      if (field.options && ![...field.options].some((option) => option.value === value)) {
        field.add(new Option(label ?? value, value));
      }
      if (field.value !== value) field.value = value;
    }
    const whispering = form.classList.toggle("whisper", form.elements.to.value !== "");
    box.placeholder = whispering ? "A whisper" : placeholder;
  };

  htmx.registerExtension("chat", {
    htmx_config_request(source, { ctx }) {
      if (source !== form) return;
      const message = Object.fromEntries(ctx.request.body);
      if (Object.entries(message).every(([name, value]) => unanswered?.[name] === value)) ctx.key = unanswered.key;
      unanswered = { ...message, key: ctx.key, at: Date.now() };
      store();
    },
    htmx_after_swap: showChosen,
  });

  const settle = (_, { detail: { ctx, mayRetry } }) => {
    if (!mayRetry && unanswered?.key === ctx.key) unanswered = undefined;
    store();
    fit();
  };
  tableside.on("tableside:saved", ".chat", settle);
  tableside.on("tableside:failed", ".chat", settle);

  form.addEventListener("input", ({ target }) => {
    if (target !== box) chosen[target.name] = [target.value, target.selectedOptions?.[0].text];
    showChosen();
    store();
    fit();
  });
  long.addEventListener("click", () => {
    long.setAttribute("aria-pressed", !isLong());
    store();
    fit();
    box.focus();
  });
  box.addEventListener("keydown", (event) => {
    if (event.key === "ArrowUp" && !box.value) document.querySelector(".own .correct")?.click();
    const sends = event.ctrlKey || event.metaKey || !(event.shiftKey || isLong());
    if (event.key !== "Enter" || event.isComposing || !sends) return;
    event.preventDefault();
    form.requestSubmit();
  });

  // Taking a message out of the box calls it off.
  document.addEventListener("tableside:reconnected", () => {
    const wanted = unanswered && box.value.startsWith(unanswered.text) && Date.now() - unanswered.at < STILL_WANTED;
    if (wanted && !form.sending) {
      const { text, speaker = "", to = "" } = unanswered;
      htmx.ajax("POST", form.getAttribute("hx-post"), { source: form, values: { text, speaker, to } });
    }
  });

  box.value ||= kept?.text ?? "";
  long.setAttribute("aria-pressed", kept?.long ?? false);
  showChosen();
  fit();
  new ResizeObserver(() => document.body.style.setProperty("--chat", `${form.offsetHeight}px`)).observe(form);
}
