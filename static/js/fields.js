// Text that saves itself ([data-save]) and is never lost: not to a live update, a refusal or a reload.
// A [data-guarded] text also tells the server what it started from, so that two editors cannot overwrite each other.

{
  const saved = new WeakMap(); // field → its text as the server has it
  const savedText = (field) => saved.get(field) ?? field.defaultValue;
  const unsaved = (field) => field.value !== savedText(field);
  const guarded = (field) => field.matches("[data-guarded]");
  const fields = () => [...document.querySelectorAll("[data-save]")];
  const save = (field) => htmx.trigger(field, "save");
  const saveAll = () => fields().filter((field) => unsaved(field) && !field.clashing).forEach(save);
  const tidied = (text) => text.trim().replace(/\s+/g, " ");

  // An unsaved long text is also kept in the browser, for when the page comes back.
  const storeKey = (field) => `draft:${document.body.dataset.seat}:${field.getAttribute("hx-post")}`;
  const store = (field) => {
    if (guarded(field)) tableside.remember(storeKey(field), unsaved(field) ? { text: field.value, base: savedText(field) } : null);
  };

  const setText = (field, text) => {
    const { selectionStart, selectionEnd } = field;
    field.value = text;
    if (field === document.activeElement && selectionStart !== null) field.setSelectionRange(selectionStart, selectionEnd);
  };

  const showClash = (field, { message, theirs }) => {
    field.clashing = true;
    const settle = (text) => () => {
      field.clashing = false;
      field.removeAttribute("aria-invalid");
      saved.set(field, theirs);
      field.value = text();
      store(field);
      save(field);
    };
    tableside.notice(field, `${message} Yours is still in the box. Theirs is:`, {
      quote: theirs,
      about: field.getAttribute("hx-post"),
      choices: {
        "Keep both": settle(() => `${theirs}\n\n${field.value}`),
        "Keep mine": settle(() => field.value),
        "Keep theirs": settle(() => theirs),
      },
    });
  };

  htmx.registerExtension("fields", {
    // What was typed goes ahead of the tap that may depend on it.
    htmx_config_request(source) {
      if (!source.matches("[data-save]")) fields().filter((field) => unsaved(field) && !field.refused && !field.clashing).forEach(save);
    },

    htmx_before_request(field, { ctx }) {
      if (!field.matches("[data-save]")) return true;
      const retyping = field.required && !field.value.trim() && ctx.sourceEvent.type === "input";
      if (!unsaved(field) || retyping || field.clashing) return (field.sending = false);
      ctx.request.body.set("value", field.value);
      if (guarded(field)) ctx.request.body.set("base", savedText(field));
      ctx.request.keepalive = String(ctx.request.body).length < 60000; // outlives the page, up to the browser's limit
      return true;
    },

    htmx_before_morph_node(_, { oldNode: field, newNode }) {
      if (!field.matches("[data-save]")) return true;
      if (unsaved(field) || field.sending) return false;
      // The server trims a line. The space that someone has just typed must stay.
      const text = newNode.defaultValue;
      const same = field === document.activeElement && !guarded(field) && tidied(field.value) === text;
      if (!same && field.value !== text) setText(field, text);
      saved.set(field, field.value);
      return true;
    },
  });

  tableside.on("input", "[data-save]", (field) => {
    field.refused = false;
    store(field);
  });

  tableside.on("tableside:saved", "[data-save]", (field, { detail }) => {
    saved.set(field, detail.ctx.request.body.get("value"));
    field.removeAttribute("aria-invalid");
    store(field);
  });

  tableside.on("tableside:failed", "[data-save]", (field, event) => {
    const { ctx, mayRetry } = event.detail;
    field.setAttribute("aria-invalid", "true");
    field.refused = !mayRetry;
    if (ctx.response?.status === 409) {
      event.preventDefault();
      showClash(field, JSON.parse(ctx.text));
    }
  });

  document.addEventListener("tableside:reconnected", saveAll);
  document.addEventListener("visibilitychange", () => document.hidden && saveAll());
  addEventListener("pagehide", saveAll);

  addEventListener("load", () => {
    for (const field of fields().filter(guarded)) {
      const draft = tableside.recall(storeKey(field));
      if (draft && draft.text !== field.value) {
        saved.set(field, draft.base);
        field.value = draft.text;
        save(field);
      }
      store(field);
    }
  });
}
