// A pause that begins while this page is open interrupts whatever is on it.

{
  const interruption = document.getElementById("interruption");
  const paused = () => Boolean(document.querySelector("#pause .paused"));
  let was = paused();

  document.addEventListener("htmx:after:swap", () => {
    if (paused() === was) return;
    was = paused();
    if (!was) return interruption.close();
    interruption.showModal();
    interruption.querySelector("h2").focus(); // so that a key meant for a field cannot dismiss it
  });
}
