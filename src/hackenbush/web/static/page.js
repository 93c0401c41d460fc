// What the page adds to textual.js, which draws the terminal and passes on keys and the mouse.

const terminal = document.getElementById("terminal");
const message = document.getElementById("message");
const again = document.getElementById("again");

function download({ name, text }) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
}

// textual.js keeps its socket to itself, so this is the way to hear the server's own messages.
window.WebSocket = class extends WebSocket {
  constructor(url) {
    super(url);
    let lastWords = message.dataset.lost;
    this.addEventListener("open", () => terminal.querySelector("textarea").focus());
    this.addEventListener("message", ({ data }) => {
      const [kind, content] = typeof data === "string" ? JSON.parse(data) : [];
      if (kind === "download") download(content);
      if (kind === "end") lastWords = content;
    });
    this.addEventListener("close", () => {
      message.textContent = lastWords;
      again.hidden = false;
      setTimeout(() => again.focus());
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
    if (event.key === "F5" || (event.ctrlKey && "rv+-=0".includes(event.key))) {
      event.stopPropagation();
    }
  },
  { capture: true },
);

again.onclick = () => location.reload();

const startTerminal = window.onload;
window.onload = async () => {
  // The app needs 80 by 24 cells. A cell's width is whole pixels, and 0.6 of the font's size.
  const cellWidth = Math.floor(Math.min(innerWidth / 82, innerHeight / 54, 11));
  terminal.dataset.fontSize = Math.max(cellWidth, 4) / 0.6 + 0.05;
  terminal.dataset.sessionWebsocketUrl = new URL("socket", location).href.replace("http", "ws");
  // The terminal measures its font only once.
  await document.fonts.load("1em 'Roboto Mono'").catch(() => {});
  startTerminal();
};
