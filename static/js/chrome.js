// What every page has: the theme, menus, filters and the readings picker. Loaded in the head, so that a
// chosen theme is in place before the first paint.

const tableside = {
  // Storage throws where a browser blocks it, and nothing here is worth failing for.
  recall(key) {
    try {
      return JSON.parse(localStorage.getItem(`tableside:${key}`));
    } catch {
      return null;
    }
  },
  remember(key, value) {
    try {
      if (value === null) localStorage.removeItem(`tableside:${key}`);
      else localStorage.setItem(`tableside:${key}`, JSON.stringify(value));
    } catch { /* carry on without it */ }
  },
  typedIn: new WeakSet(), // the fields, from before any other script has loaded
  isShown: (element) => element.getClientRects().length > 0 && !element.closest("details:not([open]) > :not(summary)"),
  // Handle an event on whatever matches `selector`, now or later.
  on(type, selector, handle) {
    document.addEventListener(type, (event) => {
      const match = event.target.closest?.(selector);
      if (match) handle(match, event);
    });
  },
};

document.addEventListener("input", ({ target }) => tableside.typedIn.add(target), true);

{
  const root = document.documentElement;
  const light = matchMedia("(prefers-color-scheme: light)");
  const system = () => (light.matches ? "light" : "dark");
  const showTheme = () => {
    root.dataset.theme = tableside.recall("theme") ?? system();
  };
  light.addEventListener("change", showTheme);
  showTheme();

  tableside.on("click", "[data-theme-switch]", () => {
    root.dataset.theme = root.dataset.theme === "dark" ? "light" : "dark";
    tableside.remember("theme", root.dataset.theme === system() ? null : root.dataset.theme);
  });

  const closeMenus = (except) => {
    for (const menu of document.querySelectorAll(".menu[open]")) menu.open = menu === except;
  };
  document.addEventListener("click", (event) => closeMenus(event.target.closest("summary")?.parentElement));
  document.addEventListener("keydown", (event) => event.key === "Escape" && closeMenus());

  // A filter's list loads the page again, and keeps the focus.
  tableside.on("change", "[data-filters] select", ({ form, name }) => {
    tableside.remember("filter", name);
    form.submit();
  });
  addEventListener("DOMContentLoaded", () => {
    document.querySelector("[data-filters]")?.elements[tableside.recall("filter")]?.focus();
    tableside.remember("filter", null);
  });

  const showReadings = () => {
    for (const button of document.querySelectorAll("[data-readings] [data-all]")) {
      const radios = button.closest("[data-readings]").querySelectorAll(`input[value="${button.dataset.all}"]`);
      button.setAttribute("aria-pressed", [...radios].every((radio) => radio.checked));
    }
  };
  tableside.on("click", "[data-all]", (button) => {
    const radios = button.closest("[data-readings]").querySelectorAll(`input[value="${button.dataset.all}"]`);
    for (const radio of radios) radio.checked = true;
    showReadings();
  });
  tableside.on("change", "[data-readings]", showReadings);
  addEventListener("pageshow", showReadings);
}

// An installed app has no Reload button, so a worker gives it a page for when the server cannot be reached.
if (matchMedia("(display-mode: standalone)").matches) navigator.serviceWorker?.register("/worker.js");
