// Sends the import page's forms, and shows how far they have got. Safari stops a page's scripts while it
// waits for a form's answer, and only XMLHttpRequest reports an upload's progress.

{
  const byId = (id) => document.getElementById(id);
  let timer = 0;

  const show = (doing, percent) => {
    const [label, bar] = byId("progress").children;
    if (label.textContent !== doing) label.textContent = doing;
    if (percent === null) bar.removeAttribute("value");
    else bar.value = percent;
  };

  const setBusy = (busy) => {
    clearInterval(timer);
    byId("progress").hidden = !busy;
    byId("lost").hidden = true;
    document.querySelector("[data-doing] button").disabled = busy;
  };

  const giveUp = () => {
    setBusy(false);
    byId("lost").hidden = false;
  };

  const watch = (told) => {
    const ask = () => fetch(byId("progress").dataset.from).then((answer) => answer.json());
    const mine =
      (timer = setInterval(() => ask().then(({ percent }) => timer === mine && told(percent), () => {}), 500));
  };

  const showAnswer = ({ response, responseURL }) => {
    setBusy(false);
    timer = 0;
    if (new URL(responseURL).pathname !== location.pathname) return location.assign(responseURL);
    const main = response?.querySelector("main");
    if (!main) return giveUp(); // a proxy's own page
    document.querySelector("main").replaceWith(main);
    Object.assign(main.querySelector("h1"), { tabIndex: -1 }).focus();
  };

  tableside.on("submit", "[data-doing]", (form, event) => {
    event.preventDefault();
    const request = Object.assign(new XMLHttpRequest(), { onload: () => showAnswer(request), onerror: giveUp });
    const { doing } = form.dataset;
    const fields = new FormData(form);
    request.open("POST", form.action);
    request.responseType = "document";
    request.upload.onprogress = ({ loaded, total }) =>
      loaded < total && show("Sending the file", (100 * loaded) / total);
    request.upload.onload = () => watch((percent) => show(doing, percent));
    setBusy(true);
    show(doing, null);
    document.querySelector("main .banner.bad")?.remove();
    byId("progress").scrollIntoView({ block: "nearest" });
    if (fields.has("file")) return request.send(fields);
    request.setRequestHeader("Content-Type", "application/x-www-form-urlencoded");
    request.send(new URLSearchParams(fields));
  });

  if (!byId("progress").hidden) {
    setBusy(true);
    watch((percent) => (percent === null ? giveUp() : show("An import of yours is under way", percent)));
  }
}
