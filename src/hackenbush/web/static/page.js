// What the page adds to textual.js, which draws the terminal and passes on keys and the mouse.

const terminal = document.getElementById("terminal");
const message = document.getElementById("message");
const again = document.getElementById("again");
const hasTouch = matchMedia("(pointer: coarse)").matches;
// The object of textual.js that holds the terminal and the socket.
let session = null;

function clamp(number, least, most) {
  return Math.max(least, Math.min(number, most));
}

function focusTerminal() {
  terminal.querySelector("textarea")?.focus();
}

function download({ name, text }) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
}

// Add to the socket's address what the app needs to know of this browser.
function withFacts(url) {
  const facts = new URLSearchParams({
    touch: Number(hasTouch),
    zone: Intl.DateTimeFormat().resolvedOptions().timeZone,
    east: -new Date().getTimezoneOffset(),
  });
  return `${url}&${facts}&link=${askedFor()}`;
}

// Reload as soon as the page is seen and the server answers.
async function comeBack() {
  const ask = () => fetch("static/icon.svg", { cache: "no-store" }).catch(() => null);
  const answer = document.hidden ? null : await ask();
  if (answer?.ok) location.reload();
  else setTimeout(comeBack, 1000);
}

// textual.js makes the socket, so this is the way to hear the server's own messages.
window.WebSocket = class extends WebSocket {
  constructor(url) {
    super(withFacts(url));
    let lastWords = message.dataset.lost;
    let isCutOff = false;
    this.addEventListener("open", () => {
      isCutOff = true;
      if (!hasTouch) focusTerminal();
      // A phone that has slept learns that its connection is gone only when it sends something.
      document.onvisibilitychange = () => this.readyState === this.OPEN && this.send("[]");
    });
    this.addEventListener("message", ({ data }) => {
      const [kind, content] = typeof data === "string" ? JSON.parse(data) : [];
      if (kind === "download") download(content);
      if (kind === "fields") showFields(content);
      if (kind === "text_size") chooseCellWidth(cellWidth() + content * cellStep());
      if (kind === "share") share(content);
      if (kind === "opened") forgetLink();
      if (kind === "end") [lastWords, isCutOff] = [content, false];
    });
    this.addEventListener("close", () => {
      message.textContent = lastWords;
      again.hidden = false;
      share(null);
      setTimeout(() => again.focus());
      if (isCutOff) comeBack();
    });
  }
};

// Browsers keep their clipboard from a page that comes over a network without HTTPS.
if (!navigator.clipboard) {
  navigator.clipboard = {
    async writeText(text) {
      const copy = (event) => {
        event.clipboardData.setData("text/plain", text);
        event.preventDefault();
      };
      document.addEventListener("copy", copy, { once: true });
      document.execCommand("copy");
    },
  };
}

// Reloading, pasting and zooming stay with the browser. The terminal would take their keys.
window.addEventListener(
  "keydown",
  (event) => {
    // A tablet may have keys too.
    if (document.activeElement === document.body) focusTerminal();
    if (event.key === "F5" || (event.ctrlKey && "rv+-=0".includes(event.key))) {
      event.stopPropagation();
    }
    // It would take this one too, and leave the text that the mouse has selected uncopied.
    if (event.ctrlKey && event.key === "c") document.execCommand("copy");
  },
  { capture: true },
);

again.onclick = () => location.reload();

// The size of the text. A cell is 0.6 of it wide, and twice that high.

const MIN_CELL_WIDTH = 14 * 0.6;
// The cells for which the usual size leaves room, and the widest that it makes them. With touch,
// an upright tablet so gets the layout of a phone, whose board takes the whole width.
const USUAL = hasTouch
  ? { columns: 46, lines: 32, width: 18 }
  : { columns: 82, lines: 26, width: 12 };
const MIN_COLUMNS = 30;
const MIN_LINES = 15;
const firstPixelRatio = devicePixelRatio;
// A browser that refuses cookies refuses storage too, and must still be told about the cookie.
const storage = navigator.cookieEnabled ? localStorage : null;
let chosenCellWidth = Number(storage?.getItem("cell-width"));
// The window without the keyboard, whose coming must not change the size of the text.
let room = [innerWidth, innerHeight];

// At an odd number of the screen's pixels, half blocks would leave hairlines on the board.
function cellStep() {
  return 2 / firstPixelRatio;
}

// Return the visitor's choice, or else the usual width, as far as the limits allow.
function cellWidth() {
  const [width, height] = room;
  const usual = Math.min(width / USUAL.columns, height / USUAL.lines / 2, USUAL.width);
  const most = Math.min(width / MIN_COLUMNS, height / MIN_LINES / 2);
  const steps = Math.floor(Math.min(chosenCellWidth || usual, most) / cellStep() + 0.01);
  return Math.max(steps, Math.ceil(MIN_CELL_WIDTH / cellStep())) * cellStep();
}

function chooseCellWidth(width) {
  chosenCellWidth = Math.max(width, MIN_CELL_WIDTH);
  storage?.setItem("cell-width", chosenCellWidth);
  refit();
}

function fontSize() {
  return (cellWidth() + 0.05 / firstPixelRatio) / 0.6;
}

function refit() {
  if (!session) return;
  // The browser's own zoom is meant to change the size of the text.
  const zoom = devicePixelRatio / firstPixelRatio;
  const isTyping = document.activeElement === keyboard;
  if (!isTyping || room[0] !== innerWidth * zoom) room = [innerWidth * zoom, innerHeight * zoom];
  session.terminal.options.fontSize = fontSize();
  const least = isTyping ? Math.ceil(MIN_LINES * firstCell().height) + 1 : 0;
  terminal.style.height = `${Math.max(visualViewport.height * visualViewport.scale, least)}px`;
  session.fit();
  keepFieldInView();
}

// Start textual.js, and return its object, which it shows to nothing but a setter.
function startSession(start) {
  let found = null;
  Object.defineProperty(Object.prototype, "fitAddon", {
    configurable: true,
    set(value) {
      Object.defineProperty(this, "fitAddon", { value });
      found = this;
    },
  });
  start();
  delete Object.prototype.fitAddon;
  return found;
}

const startTerminal = window.onload;
window.onload = async () => {
  await whenSeen();
  room = [innerWidth, innerHeight];
  terminal.dataset.fontSize = fontSize();
  terminal.dataset.sessionWebsocketUrl = new URL("socket", location).href.replace("http", "ws");
  // The terminal measures its font only once.
  await document.fonts.load("1em 'Roboto Mono'").catch(() => {});
  session = startSession(startTerminal);
  // Only a tap on a text field is to open a phone's keyboard.
  if (hasTouch) session.terminal.textarea.inputMode = "none";
  window.onresize = refit;
  visualViewport.onresize = refit;
  visualViewport.onscroll = keepFieldInView;
};
