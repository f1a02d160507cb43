// Keeps one page, for when the server cannot be reached. Nothing of a campaign is ever stored.

const KEPT = {{ [
  url("offline"),
  static("css/base.css"),
  static("css/controls.css"),
  static("css/site.css"),
  static("js/chrome.js"),
  static("js/offline.js"),
]|tojson }};

addEventListener("install", (event) => {
  event.waitUntil(caches.delete("offline").then(() => caches.open("offline")).then((cache) => cache.addAll(KEPT)));
  skipWaiting();
});

addEventListener("fetch", (event) => {
  const { request } = event;
  const visit = request.mode === "navigate" && request.method === "GET";
  if (visit || KEPT.includes(new URL(request.url).pathname)) {
    event.respondWith(fetch(request).catch(() => caches.match(visit ? KEPT[0] : request, { ignoreVary: true })));
  }
});
