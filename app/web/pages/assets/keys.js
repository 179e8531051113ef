// Keyboard control. An element with `data-key` is pressed by that key; in the inbox, only the current question's.

const questions = [...document.querySelectorAll("[data-question]")];
let current = null;

function choose(question, { focus = true } = {}) {
  current?.classList.remove("current");
  current = question;
  question.classList.add("current");
  if (focus) {
    question.focus({ preventScroll: true });
    question.scrollIntoView({ block: "nearest" });
  }
}

function step(by) {
  const next = questions[questions.indexOf(current) + by];
  if (next) choose(next);
  else document.querySelector(by > 0 ? "a[rel=next]" : "a[rel=prev]")?.click();
}

function bound(key) {
  const all = [...document.querySelectorAll("[data-key]")].filter((element) => element.dataset.key === key);
  // The last one is the page's own, where the navigation has the same key.
  return all.find((element) => current?.contains(element)) ?? all.findLast((element) => !element.closest("[data-question]"));
}

function whileTyping(event) {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
    event.target.form?.requestSubmit();
  } else if (event.key === "Escape") {
    event.target.closest("details")?.removeAttribute("open");
    if (current) choose(current);
    else event.target.blur();
  }
}

document.addEventListener("keydown", (event) => {
  if (event.isComposing) return;
  if (event.target.matches("input, textarea, select")) return whileTyping(event);
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (questions.length && (event.key === "j" || event.key === "k")) return step(event.key === "j" ? 1 : -1);
  // A held key must not answer one question after another, and Enter belongs to whatever has the focus.
  if (event.repeat || (event.key === "Enter" && event.target !== current)) return;
  const element = bound(event.key);
  if (!element) return;
  event.preventDefault();
  if (element.matches("input")) element.focus();
  else element.click();
  if (element.matches("summary") && element.parentElement.open) element.parentElement.querySelector("textarea").focus();
});

// A second press before the next page has come would be refused, and its error would hide the first one's result.
let sent = false;
document.addEventListener("submit", (event) => {
  if (event.target.method !== "post") return;
  if (sent) event.preventDefault();
  sent = true;
  setTimeout(() => (sent = false), 10_000);
});
window.addEventListener("pageshow", () => {
  sent = false;
  document.querySelector(".sending")?.remove();
});

// A large upload takes a while before its own progress page comes.
document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.querySelector("[type=file]")?.files.length || form.querySelector(".sending")) return;
  form.append(Object.assign(document.createElement("progress"), { className: "sending", ariaLabel: "Uploading" }));
});

document.addEventListener("click", (event) => {
  if (!event.target.closest(".menu")) document.querySelector(".menu")?.removeAttribute("open");
});

for (const select of document.querySelectorAll(".filters select")) {
  select.addEventListener("change", () => select.form.requestSubmit());
}

for (const question of questions) {
  question.addEventListener("focusin", () => choose(question, { focus: false }));
}

const refused = document.querySelector(".problem")?.closest("[data-question]");
if (refused) {
  choose(refused, { focus: false });
} else if (location.hash.startsWith("#question-")) {
  // After an undo the address names the question. If that is not here, no other may take the next key.
  const restored = questions.find((question) => location.hash === `#question-${question.dataset.question}`);
  if (restored) choose(restored);
} else if (questions.length) {
  // After an answer the address names its place, which the next question has taken.
  const place = Number(location.hash.match(/^#q([1-9]\d*)$/)?.[1] ?? 1);
  choose(questions[Math.min(place, questions.length) - 1]);
}
