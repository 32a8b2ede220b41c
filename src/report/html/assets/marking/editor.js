// The form for a mark with words or points of its own, for one student or all who share a cause.

/** @typedef {Mark & { id: string, secrets?: string[] }} Target */

/** A list in which the arrow keys pick a row while the focus stays in a field. */
class Picker {
  /** @param {string} selector @param {(row: number) => void} onClick */
  constructor(selector, onClick) {
    this.list = one(selector);
    this.picked = -1;
    this.list.addEventListener("click", ({ target }) => {
      const row = [...this.list.children].findIndex((it) =>
        it.contains(/** @type {Node} */ (target)),
      );
      if (row >= 0) onClick(row);
    });
  }

  /** @param {string[][]} rows */
  show(rows) {
    const cell = (/** @type {string} */ textContent) =>
      Object.assign(document.createElement("bdi"), { textContent });
    this.list.replaceChildren();
    for (const row of rows)
      this.list.appendChild(document.createElement("li")).append(...row.map(cell));
    this.picked = -1;
  }

  /** @param {number} row */
  pick(row) {
    this.list.children[this.picked]?.removeAttribute("aria-current");
    this.picked = Math.max(-1, Math.min(row, this.list.children.length - 1));
    this.list.children[this.picked]?.setAttribute("aria-current", "true");
  }

  /** @param {KeyboardEvent} event */
  follow(event) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step || this.list.children.length === 0) return;
    event.preventDefault();
    this.pick(this.picked + step);
  }

  /** Whether `text` has every word of `typed`, with or without accents. @param {string} text @param {string} typed */
  static matches(text, typed) {
    return folded(typed)
      .split(/\s+/)
      .every((word) => folded(text).includes(word));
  }
}

