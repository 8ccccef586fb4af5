// Opening a citance marks its sentences; clicking a shaded sentence lists its citances.

const citances = [...document.querySelectorAll(".citance")];
const filter = document.getElementById("citance-filter");
const isBesideText = window.matchMedia("(min-width: 56.01rem)");
const sentenceIds = (citance) => citance.dataset.sentences.split(" ").filter(Boolean);

function markOpenCitance() {
  for (const sentence of document.querySelectorAll(".is-cited")) sentence.classList.remove("is-cited");
  const open = citances.find((citance) => citance.open);
  const sentences = open ? sentenceIds(open).map((id) => document.getElementById(`s${id}`)) : [];
  for (const sentence of sentences) {
    sentence.classList.add("is-cited");
    if (open.dataset.facets) sentence.dataset.facets = open.dataset.facets;
    else delete sentence.dataset.facets;
  }
  return sentences;
}

function listCitancesOf(sentenceId) {
  for (const citance of citances) citance.hidden = Boolean(sentenceId) && !sentenceIds(citance).includes(sentenceId);
  const count = citances.filter((citance) => !citance.hidden).length;
  filter.hidden = !sentenceId;
  filter.firstElementChild.textContent = `${count} of ${citances.length} cite that sentence.`;
  if (sentenceId) filter.scrollIntoView({ block: "nearest" });
}

for (const citance of citances) {
  citance.addEventListener("toggle", () => {
    const [likeliest] = markOpenCitance();
    if (!citance.open || !isBesideText.matches) return;
    likeliest?.scrollIntoView({ block: "center" });
    const panel = citance.parentElement;
    const isHidden = citance.offsetTop < panel.scrollTop
      || citance.offsetTop + citance.offsetHeight > panel.scrollTop + panel.clientHeight;
    if (isHidden) panel.scrollTop = citance.offsetTop;
  });
}

document.querySelector(".cited-text")?.addEventListener("click", (event) => {
  const sentence = event.target.closest(".sentence[title]");
  if (sentence && window.getSelection().isCollapsed) listCitancesOf(sentence.dataset.sentence);
});
filter?.querySelector("button").addEventListener("click", () => listCitancesOf(null));
