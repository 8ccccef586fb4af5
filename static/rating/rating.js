// The rating page. It moves on only when the server has committed the answer.

import { insist, newKey, Refusal, request, Shelf } from "./connection.js";
import * as view from "./view.js";

const { byId, questions } = view;
const { api, owner } = byId("rating").dataset;
const DRAFT_DELAY_MS = 800;

const drafts = new Shelf(`${api}${owner}:draft`);
const outbox = new Shelf(`${api}${owner}:outbox`);
const preferences = new Shelf("rating");

let screen = null; // The server's latest word on what comes next.
let item = null; // What is on the page: that, or an earlier summary.
let isBusy = false;
let draftTimer = null;
let lastFocused = null;

// Time on task counts only while the page is in view.
const clock = {
  start(seconds = 0) {
    this.banked = seconds;
    this.since = document.hidden ? null : performance.now();
  },
  read() {
    return this.banked + (this.since === null ? 0 : (performance.now() - this.since) / 1000);
  },
};

const send = (method, path, body) => insist(method, api + path, body, view.showTrouble);
const answerNow = () => ({ ...view.readAnswer(), seconds: clock.read() });

// One exchange at a time, so that a double click or a held key does nothing twice.
async function exclusively(action) {
  if (isBusy || !api) return;
  isBusy = true;
  byId("answer").ariaBusy = byId("comment").readOnly = true;
  try {
    await action();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    view.showTrouble(error.message);
  } finally {
    isBusy = byId("answer").ariaBusy = byId("comment").readOnly = false;
  }
}

function show(next) {
  flushDraft();
  item = next;
  view.showProgress(screen);
  byId("previous").hidden = turnNow() <= 1;
  byId("forward").hidden = !item || item.id === screen.item?.id;
  if (!item) return view.showEnding(screen);
  const kept = drafts.get(item.id);
  const answer = (kept?.revision === item.revision ? kept : item.draft) ?? item;
  view.showItem(item, answer);
  clock.start(answer.seconds ?? 0);
}

function turnNow() {
  return item ? item.number : screen.progress.shown + 1;
}

function goTo(turn) {
  return exclusively(async () => {
    if (turn >= 1 && turn <= screen.progress.shown) return show(await send("GET", `history/${turn}/`));
    screen = await send("POST", "next/");
    show(screen.item);
  });
}

function keepDraft() {
  if (!api || !item || item.feedback) return;
  drafts.set(item.id, { ...answerNow(), revision: item.revision });
  clearTimeout(draftTimer);
  draftTimer = setTimeout(flushDraft, DRAFT_DELAY_MS);
}

function flushDraft() {
  if (draftTimer === null) return;
  cancelDraft();
  const draft = { ...answerNow(), revision: item.revision };
  // If this fails the browser still has the draft, and saving will report any trouble.
  request("PUT", `${api}items/${item.id}/draft/`, draft, { keepalive: true }).catch(() => {});
}

function cancelDraft() {
  clearTimeout(draftTimer);
  draftTimer = null;
}

// An answer stays in the outbox, across reloads and sign-ins, until the server has replied to it.
async function deliver(id, answer) {
  outbox.set(id, answer);
  try {
    screen = await send("POST", `items/${id}/rating/`, answer);
    drafts.remove(id);
  } finally {
    outbox.remove(id);
  }
}

function save() {
  if (isBusy) return;
  if (item.feedback) return show(screen.item);
  const missing = view.firstUnanswered();
  if (missing >= 0) {
    view.moveTo(missing);
    return view.hint(`Give a score for ${questions[missing].dataset.dimension}.`, "missing");
  }
  if (!api) return byId("next-preview").click();
  cancelDraft();
  exclusively(async () => {
    await deliver(item.id, { ...answerNow(), key: newKey() });
    if (screen.feedback) {
      item.feedback = screen.feedback;
      view.showFeedback(item.feedback);
      if (screen.practice) view.hint(view.practiceResult(screen.practice));
      byId("save").focus({ preventScroll: true });
      view.announce([...document.querySelectorAll(".feedback:not([hidden])")].map((line) => line.textContent).join(" "));
    } else {
      show(screen.item);
      view.announce(`Saved. ${byId("progress-text").textContent}.`);
    }
  });
}

