// A pause that begins while this page is open interrupts whatever is on it, even during an earlier pause.

{
  const interruption = document.getElementById("interruption");
  const paused = () => document.querySelector("[data-pause]")?.dataset.pause;
  let was = paused();

  document.addEventListener("htmx:after:swap", () => {
    if (paused() === was) return;
    was = paused();
    if (!was) return interruption.close();
    if (!interruption.open) interruption.showModal();
    interruption.querySelector("h2").focus(); // so that a key meant for a field cannot dismiss it
  });
}
