// Runs of bookkeeping in the feed fold into one line. The newest entry always shows.
{
  const SHORTEST = 3;
  const scroller = document.querySelector(".feed-scroll");
  const opened = new Set(); // the ids of entries

  const runs = () => {
    const found = [[]];
    for (const entry of [...scroller.querySelectorAll(".entry")].slice(1)) {
      const inUse = opened.has(entry.id) || entry.matches("[data-event], [data-new=first], :focus-within");
      if (entry.matches(".routine") && !inUse) found.at(-1).push(entry);
      else found.push([]);
    }
    return found.filter((run) => run.length >= SHORTEST);
  };

  const foldFor = ([first]) => {
    if (first.previousElementSibling.matches(".fold")) return first.previousElementSibling;
    const fold = Object.assign(document.createElement("button"), { type: "button", className: "minor fold" });
    fold.setAttribute("aria-live", "off");
    fold.setAttribute("aria-expanded", "false");
    fold.append(document.createElement("span"));
    first.before(fold);
    return fold;
  };

  const refold = () => {
    const folds = new Map(runs().map((run) => [foldFor(run), run]));
    const folded = new Set([...folds.values()].flat());
    for (const fold of scroller.querySelectorAll(".fold")) if (!folds.has(fold)) fold.remove();
    for (const entry of scroller.querySelectorAll(".entry")) entry.toggleAttribute("data-folded", folded.has(entry));
    for (const [fold, run] of folds) {
      const text = `${run.length} changes: ${run[0].querySelector(".lines :is(li, p), p.lines").textContent.trim()}`;
      if (fold.firstChild.textContent !== text) fold.firstChild.textContent = text;
      fold.run = run;
    }
  };

  tableside.on("click", ".fold", ({ run }) => {
    for (const entry of run) opened.add(entry.id);
    refold();
    run[0].querySelector(".rest, .minor")?.focus({ preventScroll: true });
  });

  tableside.on("click", ".rest", (button) => {
    const entry = button.closest(".entry");
    entry.dataset.open = "";
    entry.querySelector(".undo").focus();
  });

  if (scroller) {
    for (const type of ["htmx:after:swap", "tableside:marked"]) document.addEventListener(type, refold);
    refold();
  }
}