function skip(event) {
  event.preventDefault();
  const reason = byId("reason").value;
  byId("skip").close();
  event.target.reset();
  exclusively(async () => {
    cancelDraft();
    screen = await send("POST", `items/${item.id}/skip/`, { reason });
    drafts.remove(item.id);
    show(screen.item);
  });
}

const press = (id) => byId(id).checkVisibility() && byId(id).click();
const KEYS = {
  backspace: () => item && !item.feedback && view.stepBack(),
  c: () => { byId("comment-box").open = true; byId("comment").focus(); },
  s: () => press("open-skip"),
  p: () => press("previous"),
  n: () => press("forward"),
  "?": () => press("open-guide"),
};

function onKey(event) {
  if (document.querySelector("dialog[open]") || event.isComposing) return;
  const isTyping = event.target === byId("comment");
  const hasModifier = event.ctrlKey || event.metaKey;
  let action;
  if (event.key === "Enter") {
    const hasOwnMeaning = event.target.closest("a, summary, button:not(#save)") || (isTyping && !hasModifier);
    if (item && !hasOwnMeaning) action = save;
  } else if (isTyping) {
    if (event.key === "Escape") action = () => byId("save").focus();
  } else if (byId("shortcuts").checked && !hasModifier && !event.altKey) {
    action = /^\d$/.test(event.key) ? () => item && view.typeScore(event.key) : KEYS[event.key.toLowerCase()];
  }
  if (!action) return;
  event.preventDefault();
  if (!event.repeat && !isBusy) action();
}

document.addEventListener("keydown", onKey);
byId("answer").addEventListener("submit", (event) => { event.preventDefault(); save(); });
byId("answer").addEventListener("click", (event) => {
  // The second half of a double click may land on the next summary.
  if (isBusy || (event.target === byId("save") && event.detail > 1)) event.preventDefault();
});
byId("answer").addEventListener("input", (event) => {
  const at = questions.indexOf(event.target.closest(".question"));
  if (at >= 0) view.moveTo(at + 1);
  view.hint(view.firstUnanswered() < 0 ? "Press Enter to save." : "", "keys");
  view.showState(item);
  keepDraft();
});
byId("item").addEventListener("focusin", ({ target }) => {
  // Focus that only comes back, from a dialog or another window, must not move the mark.
  const at = questions.indexOf(target.closest(".question"));
  if (at >= 0 && target !== lastFocused) view.activate(at);
  lastFocused = target;
});
byId("previous").addEventListener("click", () => goTo(turnNow() - 1));
byId("forward").addEventListener("click", () => goTo(turnNow() + 1));
byId("check-again").addEventListener("click", () => goTo(0));
byId("open-guide").addEventListener("click", () => byId("guide").showModal());
byId("open-skip").addEventListener("click", () => byId("skip").showModal());
byId("skip").addEventListener("submit", skip);
for (const button of document.querySelectorAll("[data-close]")) {
  button.addEventListener("click", () => button.closest("dialog").close());
}
byId("shortcuts").checked = preferences.get("shortcuts") ?? true;
byId("shortcuts").addEventListener("change", (event) => preferences.set("shortcuts", event.target.checked));
document.addEventListener("visibilitychange", () => {
  if (!item) return;
  clock.start(clock.read());
  if (!document.hidden) return;
  // Even with no score yet, or the time spent reading would be lost with the tab.
  if (item.state === "open" && !isBusy) keepDraft();
  flushDraft();
});
view.offerWayToSummary();

async function begin() {
  await exclusively(async () => {
    for (const id of outbox.names()) await deliver(id, outbox.get(id));
  });
  const refusal = byId("trouble-text").textContent;
  const turn = Number(new URLSearchParams(location.search).get("turn"));
  history.replaceState(null, "", location.pathname);
  await goTo(0);
  if (turn) await goTo(turn);
  if (refusal) view.showTrouble(refusal);
}

if (api) {
  begin();
} else {
  screen = JSON.parse(byId("preview").textContent);
  show(screen.item);
}
