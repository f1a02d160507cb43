// The catalogue's editor. It shows only the fields that apply, adds and removes rows, and keeps the sentence true.
// A field that stops applying goes back to its `data-blank`. One that came with a value stays in view.

{
  const dialog = document.getElementById("dialog");
  const inputsIn = (part) => [...part.querySelectorAll("input[name], select")];
  const valueOf = (input) => (input.type === "checkbox" && !input.checked ? "" : input.value);
  const isBlank = (part) =>
    !("blank" in part.dataset) || inputsIn(part).every((each) => valueOf(each) === part.dataset.blank);
  const wordOf = (row) => row.querySelector("select").selectedOptions[0].dataset;

  const passes = (form, test) => {
    const [, name, negated, values] = test.match(/(\w+)(!?)=(.*)/);
    return values.split(",").includes(new FormData(form).get(name) ?? "") !== Boolean(negated);
  };

  const applies = (part) => {
    if (part.dataset.if) return part.dataset.if.split(" ").some((test) => passes(part.closest("form"), test));
    return (wordOf(part.closest("[data-effect]")).uses ?? "").split(" ").includes(part.dataset.use);
  };

  const show = () => {
    for (const part of dialog.querySelectorAll("[data-if], [data-use]")) {
      const now = applies(part);
      if (part.applied && !now && "blank" in part.dataset) {
        for (const input of inputsIn(part)) {
          if (input.type === "checkbox") input.checked = false;
          else input.value = part.dataset.blank;
        }
      }
      part.applied = now;
      part.hidden = !now && isBlank(part);
    }
  };

  // Until someone picks its moment, an effect takes the likeliest for its word and the ability's activation.
  const time = (row, form) => {
    const moments = (wordOf(row).moments ?? "always").split(" ");
    const when = row.querySelector("[name^=when_]");
    const passive =
      (form.elements.activation?.value ?? (form.elements.difficulty ? "action" : "passive")) === "passive";
    for (const option of when.options) option.disabled = !moments.includes(option.value) && !option.defaultSelected;
    if (!("timed" in row.dataset && moments.includes(when.value))) {
      const lasts = form.elements.lasts?.value && moments.includes("used") && "used";
      when.value = passive ? moments[0] : lasts || (moments.find((each) => each !== "always") ?? moments[0]);
    }
  };

  const tell = (form) => {
    const sentence = form.querySelector("[data-sentence]");
    if (!sentence?.isConnected) return;
    const values = [...new FormData(form)].filter(([name, value]) => value && !/^(name|summary|text)$/.test(name));
    htmx.ajax("GET", `${sentence.dataset.sentence}&${new URLSearchParams(values)}`, { source: sentence });
  };

  let waiting;
  const changed = (form) => {
    for (const row of form.querySelectorAll("[data-effect]")) time(row, form);
    show();
    clearTimeout(waiting);
    waiting = setTimeout(() => tell(form), 150);
  };

  show();
  dialog.addEventListener("htmx:after:settle", (event) => event.target === dialog && show());
  dialog.addEventListener("change", ({ target }) => {
    if (!target.form?.elements.whole || /^(name|summary|text)$/.test(target.name)) return;
    if (target.name.startsWith("when_")) target.closest("[data-effect]").dataset.timed = "";
    changed(target.form);
  });

  tableside.on("click", "[data-add-effect]", (button) => {
    const list = button.closest("[data-effects]");
    const place = list.querySelectorAll("[data-effect]").length;
    if (place >= Number(list.dataset.effects)) return;
    const template = list.querySelector("template");
    template.insertAdjacentHTML("beforebegin", template.innerHTML.replaceAll('NEW"', `${place}"`));
    show();
    template.previousElementSibling.querySelector("select").focus();
  });

  tableside.on("click", "[data-add-row]", (button) => {
    const list = button.closest("[data-rows]");
    const template = list.querySelector("template");
    const place = list.querySelectorAll("[data-row]").length;
    template.insertAdjacentHTML("beforebegin", template.innerHTML.replace(/(_|perk)NEW/g, (_, start) => start + place));
    show();
    template.previousElementSibling.dataset.added = "";
    template.previousElementSibling.querySelector("input, select").focus();
    button.hidden = place + 1 === Number(list.dataset.rows);
  });

  tableside.on("click", "[data-remove-row]", (button) => {
    const row = button.closest("[data-row]");
    for (const input of row.querySelectorAll("input:not([type])")) input.value = "";
    row.hidden = true;
    row.parentElement.querySelector("[data-add-row]").focus();
  });

  tableside.on("click", "[data-remove-effect]", (button) => {
    const row = button.closest("[data-effect]");
    row.querySelector("select").value = "";
    row.hidden = true;
    changed(button.form);
    row.parentElement.querySelector("[data-add-effect]").focus();
  });
}
