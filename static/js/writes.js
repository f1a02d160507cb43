// Every request to the server: once only, in order, and never failing silently.
// Other scripts hear of the outcome through tableside:saved and tableside:failed on the control.

{
  const { page, seat } = document.body.dataset;
  const unanswered = new Map(); // address → the last write sent there that has no answer yet
  const waiting = new Set(); // the requests that have not had their turn

  // crypto.randomUUID is missing on plain HTTP.
  tableside.newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
  tableside.csrfToken = () => document.cookie.match(/(?:^|; )tableside_csrf=([^;]+)/)?.[1] ?? "";
  const writes = (ctx) => ctx.request.method === "POST";
  const tell = (ctx, name, detail = {}) => htmx.trigger(ctx.sourceElement, `tableside:${name}`, { ctx, ...detail });

  // A second tap, or a retry, of a write that has no answer is the same write. On a stepper, it is another step.
  const keyFor = ({ request, sourceElement }) => {
    if (sourceElement.matches("[data-save], [type=file]") || request.body.has("by")) return tableside.newKey();
    const values = String(new URLSearchParams(request.body));
    if (unanswered.get(request.action)?.values !== values) {
      unanswered.set(request.action, { values, key: tableside.newKey() });
    }
    return unanswered.get(request.action).key;
  };

  const answered = (ctx) => {
    if (unanswered.get(ctx.request.action)?.key === ctx.key) unanswered.delete(ctx.request.action);
  };

  // What a tap on a track's box, a clock's segment or an item will set: [element, attribute, value] for each.
  const outcomeOf = (box) => {
    const track = box.closest(".track, .clock");
    if (track) {
      return [...track.children].map((each, place) => [each, "aria-pressed", place < Number(box.dataset.value)]);
    }
    if (!box.matches("[role=checkbox]")) return [];
    const on = box.getAttribute("aria-checked") !== "true";
    return [
      [box, "aria-checked", on],
      ...[...box.querySelectorAll(".marks i")].map((mark) => [mark, "class", on ? "on" : ""]),
    ];
  };

  // A tapped box shows its new state at once. Returns how to put it back.
  const showAtOnce = (box) => {
    const outcome = outcomeOf(box);
    const was = outcome.map(([each, name]) => [each, name, each.getAttribute(name) ?? ""]);
    const show = (states) => states.forEach(([each, name, value]) => each.setAttribute(name, value));
    const panel = box.closest("[data-v]");
    const version = panel?.dataset.v;
    show(outcome);
    return () => panel?.dataset.v === version && show(was);
  };

  const retry = (ctx) => {
    const source = ctx.sourceElement.isConnected ? ctx.sourceElement : document.body;
    htmx.ajax(ctx.request.method, ctx.request.action, { source, retries: ctx });
  };

  const isAsDrawn = (input) => {
    if (input.matches("[type=checkbox], [type=radio]")) return input.checked === input.defaultChecked;
    if (!input.matches("select")) return input.value === input.defaultValue;
    return input.selectedIndex === Math.max([...input.options].findIndex((option) => option.defaultSelected), 0);
  };

  // What a dialog was drawn with may be stale by the time it is saved, so the server is told what was left alone.
  const untouchedIn = (form) => {
    const inputs = [...form.querySelectorAll("input[name]:not([type=hidden]), select[name], textarea[name]")];
    const changed = inputs.filter((input) => !isAsDrawn(input) || input.closest("[data-added]")).map((input) =>
      input.name
    );
    return new Set(inputs.map((input) => input.name).filter((name) => !changed.includes(name)));
  };

  const fillIn = (source, ctx) => {
    const { body } = ctx.request;
    ctx.tapped = ctx.sourceEvent.target?.closest?.("[data-value]");
    for (const name of ["value", "by"]) {
      if (name in (ctx.tapped?.dataset ?? {})) body.set(name, ctx.tapped.dataset[name]);
    }
    if (source.matches("dialog form")) untouchedIn(source).forEach((name) => body.append("untouched", name));
    if (ctx.sourceEvent.type === "click") ctx.putBack = showAtOnce(ctx.tapped ?? source);
    ctx.key = keyFor(ctx);
  };

  // Taps that queued behind a slow answer can leave faster than the server allows. Waiting here keeps their order.
  const patientFetch = async (address, request) => {
    const response = await fetch(address, request);
    if (response.status !== 429) return response;
    await new Promise((resume) => setTimeout(resume, 1000));
    return fetch(address, request);
  };

  const fail = (ctx, message, { mayRetry }) => {
    ctx.putBack?.();
    ctx.sourceElement.sending = false;
    tableside.resetLists();
    if (!tell(ctx, "failed", { message, mayRetry })) return; // a listener has shown it its own way
    if (ctx.sourceElement.matches("[data-quiet]")) return;
    const anchor = ctx.tapped ?? ctx.request.submitter ?? ctx.sourceElement;
    const choices = mayRetry ? { Retry: () => retry(ctx), Dismiss() {} } : undefined;
    tableside.notice(anchor, message, { choices, about: ctx.request.action });
  };

  htmx.registerExtension("writes", {
    htmx_config_request(source, { ctx }) {
      waiting.add(ctx);
      ctx.target = document.body; // answers are partials, wanted even if the control has gone since
      if (!writes(ctx)) return;
      if (ctx.retries) [ctx.request.body, ctx.key] = [ctx.retries.request.body, ctx.retries.key];
      else fillIn(source, ctx);
      ctx.fetch = patientFetch;
      source.sending = true;
    },

    // Requests wait their turn, so these are read as each one leaves.
    htmx_before_request(_, { ctx }) {
      waiting.delete(ctx);
      Object.assign(ctx.request.headers, { "X-Page": page, "X-Seat": seat, "X-Since": tableside.version });
      if (writes(ctx)) Object.assign(ctx.request.headers, { "X-Key": ctx.key, "X-CSRFToken": tableside.csrfToken() });
    },

    htmx_after_request(source, { ctx }) {
      const { status, headers } = ctx.response;
      source.sending = false;
      if (status < 500) answered(ctx);
      if (status < 400) {
        tableside.caughtUpTo(headers.get("X-Version"));
        if (!source.matches("[data-save], [data-sentence], [data-quiet]") || source.hasAttribute("aria-invalid")) {
          tableside.clearNotices(ctx.request.action);
        }
        if (writes(ctx)) tell(ctx, "saved");
        return true;
      }
      const ours = headers.get("Content-Type")?.startsWith("text/plain");
      const message = ours ? ctx.text : `Not saved: the server answered with error ${status}.`;
      fail(ctx, message, { mayRetry: status >= 500 || headers.has("X-May-Retry") });
      return false;
    },

    // A control that has left the page inherits nothing. It would leave the page's queue, and stall the rest.
    htmx_finally_request(_, { ctx }) {
      waiting.delete(ctx);
      for (const { sourceElement } of waiting) {
        if (!sourceElement.isConnected) sourceElement.setAttribute("hx-sync", "body:queue all");
      }
    },

    htmx_error(_, { ctx }) {
      if (!ctx || ctx.text !== undefined) return;
      fail(ctx, `${writes(ctx) ? "Not saved: the" : "The"} server cannot be reached.`, { mayRetry: true });
    },
  });

  tableside.on("tableside:saved", "[data-clears]", (form, { detail }) => {
    // Anything typed since the message left stays in the box.
    for (const [name, sent] of detail.ctx.request.body) {
      const field = form.elements[name];
      const wanted = form.dataset.clears ? name === form.dataset.clears : field instanceof HTMLInputElement;
      if (wanted && field.value.startsWith(sent)) {
        field.value = field.value.slice(sent.length);
      }
    }
  });
  for (const outcome of ["saved", "failed"]) {
    tableside.on(`tableside:${outcome}`, "[type=file]", (input) => {
      input.value = "";
    });
  }
}
