// Runs before the program, and makes its pipes behave as the student's terminal does.

// Node.js queues what a full pipe does not take, and `process.exit()` then loses it.
for (const stream of [process.stdout, process.stderr]) {
  stream._handle?.setBlocking?.(true);
}

// A pipe that is paused while it delivers a line, as by readline's `close()`, starts to read again
// and keeps the program alive. A second pause stops it. Opening stdin early would break reads of 0.
const usual = Object.getOwnPropertyDescriptor(process, "stdin");
Object.defineProperty(process, "stdin", {
  ...usual,
  get() {
    Object.defineProperty(process, "stdin", usual);
    const { stdin } = process;
    const pauseAgain = () => {
      if (stdin.isPaused() && stdin.listenerCount("readable") === 0) stdin.emit("pause");
      stdin.once("pause", soon);
    };
    const soon = () => setImmediate(pauseAgain);
    return stdin.once("pause", soon);
  },
});
