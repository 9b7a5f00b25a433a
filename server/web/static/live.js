// Keeps a page up to date. Every form and link works without this script.
//
// The server's stream says only which version the page should be. If that is not the version on show, the page
// is fetched again and merged into this one, which keeps the scroll position, the focus and half-typed text.

const DOUBLE_TAP = 400; // milliseconds after a tap, or after the page that it led to
const SILENCE = 25000; // after which a stream is taken for dead. The server speaks every 10 seconds
const RETRY = 1500;
const CUT_OFF = "Cut off from the server. This page will catch up by itself.";

const byId = (id) => document.getElementById(id);
let stream, timer, wanted, lastTap = -Infinity, shownAt = Date.now(), requests = 0, latest = 0, returning;

function merge(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  if (fresh.hasAttribute("data-kept")) return; // the server has left out what has not changed
  for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  const rest = [...old.childNodes];
  for (const child of [...fresh.childNodes]) {
    // Only a node with an id is looked for further on, so that no node is ever moved.
    const candidates = child.id ? rest : rest.slice(0, 1);
    const place = candidates.findIndex((each) => each.nodeName === child.nodeName && each.id === child.id);
    if (place < 0) {
      old.insertBefore(child, rest[0] ?? null);
    } else {
      rest.splice(0, place).forEach((each) => each.remove());
      merge(rest.shift(), child);
    }
  }
  rest.forEach((each) => each.remove());
}

// Fetch a page and show it. `asked` is whether the player asked for it, or it is only news.
async function load(address, body, asked = true) {
  const number = ++latest;
  requests++;
  if (asked) document.documentElement.classList.add("busy");
  try {
    const headers = { "X-Live": "1", "X-Board": byId("board")?.dataset.key ?? "" };
    const options = { method: body ? "POST" : "GET", body, headers };
    const response = await fetch(address, { ...options, signal: AbortSignal.timeout(SILENCE) });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const isPassingFault = (response.status === 429 || response.status >= 500) && !page.body.dataset.events;
    if (isPassingFault) cutOff(page.getElementById("reason")?.textContent);
    else if (new URL(response.url).pathname !== location.pathname) location.assign(response.url);
    else if (number === latest) show(page, response.headers.get("Content-Location") ?? response.url, asked);
    return response.ok;
  } catch {
    cutOff();
    return false;
  } finally {
    if (--requests === 0) document.documentElement.classList.remove("busy");
    setTimeout(catchUp);
  }
}

function show(page, address, asked) {
  const hadFocus = document.activeElement !== document.body, hadResult = byId("result");
  if (!asked) page.getElementById("problem")?.replaceWith(byId("problem").cloneNode(true));
  const field = document.querySelector("#say input:focus"), top = field?.getBoundingClientRect().top;
  merge(document.body, page.body);
  if (field) scrollBy(0, field.getBoundingClientRect().top - top);
  document.title = page.title;
  const opened = new URL(address, location).searchParams.get("at");
  for (const tile of document.querySelectorAll("a.tile")) tile.classList.toggle("open", tile.search === `?at=${opened}`);
  history.replaceState(history.state, "", address);
  shownAt = Date.now();
  if (asked) lastTap = Math.max(lastTap, performance.now());
  if (!hadResult) byId("result")?.scrollIntoView({ block: "start" });
  if (hadFocus && document.activeElement === document.body) byId("prompt")?.firstElementChild.focus({ preventScroll: true });
}

function catchUp() {
  if (requests || !wanted) return;
  const isBehind = isNewer(wanted, document.body.dataset.version ?? "");
  wanted = undefined;
  (isBehind ? load(location.href, undefined, false) : Promise.resolve(true)).then((isFresh) => {
    // As in the terminal, whoever comes back to a table takes their seat back.
    if (isFresh && returning && byId("do-return")) load(location.pathname, new URLSearchParams({ do: "return" }));
    if (isFresh) returning = false;
  });
}

function isNewer(version, than) {
  const [session, count] = version.split("-"), [shownSession, shownCount] = than.split("-");
  return session !== shownSession || Number(count) > Number(shownCount);
}

function listen() {
  stream?.close();
  clearTimeout(timer);
  // A hidden tab has no stream, and so counts as away. Its first one only tells the server that it has a script.
  if ((document.hidden && stream) || !document.body.dataset.events) return;
  stream = new EventSource(document.body.dataset.events);
  timer = setTimeout(cutOff, SILENCE);
  stream.addEventListener("again", listen);
  stream.onmessage = (event) => {
    if (document.hidden) return listen();
    clearTimeout(timer);
    timer = setTimeout(cutOff, SILENCE);
    byId("cut-off").hidden = true;
    wanted = event.data;
    catchUp();
  };
  stream.onerror = () => {
    const wasRefused = stream.readyState === EventSource.CLOSED;
    cutOff();
    if (wasRefused) load(location.href, undefined, false); // the page will say why
  };
}

function cutOff(reason = CUT_OFF) {
  stream?.close();
  clearTimeout(timer);
  byId("cut-off").textContent = reason;
  byId("cut-off").hidden = false;
  timer = setTimeout(listen, RETRY);
}

// The second of two taps could land on the next position, whose revision is good.
function isFreshTap(event) {
  if (event.timeStamp - lastTap < DOUBLE_TAP || document.documentElement.classList.contains("busy")) return false;
  lastTap = event.timeStamp;
  return true;
}

addEventListener("submit", async (event) => {
  const form = event.target, isLive = document.body.dataset.events, isFresh = isFreshTap(event);
  if (isLive || !isFresh) event.preventDefault();
  if (!isLive || !isFresh) return;
  const body = new URLSearchParams(new FormData(form, event.submitter));
  if ((await load(location.href, body)) && form.classList.contains("line")) form.reset();
});

addEventListener("click", async (event) => {
  const link = event.target.closest("a[href^='?']");
  if (!link || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  if (!isFreshTap(event)) return;
  // So that the back button closes what this opens. An entry that is left from last time is used again.
  if (!history.state) history.pushState("opened", "");
  await load(link.href);
  document.querySelector(".choosing .lit, .tile.open")?.scrollIntoView({ block: "nearest" });
});

// A term opens the list of them all, so go to its own line.
addEventListener("click", ({ target }) => {
  if (!target.popoverTargetElement) return;
  const word = target.matches(".term") ? target.textContent.toLowerCase() : "";
  for (const term of document.querySelectorAll("#terms dt")) {
    term.parentNode.classList.toggle("asked", word.startsWith(term.textContent.toLowerCase()));
  }
  requestAnimationFrame(() => document.querySelector(".asked")?.scrollIntoView({ block: "nearest" }));
});

addEventListener("popstate", () => load(location.href));

setInterval(() => {
  const clock = document.querySelector("#clock[data-seconds]");
  if (!clock) return;
  const left = Math.max(0, Math.ceil(clock.dataset.seconds - (Date.now() - shownAt) / 1000));
  clock.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  clock.classList.toggle("hurry", left <= clock.dataset.hurry);
}, 500);

for (const name of ["pageshow", "visibilitychange", "online"]) {
  addEventListener(name, () => {
    returning = true;
    listen();
  });
}
addEventListener("pagehide", () => stream?.close());
