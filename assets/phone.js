// Keeps a player's page live. The page works without this: every action is an ordinary form.
// The server sends a stamp whenever the page would differ, and this fetches the page and patches it in.
"use strict";

const RETRY_MS = 2000;
// The server sends a heartbeat every ten seconds.
const SILENCE_MS = 25000;
// A second tap this soon is taken for a slip, though the first may have been answered already.
const DOUBLE_TAP_MS = 300;
const LOST = "The connection is lost. Trying again…";

const byId = (id) => document.getElementById(id);
let events, watchdog, latestStamp;
// Requests are made one after another, so that an older page never replaces a newer one.
let queue = Promise.resolve();
let waiting = 0;

// Makes `old` like `next`, but keeps each node that is still there, with its focus and typed text.
function patch(old, next) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== next.nodeValue) old.nodeValue = next.nodeValue;
    return;
  }
  if (old.isEqualNode(next)) return;
  if (old.id === "qty" && old.defaultValue !== next.defaultValue) old.value = next.defaultValue;
  for (const { name } of [...old.attributes]) if (!next.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of next.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);

  const nextIds = new Set([...next.children].map((child) => child.id));
  for (const child of [...old.children]) if (child.id && !nextIds.has(child.id)) child.remove();
  let place = old.firstChild;
  for (const child of [...next.childNodes]) {
    const same = child.id ? [...old.children].find((other) => other.id === child.id) : place;
    if (same?.nodeName === child.nodeName && same.id === child.id) {
      if (same === place) place = place.nextSibling;
      else old.insertBefore(same, place);
      patch(same, child);
    } else {
      old.insertBefore(child, place);
    }
  }
  while (place) {
    const extra = place;
    place = place.nextSibling;
    extra.remove();
  }
}

// The row or section to hold still: the one being typed in, or else the first on the screen.
function anchorAmong(tops) {
  const typedIn = document.activeElement.closest("main input")?.closest("[id]");
  const kept = [...tops.keys()].filter((row) => row.isConnected);
  const onScreen = kept.find((row) => tops.get(row) >= 0 && tops.get(row) < innerHeight);
  return typedIn ?? onScreen ?? kept.findLast((row) => tops.get(row) < 0);
}

// Patches the page without losing the player's place in it, and marks new rows.
function show(page) {
  const rows = () => [...document.querySelectorAll("main [id]")];
  const before = new Map(rows().map((row) => [row, row.getBoundingClientRect().top]));
  patch(byId("live"), page.getElementById("live"));
  document.title = page.title;
  const anchor = anchorAmong(before);
  if (anchor && scrollY > 0) scrollBy(0, anchor.getBoundingClientRect().top - before.get(anchor));
  for (const row of rows()) if (!before.has(row)) row.classList.add("arrived");
  if (!byId("panel") && location.search) history.replaceState(null, "", location.pathname);
}

function tell(words, kind) {
  const notice = document.createElement("p");
  notice.className = kind;
  notice.textContent = words;
  byId("notice").replaceChildren(notice);
}

// Fetches the page, or sends a form, and shows the answer. Resolves to whether it was carried out.
function request(body) {
  const send = async () => {
    const reply = await fetch(body ? location.pathname : location.href, {
      method: body ? "POST" : "GET", body, signal: AbortSignal.timeout(SILENCE_MS),
    });
    const answer = await reply.text();
    const page = new DOMParser().parseFromString(answer, "text/html");
    if (!page.getElementById("live")) {
      byId("connection").textContent = answer;
      return false;
    }
    const lastNews = byId("latest")?.textContent;
    show(page);
    const [notice, news] = [page.querySelector("#notice p"), byId("latest")?.textContent];
    if (notice) tell(notice.textContent, notice.className);
    else if (news && news !== lastNews) tell(news, "news");
    byId("connection").textContent = "";
    return reply.ok;
  };
  waiting += 1;
  queue = queue.then(send).catch(() => {
    byId("connection").textContent = LOST;
    if (body) tell("No answer came. If it was done, it will show when the page is back.", "refused");
    reconnectIn(RETRY_MS);
    return false;
  }).finally(() => {
    waiting -= 1;
    catchUp();
  });
  return queue;
}

function catchUp() {
  const stamp = latestStamp;
  if (waiting > 0 || !stamp) return;
  latestStamp = undefined;
  if (stamp !== byId("live").dataset.stamp) request();
}

function reconnectIn(delay) {
  clearTimeout(watchdog);
  watchdog = setTimeout(() => {
    byId("connection").textContent ||= LOST;
    // A stream cannot tell a renewed link from a lost connection, but the page can.
    request().then((isBack) => (isBack ? connect() : reconnectIn(RETRY_MS)));
  }, delay);
}

// A hidden page holds no connection, which spares the battery.
function connect() {
  events?.close();
  clearTimeout(watchdog);
  if (document.hidden) return;
  events = new EventSource(`${location.pathname}/events`);
  reconnectIn(SILENCE_MS);
  events.addEventListener("heartbeat", () => reconnectIn(SILENCE_MS));
  events.onmessage = ({ data }) => {
    reconnectIn(SILENCE_MS);
    byId("connection").textContent = "";
    latestStamp = data;
    catchUp();
  };
  events.onerror = () => {
    events.close();
    reconnectIn(RETRY_MS / 4);
  };
}

// Opens a thing's panel, or closes it. The Back button closes it too.
function open(query) {
  history[location.search ? "replaceState" : "pushState"](null, "", location.pathname + query);
  if (query) request();
  else byId("panel")?.remove();
}

document.addEventListener("click", (click) => {
  const link = click.target.closest("a[href^='?']");
  if (!link) return;
  click.preventDefault();
  open(link.search);
});

document.addEventListener("submit", async (submit) => {
  submit.preventDefault();
  const form = submit.target;
  const fields = new URLSearchParams(new FormData(form));
  if (form.method === "get") return open(`?${fields}`);
  if (document.body.classList.contains("sending")) return;
  document.body.classList.add("sending");
  const doubleTap = new Promise((resolve) => setTimeout(resolve, DOUBLE_TAP_MS));
  if (await request(fields)) form.reset();
  await doubleTap;
  document.body.classList.remove("sending");
});

document.addEventListener("input", ({ target }) => {
  if (target.id === "qty" && target.checkValidity()) open(`?${new URLSearchParams(new FormData(target.form))}`);
});

addEventListener("popstate", () => (location.search ? request() : byId("panel")?.remove()));
addEventListener("offline", () => reconnectIn(0));
addEventListener("online", connect);
document.addEventListener("visibilitychange", connect);
document.body.classList.add("scripted");
connect();
