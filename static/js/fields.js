// Text that saves itself ([data-save]) and is never lost: not to a live update, a refusal, a lost answer or a reload.
// A [data-guarded] text also tells the server what it started from, so that two editors cannot overwrite each other.

{
  const CLASH = "Someone else changed this while you were typing.";
  const saved = new WeakMap(); // field → the server's text, as of this page's last edit
  const newer = new WeakMap(); // field → the server's text, from an update that unsaved typing kept out
  const unanswered = new WeakMap(); // field → { text, key } of a save that may or may not have arrived
  const { typedIn } = tableside; // a browser fills fields by itself on Back and reload, and that is never saved
  const savedText = (field) => saved.get(field) ?? field.defaultValue;
  const unsaved = (field) => (typedIn.has(field) && field.value !== savedText(field)) || unanswered.has(field);
  const guarded = (field) => field.matches("[data-guarded]");
  const fields = (within = document) => [...within.querySelectorAll("[data-save]")];
  const address = (field) => field.getAttribute("hx-post");
  const save = (field) => htmx.trigger(field, "save");
  const saveAll = () => fields().filter((field) => unsaved(field) && !field.clashing).forEach(save);
  const tidied = (text) => text.trim().replace(/\s+/g, " ");

  // Unsaved text is also kept in the browser, for when the page comes back.
  const storeKey = (field) => `draft:${document.body.dataset.seat}:${address(field)}`;
  const store = (field) => {
    const draft = { text: field.value, base: savedText(field), sent: unanswered.get(field) };
    tableside.remember(storeKey(field), unsaved(field) ? draft : null);
  };

  const restore = (field) => {
    const draft = tableside.recall(storeKey(field));
    if (draft && draft.text !== field.value && !field.readOnly) {
      newer.set(field, field.value);
      saved.set(field, draft.base);
      typedIn.add(field);
      if (draft.sent) unanswered.set(field, draft.sent);
      Object.assign(field, { value: draft.text, late: true });
      save(field);
    }
    store(field);
  };

  const setText = (field, text) => {
    const { selectionStart, selectionEnd } = field;
    field.value = text;
    if (field === document.activeElement && selectionStart !== null) {
      field.setSelectionRange(selectionStart, selectionEnd);
    }
  };

  const showClash = (field, theirs) => {
    field.clashing = true;
    field.setAttribute("aria-invalid", "true");
    const settle = (text) => () => {
      Object.assign(field, { clashing: false, late: false, refusal: "", value: text() });
      field.removeAttribute("aria-invalid");
      saved.set(field, theirs);
      unanswered.delete(field);
      store(field);
      save(field);
    };
    tableside.notice(field, `${CLASH} Yours is still in the box. Theirs is:`, {
      quote: theirs,
      about: address(field),
      choices: {
        ...(guarded(field) && { "Keep both": settle(() => `${theirs}\n\n${field.value}`) }),
        "Keep mine": settle(() => field.value),
        "Keep theirs": settle(() => theirs),
      },
    });
  };

  // The server takes any save of a line. So one that comes late must not be sent over somebody's newer one.
  const overtaken = (field) => {
    if (guarded(field) || !field.late || !newer.has(field)) return false;
    const ours = [savedText(field), field.value, unanswered.get(field)?.text ?? field.value];
    return !ours.map(tidied).includes(newer.get(field));
  };

  // A save with no answer goes again under its key, which tells us whose text the server has.
  const fillIn = (field, ctx) => {
    const earlier = unanswered.get(field);
    ctx.asking = overtaken(field);
    ctx.again = earlier && (guarded(field) || ctx.asking || earlier.text === field.value);
    ctx.save = ctx.again ? earlier : { text: field.value, key: tableside.newKey() };
    unanswered.set(field, ctx.save);
    store(field);
    ctx.request.headers["X-Key"] = ctx.key = ctx.save.key;
    if (ctx.asking) ctx.request.headers["X-Only-Asking"] = "1";
    ctx.request.body.set("value", ctx.save.text);
    if (guarded(field)) ctx.request.body.set("base", savedText(field));
    ctx.request.keepalive = String(ctx.request.body).length < 60000; // outlives the page, up to the browser's limit
  };

  const mayMoveOn = (control) => {
    const field = fields(control.closest("[data-v]")).find(unsaved);
    if (!field) return true;
    field.focus();
    if (field.refusal) tableside.notice(field, field.refusal, { about: address(field) });
    return (control.sending = false);
  };

  htmx.registerExtension("fields", {
    // What was typed goes ahead of the tap that may depend on it.
    htmx_config_request(source) {
      if (!source.matches("[data-save]")) {
        fields().filter((field) => unsaved(field) && !field.refusal && !field.clashing).forEach(save);
      }
    },

    htmx_before_request(field, { ctx }) {
      if (!field.matches("[data-save]")) {
        return !field.matches("[data-moves-on]") || !field.isConnected || mayMoveOn(field);
      }
      const retyping = field.required && !field.value.trim() && ctx.sourceEvent.type === "input";
      if (unsaved(field) && !field.clashing && !unanswered.has(field) && overtaken(field)) {
        showClash(field, newer.get(field));
      }
      if (!unsaved(field) || retyping || field.clashing) return (field.sending = false);
      fillIn(field, ctx);
      return true;
    },

    // The answer to a repeat may bring nothing new, while the server's text has moved on from ours.
    htmx_finally_request(field, { ctx }) {
      if (!ctx.again || unsaved(field) || field.sending || !newer.has(field)) return;
      if (tidied(field.value) !== newer.get(field)) setText(field, newer.get(field));
      saved.set(field, field.value);
    },

    htmx_before_morph_node(_, { oldNode: field, newNode }) {
      if (!field.matches("[data-save]")) return true;
      const text = newNode.defaultValue;
      newer.set(field, text);
      if (unsaved(field) || field.sending) return false;
      // The server trims a line. The space that someone has just typed must stay.
      const same = field === document.activeElement && !guarded(field) && tidied(field.value) === text;
      if (!same && field.value !== text) setText(field, text);
      saved.set(field, field.value);
      return true;
    },
  });

  tableside.on("input", "[data-save]", (field) => {
    field.refusal = "";
    store(field);
  });

  tableside.on("tableside:saved", "[data-save]", (field, { detail: { ctx } }) => {
    saved.set(field, ctx.save.text);
    unanswered.delete(field);
    if (!ctx.again) newer.delete(field);
    field.late = ctx.asking;
    field.removeAttribute("aria-invalid");
    store(field);
    if (ctx.again && unsaved(field)) save(field);
  });

  tableside.on("tableside:failed", "[data-save]", (field, event) => {
    const { ctx, message, mayRetry } = event.detail;
    field.setAttribute("aria-invalid", "true");
    field.late ||= mayRetry;
    if (mayRetry) return;
    unanswered.delete(field);
    store(field);
    if (ctx.response.status === 409) {
      event.preventDefault();
      showClash(field, ctx.asking ? newer.get(field) : JSON.parse(ctx.text).theirs);
    } else if (ctx.save.text === field.value) {
      field.refusal = message;
    } else {
      event.preventDefault(); // it was about text that has been changed since
      save(field);
    }
  });

  document.addEventListener("tableside:reconnected", saveAll);
  document.addEventListener("visibilitychange", () => document.hidden && saveAll());
  addEventListener("pagehide", saveAll);
  addEventListener("load", () => fields().forEach(restore));
}
