// What someone is reading stays where it is when an update adds something above it. Firefox does not see to
// that in the feed, and Safari nowhere.

{
  const PARTS = CSS.supports("overflow-anchor", "auto") ? ".entry" : ".entry, main [data-v]";
  let anchors = [];

  const anchorIn = (scroller) => {
    const edge = Math.max(scroller.getBoundingClientRect().top, 0);
    const inView = (part) => part.getBoundingClientRect().bottom > edge && !part.querySelector(PARTS);
    const part = [...scroller.querySelectorAll(PARTS)].find(inView);
    if (part?.matches(".entry") && !tableside.scrolledPast(part.parentElement)) return []; // they await the next
    return part ? [{ scroller, part, top: part.getBoundingClientRect().top }] : [];
  };

  htmx.registerExtension("anchor", {
    htmx_before_swap() {
      const scrollers = [document.scrollingElement, ...document.querySelectorAll("main, .feed-scroll")];
      anchors = scrollers.filter((each) => each.scrollTop > 0).flatMap(anchorIn);
    },
    htmx_after_swap() {
      for (const { scroller, part, top } of anchors.splice(0)) {
        const moved = tableside.isShown(part) ? part.getBoundingClientRect().top - top : 0;
        if (Math.abs(moved) >= 1) scroller.scrollTop += moved;
      }
    },
  });
}
