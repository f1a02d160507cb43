// A list that narrows as someone types in its [data-find] box, or picks one of its topics.
// An entry that is [data-if-asked] shows only then.

{
  const narrow = () => {
    for (const list of document.querySelectorAll("[data-findable]")) {
      const words = list.querySelector("[data-find]").value.toLowerCase().split(/\s+/);
      const topic = list.querySelector("[data-topics] :checked")?.value;
      const entries = [...list.querySelectorAll("[data-topic]")];
      for (const each of entries) {
        const text = each.textContent.toLowerCase();
        const on = topic
          ? each.dataset.topic.split(" ").includes(topic)
          : words.join("") || !("ifAsked" in each.dataset);
        each.hidden = !(on && words.every((word) => text.includes(word)));
      }
      list.querySelector("[data-none]").hidden = !entries.length || entries.some((each) => !each.hidden);
    }
  };

  tableside.on("input", "[data-findable]", narrow);
  htmx.registerExtension("finding", {
    htmx_before_morph_node: (_, { oldNode }) => !oldNode.matches?.("[data-find], [data-topics]"),
    htmx_after_swap: narrow,
  });
}
