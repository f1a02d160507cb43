// This page stands in for another. It loads that one as soon as the server answers.

{
  const check = () => fetch("/healthz").then(({ ok }) => ok && location.reload(), () => {});
  if (location.pathname !== "/offline/") {
    setInterval(check, 2000);
    addEventListener("online", check);
  }
}
