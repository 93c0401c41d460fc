// Links: the one that opened this page, and the box that shows one to pass on.
//
// The box is the page's and not the app's, since a phone copies and sends only within a real tap.

const box = document.getElementById("share");
const part = (selector) => box.querySelector(selector);
// Fewer than a proxy takes, and more than the app, which says so.
const MAX_ASKED = 6000;

// Return what the address asks to open.
function askedFor() {
  const asked = location.hash.slice(1).replaceAll("#", "%23").replaceAll("'", "%27");
  return asked.slice(0, MAX_ASKED);
}

// A chat program may load a link out of sight, for its preview. That must take nobody's seat.
async function whenSeen() {
  while (document.hidden) {
    await new Promise((go) => document.addEventListener("visibilitychange", go, { once: true }));
  }
}

// The app now keeps the place itself, and a reload must not go back to the link's start.
function forgetLink() {
  history.replaceState(null, "", location.pathname);
}

window.onhashchange = () => location.reload();

// Show a link, and perhaps a text to copy or save. With null, close the box.
function share(content) {
  if (!content) return box.close();
  const link = `${location.origin}${location.pathname}#${content.link}`;
  part("#purpose").textContent = content.purpose;
  part("#link").value = link;
  part("#text").value = content.text;
  part("#link-row").hidden = part("#reach").hidden = !content.link;
  part("#text-row").hidden = !content.text;
  part("#save").hidden = !content.file;
  part("#save").onclick = () => download({ name: content.file, text: `${content.text}\n` });
  // It stays hidden if the link is too long for a code.
  part("#qr").hidden = true;
  if (content.link) part("#qr").src = `qr?${new URLSearchParams({ text: link })}`;
  markCopied(null);
  if (!box.open) box.showModal();
}

function markCopied(pressed) {
  for (const button of box.querySelectorAll(".copy")) {
    button.textContent = button === pressed ? box.dataset.copied : box.dataset.copy;
  }
}

for (const button of box.querySelectorAll(".copy")) {
  const field = button.previousElementSibling;
  button.onclick = async () => {
    // Without HTTPS, Safari copies only what is selected.
    field.select();
    await navigator.clipboard.writeText(field.value);
    markCopied(button);
  };
}

part("#qr").onload = () => (part("#qr").hidden = false);
part("#send").hidden = !navigator.share;
// To close the phone's own list of apps is no error.
part("#send").onclick = () => navigator.share({ url: part("#link").value }).catch(() => {});
box.onclose = () => hasTouch || focusTerminal();

if (/^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname)) {
  part("#reach").textContent = part("#reach").dataset.local;
}
