// The page's dialog and a rule's explanation, which open when the server fills them, and the keys that close things.

{
  const dialog = document.getElementById("dialog");
  const hasTyping = () =>
    [...dialog.querySelectorAll("input:not([type]), textarea")].some((input) => input.value !== input.defaultValue);

  dialog.addEventListener("htmx:after:settle", (event) => {
    if (event.target !== dialog) return;
    if (!dialog.open) dialog.showModal();
    // Left alone, the browser would focus the first field and raise a phone's keyboard.
    if (!dialog.querySelector("[autofocus]")) dialog.querySelector("h2").focus();
  });

  // Few pages have a long list, so its script comes with the first. One in a dialog is searched at the dialog's address.
  const loadFinding = () => void (document.querySelector("[data-findable]") && import(document.body.dataset.finding));
  loadFinding();
  htmx.registerExtension("dialogs", {
    htmx_after_swap: loadFinding,
    htmx_after_request(_, { ctx }) {
      if (ctx.request.method === "GET" && ctx.text.includes('<hx-partial id="dialog"')) {
        dialog.address = ctx.request.action;
      }
      return true;
    },
  });
  dialog.addEventListener("tableside:saved", ({ detail }) => {
    if (!detail.ctx.text.includes('<hx-partial id="dialog"')) dialog.close();
  });

  dialog.addEventListener("click", (event) => {
    if (event.target.closest("[data-close]") || (event.target === dialog && !hasTyping())) dialog.close();
  });

  // A notice that still needs an answer outlives the dialog that it was shown over.
  dialog.addEventListener(
    "close",
    () => document.body.append(...[...dialog.querySelectorAll(".notice > pre")].map((quote) => quote.parentElement)),
  );

  // An explanation opens over whatever is in use and leaves it alone. It comes first, so that notices show on it.
  const explanation = Object.assign(document.createElement("dialog"), { id: "explanation" });
  explanation.setAttribute("aria-labelledby", "explanation-title");
  document.body.prepend(explanation);

  let opening = false; // an article asked for from within it must not bring it back once closed
  tableside.on("click", "[data-rule]", (term) => {
    opening = !explanation.open;
    const table = location.pathname.match(/^.*?\/t\/\d+/)[0];
    htmx.ajax("GET", `${table}/rules/about/${term.dataset.rule}/`, { source: term });
  });
  explanation.addEventListener("htmx:after:settle", () => {
    if (opening) explanation.showModal();
    opening = false;
    explanation.querySelector("h2").focus();
  });
  explanation.addEventListener(
    "click",
    ({ target }) => (target === explanation || target.closest("[data-close], a")) && explanation.close(),
  );
  explanation.addEventListener(
    "close",
    () => (dialog.open ? dialog : document.body).append(...explanation.querySelectorAll(".notice")),
  );

  const cancelBuilder = () => document.querySelector("[data-escape]")?.click();
  document.addEventListener(
    "keydown",
    (event) => event.key === "Escape" && !dialog.open && !explanation.open && cancelBuilder(),
  );
  tableside.on("click", "#builder", (builder, event) => event.target === builder && cancelBuilder());

  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.ctrlKey || event.metaKey || event.target.matches("input, textarea, select")) return;
    event.preventDefault();
    if (!dialog.open) document.getElementById("search").click();
  });

  // Enter opens the first result for what is in the box, and waits for it if need be.
  const openFirstResult = () => {
    const box = dialog.querySelector("[data-search]");
    if (!box?.entered || dialog.querySelector("[data-query]").dataset.query !== box.value) return;
    box.entered = false;
    dialog.querySelector("#found .option")?.click();
  };
  tableside.on("keydown", "[data-search]", (box, event) => {
    box.entered = event.key === "Enter";
    openFirstResult();
  });
  dialog.addEventListener("htmx:after:settle", () => setTimeout(openFirstResult));

  // The clipboard API is missing on plain HTTP.
  tableside.on("click", "[data-copy]", async (button) => {
    const field = document.getElementById(button.dataset.copy);
    field.select();
    const copied = await navigator.clipboard?.writeText(field.value).then(() => true, () => false);
    if (copied || document.execCommand("copy")) button.textContent = "Copied";
  });
}
