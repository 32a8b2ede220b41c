// Shows one student, and talks to the server. The page shows only what the server has saved.

/**
 * @typedef {object} Mark One row of the marker's file.
 * @property {string} [criterion]
 * @property {string} [item]
 * @property {number | null} [points]
 * @property {string} [file]
 * @property {number | null} [line]
 * @property {string} [comment]
 * @property {string} [code]
 *
 * @typedef {{ student: string, add?: Mark[], remove?: Mark[] }} Edit
 * @typedef {{ id: string, points: number, text: string }} Item
 * @typedef {{ name: string, bonus: boolean, items: Item[] }} Criterion
 *
 * @typedef {object} Student
 * @property {string} id
 * @property {string} name
 * @property {boolean} found Whether there was anyone to go to.
 * @property {string} html
 * @property {string} code The version of the code on show.
 * @property {string} reviewed The version of the code, its score and its lateness together.
 * @property {string[]} files
 * @property {Criterion[]} rubric
 * @property {Mark[]} own
 * @property {string[]} unmarked The criteria that wait for this marker.
 * @property {string[]} secrets The words to hide while names are hidden.
 * @property {Mark[]} offered
 */

/** @param {string} selector @param {ParentNode} [within] */
const all = (selector, within = document) =>
  /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);
/** @param {string} selector */
const one = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

/** So that "zoe" finds "Zoë". @param {string} text */
const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

