// The browser's own offer to install, where it makes one.

addEventListener("beforeinstallprompt", (event) => {
  event.preventDefault();
  const offer = document.getElementById("offer");
  offer.hidden = false;
  offer.querySelector("button").onclick = () =>
    event.prompt().finally(() => {
      offer.hidden = true;
    });
});
