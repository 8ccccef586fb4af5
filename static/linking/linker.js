// Search and keys for linking one citance. The form also works without them.

const form = document.querySelector(".linker");
const search = document.getElementById("search");
const error = document.getElementById("linker-error");
const sentences = [...form.querySelectorAll("[name=sentences]")];
const facets = [...form.querySelectorAll("[name=facets]")];
const offers = [...form.querySelectorAll(".offer")];
const maxSentences = Number(form.dataset.maxSentences);

const rowOf = (sentence) => sentence.parentElement;
const textOf = (sentence) => sentence.nextElementSibling;
const listed = (words) => words.split(" ").filter(Boolean);
const escaped = (text) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
const visibleSentences = () => sentences.filter((sentence) => !rowOf(sentence).hidden);
const chosenSentences = () => sentences.filter((sentence) => sentence.checked);
const offeredBy = (offer) => sentences.filter((sentence) => listed(offer.dataset.sentences).includes(sentence.value));

// One sentence is in the tab order at a time; arrows reach the others.
let current = sentences[0];
function makeCurrent(sentence) {
  current.tabIndex = -1;
  current = sentence;
  current.tabIndex = 0;
}

function goTo(sentence, block = "nearest") {
  if (!sentence) return;
  if (rowOf(sentence).hidden) showMatches("");
  sentence.focus({ preventScroll: true, focusVisible: true });
  rowOf(sentence).scrollIntoView({ block });
}

function move(step) {
  const visible = visibleSentences();
  goTo(visible[visible.indexOf(current) + step]);
}

function complain(message) {
  error.textContent = message;
  error.hidden = !message;
}

function listChosen() {
  const chosen = chosenSentences();
  document.getElementById("chosen-count").textContent = `${chosen.length} chosen`;
  document.getElementById("chosen").replaceChildren(...chosen.map((sentence) => {
    const item = document.createElement("li");
    const link = item.appendChild(document.createElement("a"));
    link.href = `#s${sentence.value}`;
    link.textContent = textOf(sentence).textContent;
    return item;
  }));
}

function rangesOf(pattern, node) {
  return [...node.data.matchAll(pattern)].map((match) => new StaticRange({
    startContainer: node, startOffset: match.index, endContainer: node, endOffset: match.index + match[0].length,
  }));
}

// Keeps the sentences in which every word, or else most of them, begins a word.
function showMatches(query) {
  if (search.value !== query) search.value = query;
  const patterns = listed(query).map((word) => new RegExp(`(?<![a-z])${escaped(word)}`, "gi"));
  const hits = sentences.map((sentence) => patterns.map((pattern) => rangesOf(pattern, textOf(sentence).firstChild)));
  const counts = hits.map((byWord) => byWord.filter((ranges) => ranges.length).length);
  const most = patterns.length ? counts.reduce((a, b) => Math.max(a, b), 1) : 0;
  sentences.forEach((sentence, at) => { rowOf(sentence).hidden = counts[at] < most; });
  for (const part of form.querySelectorAll(".part")) part.hidden = most > 0 && !part.querySelector("label:not([hidden])");
  CSS.highlights?.set("search", hits.flat(2).reduce((all, range) => all.add(range), new Highlight()));
  const visible = visibleSentences();
  if (visible.length && !visible.includes(current)) makeCurrent(visible[0]);
  const partly = visible.length && most < patterns.length ? `, partly` : "";
  document.getElementById("search-count").textContent = patterns.length ? `${visible.length} found${partly}` : "";
}

function useOffer(offer) {
  const offered = offeredBy(offer);
  for (const sentence of sentences) sentence.checked = offered.includes(sentence);
  for (const facet of facets) facet.checked = listed(offer.dataset.facets).includes(facet.value);
  complain("");
  listChosen();
  goTo(offered[0], "center");
}

let offersUsed = 0;
const keys = {
  "/": () => { search.focus(); search.select(); },
  j: () => move(1),
  k: () => move(-1),
  u: () => offers.length && useOffer(offers[offersUsed++ % offers.length]),
  0: () => form.elements.none_fits.focus({ focusVisible: true }),
  Escape: () => { showMatches(""); goTo(current, "center"); },
};
const keysOnBoxes = {
  ArrowDown: keys.j,
  ArrowUp: keys.k,
  Enter: () => document.getElementById("save").click(),
};
const keysInSearch = {
  ArrowDown: () => goTo(visibleSentences()[0]),
  Enter: () => goTo(visibleSentences()[0]),
  Escape: keys.Escape,
};

function actionFor({ key, target }) {
  if (target === search) return keysInSearch[key];
  const control = [...form.querySelectorAll("[data-key]")].find((each) => each.dataset.key === key);
  const isOnBox = target.type === "checkbox" || target.matches("body, main");
  return (isOnBox && keysOnBoxes[key]) || keys[key] || (control && (() => control.click()));
}

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  const action = actionFor(event);
  if (!action) return;
  event.preventDefault();
  // A held key may move, but must not answer the next citance too.
  if (!event.repeat || action === keys.j || action === keys.k) action();
});

form.addEventListener("focusin", ({ target }) => { if (target.name === "sentences") makeCurrent(target); });

form.addEventListener("change", ({ target }) => {
  if (target === search) return;
  const isTooMany = chosenSentences().length > maxSentences;
  complain(isTooMany ? `Choose ${maxSentences} sentences at most.` : "");
  listChosen();
});

form.addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='#s']");
  if (link) {
    event.preventDefault();
    goTo(document.querySelector(`${link.hash} input`), "center");
  } else if (event.target.closest(".offer button")) {
    useOffer(event.target.closest(".offer"));
  }
});

search.addEventListener("input", () => {
  showMatches(search.value);
  const [first] = visibleSentences();
  if (first && search.value) rowOf(first).scrollIntoView({ block: "nearest" });
});

const citance = form.querySelector(".linker-citance");
new ResizeObserver(() => form.style.setProperty("--citance-height", `${citance.offsetHeight}px`)).observe(citance);

for (const offer of offers) {
  for (const text of offeredBy(offer).map(textOf)) text.dataset.offered = [text.dataset.offered, offer.dataset.label].filter(Boolean).join(", ");
}
for (const sentence of sentences) sentence.tabIndex = -1;
makeCurrent(chosenSentences()[0] ?? offers.flatMap(offeredBy)[0] ?? sentences[0]);
listChosen();
if (window.matchMedia("(min-width: 56.01rem)").matches) goTo(current, current === sentences[0] ? "nearest" : "center");