// biome-ignore lint/correctness/noUnusedVariables: The other scripts of the page use it.
const desk = {
  /** It is there from the first answer on, and no key works before that. */
  student: /** @type {Student} */ (/** @type {unknown} */ (null)),
  /** The chosen line's place among all the lines on show, or -1. */
  cursor: -1,
  blind: sessionStorage.getItem("blind") === "true",
  /** Whether the last change failed. The page says so until one succeeds. */
  hasUnsaved: false,
  isClicking: false,
  /** @type {Edit[][]} */
  undo: [],
  /** @type {{ action: () => unknown, otherwise?: (why: string) => void }[]} */
  waiting: [],

  /**
   * Keys take effect in order, however fast they come. After a failure the rest are dropped, since
   * they were meant for a page on which it had worked.
   * @param {() => unknown} action
   * @param {(why: string) => void} [otherwise] What to do if it fails or is dropped.
   */
  async inTurn(action, otherwise) {
    if (desk.waiting.push({ action, otherwise }) > 1) return;
    document.body.ariaBusy = "true";
    try {
      for (; desk.waiting.length > 0; desk.waiting.shift()) await desk.waiting[0].action();
    } catch (error) {
      const why = /** @type {Error} */ (error).message;
      desk.say("");
      one("#trouble").textContent = why;
      for (const { otherwise } of desk.waiting.splice(0)) otherwise?.(why);
    }
    document.body.ariaBusy = "false";
  },

  /** @param {string} news */
  say(news) {
    one("#saved").textContent = news;
  },

  /** @param {object} request @param {string} failure What it means if there is no answer. */
  async ask(request, failure = "Nothing could be loaded") {
    const body = JSON.stringify({ ...request, blind: desk.blind });
    const answer = await fetch(location.pathname, { method: "POST", body }).catch(() => {
      const advice = "Start `markwell mark` again, and open its new address";
      throw new Error(`${failure}: markwell has stopped. ${advice}. Earlier marks are safe.`);
    });
    if (!answer.ok) throw new Error(`${failure}: ${await answer.text()}.`);
    if (!desk.hasUnsaved) one("#trouble").textContent = "";
    return answer.json();
  },

  /** @param {string} go @param {string} [start] The student to go from, if not the one on show. */
  async open(go, start) {
    const from = start ?? desk.student.id;
    /** @type {Student} */
    const student = await desk.ask({ ask: "student", go, from });
    const isSame = student.id === desk.student?.id && student.code === desk.student.code;
    const parts = document.createElement("template");
    parts.innerHTML = student.html;
    desk.conceal(parts.content, student.secrets);
    const focus = all("#marks button").indexOf(/** @type {HTMLElement} */ (document.activeElement));
    for (const part of all("#who, #code, #failures, #marks", parts.content)) {
      const place = one(`#${part.id}`);
      const [top, open] = [
        place.scrollTop,
        all("details", place).map((it) => it.matches("[open]")),
      ];
      for (const [at, details] of all("details", part).entries()) {
        if (isSame) details.toggleAttribute("open", open[at] ?? false);
      }
      place.replaceChildren(...part.childNodes);
      place.scrollTop = isSame ? top : 0;
    }
    if (isSame) all("#marks button")[focus]?.focus();
    else all("#code .suspected")[0]?.scrollIntoView({ block: "center" });
    desk.student = student;
    desk.choose(isSame ? desk.cursor : -1, false);
    history.replaceState(null, "", `#${student.id}`);
    one("[data-do=blind]").ariaPressed = String(desk.blind);
    if (!student.found) desk.say("Nobody else is left");
    else if (!isSame) desk.say("");
  },

  /** Blanks a student's name wherever they wrote it, but not where it is a word of their code. @param {ParentNode} part @param {string[]} secrets */
  conceal(part, secrets) {
    if (secrets.length === 0) return;
    const names = secrets.map(folded);
    // A login can hold a name, and Canvas runs the parts of a name together.
    const isSecret = (/** @type {string} */ word) => {
      const [own, isName] = [folded(word), /^\p{Lu}../u.test(word)];
      const holds = (/** @type {string} */ it) => own.includes(it) && !/^[a-z]{1,4}$/.test(it);
      const isPart = (/** @type {string} */ it) =>
        isName && (it.startsWith(own) || it.endsWith(own));
      return names.some((it) => it === own || holds(it) || isPart(it));
    };
    const blank = (/** @type {string} */ word) => (isSecret(word) ? "▒▒▒" : word);
    const prose = ".source:not(:has(.line b, .line i, .line var)) code, .line i, .line var";
    const written = `${prose}, .listing, .lines, pre, .yours, bdi, #failures h3, #notes, #attention`;
    for (const element of all(written, part)) {
      const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
      for (let text = texts.nextNode(); text; text = texts.nextNode()) {
        text.nodeValue = text.nodeValue?.replace(/[\p{L}\p{M}\p{N}]+/gu, blank) ?? "";
      }
    }
  },

  /** @param {number} cursor @param {boolean} [scrolls] */
  choose(cursor, scrolls = true) {
    one("#code [aria-current]")?.removeAttribute("aria-current");
    desk.cursor = cursor;
    const line = all("#code .line")[cursor];
    line?.setAttribute("aria-current", "true");
    if (scrolls) line?.scrollIntoView({ block: "nearest" });
  },

  /** The start of a mark on the chosen line, or on no line. @returns {Mark} */
  here() {
    const { code, files } = desk.student;
    const line = all("#code .line")[desk.cursor];
    if (!line) return { code };
    return {
      code,
      file: files[Number(line.parentElement?.dataset.file)],
      line: Number(line.dataset.line),
    };
  },

  /** @param {Edit[]} edits @returns {Promise<Edit[]>} The edits that would undo these. */
  async write(edits) {
    desk.say("Saving…");
    const isOnShow = edits.every((edit) => edit.student === desk.student.id);
    desk.hasUnsaved = true;
    const undo = await desk.ask(
      { ask: "edit", edits },
      isOnShow ? `Not saved for ${desk.student.name}` : "Not saved",
    );
    desk.hasUnsaved = false;
    return undo;
  },

  /** @param {Edit[]} edits */
  async save(edits) {
    const undo = await desk.write(edits);
    if (undo.length > 0) desk.undo.push(undo);
    desk.say(edits.length > 1 ? `Saved for ${edits.length} students` : "Saved");
  },

  /** Changes the marks of the student on show. @param {Mark[]} add @param {Mark[]} [remove] */
  async change(add, remove = []) {
    await desk.save([{ student: desk.student.id, add, remove }]);
    await desk.open("here");
  },
};
