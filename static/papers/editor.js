// Editing highlights: a character count, swapping, and picking sentences from the text.

const editor = document.getElementById("editor");
const lines = editor.querySelector(".lines");
const limit = Number(editor.dataset.limit);
const alternatives = JSON.parse(document.getElementById("alternatives").textContent).map(String);

function count(line) {
  const length = [...line.querySelector("textarea").value.trim()].length;
  const badge = line.querySelector(".badge");
  badge.textContent = `${length} / ${limit}${length > limit ? `, ${length - limit} over` : ""}`;
  badge.classList.toggle("warning", length > limit);
}

function makeCurrent(line) {
  for (const other of lines.children) other.classList.toggle("current", other === line);
}

function addLine() {
  lines.append(document.getElementById("new-line").content.cloneNode(true));
  count(lines.lastElementChild);
  makeCurrent(lines.lastElementChild);
  return lines.lastElementChild;
}

function fill(line, sentence) {
  line.querySelector("textarea").value = sentence.textContent;
  line.querySelector("input").value = sentence.dataset.sentence;
  count(line);
}

function swap(line) {
  const used = [...lines.querySelectorAll("input")].map((input) => input.value);
  const next = alternatives.find((id) => !used.includes(id) && document.getElementById(`s${id}`));
  if (!next) return;
  // Sentences already offered go to the back, so that repeated swaps walk down the ranking.
  for (const id of [line.querySelector("input").value, next]) {
    if (alternatives.includes(id)) alternatives.push(...alternatives.splice(alternatives.indexOf(id), 1));
  }
  fill(line, document.getElementById(`s${next}`));
}

lines.addEventListener("input", (event) => count(event.target.closest("li")));
lines.addEventListener("focusin", (event) => makeCurrent(event.target.closest("li")));

editor.addEventListener("click", (event) => {
  const { action } = event.target.dataset;
  if (action === "add") addLine().querySelector("textarea").focus();
  if (action === "swap") swap(event.target.closest("li"));
  if (action === "remove") {
    event.target.closest("li").remove();
    editor.querySelector("[data-action=add]").focus();
  }
});

document.querySelector(".prose").addEventListener("click", (event) => {
  const sentence = event.target.closest(".sentence");
  // Selecting words to copy ends in a click too.
  if (sentence && window.getSelection().isCollapsed) fill(lines.querySelector(".current") ?? addLine(), sentence);
});

for (const line of lines.children) count(line);
