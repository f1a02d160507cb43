// Searching and paging a [data-findable] list. The server answers with what goes in its [data-found].

const table = location.pathname.match(/^.*?\/t\/\d+/)[0];
const searches = new Map(); // the id of what a list has found → { q, topic, from }, while it differs from its start
const foundIn = (list) => list.querySelector("[data-found]");

const addressOf = (list) => {
  const dialog = list.closest("dialog");
  if (dialog) return list.dataset.url || dialog.address;
  const round = [...document.querySelectorAll("[data-v]")].filter((each) => each.contains(list)).reverse();
  return `${table}/find/?${new URLSearchParams(round.map((each) => ["in", each.id]))}`;
};

const ask = async (list) => {
  const into = foundIn(list).id;
  const address = new URL(addressOf(list), location);
  for (const pair of Object.entries({ find: list.dataset.findable, into, ...searches.get(into) })) {
    address.searchParams.set(...pair);
  }
  await htmx.ajax("GET", address.pathname + address.search, { source: document.body });
};

const search = (list, from = "") => {
  const [q, topic] = ["[data-find]", "[data-topics] :checked"].map((each) => list.querySelector(each)?.value ?? "");
  searches.set(foundIn(list).id, { q, topic, from });
  return ask(list);
};

// A list that acts as soon as it changes is left for the person to pick from.
const pickFirst = (list) => {
  const select = list.querySelector("select:not([hx-post], [hx-get])");
  const first = foundIn(list).querySelector("option");
  if (!select || !first || !list.querySelector("[data-find]").value.trim()) return;
  first.selected = true;
  select.dispatchEvent(new Event("change", { bubbles: true }));
};

let waiting;
tableside.on("input", "[data-find], [data-topics]", (control) => {
  const list = control.closest("[data-findable]");
  clearTimeout(waiting);
  waiting = setTimeout(() => search(list).then(() => pickFirst(list)), control.matches("[data-find]") ? 150 : 0);
});
tableside.on("keydown", "[data-find]", (_, event) => event.key === "Enter" && event.preventDefault());
tableside.on("click", "[data-from]", async (button) => {
  const list = button.closest("[data-findable]");
  await search(list, button.dataset.from);
  list.scrollIntoView({ block: "start" });
});

// What is ticked leaves the results, so that it outlasts the next search.
tableside.on("change", "[data-findable][data-name] [data-found] [type=checkbox]", (box) => {
  const list = box.closest("[data-findable]");
  box.name = list.dataset.name;
  list.querySelector("[data-ticked]").append(box.parentElement);
});

// A list that is drawn again comes at its start, so what was being looked for is asked for again.
let redrawn = [];
htmx.registerExtension("finding", {
  htmx_before_morph_node(_, { oldNode, newNode }) {
    if (oldNode.matches?.("[data-find], [data-topics]")) return false;
    if (!searches.has(oldNode.id) || !newNode.closest("[data-findable]")) return true;
    redrawn.push(oldNode.closest("[data-findable]"));
    return false;
  },
  htmx_after_swap() {
    for (const id of searches.keys()) if (!document.getElementById(id)) searches.delete(id);
    redrawn.filter((list) => list.isConnected).forEach(ask);
    redrawn = [];
  },
});

// Someone may have begun before this script came.
for (const control of document.querySelectorAll("[data-find], [data-topics] :checked")) {
  if (control.value) control.dispatchEvent(new Event("input", { bubbles: true }));
}
