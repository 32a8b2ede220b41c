// What each key and button does.

/** @typedef {{ id: string, name: string, key: string | null, grade: number | null, state: string, own: boolean }} Row */

const MOST_LISTED = 15;

const roster = {
  dialog: /** @type {HTMLDialogElement} */ (one("#roster")),
  search: /** @type {HTMLInputElement} */ (one("#search")),
  picker: new Picker("#found", (row) => roster.go(row)),
  /** @type {Row[]} */
  rows: [],
  /** @type {Row[]} */
  found: [],

  open() {
    roster.search.value = "";
    roster.dialog.showModal();
    desk.inTurn(async () => {
      roster.rows = await desk.ask({ ask: "roster" });
      roster.filter();
    });
  },

  filter() {
    const words = (/** @type {Row} */ it) =>
      `${it.name} ${it.key ?? ""} ${it.state} ${it.own ? "mine" : ""}`;
    roster.found = roster.rows.filter((it) => Picker.matches(words(it), roster.search.value));
    roster.picker.show(
      roster.found.slice(0, MOST_LISTED).map((it) => [it.name, it.state, String(it.grade ?? "")]),
    );
    roster.picker.pick(0);
    const rest = roster.found.length - MOST_LISTED;
    const more = rest > 0 ? `And ${rest} more. Type to find them.` : "";
    one("#rest").textContent = roster.found.length > 0 ? more : "Nobody matches.";
  },

  /** @param {number} row */
  go(row) {
    if (desk.waiting.length === 0 && !roster.found[row]) return;
    roster.dialog.close();
    desk.inTurn(() => {
      // The keys that follow were not meant for the student on show.
      if (!roster.found[row]) throw new Error("Nobody in the class matches that.");
      return desk.open("here", roster.found[row].id);
    });
  },
};

/** The marker's own mark at a button, or else their last on the chosen line. @param {HTMLElement} [button] */
function ownMark(button) {
  const remark = /** @type {HTMLElement | null | undefined} */ (button?.closest("[data-own]"));
  if (remark) return desk.student.own[Number(remark.dataset.own)];
  const { file = "", line = null } = desk.here();
  return desk.student.own.filter((it) => it.file === file && it.line === line).at(-1);
}

/** @param {number} number @param {boolean} byKey */
async function toggleItem(number, byKey) {
  const { rubric, own } = desk.student;
  const item = rubric.flatMap(({ name, items }) => items.map((it) => ({ ...it, name })))[number];
  if (!item) return;
  const here = desk.here();
  const applied = own.filter((it) => it.criterion === item.name && it.item === item.id);
  if (applied.length === 0) return desk.change([{ ...here, criterion: item.name, item: item.id }]);
  if (
    !byKey ||
    !here.line ||
    applied.some((it) => it.file === here.file && it.line === here.line)
  ) {
    await desk.change([], applied);
    return desk.say("Taken back");
  }
  await desk.change([{ ...here, comment: item.text }]);
  desk.say("Saved here too, and charged once");
}

/** It opens on the marker's own row, if there is one. @param {string} purpose @param {string} criterion */
function editPoints(purpose, criterion) {
  const own = desk.student.own.filter(
    (it) => it.criterion === criterion && desk.waiting.length === 0,
  );
  editor.open(purpose, own.at(-1) ?? { criterion }, own.slice(-1));
}

/** @param {number} step */
function move(step) {
  const lines = all("#code .line");
  const top = one("#code").getBoundingClientRect().top + 40;
  const firstInView = lines.findIndex((line) => line.getBoundingClientRect().top >= top);
  const wanted = desk.cursor < 0 ? firstInView + Math.max(0, step - 1) : desk.cursor + step;
  desk.choose(Math.min(Math.max(wanted, 0), lines.length - 1));
}

/** The commands that wait their turn. @type {Record<string, (button?: HTMLElement) => unknown>} */
const queued = {
  previous: () => desk.open("previous"),
  next: () => desk.open("next"),
  unmarked: () => desk.open("unmarked"),
  down: () => move(1),
  up: () => move(-1),
  farDown: () => move(10),
  farUp: () => move(-10),
  noLine: () => desk.choose(-1),
  suspect() {
    const places = all("#code .line").flatMap((line, at) => (line.matches(".suspected") ? at : []));
    desk.choose(places.find((at) => at > desk.cursor) ?? places[0] ?? desk.cursor);
  },
  item: (button) => toggleItem(Number(button?.dataset.number), false),
  file(button) {
    const [files, lines] = [all("#code .source"), all("#code .line")];
    const next = Number(lines[desk.cursor]?.parentElement?.dataset.file ?? 0) + 1;
    const file = files[Number(button?.dataset.number ?? next) % files.length];
    desk.choose(
      lines.findIndex((line) => line.parentElement === file),
      false,
    );
    file?.scrollIntoView();
  },
  full(button) {
    const { code, rubric } = desk.student;
    return desk.change([{ code, criterion: rubric[Number(button?.dataset.number)].name }]);
  },
  async done() {
    // Another marker may have been here since the page was drawn.
    const { id, code } = desk.student;
    await desk.open("here");
    const add = desk.student.unmarked.map((criterion) => ({ code, criterion }));
    if (add.length > 0) await desk.save([{ student: id, add }]);
    await desk.open("unmarked");
  },
  async review() {
    if (!one("[data-do=review]")) return desk.say("There is no review to settle");
    await desk.change([{ code: desk.student.reviewed, criterion: "(review)" }]);
    if (one("#attention")) desk.say("Saved, but this needs a score (s) or a change of marks");
  },
  async remove(button) {
    const mark = ownMark(button);
    if (!mark) return;
    await desk.change([], [mark]);
    desk.say("Removed; u puts it back");
  },
  async undo() {
    const edits = desk.undo.at(-1);
    if (!edits) return desk.say("Nothing to undo");
    await desk.write(edits);
    desk.undo.pop();
    await desk.open("here", edits.length === 1 ? edits[0].student : desk.student.id);
    desk.say("Undone");
  },
  blind() {
    desk.blind = !desk.blind;
    sessionStorage.setItem("blind", String(desk.blind));
    return desk.open("here");
  },
  tabs() {
    const { style } = document.body;
    style.setProperty("--tab", { 8: "2", 2: "4" }[style.getPropertyValue("--tab")] ?? "8");
    desk.say(`A tab is ${style.getPropertyValue("--tab")} wide`);
  },
};

