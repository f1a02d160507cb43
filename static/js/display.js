// The table screen stays awake, and can fill the display.

{
  // Browsers allow this only over HTTPS or on localhost, and let go of it whenever the page is hidden.
  const stayAwake = () => document.hidden || navigator.wakeLock?.request().catch(() => {});
  document.addEventListener("visibilitychange", stayAwake);
  stayAwake();

  tableside.on("click", "[data-full-screen]", () => (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen?.()));
}