const editor = {
  dialog: /** @type {HTMLDialogElement} */ (one("#editor")),
  comment: /** @type {HTMLTextAreaElement} */ (one("#comment")),
  subject: /** @type {HTMLSelectElement} */ (one("#subject")),
  points: /** @type {HTMLInputElement} */ (one("#points")),
  cause: /** @type {HTMLSelectElement} */ (one("#cause")),
  everyone: /** @type {HTMLInputElement} */ (one("#everyone")),
  picker: new Picker("#offers", (row) => editor.fill(editor.offers[row])),
  /** @type {Mark[]} */
  offers: [],
  /** What was last typed and then cancelled, to be offered again. @type {Mark[]} */
  drafts: [],
  /** How often a cause has been asked for. Only the last answer is shown. */
  requests: 0,
  /** Whom the mark is for, and where. It is filled in its turn, while the marker may be typing. */
  job: {
    targets: /** @type {Target[]} */ ([]),
    replaces: /** @type {Mark[]} */ ([]),
    title: "",
    doubt: "",
  },
  /** Each puts back a form that could not be saved, once no other is open. @type {(() => void)[]} */
  returned: [],

  /** It opens at once, so that what is typed next is never taken for commands. @param {string} purpose @param {Mark} start @param {Mark[]} [replaces] */
  open(purpose, start, replaces = []) {
    const options = [["Comment", "", ""]];
    for (const { name, items } of desk.student.rubric) {
      options.push([`Points for ${name}`, name, ""]);
      options.push(...items.map((it) => [`${name}: ${it.text} (${it.points})`, name, it.id]));
    }
    options.push(["Part credit", "(part credit)", ""], ["The whole score", "(score)", ""]);
    if (start.criterion === "(review)") options.push(["Reviewed", "(review)", ""]);
    editor.subject.replaceChildren(
      ...options.map(([text, ...it]) => new Option(text, JSON.stringify(it))),
    );
    editor.dialog.classList.remove("wide");
    one("#purpose").textContent = purpose;
    one("#save").textContent = "Save";
    one("#refusal").textContent = "";
    editor.dialog.showModal();
    editor.fill(start);
    if (!editor.points.disabled && start.criterion?.startsWith("(")) {
      editor.points.focus();
      editor.points.select();
    }
    const job = { targets: /** @type {Target[]} */ ([]), replaces, title: purpose, doubt: "" };
    editor.job = job;
    const aim = () => {
      // A mark that is edited stays at its line, in the version of the code that it was made on.
      const { code, file, line } =
        replaces[0] ?? (start.criterion ? { code: desk.student.code } : desk.here());
      job.targets = [{ id: desk.student.id, code, file, line }];
      job.title = `${purpose}: ${desk.student.name}${line ? `, line ${line}` : ""}`;
      if (job === editor.job) one("#purpose").textContent = job.title;
    };
    // A click is about what was on show. Keys may have been meant for a student who never came.
    if (desk.isClicking) return aim();
    desk.inTurn(aim, (why) => {
      aim();
      job.doubt = `${why} So this is still about ${desk.student.name}. Save again if that is right.`;
    });
  },

  openForCause() {
    editor.open("Mark everyone who shares a cause", {});
    editor.dialog.classList.add("wide");
    editor.loadCause(null);
  },

  /** @param {number | null} number */
  loadCause(number) {
    const { job } = editor;
    const request = ++editor.requests;
    one("#members").replaceChildren();
    desk.inTurn(async () => {
      const answer = await desk.ask({ ask: "cause", number, student: desk.student.id });
      if (request !== editor.requests || job !== editor.job) return;
      job.targets = answer.targets;
      job.title =
        answer.causes.length > 0 ? "Mark everyone who shares a cause" : "Nobody has lost points";
      one("#purpose").textContent = job.title;
      editor.cause.replaceChildren(
        ...answer.causes.map((/** @type {string} */ it) => new Option(it)),
      );
      editor.cause.selectedIndex = answer.number;
      one("#members").innerHTML = answer.html;
      for (const [at, row] of all("#members li").entries())
        desk.conceal(row, job.targets[at].secrets ?? []);
      editor.count();
    });
  },

  boxes: () => /** @type {HTMLInputElement[]} */ (all("#members input")),

  count() {
    const ticked = editor.boxes().filter((box) => box.checked).length;
    editor.everyone.checked = ticked === editor.boxes().length;
    one("#save").textContent = `Apply to ${ticked}`;
  },

  /** @param {Mark} mark */
  fill({ criterion = "", item = "", points = null, comment = "" }) {
    editor.comment.value = comment;
    editor.subject.value = JSON.stringify([criterion, item]);
    editor.points.value = String(points ?? "");
    editor.comment.focus();
    editor.update();
  },

  update() {
    const [criterion, item] = JSON.parse(editor.subject.value || '["",""]');
    editor.points.disabled = item !== "" || ["", "(review)"].includes(criterion);
    editor.points.placeholder = desk.student.rubric.some((it) => it.name === criterion && !it.bonus)
      ? "-1"
      : "";
    const typed = editor.comment.value;
    const fits = (/** @type {Mark} */ it) =>
      (!criterion || it.criterion === criterion) &&
      it.comment !== typed &&
      Picker.matches(it.comment ?? "", typed);
    editor.offers = [...editor.drafts, ...desk.student.offered].filter(fits).slice(0, 5);
    const worth = (/** @type {Mark} */ it) => `${it.criterion} ${it.item}${it.points ?? ""}`;
    editor.picker.show(editor.offers.map((it) => [it.comment ?? "", worth(it)]));
  },

  resume() {
    if (!editor.dialog.open) editor.returned.shift()?.();
  },

  submit() {
    const [criterion, item] = JSON.parse(editor.subject.value || '["",""]');
    const typed = editor.points.disabled ? "" : editor.points.value.trim();
    const points = typed === "" ? null : Number(typed.replace(",", ".").replace("−", "-"));
    const mark = { criterion, item, points, comment: editor.comment.value.trim() };
    if (Number.isNaN(points) || (!criterion && !mark.comment)) {
      one("#refusal").textContent = criterion
        ? "The points must be a number, such as -1.5."
        : "Write a comment first.";
      return;
    }
    const { job } = editor;
    if (job.doubt) {
      [one("#refusal").textContent, job.doubt] = [job.doubt, ""];
      return;
    }
    const isWide = editor.dialog.matches(".wide");
    // Nobody is marked whose line has not been shown.
    const ticked = isWide ? editor.boxes().map((box) => box.checked) : [true];
    if (!ticked.includes(true)) return;
    editor.dialog.close();
    const edit = (/** @type {Target} */ { id, code, file, line }) => ({
      student: id,
      remove: job.replaces,
      add: [{ ...mark, code, file, line }],
    });
    // What was typed comes back, so that it can be mended or copied.
    const reopen = (/** @type {string} */ why) => {
      editor.job = Object.assign(job, { doubt: "" });
      one("#purpose").textContent = job.title;
      editor.dialog.classList.toggle("wide", isWide);
      editor.dialog.showModal();
      editor.fill(mark);
      one("#refusal").textContent = why;
    };
    const giveBack = (/** @type {string} */ why) => {
      editor.returned.push(() => reopen(why));
      editor.resume();
    };
    desk.inTurn(() => desk.save(job.targets.filter((_, at) => ticked[at]).map(edit)), giveBack);
    desk.inTurn(() => desk.open("here"));
  },
};

editor.dialog.addEventListener("cancel", () => {
  const comment = editor.comment.value.trim();
  if (comment) editor.drafts = [{ criterion: "", item: "", comment }];
});
editor.dialog.addEventListener("close", editor.resume);
editor.comment.addEventListener("input", editor.update);
editor.subject.addEventListener("change", editor.update);
editor.cause.addEventListener("change", () => editor.loadCause(editor.cause.selectedIndex));
one("#members").addEventListener("change", editor.count);
editor.everyone.addEventListener("change", () => {
  for (const box of editor.boxes()) box.checked = editor.everyone.checked;
  editor.count();
});
editor.comment.addEventListener("keydown", (event) => {
  if (event.isComposing) return;
  if (!editor.comment.value.includes("\n")) editor.picker.follow(event);
  if (event.key !== "Enter" || event.shiftKey) return;
  event.preventDefault();
  if (editor.picker.picked >= 0) editor.fill(editor.offers[editor.picker.picked]);
  editor.submit();
});
editor.dialog.addEventListener("submit", (event) => {
  event.preventDefault();
  editor.submit();
});
