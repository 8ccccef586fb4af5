// Opening a citance marks its sentences; clicking a shaded sentence lists its citances.

const panel = document.querySelector(".citance-panel");
const isBesideText = window.matchMedia("(min-width: 56.01rem)");

function markOpenCitance() {
  for (const sentence of document.querySelectorAll(".is-cited")) sentence.classList.remove("is-cited");
  const open = panel.querySelector(".citance[open]");
  const ids = open?.dataset.sentences.split(" ").filter(Boolean) ?? [];
  const sentences = ids.map((id) => document.getElementById(`s${id}`));
  for (const sentence of sentences) {
    sentence.classList.add("is-cited");
    if (open.dataset.facets) sentence.dataset.facets = open.dataset.facets;
    else delete sentence.dataset.facets;
  }
  return sentences;
}

function showChosen({ target }) {
  if (!target.matches(".citance")) return;
  const [likeliest] = markOpenCitance();
  if (!target.open) return;
  if (isBesideText.matches) likeliest?.scrollIntoView({ block: "center" });
  const isHidden = target.offsetTop < panel.scrollTop
    || target.offsetTop + target.offsetHeight > panel.scrollTop + panel.clientHeight;
  if (isHidden) panel.scrollTop = target.offsetTop;
  if (!isBesideText.matches) panel.scrollIntoView({ block: "nearest" });
}

// "toggle" does not bubble, so it is caught on the way down.
panel?.addEventListener("toggle", showChosen, true);

panel?.addEventListener("htmx:afterSettle", () => {
  markOpenCitance();
  panel.scrollTop = 0;
  if (!isBesideText.matches) panel.scrollIntoView();
});

document.querySelector(".cited-text")?.addEventListener("click", (event) => {
  const sentence = event.target.closest(".sentence[title]");
  if (sentence && window.getSelection().isCollapsed) {
    htmx.ajax("GET", `${location.pathname}?sentence=${sentence.dataset.sentence}`, { source: "#citance-list" });
  }
});
