// Drawing the rating page and reading its form. All text goes in as text, never as HTML.

export const byId = (id) => document.getElementById(id);
export const questions = [...document.querySelectorAll(".question")];

const isWide = matchMedia("(min-width: 56rem)");
const TROUBLES = {
  offline: "The server cannot be reached. Nothing is lost: this page keeps trying.",
  "signed-out": "Your sign-in has expired. Nothing is lost: your answer is sent once you are back.",
};
const papersRead = new Set();
let active = 0;

function element(tag, text) {
  return Object.assign(document.createElement(tag), { textContent: text });
}

export function announce(text) {
  byId("announcer").textContent = text;
}

export function showTrouble(trouble) {
  const text = TROUBLES[trouble] ?? trouble ?? "";
  byId("trouble").hidden = !trouble;
  // Writing the same words again would have a screen reader repeat them at every attempt.
  if (byId("trouble-text").textContent !== text) byId("trouble-text").textContent = text;
  byId("sign-in")?.toggleAttribute("hidden", trouble !== "signed-out");
}

export function hint(text, kind = "") {
  Object.assign(byId("hint"), { textContent: text, className: `help ${kind}` });
}

export function showProgress({ progress: { done, at_most: atMost }, item }) {
  const { exercises } = byId("rating").dataset;
  let [text, value, max] = [`${done} of up to ${atMost} rated`, done, atMost];
  if (!item) [text, max] = [`${done} rated`, done || 1];
  else if (item.is_practice) [text, value, max] = [`Practice ${item.number} of ${exercises}`, item.number - 1, exercises];
  byId("progress-text").textContent = text;
  Object.assign(byId("progress"), { max, value });
}

export function showItem(item, answer) {
  byId("ending").hidden = true;
  byId("item").hidden = false;
  byId("title").textContent = item.title || "The source text";
  byId("abstract").textContent = item.abstract;
  byId("abstract-section").hidden = !item.abstract;
  byId("full-text").hidden = !item.sections.length;
  // On a phone the paper stands above the summary, so one that has been read is folded away.
  const paper = item.title + (item.abstract || item.sections[0]?.paragraphs[0]);
  const isUnfolded = isWide.matches || !papersRead.has(paper);
  papersRead.add(paper);
  byId("abstract-section").open = isUnfolded;
  byId("full-text").open = isWide.matches || (isUnfolded && !item.abstract);
  byId("sections").replaceChildren(...item.sections.flatMap(({ heading, paragraphs }) => [
    ...(heading ? [element("h3", heading)] : []),
    ...paragraphs.map((text) => element("p", text)),
  ]));
  byId("summary").replaceChildren(...item.summary.map((line) => element("li", line)));
  byId("open-skip").hidden = item.is_practice || item.state !== "open";
  byId("comment").value = answer.comment;
  byId("comment-box").open = Boolean(answer.comment);
  for (const question of questions) {
    const score = answer.scores[question.dataset.dimension];
    for (const radio of question.elements) radio.checked = Number(radio.value) === score;
  }
  showState(item);
  showFeedback(item.feedback);
  if (!item.feedback) {
    byId("save").textContent = item.state === "rated" ? "Save changes" : "Save and continue";
    hint("Type a digit for each question, then Enter.", "keys");
    activate(item.state === "rated" || firstUnanswered() < 0 ? 0 : firstUnanswered());
  }
  for (const scroller of [window, byId("summary-box"), questions[0].parentElement]) scroller.scrollTo(0, 0);
  byId("title").focus({ preventScroll: true });
}

export function showState(item) {
  const { scores, comment } = readAnswer();
  const differs = comment.trim() !== item.comment || Object.keys(scores).some((name) => scores[name] !== item.scores[name]);
  let [text, kind] = [{ rated: "you rated this", skipped: "you skipped this" }[item.state], "success"];
  if (item.is_practice) text = "practice";
  else if (item.state === "rated" && differs) [text, kind] = ["change not saved", "warning"];
  Object.assign(byId("item-state"), { textContent: text ?? "", hidden: !text, className: `badge ${kind}` });
}

export function practiceResult({ score, pass_mark: passMark, is_passed: isPassed }) {
  if (isPassed) return "You have passed the practice round. The real summaries come next.";
  return `${score}% of your practice scores were as expected, and this study needs ${passMark}%.`;
}

export function showFeedback(feedback) {
  for (const question of questions) {
    const mark = feedback?.find(({ dimension }) => dimension === question.dataset.dimension);
    const line = question.querySelector(".feedback");
    question.disabled = Boolean(feedback);
    line.hidden = !mark;
    if (!mark) continue;
    const expected = mark.low === mark.high ? mark.low : `${mark.low} to ${mark.high}`;
    line.replaceChildren(element("strong", mark.is_accepted ? "Yes. " : `We expected ${expected}. `), mark.why);
    line.classList.toggle("missed", !mark.is_accepted);
  }
  if (!feedback) return;
  activate(-1);
  byId("save").textContent = "Continue";
  hint(`${feedback.filter((mark) => mark.is_accepted).length} of ${feedback.length} as expected.`);
}

export function showEnding({ stage, practice, progress, completion_code: code }) {
  if (stage === "done" && !progress.shown) stage = "full";
  byId("item").hidden = true;
  byId("ending").hidden = false;
  for (const part of document.querySelectorAll("[data-stage]")) part.hidden = part.dataset.stage !== stage;
  byId("practice-result").textContent = practice?.is_passed === false ? practiceResult(practice) : "";
  byId("check-again").hidden = !["waiting", "paused"].includes(stage);
  byId("completion").hidden = !code;
  byId("code").textContent = code;
  if (byId("prolific")) byId("prolific").search = new URLSearchParams({ cc: code });
  byId("ending").focus();
}

export function readAnswer() {
  const chosen = questions.map((question) => [question.dataset.dimension, question.querySelector(":checked")]);
  return {
    scores: Object.fromEntries(chosen.filter(([, radio]) => radio).map(([name, radio]) => [name, Number(radio.value)])),
    comment: byId("comment").value,
  };
}

export function firstUnanswered() {
  return questions.findIndex((question) => !question.querySelector(":checked"));
}

// The question that the next digit answers. Past the last one, digits do nothing.
export function activate(index) {
  active = index;
  questions.forEach((question, at) => question.classList.toggle("active", at === index));
}

export function moveTo(index) {
  activate(Math.max(index, 0));
  questions[active]?.scrollIntoView({ block: "nearest" });
}

export function stepBack() {
  moveTo(active - 1);
  announce(questions[active].dataset.dimension);
}

export function typeScore(digit) {
  const question = questions[active];
  const radio = question?.querySelector(`input[value="${digit}"]`);
  if (!radio || question.disabled) return;
  radio.focus({ preventScroll: true });
  radio.checked = true;
  radio.dispatchEvent(new Event("input", { bubbles: true }));
}

export function offerWayToSummary() {
  new IntersectionObserver((entries) => {
    byId("to-summary").hidden = entries.at(-1).isIntersecting;
  }).observe(byId("answer"));
  byId("to-summary").addEventListener("click", () => {
    byId("answer").scrollIntoView();
    byId("summary-box").focus({ preventScroll: true });
  });
}
