// Taps, swipes, pinches and a phone's keyboard. The app gets them as reports of the mouse, and keys.

const keyboard = document.getElementById("keyboard");

// The buttons of xterm's mouse reports. The app knows a tap by shift, alt and ctrl together.
const TAP = 4 + 8 + 16;
const WHEEL = { up: 64, down: 65, left: 64 + 4, right: 65 + 4 };
// A finger that moves fewer pixels than this is tapping.
const SLIP = 10;
// Of a swipe's speed, this share is left after each millisecond.
const GLIDE = 0.997;
const MIN_GLIDE_SPEED = 0.1;

// The app's text fields, each as [x, y, width, height] in cells, and the one that was tapped.
let fields = [];
let tappedField = 0;
// What the fingers on the screen are doing. A swipe lives on while it glides.
let swipe = null;
let pinch = null;
let paintedAt = 0;

function send(text) {
  if (session?.socket?.readyState === WebSocket.OPEN) session.terminal.input(text);
}

// Return where the terminal's first cell is, and its size.
function firstCell() {
  const { x, y, width, height } = terminal.querySelector(".xterm-screen").getBoundingClientRect();
  return { x, y, width: width / session.terminal.cols, height: height / session.terminal.rows };
}

function cellAt({ clientX, clientY }) {
  const { x, y, width, height } = firstCell();
  return {
    x: clamp(Math.floor((clientX - x) / width), 0, session.terminal.cols - 1),
    y: clamp(Math.floor((clientY - y) / height), 0, session.terminal.rows - 1),
  };
}

function report(button, { x, y }, ending = "M") {
  return `\x1b[<${button};${x + 1};${y + 1}${ending}`;
}

function tap(cell) {
  tappedField = fields.findIndex(
    ([x, y, width, height]) => cell.x >= x && cell.x < x + width && cell.y >= y && cell.y < y + height,
  );
  // Safari opens the keyboard only during a tap, so this cannot wait for the app's answer.
  keyboard.blur();
  if (tappedField >= 0) keyboard.focus({ preventScroll: true });
  send(report(TAP, cell) + report(TAP, cell, "m"));
}

// Turn the wheel, where the swipe began, once for each whole cell that it has covered.
function scrollBySwipe(dx, dy) {
  const { width, height } = firstCell();
  swipe.columns += dx / width;
  swipe.lines += dy / height;
  const columns = Math.trunc(swipe.columns);
  const lines = Math.trunc(swipe.lines);
  swipe.columns -= columns;
  swipe.lines -= lines;
  const across = report(columns > 0 ? WHEEL.left : WHEEL.right, swipe.cell);
  const along = report(lines > 0 ? WHEEL.up : WHEEL.down, swipe.cell);
  if (columns || lines) send(across.repeat(Math.abs(columns)) + along.repeat(Math.abs(lines)));
}

function glide(gliding, before) {
  requestAnimationFrame(() => {
    if (swipe !== gliding) return;
    const now = performance.now();
    const time = now - before;
    swipe.speed = swipe.speed.map((speed) => speed * GLIDE ** time);
    scrollBySwipe(...swipe.speed.map((speed) => speed * time));
    if (Math.hypot(...swipe.speed) > MIN_GLIDE_SPEED) glide(gliding, now);
    else swipe = null;
  });
}

function spread([one, other]) {
  return Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);
}

function onTouchStart({ touches, timeStamp }) {
  const { clientX: x, clientY: y } = touches[0];
  // A touch that stops a gliding list must not choose from it. At its end the list is still.
  const hasMoved = swipe !== null && timeStamp - paintedAt < 100;
  const cell = cellAt(touches[0]);
  swipe = { cell, x, y, time: timeStamp, hasMoved, columns: 0, lines: 0, speed: [0, 0] };
  pinch = null;
  if (touches.length > 1) {
    swipe = null;
    pinch = { spread: spread(touches), width: cellWidth() };
  }
}

function onTouchMove({ touches, timeStamp }) {
  if (pinch && touches.length > 1) chooseCellWidth((pinch.width * spread(touches)) / pinch.spread);
  if (!swipe) return;
  const { clientX: x, clientY: y } = touches[0];
  const [dx, dy] = [x - swipe.x, y - swipe.y];
  if (!swipe.hasMoved && Math.hypot(dx, dy) < SLIP) return;
  const time = Math.max(timeStamp - swipe.time, 8);
  Object.assign(swipe, { x, y, time: timeStamp, hasMoved: true, speed: [dx / time, dy / time] });
  scrollBySwipe(dx, dy);
}

function onTouchEnd({ timeStamp }) {
  if (!swipe) return;
  if (!swipe.hasMoved) tap(swipe.cell);
  session.socket.onmessage = () => (paintedAt = performance.now());
  // A finger that rested before it let go has thrown nothing.
  if (swipe.hasMoved && timeStamp - swipe.time < 100) glide(swipe, performance.now());
  else swipe = null;
}

const gestures = { touchstart: onTouchStart, touchmove: onTouchMove, touchend: onTouchEnd };
for (const [name, handle] of Object.entries(gestures)) {
  const listener = (event) => {
    // Otherwise the browser would add a click, and the terminal open the keyboard.
    event.preventDefault();
    event.stopPropagation();
    handle(event);
  };
  terminal.addEventListener(name, listener, { capture: true, passive: false });
}

// The keyboard types into a hidden field of our own. The terminal's would hold a word back until
// it is finished, and lose it if a button is tapped first.

let typed = [];

function forgetTyped() {
  keyboard.value = "";
  typed = [];
}

keyboard.addEventListener("input", () => {
  const now = [...keyboard.value];
  let same = 0;
  while (same < typed.length && typed[same] === now[same]) same += 1;
  send("\x7f".repeat(typed.length - same) + now.slice(same).join(""));
  typed = now;
});

keyboard.addEventListener("keydown", (event) => {
  if (event.isComposing) return;
  if (event.key === "Enter") {
    event.preventDefault();
    forgetTyped();
    send("\r");
  }
  if (event.key === "Backspace" && !keyboard.value) send("\x7f");
});

keyboard.addEventListener("paste", (event) => {
  event.preventDefault();
  forgetTyped();
  session.terminal.paste(event.clipboardData.getData("text"));
});

keyboard.addEventListener("blur", forgetTyped);

function showFields(regions) {
  fields = regions;
  if (!fields.length) keyboard.blur();
  keepFieldInView();
}

// The keyboard may leave too few lines for the app. Then the page slides up to show the field.
function keepFieldInView() {
  const field = document.activeElement === keyboard && fields[tappedField];
  let hidden = 0;
  if (field) {
    const [, y, , height] = field;
    hidden = (y + Math.min(height, 6)) * firstCell().height - visualViewport.height;
  }
  terminal.style.top = `${visualViewport.offsetTop - Math.max(hidden, 0)}px`;
}