/** The commands that open or close a form. @type {Record<string, (button?: HTMLElement) => unknown>} */
const immediate = {
  comment: () => editor.open("Comment", {}),
  credit: () => editPoints("Part credit for the program", "(part credit)"),
  score: () => editPoints("Set the score", "(score)"),
  edit(button) {
    const mark = desk.waiting.length === 0 && ownMark(button);
    return mark ? editor.open("Edit", mark, [mark]) : immediate.comment();
  },
  cause: editor.openForCause,
  roster: roster.open,
  help: () => /** @type {HTMLDialogElement} */ (one("#help")).showModal(),
  close: (button) => button?.closest("dialog")?.close(),
};

/** @type {Record<string, string>} */
const KEYS = {
  ArrowLeft: "previous",
  ArrowRight: "next",
  n: "unmarked",
  d: "done",
  "/": "roster",
  ArrowDown: "down",
  ArrowUp: "up",
  j: "down",
  k: "up",
  J: "farDown",
  K: "farUp",
  g: "suspect",
  f: "file",
  Escape: "noLine",
  c: "comment",
  e: "edit",
  x: "remove",
  a: "cause",
  p: "credit",
  s: "score",
  r: "review",
  u: "undo",
  h: "blind",
  t: "tabs",
  "?": "help",
};

/** @param {string} command @param {HTMLElement} [button] */
function run(command, button) {
  if (command in immediate) return immediate[command](button);
  const { id } = desk.student;
  // A button is about the student on show. Once redrawn, it no longer says which mark it was on.
  const isOutdated = () =>
    button?.matches("nav *") === false &&
    (id !== desk.student.id || (command === "remove" && !button.isConnected));
  return desk.inTurn(() => isOutdated() || queued[command](button));
}

document.addEventListener("keydown", (event) => {
  const { key, code, shiftKey, repeat } = event;
  if (one("dialog[open]") || event.ctrlKey || event.metaKey || event.altKey || !desk.student)
    return;
  const isArrow = key === "ArrowDown" || key === "ArrowUp";
  if (isArrow && document.activeElement?.closest("#failures")) return;
  const command = isArrow && shiftKey ? KEYS[key === "ArrowUp" ? "K" : "J"] : KEYS[key];
  // On a French keyboard, the row of digits gives other characters.
  const digit = key.match(/^\d$/)?.[0] ?? (shiftKey ? undefined : code.match(/^Digit(\d)$/)?.[1]);
  if (!command && !digit) return;
  event.preventDefault();
  // A key that is held down must not mark a whole class.
  if (repeat && !["down", "up", "farDown", "farUp"].includes(command)) return;
  if (command) run(command);
  else desk.inTurn(() => toggleItem((Number(digit) + 9) % 10, true));
});

document.addEventListener("click", (event) => {
  let target = /** @type {HTMLElement} */ (event.target);
  // While nothing has been typed, a click beside the form goes through to the page.
  const { left, right, top, bottom } = editor.dialog.getBoundingClientRect();
  const isBeside = event.x < left || event.x > right || event.y < top || event.y > bottom;
  if (target === editor.dialog && isBeside && event.detail === 1 && !editor.comment.value) {
    editor.dialog.close();
    target = /** @type {HTMLElement} */ (document.elementFromPoint(event.x, event.y));
  }
  const button = /** @type {HTMLElement | null} */ (target.closest("[data-do]"));
  const line = /** @type {HTMLElement | null} */ (target.closest("#code .line"));
  // The second half of a double click would land on the next student.
  if (!desk.student || (event.detail > 1 && !target.closest("nav"))) return;
  desk.isClicking = true;
  if (button?.dataset.do) {
    run(button.dataset.do, button);
  } else if (line && getSelection()?.isCollapsed) {
    desk.choose(all("#code .line").indexOf(line));
    run("comment");
  }
  desk.isClicking = false;
});

roster.search.addEventListener("input", roster.filter);
roster.search.addEventListener("keydown", (event) => {
  roster.picker.follow(event);
  if (event.key !== "Enter") return;
  event.preventDefault();
  roster.go(Math.max(0, roster.picker.picked));
});

// Other markers and tabs may have gone on meanwhile.
addEventListener("focus", () => desk.student && desk.inTurn(() => desk.open("here")));
addEventListener("beforeunload", (event) => {
  if (desk.waiting.length > 0 || (editor.dialog.open && editor.comment.value))
    event.preventDefault();
});
desk.inTurn(() => desk.open("here", location.hash.slice(1)));
