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
    // It would take this one too, and leave the text that the mouse has selected uncopied.
    if (event.ctrlKey && event.key === "c") document.execCommand("copy");
  },
  { capture: true },
);

again.onclick = () => location.reload();

// Return a size that leaves room for 80 by 24 cells, each 0.6 of it wide and twice that high.
function fontSize() {
  const widest = Math.max(4, Math.min(innerWidth / 82, innerHeight / 52, 12));
  // At an odd number of pixels, half blocks would leave hairlines on the board.
  const pixels = 2 * Math.floor((widest * devicePixelRatio) / 2);
  return (pixels + 0.05) / devicePixelRatio / 0.6;
}

const startTerminal = window.onload;
window.onload = async () => {
  terminal.dataset.fontSize = fontSize();
  terminal.dataset.sessionWebsocketUrl = new URL("socket", location).href.replace("http", "ws");
  // The terminal measures its font only once.
  await document.fonts.load("1em 'Roboto Mono'").catch(() => {});
  startTerminal();
};
