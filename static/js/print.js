// The Print button on a page for paper.

document.querySelector("[data-print]").addEventListener("click", () => window.print());
